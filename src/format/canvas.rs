//! Where readers put cells, within the memory budget.

use crate::limits::check_memory;
use crate::pattern::{BRANCH_BYTES, Builder, LEAF_BYTES};
use crate::{Error, Pattern, Rect, Result};

/// The largest run count or coordinate in a text format.
pub(super) const MAX_COORDINATE: u64 = 1 << 62;

/// A run this long is made of shared trees, which cost almost no time or memory.
const HUGE_RUN: u64 = 1 << 18;
/// Each huge run is merged with all the others, so their cost grows with the square of their number.
const MAX_HUGE_RUNS: usize = 32;

#[derive(Default)]
pub(super) struct Canvas {
    builder: Builder,
    huge_runs: Vec<Pattern>,
    memory: u64,
}

impl Canvas {
    pub fn new(memory: u64) -> Self {
        Self { memory, ..Self::default() }
    }

    /// Makes the cells of `word` alive. Bit 0 is at (`x`, `y`). Call [`Self::check_memory`] now and then.
    pub fn add_word(&mut self, x: i64, y: i64, word: u64) {
        if word != 0 {
            self.builder.add_word(0, x, y, word);
        }
    }

    /// Gives a state to `length` dead cells, from (`x`, `y`) rightwards.
    pub fn add_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        if length >= HUGE_RUN && self.huge_runs.len() < MAX_HUGE_RUNS {
            self.huge_runs.push(Pattern::solid(&Rect::new(x, y, length, 1), state)?);
        } else {
            self.check_room_for(u128::from(length / 64) * u128::from(LEAF_BYTES))?;
            self.builder.add_run(x, y, length, state);
        }
        Ok(())
    }

    /// Adds a row of states, from (`x`, `y`) rightwards.
    pub fn add_row(&mut self, x: i64, y: i64, states: &[u8]) -> Result<()> {
        for (x, states) in (x..).step_by(64).zip(states.chunks(64)) {
            if states.iter().fold(0, |all, state| all | state) < 2 {
                self.add_word(x, y, states.iter().rev().fold(0, |word, &state| word << 1 | u64::from(state)));
            } else {
                self.builder.add_states(x, y, states);
            }
            self.check_memory()?;
        }
        Ok(())
    }

    pub fn check_memory(&self) -> Result<()> {
        self.check_room_for(0)
    }

    fn check_room_for(&self, bytes: u128) -> Result<()> {
        // A quarter more, for the builder's table and for the lists that turn it into a tree.
        let needs = (u128::from(self.builder.bytes()) + bytes) * 5 / 4;
        check_memory(|| "the pattern so far".into(), needs, self.memory)
    }

    pub fn finish(self) -> Result<Pattern> {
        // Counting the branches takes a sort, so it is done only if they could matter.
        if self.builder.bytes().saturating_mul(16) > self.memory {
            self.check_room_for((self.builder.branch_count() * BRANCH_BYTES).into())?;
        }
        let huge = self.huge_runs.iter().fold(Pattern::default(), |all, run| all.union(run));
        let rest = self.builder.finish();
        Ok(if huge.is_empty() { rest } else { rest.union(&huge) })
    }
}

pub(super) fn checked_coordinate(value: i128) -> Result<i64> {
    if value.unsigned_abs() > MAX_COORDINATE.into() {
        return Err(Error::limit("a coordinate is too large: the limit is 2^62"));
    }
    Ok(value as i64)
}
