//! Why a cell lives or dies.

use std::fmt;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::pattern::low_bits;
use crate::random_update::RandomBits;
use crate::{Fate, Universe};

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
    let place = (x.into(), y.into());
    let topology = universe.topology();
    topology.locate_far(&place, 0)?;
    let rule = universe.rule().capabilities();
    let pattern = universe.pattern();
    let state_at = |(x, y): (BigInt, BigInt)| pattern.get(x, y) ^ u8::from(universe.background_alive());
    let is_odd = topology.is_odd_cell(place.0.bit(0).into(), place.1.bit(0).into());
    let down = if is_odd && rule.flips_on_odd_cells() { -1 } else { 1 };
    let around: Vec<_> = rule.offsets().iter().map(|&(dx, dy)| (&place.0 + dx, &place.1 + down * dy)).collect();
    let sources: Vec<_> = around.iter().map(|beside| topology.locate_far(beside, rule.range())).collect();
    let states: Vec<u8> = sources.iter().map(|source| source.clone().map_or(0, state_at)).collect();
    let state = state_at(place.clone());

    let mut reason = rule.reason(state, &states);
    if sources.contains(&None) {
        reason += " Beyond the wall every cell is dead.";
    } else if !sources.iter().flatten().eq(&around) {
        reason += " Some of its neighbours lie across the edge.";
    }
    if universe.background_alive() {
        reason += " Empty space is alive now, so the cells that are drawn are the dead ones.";
    }
    let neighbors = sources.into_iter().zip(&states);
    let neighbors = neighbors.filter_map(|(source, &state)| source.map(|(x, y)| (x, y, rule.is_live(state)))).collect();
    let by_rule = rule.next_state(state, &states);
    let mut found = Explanation { fate: rule.fate(state, &states), next_state: by_rule, neighbors, reason };
    if let Some(bits) = universe.random_update().bits(low_bits(universe.generation())) {
        let chance @ [is_updated, is_flipped] = bits.of_cell(topology, place.0.to_i64()?, place.1.to_i64()?);
        found.next_state = RandomBits::next_state(chance, state, by_rule);
        if found.next_state != by_rule {
            found.fate = Fate::between(rule.is_live(state), rule.is_live(found.next_state));
        }
        found.reason += if is_updated { "" } else { " By chance, the rule is not applied to it in this generation." };
        found.reason += if is_flipped { " Then noise flips it." } else { "" };
    }
    Some(found)
}
