//! Cutting a square out of a pattern at any position, which is how patterns are aligned with each other.

use std::array;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, Pattern, Tree, low_bits};

/// Two by two trees of one level: NW, NE, SW, SE.
type Four<'a> = [&'a Tree; 4];

impl Pattern {
    /// Each layer of the square of side `2^level` whose top-left cell is (`x`, `y`). `level` is at least 6.
    pub(crate) fn window(&self, x: &BigInt, y: &BigInt, level: u32) -> Vec<Tree> {
        let top = level.max(self.level);
        let offsets = [x - &self.x, y - &self.y];
        // The window starts in the square that holds the pattern, in one just before it, or misses it.
        let [column, row] = offsets.each_ref().map(|offset| (-(offset >> top)).to_usize().filter(|&steps| steps < 2));
        let (Some(column), Some(row)) = (column, row) else {
            return vec![Tree::Empty; self.layers.len()];
        };
        let roots: Vec<Tree> = self.layers.iter().map(|layer| layer.padded(top - self.level)).collect();
        let mut cutter = OffsetCutter::new(&offsets, top);
        let cut = |root| {
            let mut four = [&Tree::Empty; 4];
            four[column + 2 * row] = root;
            let four = (level + 1..=top).rev().fold(four, |four, level| cutter.quarter(four, level, 0));
            cutter.cut(four, level)
        };
        roots.iter().map(cut).collect()
    }
}

/// Cuts squares that start at a fixed offset into a [`Four`]. At each level, only the offset's bits below it count.
struct OffsetCutter {
    /// For each axis, the offset's bits, lowest first.
    bits: [Vec<bool>; 2],
    /// For each axis, the highest level at which the offset is 0.
    aligned: [u32; 2],
    within_leaf: [usize; 2],
    memo: FxHashMap<[usize; 4], Tree>,
}

impl OffsetCutter {
    fn new(offsets: &[BigInt; 2], levels: u32) -> Self {
        let aligned = |offset: &BigInt| offset.trailing_zeros().map_or(u32::MAX, |zeros| zeros as u32);
        Self {
            bits: offsets.each_ref().map(|offset| (0..levels).map(|bit| offset.bit(bit.into())).collect()),
            aligned: offsets.each_ref().map(aligned),
            within_leaf: offsets.each_ref().map(|offset| low_bits(offset) as usize % 64),
            memo: FxHashMap::default(),
        }
    }

    /// The trees, one level down, that one quadrant of the cut overlaps.
    fn quarter<'a>(&self, four: Four<'a>, level: u32, quadrant: usize) -> Four<'a> {
        let [skip_x, skip_y] = self.bits.each_ref().map(|bits| usize::from(bits[level as usize - 1]));
        array::from_fn(|part| {
            let x = skip_x + quadrant % 2 + part % 2;
            let y = skip_y + quadrant / 2 + part / 2;
            &four[x / 2 + y / 2 * 2].quadrants()[x % 2 + y % 2 * 2]
        })
    }

    fn cut(&mut self, mut four: Four, level: u32) -> Tree {
        let [aligned_x, aligned_y] = self.aligned.map(|aligned| aligned >= level);
        if aligned_x {
            four[1] = &Tree::Empty;
            four[3] = &Tree::Empty;
        }
        if aligned_y {
            four[2] = &Tree::Empty;
            four[3] = &Tree::Empty;
        }
        let key = four.map(Tree::id);
        if (aligned_x && aligned_y) || key == [0; 4] {
            return four[0].clone();
        }
        if let Some(tree) = self.memo.get(&key) {
            return tree.clone();
        }
        let tree = if level == LEAF_LEVEL {
            let [dx, dy] = self.within_leaf;
            let rows = four.map(Tree::rows);
            Tree::leaf(&array::from_fn(|y| {
                let west = (y + dy) / 64 * 2;
                let row = (y + dy) % 64;
                rows[west][row] >> dx | rows[west + 1][row].unbounded_shl(64 - dx as u32)
            }))
        } else {
            Tree::branch(array::from_fn(|quadrant| self.cut(self.quarter(four, level, quadrant), level - 1)))
        };
        self.memo.insert(key, tree.clone());
        tree
    }
}
