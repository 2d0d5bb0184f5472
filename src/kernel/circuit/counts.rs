//! Any rule that only counts its eight neighbours.
//!
//! Adders give the sum of the whole block, from 0 to 9. The next state is a polynomial in the sum's four bits, and each
//! of its ten coefficients is a function of the centre: never, always, alive or dead.

use super::{Circuit, Leaf, Row, Truth, summed_row, to_polynomial};
use crate::kernel::Bits;

#[derive(Clone)]
pub(crate) struct Counts {
    coefficients: [Leaf<4>; 10],
}

impl Counts {
    pub(super) fn new(truth: &Truth) -> Option<Self> {
        let entry = |block: usize| 2 * block.count_ones() as usize + (block >> 4 & 1);
        let mut table = [false; 20];
        (0..512).for_each(|block| table[entry(block)] = truth[block]);
        if (0..512).any(|block| table[entry(block)] != truth[block]) {
            return None;
        }
        to_polynomial(&mut table);
        Some(Self { coefficients: std::array::from_fn(|sum| Leaf::new(&table[2 * sum..][..2])) })
    }

    #[inline(always)]
    fn decide<V: Bits>(&self, two_rows: [V; 3], row: Row<V>, center: V) -> V {
        let (ones, carry) = (two_rows[0] ^ row[0], two_rows[0] & row[0]);
        let (twos, carry) = V::add(two_rows[1], carry, row[1]);
        let (fours, eights) = (two_rows[2] ^ carry, two_rows[2] & carry);
        let choices = [V::zero(), !V::zero(), center, !center];
        let mut terms = [V::zero(); 5];
        for (term, [even, odd]) in terms.iter_mut().zip(self.coefficients.as_chunks().0) {
            *term = even.fetch(&choices).plus_product(ones, odd.fetch(&choices));
        }
        let (below_four, from_four) = (terms[0].plus_product(twos, terms[1]), terms[2].plus_product(twos, terms[3]));
        below_four.plus_product(fours, from_four).plus_product(eights, terms[4])
    }
}

impl Circuit for Counts {
    #[inline(always)]
    fn row<V: Bits>(west: V, center: V, east: V) -> Row<V> {
        summed_row(west, center, east)
    }

    #[inline(always)]
    fn pair<V: Bits>(&self, [above, upper, lower, below]: [Row<V>; 4]) -> [V; 2] {
        let (twos, fours) = V::add(upper[1], upper[0] & lower[0], lower[1]);
        let shared = [upper[0] ^ lower[0], twos, fours];
        [self.decide(shared, above, upper[2]), self.decide(shared, below, lower[2])]
    }
}
