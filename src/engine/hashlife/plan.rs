//! How a jump of any length is shared out among the levels of the tree.

use num_bigint::BigInt;
use num_traits::One;
use rustc_hash::FxHashMap;

/// How far a square of level `k` is taken. Each gives the middle of the square.
#[derive(Clone, Copy, PartialEq)]
pub enum StepLength {
    /// No generations.
    Still,
    /// As far as it can see: 2^(k-2) generations.
    Full,
    /// The jump's length modulo 2^(k-2).
    Short,
}

/// The short steps of one jump.
#[derive(Default)]
pub struct Plan {
    pub generations: BigInt,
    pub odd: bool,
    /// For each level, the number by which its short step is known in the store.
    pub steps: Vec<u32>,
    /// The numbers of the short steps so far, by length and parity. None is used twice.
    numbers: FxHashMap<(BigInt, bool), u32>,
    next_number: u32,
}

impl Plan {
    pub fn set(&mut self, generations: &BigInt, odd: bool, top_level: u32) {
        if (&self.generations, self.odd) != (generations, odd) {
            self.generations = generations.clone();
            self.odd = odd;
            self.steps.clear();
            if self.numbers.len() > 1 << 14 {
                self.numbers.clear();
            }
        }
        for level in self.steps.len() as u32..=top_level {
            let step = match self.steps.last() {
                Some(&same) if level < 3 || !generations.bit((level - 3).into()) => same,
                _ => *self
                    .numbers
                    .entry((generations % (BigInt::one() << level.saturating_sub(2)), odd))
                    .or_insert_with(|| {
                        self.next_number += 1;
                        self.next_number
                    }),
            };
            self.steps.push(step);
        }
    }

    /// The two halves of a short step, each taken by squares one level down. Whole halves come first, so that every
    /// full step starts from a generation of the same parity.
    pub fn halves(&self, level: u32) -> [StepLength; 2] {
        let bit = u64::from(level - 3);
        match (self.generations.bit(bit), self.generations.trailing_zeros() == Some(bit)) {
            (true, true) => [StepLength::Still, StepLength::Full],
            (true, false) => [StepLength::Full, StepLength::Short],
            (false, _) => [StepLength::Still, StepLength::Short],
        }
    }

    pub fn base_generations(&self, length: StepLength, level: u32) -> usize {
        match length {
            StepLength::Still => 0,
            StepLength::Full => 1 << (level - 2),
            StepLength::Short => (0..level - 2).map(|bit| usize::from(self.generations.bit(bit.into())) << bit).sum(),
        }
    }
}
