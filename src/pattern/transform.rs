//! Turns and flips.

use num_bigint::BigInt;
use num_traits::One;
use rustc_hash::FxHashMap;

use super::tree::transpose;
use super::{Pattern, Rows, Tree};

/// A symmetry of the square grid. Each leaves the cell (0, 0) in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Transform {
    /// Every cell stays.
    Identity,
    /// A quarter turn: (x, y) goes to (-y, x).
    TurnClockwise,
    /// A half turn: (x, y) goes to (-x, -y).
    TurnHalf,
    /// A quarter turn: (x, y) goes to (y, -x).
    TurnCounterclockwise,
    /// Left and right change places: (x, y) goes to (-x, y).
    FlipLeftRight,
    /// Top and bottom change places: (x, y) goes to (x, -y).
    FlipTopBottom,
    /// Rows become columns: (x, y) goes to (y, x).
    FlipDiagonal,
    /// The flip about the other diagonal: (x, y) goes to (-y, -x).
    FlipAntidiagonal,
}

impl Transform {
    /// Whether to swap x and y, then whether to negate x, and y.
    fn steps(self) -> (bool, bool, bool) {
        match self {
            Self::Identity => (false, false, false),
            Self::TurnClockwise => (true, true, false),
            Self::TurnHalf => (false, true, true),
            Self::TurnCounterclockwise => (true, false, true),
            Self::FlipLeftRight => (false, true, false),
            Self::FlipTopBottom => (false, false, true),
            Self::FlipDiagonal => (true, false, false),
            Self::FlipAntidiagonal => (true, true, true),
        }
    }

    fn apply(self, tree: &Tree, memo: &mut FxHashMap<usize, Tree>) -> Tree {
        if let Some(image) = if tree.is_empty() { Some(tree) } else { memo.get(&tree.id()) } {
            return image.clone();
        }
        let (swap, negate_x, negate_y) = self.steps();
        let image = if let Tree::Leaf(_) = tree {
            self.apply_to_leaf(tree.rows())
        } else {
            Tree::branch_from_fn(|index| {
                let x = (index % 2) ^ usize::from(negate_x);
                let y = (index / 2) ^ usize::from(negate_y);
                self.apply(&tree.quadrants()[if swap { y + 2 * x } else { x + 2 * y }], memo)
            })
        };
        memo.insert(tree.id(), image.clone());
        image
    }

    #[inline(never)]
    fn apply_to_leaf(self, rows: &Rows) -> Tree {
        let (swap, negate_x, negate_y) = self.steps();
        let mut rows = *rows;
        if swap {
            transpose(&mut rows);
        }
        if negate_x {
            rows = rows.map(u64::reverse_bits);
        }
        if negate_y {
            rows.reverse();
        }
        Tree::leaf(&rows)
    }
}

impl Pattern {
    /// This pattern turned or flipped about the cell (0, 0).
    pub fn transform(&self, transform: Transform) -> Self {
        let (swap, negate_x, negate_y) = transform.steps();
        let (x, y) = if swap { (&self.y, &self.x) } else { (&self.x, &self.y) };
        let start = |at: &BigInt, negate| if negate { 1 - at - (BigInt::one() << self.level) } else { at.clone() };
        let mut memo = FxHashMap::default();
        let layers = self.layers.iter().map(|layer| transform.apply(layer, &mut memo)).collect();
        Self::from_layers(start(x, negate_x), start(y, negate_y), self.level, layers)
    }
}
