//! `gliderlab._core`: the library's calls, made reachable from Python.
//!
//! Nothing here is public. The package in `python/gliderlab` gives these calls their names, defaults and docstrings,
//! and `_core.pyi` gives their types.

mod board;
mod call;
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

/// The rule may have a grid.
#[pyfunction]
fn count_states(rule: &str) -> Outcome<u16> {
    Ok(gliderlab::parse_rule(rule)?.0.states())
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
        board::{check_world, step},
        call::LimitError,
        count_states, library_names, parse_bytes, parse_count,
        pattern::Pattern,
        replace_file, rule_notes,
        work::Work,
    };

    #[pymodule_export]
    const IDENTIFY_GENERATIONS: u64 = gliderlab::IdentifyOptions::DEFAULT_GENERATIONS;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
