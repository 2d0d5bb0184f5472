//! An isotropic rule that counts its neighbours, except in a few shapes. Most of those that people study are such.

use std::array;
use std::collections::BTreeSet;

use super::counts::Counts;
use super::parts::{Circuit, Row, Truth};
use crate::kernel::Bits;

/// With more, the polynomial is quicker.
const MOST_EXCEPTIONS: usize = 10;

#[derive(Clone)]
pub(super) struct CountsWithExceptions {
    counts: Counts,
    /// For each shape, what turns its eight variables into all ones.
    exceptions: Vec<[u64; 8]>,
}

impl CountsWithExceptions {
    /// `shapes` gives each block's eight variables as a number. Blocks that share one have the same fate.
    pub fn new(truth: &Truth, shapes: &[usize]) -> Option<Self> {
        let count = |block: usize| 2 * block.count_ones() as usize + (block >> 4 & 1);
        let mut votes: [[BTreeSet<usize>; 2]; 20] = Default::default();
        for block in 0..512 {
            votes[count(block)][usize::from(truth[block])].insert(shapes[block]);
        }
        let usual = votes.each_ref().map(|[dying, living]| living.len() > dying.len());
        let exceptions = votes.iter().zip(usual).flat_map(|(fates, lives)| &fates[usize::from(!lives)]);
        let exceptions: Vec<_> =
            exceptions.map(|shape| array::from_fn(|bit| ((shape >> bit & 1) as u64).wrapping_sub(1))).collect();
        let counts = Counts::new(&array::from_fn(|block| usual[count(block)]))?;
        (exceptions.len() <= MOST_EXCEPTIONS).then_some(Self { counts, exceptions })
    }

    /// `rows` are plain cells, and `x` and `y` are the variables of the two blocks.
    #[inline(always)]
    pub fn pair<V: Bits>(&self, rows: [Row<V>; 4], x: &[V; 9], y: &[V; 9]) -> [V; 2] {
        let mut sums = rows;
        for row in &mut sums {
            *row = Counts::row(row[0], row[1], row[2]);
        }
        let mut next = self.counts.pair(sums);
        for flips in &self.exceptions {
            let mut matches = [!V::zero(); 2];
            for ((&flip, &x), &y) in flips.iter().zip(x).zip(y) {
                matches = [matches[0] & (x ^ V::splat(flip)), matches[1] & (y ^ V::splat(flip))];
            }
            next = [next[0] ^ matches[0], next[1] ^ matches[1]];
        }
        next
    }
}
