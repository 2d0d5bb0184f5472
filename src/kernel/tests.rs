//! Every circuit on every instruction set, for every block of cells.

use proptest::prelude::*;

use super::*;
use crate::testing::{rules, seeded};

/// Decides all 4,096 stacks of four rows of three cells. The result has the upper and the lower cell of each.
struct AllBlocks;

impl RuleTask for AllBlocks {
    type Output = Vec<[bool; 2]>;

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) -> Self::Output {
        let mut fates = Vec::new();
        for first in (0..4096).step_by(64) {
            let cell = |bit: usize| V::splat((0..64).fold(0, |word, n| word | ((first + n) >> bit & 1) << n));
            let rows = [11, 8, 5, 2].map(|west| C::row(cell(west), cell(west - 1), cell(west - 2)));
            let words = circuits[0].pair(rows).map(|cells| bytemuck::cast_slice::<V, u64>(&[cells])[V::LANES - 1]);
            fates.extend((0..64).map(|n| words.map(|word| word >> n & 1 == 1)));
        }
        fates
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn circuits_decide_every_block_as_their_rule_does(rule in rules()) {
        let table = rule.as_block().unwrap();
        let expected: Vec<_> = (0..4096).map(|cells| [table.lives(cells >> 3), table.lives(cells & 0x1ff)]).collect();
        for isa in Isa::available() {
            prop_assert!(Kernel::new(isa, &rule, [false; 2]).unwrap().run(AllBlocks) == expected, "{:?}", isa);
        }
    }
}
