//! What the rest of the library may ask of a rule, whatever its family.

use std::fmt::Display;

use super::symmetry::{IDENTITY, Symmetry};
use super::{Fate, Neighborhood};

/// Where a neighbour lies, as (dx, dy). y grows downwards.
pub(crate) type Offset = (i64, i64);

/// The colour of empty space in a rule with colours of its own. By custom those are chosen for a dark background.
pub(super) const DARK_BACKGROUND: [u8; 3] = [36, 36, 40];

/// A bright colour whose hue is far from those of the nearest numbers.
pub(super) fn distinct_color(number: u8) -> [u8; 3] {
    const GOLDEN_TURN: u32 = 587;
    let channel = |offset: u32| ((u32::from(number) * GOLDEN_TURN + offset) % 1536).abs_diff(768).clamp(256, 512) - 256;
    [0, 1024, 512].map(|offset| (70 + channel(offset) * 185 / 256) as u8)
}

/// A family of rules implements this, and prints each rule in a spelling that it reads back.
///
/// The first four methods are enough for a rule to run on the reference engine, and to be saved, explained and drawn.
/// Wherever `neighbors` is passed, it has one state for each of [`Capabilities::offsets`], in that order.
pub(crate) trait Capabilities: Display {
    /// The number of states. State 0 is empty space.
    fn states(&self) -> u16;

    /// The neighbours of a cell, which do not include the cell itself.
    fn offsets(&self) -> &[Offset];

    fn next_state(&self, state: u8, neighbors: &[u8]) -> u8;

    /// The rule in plain words.
    fn describe(&self) -> String;

    /// How far the furthest neighbour lies along either axis.
    fn range(&self) -> i64 {
        self.offsets().iter().map(|(dx, dy)| dx.abs().max(dy.abs())).max().unwrap_or(0)
    }

    /// Whether the offsets are upside down on [odd cells](crate::Topology::is_odd_cell), as they are among triangles.
    fn flips_on_odd_cells(&self) -> bool {
        false
    }

    /// Whether cells that are moved so far do just what they did. Among triangles, an odd move turns each cell over.
    fn allows_shift(&self, (dx, dy): Offset) -> bool {
        !self.flips_on_odd_cells() || (dx ^ dy) & 1 == 0
    }

    /// Whether each cell depends in the same way on the 3x3 block around it, and on nothing else.
    fn is_local(&self) -> bool {
        self.range() <= 1 && !self.flips_on_odd_cells()
    }

    /// Golly widens any shorter side of a grid to this, and counts a side without end as 0.
    fn least_side_in_golly(&self) -> u64 {
        0
    }

    /// What becomes of an endless field in one state. Only a rule of two states may bring empty space to life.
    fn next_uniform_state(&self, state: u8) -> u8 {
        self.next_state(state, &vec![state; self.offsets().len()])
    }

    /// Whether a cell in this state counts as alive to its neighbours.
    fn is_live(&self, state: u8) -> bool {
        state != 0
    }

    fn state_name(&self, _state: u8) -> Option<String> {
        None
    }

    /// The red, green and blue that the rule gives a state. Without them the theme decides.
    fn state_color(&self, _state: u8) -> Option<[u8; 3]> {
        None
    }

    /// See [`Rule::neighborhood`](super::Rule::neighborhood).
    fn neighborhood(&self) -> Neighborhood {
        Neighborhood::Moore
    }

    /// Turns and reflections that the rule is known not to tell apart. It may have others.
    fn symmetries(&self) -> Vec<Symmetry> {
        vec![IDENTITY]
    }

    fn spelling_in_files(&self) -> String {
        self.to_string()
    }

    fn fate(&self, state: u8, neighbors: &[u8]) -> Fate {
        Fate::between(self.is_live(state), self.is_live(self.next_state(state, neighbors)))
    }

    /// Why a cell meets its fate, in plain words.
    fn reason(&self, state: u8, neighbors: &[u8]) -> String {
        self.change_in_words(state, neighbors)
    }

    fn change_in_words(&self, state: u8, neighbors: &[u8]) -> String {
        let named =
            |state| self.state_name(state).map_or(format!("state {state}"), |name| format!("state {state} ({name})"));
        match self.next_state(state, neighbors) {
            next if next == state => format!("It stays in {}.", named(state)),
            next => format!("It goes from {} to {}.", named(state), named(next)),
        }
    }
}
