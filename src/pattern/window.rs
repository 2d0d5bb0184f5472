//! Cutting a square out of a pattern at any position, which is how patterns are aligned with each other.

use std::array;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::tree::EMPTY_ROWS;
use super::{LEAF_BYTES, LEAF_LEVEL, Pattern, Rows, Tree, low_bits};
use crate::Result;

/// Two by two trees of one level: NW, NE, SW, SE.
type Four<'a> = [&'a Tree; 4];

/// A square that [`Pattern::fold_window`] has come to. It is not empty.
pub(crate) enum Square<'a, T> {
    /// The cells of each layer.
    Leaf(&'a [Rows]),
    /// The level, and the values of the quadrants that are not empty.
    Branch(u32, &'a [Option<T>; 4]),
}

impl Pattern {
    /// Each layer of the square of side `2^level` whose top-left cell is (`x`, `y`). `level` is at least 6.
    pub(crate) fn window(&self, x: &BigInt, y: &BigInt, level: u32) -> Vec<Tree> {
        self.with_window(x, y, level, |offset, layers| {
            let mut memo = FxHashMap::default();
            layers.into_iter().map(|four| offset.cut(four, level, &mut memo)).collect()
        })
    }

    /// Gives each square of that window a value, children first, without building its trees. A square that repeats
    /// may be visited just once. The empty window has no value.
    pub(crate) fn fold_window<T: Copy>(
        &self,
        (x, y): (&BigInt, &BigInt),
        level: u32,
        visit: &mut dyn FnMut(Square<T>) -> Result<T>,
    ) -> Result<Option<T>> {
        // A memo takes a fifth of the pattern's memory, and only spares work if parts repeat.
        let has_repeats = self.block_count().saturating_mul(LEAF_BYTES) > self.memory();
        self.with_window(x, y, level, |offset, layers| {
            Fold { offset, visit, memo: has_repeats.then(FxHashMap::default) }.square(layers, level)
        })
    }

    /// Calls `work` with the trees of each layer that the window overlaps.
    fn with_window<T>(&self, x: &BigInt, y: &BigInt, level: u32, work: impl FnOnce(&Offset, Vec<Four>) -> T) -> T {
        let top = level.max(self.level);
        let offsets = [x - &self.x, y - &self.y];
        // The window starts in the square that holds the pattern, in one just before it, or misses it.
        let [column, row] = offsets.each_ref().map(|offset| (-(offset >> top)).to_usize().filter(|&steps| steps < 2));
        let roots: Vec<Tree> = self.layers.iter().map(|layer| layer.padded(top - self.level)).collect();
        let offset = Offset::new(&offsets, top);
        let overlapped = |root| {
            let mut four = [&Tree::Empty; 4];
            if let Some((column, row)) = column.zip(row) {
                four[column + 2 * row] = root;
            }
            (level + 1..=top).rev().fold(offset.overlapped(four, top), |four, level| offset.quarter(&four, level, 0))
        };
        work(&offset, roots.iter().map(overlapped).collect())
    }
}

/// Where a square starts within a [`Four`]. At each level, only the bits below that level count.
struct Offset {
    /// For each axis, the bits, lowest first.
    bits: [Vec<bool>; 2],
    /// For each axis, the highest level at which the offset is 0.
    aligned: [u32; 2],
    within_leaf: [usize; 2],
}

impl Offset {
    fn new(offsets: &[BigInt; 2], levels: u32) -> Self {
        let aligned = |offset: &BigInt| offset.trailing_zeros().map_or(u32::MAX, |zeros| zeros as u32);
        Self {
            bits: offsets.each_ref().map(|offset| (0..levels).map(|bit| offset.bit(bit.into())).collect()),
            aligned: offsets.each_ref().map(aligned),
            within_leaf: offsets.each_ref().map(|offset| low_bits(offset) as usize % 64),
        }
    }

    /// Leaves out the trees that the square does not reach.
    fn overlapped<'a>(&self, mut four: Four<'a>, level: u32) -> Four<'a> {
        if self.aligned[0] >= level {
            four[1] = &Tree::Empty;
            four[3] = &Tree::Empty;
        }
        if self.aligned[1] >= level {
            four[2] = &Tree::Empty;
            four[3] = &Tree::Empty;
        }
        four
    }

    /// The trees, one level down, that one quadrant of the square overlaps.
    fn quarter<'a>(&self, four: &Four<'a>, level: u32, quadrant: usize) -> Four<'a> {
        let [skip_x, skip_y] = self.bits.each_ref().map(|bits| usize::from(bits[level as usize - 1]));
        let part = |part: usize| {
            let x = skip_x + quadrant % 2 + part % 2;
            let y = skip_y + quadrant / 2 + part / 2;
            &four[x / 2 + y / 2 * 2].quadrants()[x % 2 + y % 2 * 2]
        };
        self.overlapped(array::from_fn(part), level - 1)
    }

    /// Row `y` of the square within four leaves.
    fn row(&self, leaves: [&Rows; 4], y: usize) -> u64 {
        let [dx, dy] = self.within_leaf;
        let west = (y + dy) / 64 * 2;
        let row = (y + dy) % 64;
        leaves[west][row] >> dx | leaves[west + 1][row].unbounded_shl(64 - dx as u32)
    }

    fn cut(&self, four: Four, level: u32, memo: &mut FxHashMap<[usize; 4], Tree>) -> Tree {
        let key = four.map(Tree::id);
        if self.aligned[0].min(self.aligned[1]) >= level || key == [0; 4] {
            return four[0].clone();
        }
        if let Some(tree) = memo.get(&key) {
            return tree.clone();
        }
        let tree = if level == LEAF_LEVEL {
            let leaves = four.map(Tree::rows);
            Tree::leaf_from_fn(|y| self.row(leaves, y))
        } else {
            Tree::branch_from_fn(|quadrant| self.cut(self.quarter(&four, level, quadrant), level - 1, memo))
        };
        memo.insert(key, tree.clone());
        tree
    }
}

struct Fold<'a, T> {
    offset: &'a Offset,
    visit: &'a mut dyn FnMut(Square<T>) -> Result<T>,
    /// By the ids of the trees that a square overlaps.
    memo: Option<FxHashMap<Box<[usize]>, Option<T>>>,
}

impl<T: Copy> Fold<'_, T> {
    fn square(&mut self, layers: Vec<Four>, level: u32) -> Result<Option<T>> {
        if layers.as_flattened().iter().all(|tree| tree.is_empty()) {
            return Ok(None);
        }
        let key: Box<[usize]> = layers.as_flattened().iter().map(|tree| tree.id()).collect();
        if let Some(&value) = self.memo.as_ref().and_then(|memo| memo.get(&key)) {
            return Ok(value);
        }
        let value = if level == LEAF_LEVEL { self.leaf(&layers) } else { self.branch(&layers, level) }?;
        if let Some(memo) = &mut self.memo {
            memo.insert(key, value);
        }
        Ok(value)
    }

    #[inline(never)]
    fn leaf(&mut self, layers: &[Four]) -> Result<Option<T>> {
        let leaves = layers.iter().map(|four| four.map(Tree::rows));
        let cells: Vec<Rows> = leaves.map(|leaves| array::from_fn(|y| self.offset.row(leaves, y))).collect();
        (cells[0] != EMPTY_ROWS).then(|| (self.visit)(Square::Leaf(&cells))).transpose()
    }

    fn branch(&mut self, layers: &[Four], level: u32) -> Result<Option<T>> {
        let mut values = [None; 4];
        for (quadrant, value) in values.iter_mut().enumerate() {
            let parts = layers.iter().map(|four| self.offset.quarter(four, level, quadrant)).collect();
            *value = self.square(parts, level - 1)?;
        }
        values.iter().any(Option::is_some).then(|| (self.visit)(Square::Branch(level, &values))).transpose()
    }
}
