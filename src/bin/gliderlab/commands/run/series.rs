//! `run --series`: population, births and deaths by generation.

use std::io::Write;

use gliderlab::{BigInt, Result, Turnover, Universe};

use super::Stepper;
use crate::failure::Outcome;

/// Advances to the stepper's target, and writes a row every `every` generations and at both ends.
///
/// The outer error is of the writing. The inner one is of the run, whose rows up to then are worth keeping.
pub fn record(stepper: &mut Stepper, universe: &mut Universe, every: &BigInt, out: &mut dyn Write) -> Result<Outcome> {
    writeln!(out, "generation,population,births,deaths")?;
    let mut cells = universe.pattern();
    let mut turnover = Turnover::default();
    loop {
        writeln!(out, "{},{},{},{}", universe.generation(), cells.population(), turnover.births, turnover.deaths)?;
        if universe.generation() == stepper.target() {
            return Ok(Ok(()));
        }
        let next_row = stepper.target().clone().min(universe.generation() + every);
        let mut step = || {
            let last_but_one = &next_row - 1;
            if *universe.generation() < last_but_one {
                stepper.advance_to(universe, &last_but_one, |_| false)?;
                cells = universe.pattern();
            }
            stepper.advance_to(universe, &next_row, |_| false)
        };
        if let Err(error) = step() {
            return Ok(Err(error));
        }
        let before = std::mem::replace(&mut cells, universe.pattern());
        turnover = Turnover::between(&before, &cells);
    }
}
