//! John von Neumann's rule of 29 states for universal construction, and the variants by Renato Nobili and Tim Hutton.
//!
//! State 0 is ground, and 1 to 8 are under construction. 9 to 24 are arrows, which pass on signals: ordinary or special,
//! idle or excited, and pointing east, north, west or south. The rest are confluent cells, which join and split signals.

use std::fmt;

use crate::rule::capabilities::DARK_BACKGROUND;
use crate::rule::{Capabilities, Neighborhood, Offset};

const DIRECTIONS: [&str; 4] = ["east", "north", "west", "south"];
const OFFSETS: [Offset; 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];
const CONFLUENT: u8 = 25;

/// What the states up to 8 become, without a hit and with one.
const CONSTRUCTION: [[u8; 2]; 9] = [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, 25], [9, 10]];

#[derive(Clone, Copy, Debug)]
pub(in crate::rule) enum VonNeumannRule {
    JvN29,
    Nobili32,
    Hutton32,
}

#[derive(Clone, Copy)]
struct Arrow {
    is_special: bool,
    is_excited: bool,
    direction: u8,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let number = state.checked_sub(9).filter(|&number| number < 16)?;
        Some(Self { is_special: number >= 8, is_excited: number % 8 >= 4, direction: number % 4 })
    }

    fn state(self) -> u8 {
        9 + 8 * u8::from(self.is_special) + 4 * u8::from(self.is_excited) + self.direction
    }

    fn excited(self, is_excited: bool) -> u8 {
        Self { is_excited, ..self }.state()
    }
}

/// What a cell's neighbours do to it. Each field is a set of its sides, with a bit for each direction.
#[derive(Default)]
struct Sides {
    /// Arrows that point at the cell.
    inputs: u8,
    ordinary_inputs: u8,
    /// Inputs that are excited.
    ordinary_hits: u8,
    special_hits: u8,
    /// Confluent cells that fire at it.
    fired: u8,
    /// Arrows that do not point at it.
    exits: u8,
}

const EAST_WEST: u8 = 0b0101;
const NORTH_SOUTH: u8 = 0b1010;

impl Sides {
    fn of(neighbors: &[u8]) -> Self {
        let mut sides = Self::default();
        for (direction, &state) in (0..).zip(neighbors) {
            let side = 1 << direction;
            match Arrow::of(state) {
                Some(arrow) if arrow.direction == (direction + 2) % 4 => {
                    sides.inputs |= side;
                    sides.ordinary_inputs |= side * u8::from(!arrow.is_special);
                    sides.ordinary_hits |= side * u8::from(arrow.is_excited && !arrow.is_special);
                    sides.special_hits |= side * u8::from(arrow.is_excited && arrow.is_special);
                }
                Some(_) => sides.exits |= side,
                None if matches!(state, 27 | 28 | 31) => sides.fired |= side,
                None if state == 29 => sides.fired |= side & EAST_WEST,
                None if state == 30 => sides.fired |= side & NORTH_SOUTH,
                None => {}
            }
        }
        sides
    }

    fn hits(&self) -> u8 {
        self.ordinary_hits | self.special_hits
    }

    fn feed(&self, arrow: Arrow) -> bool {
        (self.hits() | self.fired) & !(1 << arrow.direction) != 0
    }

    fn all_inputs_hit(&self) -> bool {
        self.ordinary_inputs != 0 && self.ordinary_inputs == self.ordinary_hits
    }

    /// The state of a confluent cell through which two signals may cross.
    fn crossing_state(&self) -> u8 {
        match (self.ordinary_hits & EAST_WEST, self.ordinary_hits & NORTH_SOUTH) {
            (0, 0) => CONFLUENT,
            (_, 0) => 29,
            (0, _) => 30,
            _ => 31,
        }
    }
}

fn original(state: u8, sides: &Sides) -> u8 {
    match Arrow::of(state) {
        Some(arrow) if (if arrow.is_special { sides.ordinary_hits } else { sides.special_hits }) != 0 => 0,
        Some(arrow) => arrow.excited(sides.feed(arrow)),
        None if state < CONFLUENT => CONSTRUCTION[usize::from(state)][usize::from(sides.hits() != 0)],
        None if sides.special_hits != 0 => 0,
        None => CONFLUENT + u8::from(sides.all_inputs_hit()) + 2 * u8::from(matches!(state, 26 | 28)),
    }
}

/// Signals can cross in a confluent cell, and one without an exit stores a bit.
fn nobili(state: u8, sides: &Sides) -> u8 {
    if state < CONFLUENT || sides.special_hits != 0 {
        return original(state, sides);
    }
    if [EAST_WEST, NORTH_SOUTH].iter().all(|axis| sides.ordinary_inputs & axis != 0 && sides.exits & axis != 0) {
        return sides.crossing_state();
    }
    let state = if state > 28 { CONFLUENT } else { state };
    if sides.exits == 0 && !sides.all_inputs_hit() { state } else { original(state, sides) }
}

/// Signals can cross, and construction is relative to the direction of the arrow that writes.
fn hutton(state: u8, neighbors: &[u8], sides: &Sides) -> u8 {
    let Some(arrow) = Arrow::of(state) else {
        let is_crossing = state > 28 || state == CONFLUENT && [sides.inputs, sides.exits].map(u8::count_ones) == [2, 2];
        return match state {
            ..CONFLUENT => hutton_construction(state, neighbors, sides),
            _ if is_crossing && sides.special_hits == 0 => sides.crossing_state(),
            _ => original(state, sides),
        };
    };
    let front = neighbors[usize::from(arrow.direction)];
    if arrow.is_special {
        return match front {
            _ if !arrow.is_excited => original(state, sides),
            0 => arrow.excited(sides.special_hits != 0),
            1..=4 if sides.ordinary_inputs != 0 => Arrow { is_special: sides.ordinary_hits == 0, ..arrow }.state(),
            5..=8 if sides.ordinary_hits != 0 => 0,
            5..=8 if sides.ordinary_inputs != 0 => Arrow { is_special: false, ..arrow }.excited(false),
            _ => original(state, sides),
        };
    }
    match (sides.feed(arrow), arrow.is_excited, front) {
        _ if sides.special_hits != 0 => 0,
        (true, _, 8 | 17..=20) | (true, true, 4) | (true, false, 5) | (false, true, 7) => 0,
        (true, true, 7) => 1,
        (false, true, ..=3) => Arrow { is_special: true, ..arrow }.state(),
        (is_fed, ..) => arrow.excited(is_fed),
    }
}

fn hutton_construction(state: u8, neighbors: &[u8], sides: &Sides) -> u8 {
    let next = CONSTRUCTION[usize::from(state)][usize::from(sides.ordinary_hits != 0)];
    let writing_side = [2, 3, 0, 1].into_iter().find(|&side| sides.hits() >> side & 1 == 1);
    let Some(writer) = writing_side.and_then(|side: usize| Arrow::of(neighbors[side])) else {
        // Patterns depend on these values, which Golly gives where nothing writes.
        return if state < 5 { next } else { [7, 17, 15, 8][usize::from(state - 5)] };
    };
    match (state, Arrow::of(next)) {
        (0, _) if next == 0 => Arrow { is_special: false, ..writer }.excited(false),
        (5, _) if sides.ordinary_hits != 0 && writer.is_special => writer.state() + 4,
        (_, Some(arrow)) => Arrow { direction: (arrow.direction + writer.direction) % 4, ..arrow }.state(),
        (_, None) => next,
    }
}

impl VonNeumannRule {
    pub fn parse(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().as_str() {
            "jvn29" | "jvn-29" => Some(Self::JvN29),
            "nobili32" | "jvn-32" => Some(Self::Nobili32),
            "hutton32" | "modjvn-32" => Some(Self::Hutton32),
            _ => None,
        }
    }
}

impl Capabilities for VonNeumannRule {
    fn states(&self) -> u16 {
        if matches!(self, Self::JvN29) { 29 } else { 32 }
    }

    fn offsets(&self) -> &[Offset] {
        &OFFSETS
    }

    fn next_state(&self, state: u8, neighbors: &[u8]) -> u8 {
        let sides = Sides::of(neighbors);
        match self {
            Self::JvN29 => original(state, &sides),
            Self::Nobili32 => nobili(state, &sides),
            Self::Hutton32 => hutton(state, neighbors, &sides),
        }
    }

    fn describe(&self) -> String {
        let variant = match self {
            Self::JvN29 => "",
            Self::Nobili32 => " Two signals can cross in a confluent cell, and one without an exit stores a bit.",
            Self::Hutton32 => {
                " Two signals can cross in a confluent cell, and arms build the same way in any direction."
            }
        };
        format!(
            "Arrows carry signals, and confluent cells join, split and delay them. A signal into empty ground builds a \
             cell there, and one between arrows of different kinds destroys.{variant}"
        )
    }

    fn state_name(&self, state: u8) -> Option<String> {
        Some(match (state, Arrow::of(state)) {
            (_, Some(Arrow { is_special, is_excited, direction })) => {
                let kind = if is_special { "special" } else { "ordinary" };
                format!(
                    "{kind} arrow {}{}",
                    DIRECTIONS[usize::from(direction)],
                    if is_excited { ", excited" } else { "" }
                )
            }
            (0, _) => "ground".into(),
            (1..=8, _) => "under construction".into(),
            _ => {
                let signals = ["", ", firing next", ", firing", ", firing now and next"];
                let crossings = [", firing east and west", ", firing north and south", ", firing both ways"];
                format!("confluent{}", [&signals[..], &crossings].concat()[usize::from(state - CONFLUENT)])
            }
        })
    }

    fn state_color(&self, state: u8) -> Option<[u8; 3]> {
        Some(match (state, Arrow::of(state)) {
            (_, Some(Arrow { is_special, is_excited, direction })) => {
                let shade = 22 * direction;
                match (is_special, is_excited) {
                    (false, false) => [60 + shade, 85 + shade, 235],
                    (false, true) => [40 + shade, 235, 70 + shade],
                    (true, false) => [230, 50 + shade, 60 + shade],
                    (true, true) => [235, 90 + shade, 250],
                }
            }
            (0, _) => DARK_BACKGROUND,
            (1..=8, _) => [100 + 16 * state; 3],
            (CONFLUENT, _) => [200, 150, 20],
            _ => [255, 235, 35 * (state - CONFLUENT)],
        })
    }

    fn neighborhood(&self) -> Neighborhood {
        Neighborhood::VonNeumann
    }
}

impl fmt::Display for VonNeumannRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}
