//! The few soups of a census that took longest to settle.

use std::cmp::Reverse;

const KEPT: usize = 10;

/// Each has its generations and its number. Ties go to the lower number, so the order of the work does not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct LongestLived(Vec<(Reverse<u64>, u64)>);

impl LongestLived {
    pub fn add(&mut self, number: u64, generations: u64) {
        let soup = (Reverse(generations), number);
        if let Err(rank @ ..KEPT) = self.0.binary_search(&soup) {
            self.0.truncate(KEPT - 1);
            self.0.insert(rank, soup);
        }
    }

    pub fn would_keep(&self, number: u64, generations: u64) -> bool {
        self.0.get(KEPT - 1).is_none_or(|&last| (Reverse(generations), number) < last)
    }

    pub fn merge(&mut self, other: &Self) {
        other.soups().for_each(|(number, generations)| self.add(number, generations));
    }

    /// The number and the generations of each, the longest first.
    pub fn soups(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().map(|&(Reverse(generations), number)| (number, generations))
    }
}
