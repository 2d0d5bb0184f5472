//! The limits that every part of the library keeps to.

use num_bigint::BigInt;
use num_traits::{One, Signed};

use crate::bytes::format_bytes;
use crate::{Error, Result};

/// The side of the world and the last generation are both two to this power.
pub(crate) const WORLD_LEVEL: u32 = 1024;

/// Copies and tables of up to this size are not counted, so that a budget of a few megabytes is still of use.
pub(crate) const UNCOUNTED_BYTES: u64 = 8 << 20;

pub(crate) fn check_coordinate(coordinate: &BigInt) -> Result<()> {
    let distance = if coordinate.is_negative() { !coordinate } else { coordinate.clone() };
    if distance.bits() < u64::from(WORLD_LEVEL) {
        return Ok(());
    }
    Err(Error::limit(format!("a cell would lie outside the world, which is 2^{WORLD_LEVEL} cells on a side")))
}

pub(crate) fn check_generation(generation: &BigInt) -> Result<()> {
    if generation.is_negative() {
        return Err(Error::invalid(format!("a number of generations cannot be negative, but this is {generation}")));
    }
    if *generation > BigInt::one() << WORLD_LEVEL {
        return Err(Error::limit(format!("the last generation that can be reached is 2^{WORLD_LEVEL}")));
    }
    Ok(())
}

/// Refuses work that `needs` more bytes than the `budget`. The message starts with `what`.
pub(crate) fn check_memory(what: impl FnOnce() -> String, needs: u128, budget: u64) -> Result<()> {
    if needs <= u128::from(budget) {
        return Ok(());
    }
    let needs = format_bytes(needs);
    let budget = format_bytes(budget.into());
    Err(Error::limit(format!("{} needs {needs}, more than the memory budget of {budget}", what())))
}

/// For a pattern that has filled the `budget` as it ran.
pub(crate) fn outgrown(budget: u64) -> Error {
    Error::limit(format!("the pattern needs more than the memory budget of {}", format_bytes(budget.into())))
}
