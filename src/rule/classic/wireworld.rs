//! Brian Silverman's WireWorld, of 1987.

use std::fmt;

use crate::rule::capabilities::DARK_BACKGROUND;
use crate::rule::{Capabilities, Neighborhood, Offset};
use crate::words::counted;

const HEAD: u8 = 1;
const TAIL: u8 = 2;
const WIRE: u8 = 3;

const LOOKS: [(&str, [u8; 3]); 4] = [
    ("empty", DARK_BACKGROUND),
    ("electron head", [60, 150, 255]),
    ("electron tail", [240, 240, 240]),
    ("wire", [225, 135, 30]),
];

pub(in crate::rule) struct WireWorld;

fn heads(neighbors: &[u8]) -> usize {
    neighbors.iter().filter(|&&state| state == HEAD).count()
}

impl Capabilities for WireWorld {
    fn states(&self) -> u16 {
        4
    }

    fn offsets(&self) -> &[Offset] {
        Neighborhood::Moore.wide_offsets()
    }

    fn next_state(&self, state: u8, neighbors: &[u8]) -> u8 {
        match state {
            HEAD => TAIL,
            TAIL => WIRE,
            WIRE if matches!(heads(neighbors), 1 | 2) => HEAD,
            _ => state,
        }
    }

    fn describe(&self) -> String {
        "An electron's head becomes its tail, and a tail becomes wire. Wire becomes a head beside 1 or 2 heads.".into()
    }

    fn state_name(&self, state: u8) -> Option<String> {
        Some(LOOKS[usize::from(state)].0.into())
    }

    fn state_color(&self, state: u8) -> Option<[u8; 3]> {
        Some(LOOKS[usize::from(state)].1)
    }

    fn reason(&self, state: u8, neighbors: &[u8]) -> String {
        let cause = match state {
            WIRE => format!(
                "It has {} beside it, and wire takes up an electron from 1 or 2.",
                counted(heads(neighbors), "head")
            ),
            _ => "Its neighbours make no difference.".into(),
        };
        format!("{} {cause}", self.change_in_words(state, neighbors))
    }
}

impl fmt::Display for WireWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("WireWorld")
    }
}
