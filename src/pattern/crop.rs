//! Cutting a pattern down to a rectangle.

use num_bigint::BigInt;
use num_traits::Signed;
use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, LEAF_SIDE, MAX_LAYERS, Pattern, Rect, Tree, bits_of_state, low_bits};
use crate::Result;

impl Pattern {
    /// The cells that lie within the rectangle. They stay where they are.
    pub fn crop(&self, rect: &Rect) -> Self {
        let cuts = [
            Cut { axis: 0, at: rect.x() - &self.x, keep: 1 },
            Cut { axis: 0, at: rect.right() - &self.x, keep: 0 },
            Cut { axis: 1, at: rect.y() - &self.y, keep: 1 },
            Cut { axis: 1, at: rect.bottom() - &self.y, keep: 0 },
        ];
        let crop = |layer: &Tree| cuts.iter().fold(layer.clone(), |tree, cut| cut.apply(&tree, self.level));
        self.with_layers(self.layers.iter().map(crop).collect())
    }

    /// A rectangle full of cells in one state. Its cost grows only with the logarithm of its size.
    pub(crate) fn solid(rect: &Rect, state: u8) -> Result<Self> {
        rect.check_within_world()?;
        Ok(Self::filled(rect, state))
    }

    /// The same, for a rectangle that may reach outside the world.
    pub(crate) fn filled(rect: &Rect, state: u8) -> Self {
        let level = LEAF_LEVEL.max(rect.width().max(rect.height()).bits() as u32);
        let leaf = Tree::leaf(&[u64::MAX; LEAF_SIDE]);
        let full = (LEAF_LEVEL..level).fold(leaf, |tree, _| Tree::branch_from_fn(|_| tree.clone()));
        let bits = bits_of_state(state);
        let layers = (0..MAX_LAYERS).map(|layer| if bits >> layer & 1 == 1 { full.clone() } else { Tree::Empty });
        Self::from_layers(rect.x().clone(), rect.y().clone(), level, layers.collect()).crop(rect)
    }
}

/// A straight cut just before coordinate `at`. It keeps the side before it (`keep` 0) or after it (`keep` 1).
struct Cut {
    axis: usize,
    at: BigInt,
    keep: usize,
}

impl Cut {
    fn apply(&self, tree: &Tree, level: u32) -> Tree {
        if self.at.is_positive() && self.at.bits() <= level.into() {
            return self.through(tree, level, &mut FxHashMap::default());
        }
        let side_of_tree = usize::from(!self.at.is_positive());
        if side_of_tree == self.keep { tree.clone() } else { Tree::Empty }
    }

    fn through(&self, tree: &Tree, level: u32, memo: &mut FxHashMap<usize, Tree>) -> Tree {
        if let Some(kept) = if tree.is_empty() { Some(tree) } else { memo.get(&tree.id()) } {
            return kept.clone();
        }
        let kept = if level == LEAF_LEVEL {
            let after = u64::MAX << (low_bits(&self.at) % 64);
            let kept = if self.keep == 1 { after } else { !after };
            let mask = |y: usize| if self.axis == 0 { kept } else { (kept >> y & 1).wrapping_neg() };
            Tree::leaf_from_fn(|y| tree.rows()[y] & mask(y))
        } else {
            let cut_side = usize::from(self.at.bit((level - 1).into()));
            Tree::branch_from_fn(|index| match (&tree.quadrants()[index], index >> self.axis & 1) {
                (quadrant, side) if side == cut_side => self.through(quadrant, level - 1, memo),
                (quadrant, side) if side == self.keep => quadrant.clone(),
                _ => Tree::Empty,
            })
        };
        memo.insert(tree.id(), kept.clone());
        kept
    }
}
