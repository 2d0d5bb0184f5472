//! What can be wrong with a matrix, in a file or in memory. Messages count rows and columns from 1.

use std::fmt::Display;

use crate::words::counted;
use crate::{Error, Result};

/// The place of a cell, given its indices from 0.
pub(crate) fn place(row: usize, column: usize) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}

pub(crate) fn ragged_row(row: usize, length: usize, width: usize) -> Error {
    Error::invalid(format!("row {} has {}, expected {width}", row + 1, counted(length, "value")))
}

pub(super) fn not_a_state(place: &str, value: impl Display, states: u16) -> Error {
    let allowed = if states == 2 { "0 or 1".to_owned() } else { format!("from 0 to {}", states - 1) };
    Error::invalid(format!("{place} is {value}, but a cell must be {allowed}"))
}

/// Refuses rows of `width` cells if any is not below `states`.
pub(crate) fn check_states(cells: &[u8], width: usize, states: u16) -> Result<()> {
    match cells.iter().position(|&state| u16::from(state) >= states) {
        Some(at) => Err(not_a_state(&place(at / width, at % width), cells[at], states)),
        None => Ok(()),
    }
}
