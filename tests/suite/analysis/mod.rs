//! The figures, growth, names and symmetric soups of the Life community, against published values; and building.

mod building;
#[cfg(feature = "cli")]
mod commands;
mod figures;
mod growth;
mod names;
mod soups;

use gliderlab::{Identification, Pattern, identify};

use crate::support::universe;

fn of(pattern: &str, rule: &str) -> Identification {
    identify(&universe(pattern, rule)).unwrap()
}

fn cells(pattern: &str) -> Pattern {
    universe(pattern, "life").pattern()
}
