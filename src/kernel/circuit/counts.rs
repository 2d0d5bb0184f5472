//! Any rule that only counts its eight neighbours.
//!
//! Adders give the sum of the whole block, from 0 to 9. With gates of three inputs, its low three bits index one table
//! for dead cells and one for live ones, and the sums 8 and 9 are corrected afterwards. Otherwise the next state is a
//! polynomial in the sum's bits, whose coefficients are functions of the centre: never, always, alive or dead.

use super::parts::{Circuit, Leaf, Row, Truth, to_polynomial};
use crate::kernel::Bits;

#[derive(Clone)]
pub(crate) struct Counts {
    /// For a dead and for a live centre, by the sum modulo 8.
    tables: [u8; 2],
    /// Whether those are wrong for a dead centre in a sum of 8, and for a live one in a sum of 9.
    wrong: [bool; 2],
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
        // A live centre has no sum of 0, so that entry can serve for 8.
        table[1] = table[17];
        let tables = [0, 1].map(|center| (0..8).map(|sum| u8::from(table[2 * sum + center]) << sum).sum());
        let wrong = [table[0] != table[16], table[3] != table[19]];
        to_polynomial(&mut table);
        Some(Self { tables, wrong, coefficients: std::array::from_fn(|sum| Leaf::new(&table[2 * sum..][..2])) })
    }

    #[inline(always)]
    fn by_tables<V: Bits>(&self, [x, y]: [[V; 4]; 2], centers: [V; 2]) -> [V; 2] {
        let low_x = [x[2] ^ x[3], x[1], x[0]];
        let low_y = [y[2] ^ y[3], y[1], y[0]];
        let dead = V::two_gates(self.tables[0], low_x, low_y);
        let live = V::two_gates(self.tables[1], low_x, low_y);
        let next = [centers[0].select(live[0], dead[0]), centers[1].select(live[1], dead[1])];
        match self.wrong {
            [false, false] => next,
            [true, false] => corrected::<V, 0x10>(next, [x, y], centers),
            [false, true] => corrected::<V, 0x80>(next, [x, y], centers),
            [true, true] => corrected::<V, 0x90>(next, [x, y], centers),
        }
    }

    #[inline(always)]
    fn by_polynomial<V: Bits>(&self, [ones, twos, four, other_four]: [V; 4], center: V) -> V {
        let fours = four ^ other_four;
        let eights = four & other_four;
        let choices = [V::zero(), !V::zero(), center, !center];
        let mut terms = [V::zero(); 5];
        for (term, [even, odd]) in terms.iter_mut().zip(self.coefficients.as_chunks().0) {
            *term = even.fetch(&choices).plus_product(ones, odd.fetch(&choices));
        }
        let below_four = terms[0].plus_product(twos, terms[1]);
        let from_four = terms[2].plus_product(twos, terms[3]);
        below_four.plus_product(fours, from_four).plus_product(eights, terms[4])
    }
}

impl Circuit for Counts {
    const IS_FINAL: [bool; 2] = [false, true];

    #[inline(always)]
    fn pair<V: Bits>(&self, [above, upper, lower, below]: [Row<V>; 4]) -> [V; 2] {
        let (twos, fours) = V::add(upper[1], upper[0] & lower[0], lower[1]);
        let shared = [upper[0] ^ lower[0], twos, fours];
        let sums = [add_row(shared, above), add_row(shared, below)];
        if V::TERNARY {
            return self.by_tables(sums, [upper[2], lower[2]]);
        }
        [self.by_polynomial(sums[0], upper[2]), self.by_polynomial(sums[1], lower[2])]
    }
}

/// Flips the cells whose sum is 8 or 9, if `WHERE` picks their first four, their ones and their centre.
#[inline(always)]
fn corrected<V: Bits, const WHERE: i32>(next: [V; 2], [x, y]: [[V; 4]; 2], centers: [V; 2]) -> [V; 2] {
    [
        next[0].plus_product(x[3], V::gate::<WHERE>(x[2], x[0], centers[0])),
        next[1].plus_product(y[3], V::gate::<WHERE>(y[2], y[0], centers[1])),
    ]
}

/// The sum of a block, from that of two rows and the third, as bits worth 1, 2, 4 and 4.
#[inline(always)]
fn add_row<V: Bits>(two_rows: [V; 3], row: Row<V>) -> [V; 4] {
    let (twos, carry) = V::add(two_rows[1], two_rows[0] & row[0], row[1]);
    [two_rows[0] ^ row[0], twos, two_rows[2], carry]
}
