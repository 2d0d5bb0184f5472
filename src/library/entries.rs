//! The patterns themselves.

use super::Behaviour::*;
use super::Entry;

pub(super) const ENTRIES: &[Entry] = &[Entry {
    id: "glider",
    name: "Glider",
    rule: "B3/S23",
    behaviour: Travels { period: 4, by: (1, 1) },
    description: "The smallest spaceship.",
    discoverer: None,
    year: None,
    runs: "bo$2bo$3o!",
}];
