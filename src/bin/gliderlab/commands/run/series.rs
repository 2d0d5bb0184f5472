//! `run --series`: population, births and deaths by generation.

use std::io::Write;

use gliderlab::{BigInt, Result, Turnover, Universe};

use super::driver::Driver;
use crate::failure::Outcome;

/// Advances to the driver's target, and writes a row every `every` generations and at both ends.
///
/// The outer error is of the writing. The inner one is of the run, whose rows up to then are worth keeping.
pub fn record(driver: &mut Driver, universe: &mut Universe, every: &BigInt, out: &mut dyn Write) -> Result<Outcome> {
    writeln!(out, "generation,population,births,deaths")?;
    let mut cells = universe.pattern();
    let mut turnover = Turnover::default();
    loop {
        writeln!(out, "{},{},{},{}", universe.generation(), cells.population(), turnover.births, turnover.deaths)?;
        if *universe.generation() == driver.target {
            return Ok(Ok(()));
        }
        let next_row = driver.target.clone().min(universe.generation() + every);
        let mut step = || {
            let last_but_one = &next_row - 1;
            if *universe.generation() < last_but_one {
                driver.advance_to(universe, &last_but_one, |_| false)?;
                cells = universe.pattern();
            }
            driver.advance_to(universe, &next_row, |_| false)
        };
        if let Err(error) = step() {
            return Ok(Err(error));
        }
        let before = std::mem::replace(&mut cells, universe.pattern());
        turnover = Turnover::between(&before, &cells);
    }
}
