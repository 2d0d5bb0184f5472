//! Conway's rule in 8 gates of three inputs for each cell, or 17 of two.
//!
//! Both circuits were found by a random search over equivalent ones, so their inner signals have no plain meaning.
//! The tests try every block of cells.

use super::parts::{Circuit, Row, Truth};
use crate::kernel::Bits;

#[derive(Clone, Copy)]
pub(crate) struct Life;

impl Life {
    pub(super) fn computes(truth: &Truth) -> bool {
        (0..512usize)
            .all(|block| truth[block] == (block.count_ones() == 3 || block.count_ones() == 4 && block & 16 != 0))
    }

    /// Three bits that tell the sums 0 to 4 of two rows apart, and from greater ones. The first is the parity.
    #[inline(always)]
    fn two_rows<V: Bits>([ones_a, twos_a, _]: Row<V>, [ones_b, twos_b, _]: Row<V>) -> [V; 3] {
        let odd = ones_a ^ ones_b;
        let one_two = twos_a ^ twos_b;
        if V::TERNARY {
            let low = V::gate::<0x6c>(ones_a, one_two, ones_b);
            [odd, low, V::gate::<0xb1>(low, twos_b, one_two)]
        } else {
            let any_one = ones_a | ones_b;
            [odd, one_two ^ any_one, (twos_b ^ any_one) | one_two]
        }
    }

    #[inline(always)]
    fn decide<V: Bits>([odd, low, high]: [V; 3], [ones, twos, _]: Row<V>, center: V) -> V {
        if V::TERNARY {
            let by_ones = V::gate::<0xe6>(center, ones, odd);
            let by_twos = V::gate::<0x85>(low, high, twos);
            V::gate::<0xc8>(by_twos, V::gate::<0x38>(by_ones, by_twos, center), high)
        } else {
            let carry = ones & !odd;
            let three_or_four = (high ^ (twos & carry)) & !(low ^ twos ^ carry);
            three_or_four & (center | (ones ^ odd))
        }
    }
}

impl Circuit for Life {
    const IS_FINAL: [bool; 2] = [true; 2];

    #[inline(always)]
    fn pair<V: Bits>(&self, [above, upper, lower, below]: [Row<V>; 4]) -> [V; 2] {
        let shared = Self::two_rows(upper, lower);
        [Self::decide(shared, above, upper[2]), Self::decide(shared, below, lower[2])]
    }
}
