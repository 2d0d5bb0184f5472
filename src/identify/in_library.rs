//! Which of the built-in patterns some cells are.

use super::kind::Kind;
use super::report::Identification;
use crate::library::{self, Entry};
use crate::objects::{Cell, are_congruent, list_cells};
use crate::rule::symmetry::OF_SQUARE;
use crate::{PatternFile, ReadOptions, Result};

/// A pattern that grows keeps its name for at least so many generations, and for two periods.
const NAMED_GENERATIONS: u64 = 64;

/// The entry that these cells are, in any orientation and phase. `found` is all else that is known of them.
pub(super) fn entry_of(cells: &[Cell], found: &Identification) -> Result<Option<&'static Entry>> {
    // Under the library's rules whose symmetries are not known, any orientation keeps the name.
    let symmetries = if found.rule.has_objects() { found.rule.capabilities().symmetries() } else { OF_SQUARE.to_vec() };
    let phases = match (found.kind, found.period.unwrap_or(0)) {
        (Kind::Oscillator | Kind::Spaceship, period) => period,
        (Kind::Gun | Kind::Growth | Kind::Unknown, period) => NAMED_GENERATIONS.max(2 * period),
        _ => 1,
    };
    let rule = found.rule.to_string();
    for entry in
        library::all().iter().filter(|entry| entry.rule() == rule && entry.may_be(found.kind.repeats(), found.period))
    {
        let mut universe = PatternFile::parse(entry.id(), &ReadOptions::default())?.into_universe()?;
        for phase in 0..if entry.settles() { 1 } else { phases } {
            if phase > 0 {
                universe.advance(1)?;
            }
            if universe.population() == cells.len().into()
                && list_cells(&universe.pattern(), &Default::default())
                    .is_some_and(|own| are_congruent(&own, cells, &symmetries))
            {
                return Ok(Some(entry));
            }
        }
    }
    Ok(None)
}
