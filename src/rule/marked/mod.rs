//! History, Super and Investigator rules: a two-state rule of 3x3 blocks, with further states that mark cells or
//! act on them.

mod investigator;
mod marks;

use std::fmt;

use super::block::BlockRule;
use super::capabilities::DARK_BACKGROUND;
use super::{Capabilities, Fate, Neighborhood, Offset};
pub(crate) use marks::BOUNDARY;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Scheme {
    History,
    Super,
    Investigator,
}

pub(crate) struct MarkedRule {
    pub(super) base: BlockRule,
    /// What the cells follow: the base, or its negative if the base fills empty space for good. The cells are then the
    /// holes in that, as they are without marks.
    table: BlockRule,
    scheme: Scheme,
    base_spelling: String,
}

impl MarkedRule {
    /// Reads a rule that ends in the name of a scheme. `parse_base` reads what comes before that.
    pub(super) fn parse(text: &str, parse_base: impl Fn(&str) -> Option<BlockRule>) -> Option<Self> {
        let text = text.trim();
        let (before, scheme) =
            [Scheme::History, Scheme::Super, Scheme::Investigator].into_iter().find_map(|scheme| {
                let ending = format!("{scheme:?}");
                let (before, rest) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
                rest.eq_ignore_ascii_case(&ending).then_some((before, scheme))
            })?;
        let base = match before.to_ascii_lowercase().as_str() {
            "lifeh" => parse_base("B3/S23H"),
            "lifev" => parse_base("B3/S23V"),
            // The bits of a hexagonal table are in the order that they have before a number of states.
            lower if lower.starts_with("map") => parse_base(&format!("{before}/2")).or_else(|| parse_base(before)),
            _ => parse_base(before),
        };
        let base = base.filter(|base| base.states == 2)?;
        let base_spelling = match base.to_string() {
            spelling if spelling == "B3/S23" => "Life".into(),
            spelling if spelling.starts_with("MAP") => before.split_whitespace().collect(),
            spelling => spelling,
        };
        let table = if base.lives(0) && base.lives(511) { base.negative() } else { base.clone() };
        Some(Self { base, table, scheme, base_spelling })
    }

    /// Whether its odd states follow the base rule, as long as no cell is a [`BOUNDARY`].
    pub fn only_marks(&self) -> bool {
        self.scheme != Scheme::Investigator
    }

    /// The neighbours as the base rule sees them.
    fn plain(&self, state: u8, neighbors: &[u8]) -> [u8; 8] {
        let counts = |&other: &u8| if self.only_marks() { other % 2 == 1 } else { investigator::counts(state, other) };
        std::array::from_fn(|at| neighbors.get(at).is_some_and(counts).into())
    }

    fn state_looks(&self, state: u8) -> (&'static str, [u8; 3]) {
        match state {
            0 => ("dead", DARK_BACKGROUND),
            _ if self.only_marks() => marks::LOOKS[usize::from(state) - 1],
            _ => investigator::LOOKS[usize::from(state) - 1],
        }
    }

    /// Whether the cell is born, survives or dies just as the base rule says.
    fn follows_base(&self, state: u8, neighbors: &[u8]) -> bool {
        let by_base = self.table.next_state(state % 2, &self.plain(state, neighbors));
        (self.only_marks() && state != BOUNDARY || state < 2) && self.next_state(state, neighbors) % 2 == by_base
    }
}

impl Capabilities for MarkedRule {
    fn states(&self) -> u16 {
        match self.scheme {
            Scheme::History => 7,
            Scheme::Super => 26,
            Scheme::Investigator => 21,
        }
    }

    fn offsets(&self) -> &[Offset] {
        self.table.offsets()
    }

    fn next_state(&self, state: u8, neighbors: &[u8]) -> u8 {
        let lives = self.table.next_state(state % 2, &self.plain(state, neighbors)) == 1;
        if self.only_marks() {
            marks::next_state(state, neighbors, lives)
        } else {
            investigator::next_state(state, neighbors, lives)
        }
    }

    fn describe(&self) -> String {
        let more = match self.scheme {
            Scheme::History => {
                "Odd states are alive. The others show where cells have been, or mark them; state 6 kills."
            }
            Scheme::Super => "Odd states are alive. They leave trails and pass on marks and labels; state 6 kills.",
            Scheme::Investigator => "States from 2 up are fixed or flashing cells that feed, kill or give birth.",
        };
        format!("{} {more}", self.table.describe())
    }

    fn is_live(&self, state: u8) -> bool {
        if self.only_marks() {
            state % 2 == 1
        } else {
            investigator::counts(0, state) || investigator::counts(1, state)
        }
    }

    fn state_name(&self, state: u8) -> Option<String> {
        Some(self.state_looks(state).0.into())
    }

    fn state_color(&self, state: u8) -> Option<[u8; 3]> {
        Some(self.state_looks(state).1)
    }

    fn neighborhood(&self) -> Neighborhood {
        self.table.neighborhood()
    }

    fn fate(&self, state: u8, neighbors: &[u8]) -> Fate {
        match self.follows_base(state, neighbors) {
            true => self.table.fate(state % 2, &self.plain(state, neighbors)),
            false => Fate::between(self.is_live(state), self.is_live(self.next_state(state, neighbors))),
        }
    }

    fn reason(&self, state: u8, neighbors: &[u8]) -> String {
        let cause = match self.follows_base(state, neighbors) {
            true => self.table.reason(state % 2, &self.plain(state, neighbors)),
            false => "A special state decides here, and not the count of neighbours.".into(),
        };
        format!("{cause} {}", self.change_in_words(state, neighbors))
    }
}

impl fmt::Display for MarkedRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?}", self.base_spelling, self.scheme)
    }
}
