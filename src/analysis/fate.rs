//! Why a cell lives or dies.

use std::fmt;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::rule::CENTER;
use crate::words::{counted, one_of};
use crate::{Rule, Topology, Universe};

/// What becomes of a cell in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// A dead cell stays dead.
    StaysDead,
    /// A dead cell comes alive.
    IsBorn,
    /// A live cell stays alive.
    Survives,
    /// A live cell has fewer live neighbours than any cell survives with.
    DiesOfLoneliness,
    /// A live cell has more live neighbours than any cell survives with.
    DiesOfOvercrowding,
    /// A live cell dies, though it has neither too few live neighbours nor too many.
    Dies,
    /// Under a Generations rule, a cell that has died goes on to its next state.
    Fades,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StaysDead => "stays dead",
            Self::IsBorn => "is born",
            Self::Survives => "survives",
            Self::DiesOfLoneliness => "dies of loneliness",
            Self::DiesOfOvercrowding => "dies of overcrowding",
            Self::Dies => "dies",
            Self::Fades => "fades",
        })
    }
}

/// Decides fates under one rule.
pub(crate) struct Judge<'a> {
    rule: &'a Rule,
    /// For a dead cell and for a live one, bit n says that some arrangement of n live neighbours lets it live.
    sometimes: [u16; 2],
    /// The same, for every arrangement.
    always: [u16; 2],
}

impl<'a> Judge<'a> {
    pub fn new(rule: &'a Rule) -> Self {
        let mut lives = [0u16; 2];
        let mut dies = [0u16; 2];
        for cells in 0..512 {
            let outcome = if rule.lives(cells) { &mut lives } else { &mut dies };
            outcome[usize::from(cells & CENTER != 0)] |= 1 << (cells & rule.neighborhood().mask()).count_ones();
        }
        Self { rule, sometimes: lives, always: [0, 1].map(|half| lives[half] & !dies[half]) }
    }

    /// `cells` marks the live ones of the 3x3 block, in reading order from the highest bit.
    pub fn fate(&self, state: u8, cells: u16) -> Fate {
        let count = (cells & self.rule.neighborhood().mask()).count_ones();
        let survivable = self.sometimes[1];
        match (state, self.rule.lives(cells)) {
            (0, false) => Fate::StaysDead,
            (0, true) => Fate::IsBorn,
            (1, true) => Fate::Survives,
            (1, false) if survivable != 0 && count < survivable.trailing_zeros() => Fate::DiesOfLoneliness,
            (1, false) if survivable != 0 && count > survivable.ilog2() => Fate::DiesOfOvercrowding,
            (1, false) => Fate::Dies,
            _ => Fate::Fades,
        }
    }

    fn reason(&self, state: u8, cells: u16) -> String {
        if state > 1 {
            return match self.rule.states() - u16::from(state) {
                1 => "It has died, and will be gone in the next generation, whatever its neighbours.".into(),
                left => format!("It has died, and will be gone in {left} generations, whatever its neighbours."),
            };
        }
        let count = (cells & self.rule.neighborhood().mask()).count_ones();
        let sometimes = self.sometimes[usize::from(state)];
        let always = self.always[usize::from(state)];
        let (condition, outcome) = if state == 1 { ("alive", "survives") } else { ("dead", "is born") };
        let facts = format!("It is {condition}, with {}.", counted(count, "live neighbour"));
        let demand = if (sometimes & !always) >> count & 1 == 1 {
            let verdict = if self.rule.lives(cells) { "one" } else { "not one" };
            format!("A cell {outcome} with {count} only in certain arrangements, and this is {verdict} of them.")
        } else if sometimes == 0 {
            format!("Under this rule no cell {outcome}.")
        } else {
            let caveat = if sometimes == always { "" } else { ", in the right arrangement" };
            format!("A cell {outcome} with {}{caveat}.", list_counts(sometimes))
        };
        format!("{facts} {demand}")
    }
}

fn list_counts(mask: u16) -> String {
    let counts: Vec<String> = (0..=8).filter(|count| mask >> count & 1 == 1).map(|count| count.to_string()).collect();
    one_of(&counts)
}

/// A cell's fate, and the neighbours that decide it. It prints as the reason, in plain words.
#[derive(Clone, Debug)]
pub struct Explanation {
    fate: Fate,
    next_state: u8,
    neighbors: Vec<(BigInt, BigInt, bool)>,
    reason: String,
}

impl Explanation {
    /// What becomes of the cell.
    pub fn fate(&self) -> Fate {
        self.fate
    }

    /// The cell's true state in the next generation. It is not relative to a B0 rule's background.
    pub fn next_state(&self) -> u8 {
        self.next_state
    }

    /// Each neighbour's x and y, and whether it is alive. One across a joined edge is given where it really lies,
    /// and those beyond a wall are left out.
    pub fn neighbors(&self) -> &[(BigInt, BigInt, bool)] {
        &self.neighbors
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

/// Says why a cell will live or die in the next generation. There is nothing to say of a place off the board.
///
/// ```
/// use gliderlab::{Fate, Pattern, Rule, Topology, Universe, explain};
///
/// let blinker = Universe::new(Pattern::from_cells([(0, 0), (1, 0), (2, 0)]), Rule::life(), Topology::plane())?;
/// let end = explain(&blinker, 0, 0).unwrap();
/// assert_eq!(end.fate(), Fate::DiesOfLoneliness);
/// assert_eq!(end.to_string(), "It is alive, with 1 live neighbour. A cell survives with 2 or 3.");
/// # Ok::<(), gliderlab::Error>(())
/// ```
pub fn explain(universe: &Universe, x: impl Into<BigInt>, y: impl Into<BigInt>) -> Option<Explanation> {
    let x = x.into();
    let y = y.into();
    let rule = universe.rule();
    let topology = universe.topology();
    let pattern = universe.pattern();
    if read_from(topology, &x, &y) != Some((x.clone(), y.clone())) {
        return None;
    }
    let state_at = |x: &BigInt, y: &BigInt| pattern.get(x.clone(), y.clone()) ^ u8::from(universe.background_alive());
    let state = state_at(&x, &y);
    let mut cells = if state == 1 { CENTER } else { 0 };
    let mut neighbors = Vec::new();
    let mut crosses_edge = false;
    for &(dx, dy) in rule.neighborhood().offsets() {
        let beside = (&x + dx, &y + dy);
        let source = read_from(topology, &beside.0, &beside.1);
        crosses_edge |= source.as_ref() != Some(&beside);
        if let Some((x, y)) = source {
            let alive = state_at(&x, &y) == 1;
            cells |= u16::from(alive) << (4 - 3 * dy - dx);
            neighbors.push((x, y, alive));
        }
    }
    let judge = Judge::new(rule);
    let mut reason = judge.reason(state, cells);
    if neighbors.len() < rule.neighborhood().offsets().len() {
        reason += " Beyond the wall every cell is dead.";
    } else if crosses_edge {
        reason += " Some of its neighbours lie across the edge.";
    }
    if universe.background_alive() {
        reason += " Empty space is alive now, so the cells that are drawn are the dead ones.";
    }
    Some(Explanation { fate: judge.fate(state, cells), next_state: rule.next_state(state, cells), neighbors, reason })
}

/// The cell that stands at a place. There is none beyond a wall, or more than one step off the board.
pub(crate) fn read_from(topology: Topology, x: &BigInt, y: &BigInt) -> Option<(BigInt, BigInt)> {
    let (left, top) = topology.top_left();
    // Along an infinite axis, which may be too long for an i64, every place is like place 0.
    let near = |place: &BigInt, first: i64, side: Option<u64>| match side {
        Some(side) => place.to_i64().filter(|place| (first - 1..=first + side as i64).contains(place)),
        None => Some(0),
    };
    let near_x = near(x, left, topology.width())?;
    let near_y = near(y, top, topology.height())?;
    let (found_x, found_y) = topology.locate(near_x, near_y)?;
    Some((x + (found_x - near_x), y + (found_y - near_y)))
}
