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
/// How many cells of a row are gathered before they are added.
const PENDING: usize = 4096;

#[derive(Default)]
pub(super) struct Canvas {
    builder: Builder,
    huge_runs: Vec<Pattern>,
    memory: u64,
    /// Where the row that is being pushed starts.
    corner: (i64, i64),
    /// How many of its cells are in the builder, and the states of those that follow.
    added: u64,
    pending: Vec<u8>,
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
            self.check(u128::from(length / 64) * u128::from(LEAF_BYTES))?;
            for done in (0..length).step_by(HUGE_RUN as usize) {
                self.builder.add_run(x + done as i64, y, HUGE_RUN.min(length - done), state);
                if length > 64 {
                    self.check_memory()?;
                }
            }
        }
        Ok(())
    }

    /// Gives one cell a state, whatever it had.
    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.builder.set(x, y, state);
        self.check_memory()
    }

    /// The cells that are pushed from now on go from (`x`, `y`) rightwards.
    pub fn start_row(&mut self, x: i64, y: i64) {
        self.corner = (x, y);
        self.added = 0;
    }

    #[inline]
    pub fn push(&mut self, state: u8) -> Result<()> {
        self.pending.push(state);
        if self.pending.len() < PENDING { Ok(()) } else { self.flush() }
    }

    /// Pushes a cell for each byte, alive where that is `alive`.
    pub fn push_bytes(&mut self, bytes: &[u8], alive: u8) -> Result<()> {
        bytes.chunks(PENDING).try_for_each(|bytes| {
            self.pending.extend(bytes.iter().map(|&byte| u8::from(byte == alive)));
            self.flush()
        })
    }

    pub fn push_run(&mut self, length: u64, state: u8) -> Result<()> {
        self.flush()?;
        let x = i128::from(self.corner.0) + i128::from(self.added);
        checked_coordinate(x + i128::from(length))?;
        self.added += length;
        if state == 0 { Ok(()) } else { self.add_run(x as i64, self.corner.1, length, state) }
    }

    pub fn is_blank(&self) -> bool {
        self.builder.bytes() == 0 && self.huge_runs.is_empty() && self.pending.iter().all(|&state| state == 0)
    }

    pub fn row_length(&self) -> u64 {
        self.added + self.pending.len() as u64
    }

    /// Returns the length of the row.
    pub fn end_row(&mut self) -> Result<u64> {
        self.flush().map(|()| self.added)
    }

    fn flush(&mut self) -> Result<()> {
        let mut states = std::mem::take(&mut self.pending);
        self.add_row(self.corner.0 + self.added as i64, self.corner.1, &states)?;
        self.added += states.len() as u64;
        states.clear();
        self.pending = states;
        Ok(())
    }

    /// Adds a row of states, from (`x`, `y`) rightwards.
    pub fn add_row(&mut self, x: i64, y: i64, states: &[u8]) -> Result<()> {
        for (x, states) in (x..).step_by(64).zip(states.chunks(64)) {
            match states.iter().fold(0, |all, state| all | state) {
                0 => continue,
                1 => self.add_word(x, y, states.iter().rev().fold(0, |word, &state| word << 1 | u64::from(state))),
                _ => self.builder.add_states(x, y, states),
            }
            self.check_memory()?;
        }
        Ok(())
    }

    pub fn check_memory(&self) -> Result<()> {
        self.check(self.builder.bytes().into())
    }

    fn check(&self, tree_bytes: u128) -> Result<()> {
        check_memory(|| "the pattern so far".into(), reading_bytes(tree_bytes), self.memory)
    }

    pub fn finish(self) -> Result<Pattern> {
        // Counting the branches takes a sort, so it is done only if they could matter.
        if self.builder.bytes().saturating_mul(16) > self.memory {
            self.check((self.builder.bytes() + self.builder.branch_count() * BRANCH_BYTES).into())?;
        }
        let huge = self.huge_runs.iter().fold(Pattern::default(), |all, run| all.union(run));
        let rest = self.builder.finish();
        Ok(if huge.is_empty() { rest } else { rest.union(&huge) })
    }
}

/// What it takes to read a tree: a quarter more, for the builder's table and for the lists that turn it into a tree.
pub(super) fn reading_bytes(tree_bytes: u128) -> u128 {
    tree_bytes * 5 / 4
}

pub(super) fn checked_coordinate(value: i128) -> Result<i64> {
    if value.unsigned_abs() > MAX_COORDINATE.into() {
        return Err(Error::limit("a coordinate is too large: the limit is 2^62"));
    }
    Ok(value as i64)
}
