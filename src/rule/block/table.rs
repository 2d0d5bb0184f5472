//! A rule as one bit for each block of 3x3 cells.

use std::ops::RangeInclusive;

use crate::rule::Neighborhood;
use crate::rule::neighborhood::CENTER;
use crate::{Error, Result};

const STATES: RangeInclusive<u16> = 2..=256;

/// A block is a number whose bits, from high to low, mark the live cells among NW N NE W C E SW S SE.
///
/// Only state 1 is alive. A live cell that does not survive goes through any further states, and then to 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct BlockRule {
    /// One bit for each block: whether the centre is alive next.
    table: [u64; 8],
    pub(crate) states: u16,
    pub(super) neighborhood: Neighborhood,
    /// For a dead centre and for a live one, bit n says that some arrangement of n live neighbours lets it live.
    pub(super) sometimes: [u16; 2],
    /// The same, for every arrangement.
    pub(super) always: [u16; 2],
}

impl BlockRule {
    pub fn from_counts(neighborhood: Neighborhood, birth: u16, survival: u16, states: u16) -> Result<Self> {
        let size = neighborhood.size();
        if (birth | survival) >> size > 1 {
            return Err(Error::invalid(format!("a cell has only {size} neighbours in this neighbourhood")));
        }
        Self::from_fn(neighborhood, states, |alive, neighbors| {
            (if alive { survival } else { birth }) >> neighbors.count_ones() & 1 == 1
        })
    }

    /// Tabulates `lives(is the centre alive, the live neighbours' bits)`.
    pub fn from_fn(neighborhood: Neighborhood, states: u16, lives: impl Fn(bool, u16) -> bool) -> Result<Self> {
        if !STATES.contains(&states) {
            return Err(bad_state_count());
        }
        if states > 2 && lives(false, 0) {
            return Err(Error::unsupported("B0 is not supported in rules of more than two states"));
        }
        let mask = neighborhood.mask();
        let mut table = [0; 8];
        let mut counts_by_outcome = [[0u16; 2]; 2];
        for block in 0..512 {
            let alive = block & CENTER != 0;
            let neighbors = block & mask;
            let next = lives(alive, neighbors);
            table[usize::from(block / 64)] |= u64::from(next) << (block % 64);
            counts_by_outcome[usize::from(next)][usize::from(alive)] |= 1 << neighbors.count_ones();
        }
        let [dies, sometimes] = counts_by_outcome;
        Ok(Self { table, states, neighborhood, sometimes, always: [0, 1].map(|at| sometimes[at] & !dies[at]) })
    }

    /// The rule that the dead cells of a two-state rule follow.
    pub(in crate::rule) fn negative(&self) -> Self {
        let lives = |alive: bool, neighbors: u16| !self.lives(511 ^ neighbors ^ (CENTER * u16::from(alive)));
        Self::from_fn(self.neighborhood, 2, lives).expect("any table of two states is valid")
    }

    /// Whether the centre of a block is born or survives.
    #[inline]
    pub fn lives(&self, block: u16) -> bool {
        self.table[usize::from(block / 64 % 8)] >> (block % 64) & 1 == 1
    }

    /// The birth and survival masks, if only the number of live neighbours matters.
    pub fn counts(&self) -> Option<(u16, u16)> {
        (self.sometimes == self.always).then_some(self.always.into())
    }

    /// The next state of the centre of a block.
    #[inline]
    pub fn state_after(&self, state: u8, block: u16) -> u8 {
        match state {
            0 | 1 if self.lives(block) => 1,
            0 => 0,
            _ if u16::from(state) + 1 >= self.states => 0,
            _ => state + 1,
        }
    }

    /// The block around a cell. Each live neighbour is given by its place among the rule's offsets.
    #[inline]
    pub fn block_of_live(&self, state: u8, live_neighbors: impl Iterator<Item = usize>) -> u16 {
        let bits = self.neighborhood.bits();
        live_neighbors.fold(CENTER * u16::from(state == 1), |block, at| block | bits[at])
    }

    /// The block around a cell. `neighbors` has their states in reading order.
    #[inline]
    pub(super) fn block(&self, state: u8, neighbors: &[u8]) -> u16 {
        let live_bits = |bits: &[u16], states: &[u8]| -> u16 {
            bits.iter().zip(states).map(|(bit, &state)| bit * u16::from(state == 1)).sum()
        };
        let around = match self.neighborhood {
            // With a constant length, the usual case takes a few vector instructions.
            Neighborhood::Moore => live_bits(Neighborhood::Moore.bits(), &neighbors[..8]),
            other => live_bits(other.bits(), neighbors),
        };
        around | (CENTER * u16::from(state == 1))
    }
}

pub(in crate::rule) fn parse_states(digits: &str) -> Result<u16> {
    digits.parse().ok().filter(|states| STATES.contains(states)).ok_or_else(bad_state_count)
}

fn bad_state_count() -> Error {
    Error::invalid("the number of states must be from 2 to 256")
}
