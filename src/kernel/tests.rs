//! Every circuit on every instruction set, for every block of cells.

use bytemuck::cast_slice_mut;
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

/// Steps squares both packed and one by one, and compares the cells that are not spoilt.
struct PackedAndPlain<'a>(&'a Kernel, &'a [[u32; 32]], usize);

impl Task for PackedAndPlain<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        let Self(kernel, rows, generations) = self;
        let mut plain = vec![Square([0; 32]); rows.len()];
        for (square, rows) in plain.iter_mut().zip(rows) {
            (0..32).for_each(|y| square.0[row_slot(y, 32, square_vectors::<V, u32>())] = rows[y]);
        }
        let mut packed = plain.clone();
        let mut room = plain.repeat(2);
        advance_sparse::<V>(kernel, &mut packed, &mut room, generations, false);
        let plain =
            kernel.advance_squares::<u32>(cast_slice_mut(&mut plain), cast_slice_mut(&mut room), generations, false);
        let mut pairs = cast_slice_mut::<_, u32>(plain).iter().zip(packed.iter().flat_map(|square| square.0));
        pairs.all(|(plain, packed)| (plain ^ packed) & 0x0fff_fff0 == 0)
    }
}

/// The rows of a square with cells in one rectangle.
fn sparse_rows() -> impl Strategy<Value = [u32; 32]> {
    (0..32u32, 0..32usize, 0..12u32, 0..12usize, any::<[u32; 32]>()).prop_map(|(x, y, width, height, rows)| {
        std::array::from_fn(|row| if (y..y + height).contains(&row) { (rows[row] % (1 << width)) << x } else { 0 })
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn squares_that_share_one_fare_as_they_do_alone(rule in rules(), squares in prop::collection::vec(sparse_rows(), 1..=BATCH), generations in 1..=4usize) {
        if rule.states() == 2 && !rule.births_from_nothing() {
            for isa in Isa::available() {
                prop_assert!(isa.run(PackedAndPlain(&Kernel::new(isa, &rule, [false; 2]).unwrap(), &squares, generations)), "{:?}", isa);
            }
        }
    }

    #[test]
    fn circuits_decide_every_block_as_their_rule_does(rule in rules()) {
        let table = rule.as_block().unwrap();
        let expected: Vec<_> = (0..4096).map(|cells| [table.lives(cells >> 3), table.lives(cells & 0x1ff)]).collect();
        for isa in Isa::available() {
            prop_assert!(Kernel::new(isa, &rule, [false; 2]).unwrap().run(AllBlocks) == expected, "{:?}", isa);
        }
    }
}
