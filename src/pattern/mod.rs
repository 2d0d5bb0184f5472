//! Patterns: immutable sets of cells, and their algebra.
//!
//! A pattern is a stack of equally sized [`Tree`]s and the position of their top-left corner. Layer 0 marks the cells
//! that are not dead. The layers after it spell `state - 1` in binary, lowest bit first, so a two-state pattern has
//! only one. Because the position is outside the trees, a shift costs nothing; two patterns are aligned
//! only when they are combined.

mod bits;
mod blocks;
mod bounds;
mod builder;
mod combine;
mod crop;
mod operators;
mod rect;
pub(crate) mod soup;
#[cfg(test)]
mod tests;
mod transform;
pub(crate) mod tree;
mod window;

use std::fmt;

use num_bigint::BigInt;
use num_traits::{One, Signed};
use rustc_hash::FxHashSet;

pub(crate) use bits::{
    MAX_LAYERS, bits_from_bytes, bits_of_state, bytes_from_bits, layers_for_states, low_bits, set_bits, state_from_bits,
};
pub(crate) use blocks::Block;
pub(crate) use bounds::{QuadtreeNode, quadtree_bounds};
pub(crate) use builder::{Builder, branches_above};
pub use rect::Rect;
pub use transform::Transform;
pub(crate) use tree::{BRANCH_BYTES, LEAF_BYTES, LEAF_LEVEL, LEAF_SIDE, Rows, Tree};
pub(crate) use window::Square;

use crate::Result;

/// The cells of an infinite plane, each with a state. 0 is dead, 1 is alive, and some rules use more.
///
/// A pattern never changes: each operation returns a new one that shares what it can with the old. A clone is cheap,
/// and an operation costs in proportion to the distinct parts of the pattern, not to its area.
///
/// ```
/// use gliderlab::{Pattern, Transform};
///
/// let blinker = Pattern::from_cells([(-1, 0), (0, 0), (1, 0)]);
/// let cross = blinker.union(&blinker.transform(Transform::TurnClockwise));
/// assert_eq!(cross.population(), 5.into());
/// assert_eq!(cross.shift(10, 0)?.get(10, -1), 1);
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    x: BigInt,
    y: BigInt,
    level: u32,
    /// Empty layers at the end are left out, so the empty pattern has none.
    layers: Vec<Tree>,
}

impl Pattern {
    /// Trees of one `level` with their top-left corner at (`x`, `y`). Later layers must lie within the first.
    pub(crate) fn from_layers(x: BigInt, y: BigInt, level: u32, mut layers: Vec<Tree>) -> Self {
        while layers.last().is_some_and(Tree::is_empty) {
            layers.pop();
        }
        if layers.is_empty() {
            return Self::default();
        }
        let mut pattern = Self { x, y, level, layers };
        while let Some(quadrant) = pattern.only_quadrant() {
            pattern.level -= 1;
            pattern.x += BigInt::from(quadrant % 2) << pattern.level;
            pattern.y += BigInt::from(quadrant / 2) << pattern.level;
            pattern.layers = pattern.layers.iter().map(|layer| layer.quadrants()[quadrant].clone()).collect();
        }
        pattern
    }

    fn only_quadrant(&self) -> Option<usize> {
        let mut occupied = (0..4).filter(|&quadrant| !self.layers[0].quadrants()[quadrant].is_empty());
        occupied.next().filter(|_| occupied.next().is_none())
    }

    /// The top-left corner of the trees.
    pub(crate) fn origin(&self) -> (&BigInt, &BigInt) {
        (&self.x, &self.y)
    }

    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    pub(crate) fn layers(&self) -> &[Tree] {
        &self.layers
    }

    pub(crate) fn layer(&self, index: usize) -> &Tree {
        self.layers.get(index).unwrap_or(&Tree::Empty)
    }

    /// Whether every cell is dead.
    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> BigInt {
        self.layer(0).population()
    }

    /// About how many bytes keep this pattern alive. A part that repeats within it counts once.
    pub fn memory(&self) -> u64 {
        let mut seen = FxHashSet::default();
        self.layers.iter().map(|layer| layer.unseen_bytes(&mut seen)).sum()
    }

    /// The state of one cell.
    pub fn get(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> u8 {
        let x = x.into() - &self.x;
        let y = y.into() - &self.y;
        if [&x, &y].iter().any(|offset| offset.is_negative() || offset.bits() > self.level.into()) {
            return 0;
        }
        let column = low_bits(&x) as usize % LEAF_SIDE;
        let row = low_bits(&y) as usize % LEAF_SIDE;
        state_from_bits(self.layers.iter().map(|layer| {
            let leaf = (LEAF_LEVEL..self.level).rev().fold(layer, |tree, bit| {
                &tree.quadrants()[usize::from(x.bit(bit.into())) + 2 * usize::from(y.bit(bit.into()))]
            });
            leaf.rows()[row] >> column & 1 == 1
        }))
    }

    /// This pattern moved right by `dx` and down by `dy`. It fails only if a cell would leave the world.
    pub fn shift(&self, dx: impl Into<BigInt>, dy: impl Into<BigInt>) -> Result<Self> {
        let moved = self.moved(&dx.into(), &dy.into());
        let side = BigInt::one() << moved.level;
        // The exact bounds take a search, so they are found only if the trees reach outside.
        if Rect::new(moved.x.clone(), moved.y.clone(), side.clone(), side).check_within_world().is_err() {
            moved.bounds().as_ref().map_or(Ok(()), Rect::check_within_world)?;
        }
        Ok(moved)
    }

    /// A shift that is known to stay within the world.
    pub(crate) fn moved(&self, dx: &BigInt, dy: &BigInt) -> Self {
        Self::from_layers(&self.x + dx, &self.y + dy, self.level, self.layers.clone())
    }
}

impl Default for Pattern {
    /// The empty pattern.
    fn default() -> Self {
        Self { x: BigInt::ZERO, y: BigInt::ZERO, level: LEAF_LEVEL, layers: Vec::new() }
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 64;
        let mut cells: Vec<_> = self.cells().take(LISTED).collect();
        cells.sort_by(|a, b| (&a.1, &a.0).cmp(&(&b.1, &b.0)));
        write!(f, "Pattern of {} cells in {:?}, among them {cells:?}", self.population(), self.bounds())
    }
}
