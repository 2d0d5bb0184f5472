//! Wolfram's one-dimensional rules, drawn row by row as in Golly: `W30`.

use super::BlockRule;
use crate::Neighborhood;
use crate::{Error, Result};

/// Reads the digits that follow `W`.
pub fn parse(digits: &str) -> Result<BlockRule> {
    match digits.parse::<u8>() {
        Ok(number) if number % 2 == 0 => rule(number),
        _ => Err(Error::invalid("W is followed by an even number from 0 to 254")),
    }
}

/// The rule's Wolfram number, if it has one.
pub fn number(of: &BlockRule) -> Option<u8> {
    let number = (1..8).map(|above| u8::from(of.lives(above << 6)) << above).sum();
    (rule(number).ok()? == *of).then_some(number)
}

/// Live cells stay, and a dead cell looks at the three above it.
fn rule(number: u8) -> Result<BlockRule> {
    BlockRule::from_fn(Neighborhood::Moore, 2, |alive, neighbors| alive || number >> (neighbors >> 6) & 1 == 1)
}
