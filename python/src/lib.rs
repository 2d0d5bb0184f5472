//! `gliderlab._core`: the library's calls, made reachable from Python.
//!
//! Nothing here is public. The package in `python/gliderlab` gives these calls their names, defaults and docstrings,
//! and `_core.pyi` gives their types.

mod board;
mod call;
mod frames;
mod pattern;
mod work;

use pyo3::prelude::*;

use call::Outcome;

#[pyfunction]
fn parse_count(text: &str) -> Outcome<gliderlab::BigInt> {
    Ok(gliderlab::parse_count(text)?)
}

#[pyfunction]
fn parse_bytes(text: &str) -> Outcome<u64> {
    Ok(gliderlab::parse_bytes(text)?)
}

/// The states of the rule that the options name, or else of Life.
#[pyfunction]
fn count_states(options: pattern::ReadArgs) -> Outcome<u16> {
    let options = options.parse()?;
    Ok(options.find_rule(options.rule.as_deref().unwrap_or("Life"))?.0.states())
}

/// The text of the file that defines a rule, or else the rule as it was given. Either means the same on any machine.
#[pyfunction]
fn portable_rule(rule: String) -> String {
    match gliderlab::ReadOptions::default().find_rule(&rule) {
        Ok((found, None)) => found.definition().map_or(rule, str::to_owned),
        _ => rule,
    }
}

/// The notes on those of the rules that are names with another meaning elsewhere.
#[pyfunction]
fn rule_notes(rules: Vec<String>) -> Vec<String> {
    rules.iter().filter_map(|rule| gliderlab::NamedRule::note_on(rule)).collect()
}

#[pyfunction]
fn library_names() -> Vec<&'static str> {
    gliderlab::library::all().iter().map(gliderlab::library::Entry::id).collect()
}

#[pyfunction]
fn replace_file(path: std::path::PathBuf, data: &[u8]) -> Outcome<()> {
    Ok(gliderlab::replace_file(path, |out| Ok(out.write_all(data)?))?)
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        board::{check_update, check_world, fill_frames, memory_beside_frames, step, uniform_range},
        call::LimitError,
        count_states,
        frames::Recording,
        library_names, parse_bytes, parse_count,
        pattern::Pattern,
        portable_rule, replace_file, rule_notes,
        work::Work,
    };

    #[pymodule_export]
    const IDENTIFY_GENERATIONS: u64 = gliderlab::IdentifyOptions::DEFAULT_GENERATIONS;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
