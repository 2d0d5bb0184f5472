//! Patterns: immutable sets of cells, and their algebra.
//!
//! A pattern is a stack of equally sized [`Tree`]s and the position of their top-left corner. Layer 0 marks the cells
//! that are not dead. The layers after it spell `state - 1` in binary, lowest bit first, so a two-state pattern has
//! only one. Because the position is outside the trees, a shift costs nothing; two patterns are brought onto one grid
//! only when they meet.

mod blocks;
mod bounds;
mod builder;
mod combine;
mod crop;
mod footprint;
mod rect;
pub(crate) mod soup;
#[cfg(test)]
mod tests;
mod transform;
pub(crate) mod tree;
mod window;

use std::fmt;

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};

pub(crate) use blocks::Block;
pub(crate) use bounds::{Outline, outline_bounds};
pub(crate) use builder::Builder;
pub use rect::Rect;
pub use transform::Transform;
pub(crate) use tree::{BRANCH_BYTES, LEAF_BYTES, LEAF_LEVEL, LEAF_SIDE, Rows, Tree};

use crate::Result;

/// Enough layers for 256 states.
pub(crate) const MAX_LAYERS: usize = 9;

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// The cells of an infinite plane, each with a state. 0 is dead, 1 is alive, and Generations rules use more.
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
    /// The pattern in which these cells are alive.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self::from_states(cells.into_iter().map(|(x, y)| (x, y, 1)))
    }

    /// The pattern in which each (x, y, state) holds. If a cell is listed twice, the last state counts.
    pub fn from_states(cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Self {
        let mut builder = Builder::default();
        cells.into_iter().for_each(|(x, y, state)| builder.set(x, y, state));
        builder.finish()
    }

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

    /// This pattern with one cell in the given state. It fails only outside the world, which is 2^1024 on a side.
    pub fn with_cell(&self, x: impl Into<BigInt>, y: impl Into<BigInt>, state: u8) -> Result<Self> {
        let cell = Self::from_states([(0, 0, state.max(1))]).shift(x, y)?;
        Ok(if state == 0 { self.difference(&cell) } else { self.union(&cell) })
    }

    /// This pattern moved right by `dx` and down by `dy`. It fails only if a cell would leave the world.
    pub fn shift(&self, dx: impl Into<BigInt>, dy: impl Into<BigInt>) -> Result<Self> {
        let moved = self.moved(&dx.into(), &dy.into());
        moved.check_within_world()?;
        Ok(moved)
    }

    /// A shift that is known to stay within the world.
    pub(crate) fn moved(&self, dx: &BigInt, dy: &BigInt) -> Self {
        Self::from_layers(&self.x + dx, &self.y + dy, self.level, self.layers.clone())
    }

    pub(crate) fn check_within_world(&self) -> Result<()> {
        let side = BigInt::one() << self.level;
        Rect::new(self.x.clone(), self.y.clone(), side.clone(), side)
            .check_within_world()
            .or_else(|_| self.bounds().map_or(Ok(()), |bounds| bounds.check_within_world()))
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

/// A cell's state from its bit in each layer.
pub(crate) fn state_from_bits(bits: impl IntoIterator<Item = bool>) -> u8 {
    let packed = bits.into_iter().enumerate().fold(0u16, |packed, (layer, bit)| packed | u16::from(bit) << layer);
    ((packed & 1) + (packed >> 1)) as u8
}

/// Bit `n` of the result is the cell's bit in layer `n`.
pub(crate) fn bits_of_state(state: u8) -> u16 {
    if state == 0 { 0 } else { u16::from(state - 1) << 1 | 1 }
}

/// How many layers the states below `states` take.
pub(crate) fn layers_for_states(states: u16) -> usize {
    (u16::BITS - bits_of_state((states - 1) as u8).leading_zeros()) as usize
}

/// The lowest bit of each byte.
#[inline]
pub(crate) fn bits_from_bytes(bytes: &[u8; 64]) -> u64 {
    // The product moves each byte's bit to its own place in the top byte.
    let gather = |eight: &[u8; 8]| (u64::from_le_bytes(*eight) & EVERY_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight))
}

/// Each bit as a byte of 0 or 1.
#[inline]
pub(crate) fn bytes_from_bits(bits: u64) -> [u8; 64] {
    bytemuck::cast(bits.to_le_bytes().map(|eight| {
        let own_bits = (u64::from(eight) * EVERY_BYTE) & 0x8040_2010_0804_0201;
        ((own_bits + 0x7f * EVERY_BYTE) >> 7 & EVERY_BYTE).to_le_bytes()
    }))
}

/// The number modulo 2^64.
pub(crate) fn low_bits(number: &BigInt) -> u64 {
    (number & BigInt::from(u64::MAX)).to_u64().expect("64 bits fit")
}
