//! Rectangles of cells.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::Topology;

/// A rectangle of cells, given by its top-left cell and its size. x grows rightwards and y downwards.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    x: BigInt,
    y: BigInt,
    width: BigInt,
    height: BigInt,
}

impl Rect {
    /// The rectangle whose top-left cell is (`x`, `y`). With a side of 0 or less it holds no cell, and that side is 0.
    pub fn new(
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        width: impl Into<BigInt>,
        height: impl Into<BigInt>,
    ) -> Self {
        let side = |length: BigInt| length.max(BigInt::ZERO);
        Self { x: x.into(), y: y.into(), width: side(width.into()), height: side(height.into()) }
    }

    /// The cells of a grid. Along an infinite axis it spans `bounds`. It is no part of the API.
    #[doc(hidden)]
    pub fn of_grid(grid: Topology, bounds: &Self) -> Self {
        let (left, top) = grid.top_left();
        let (x, width) = grid.width().map_or((bounds.x.clone(), bounds.width.clone()), |w| (left.into(), w.into()));
        let (y, height) = grid.height().map_or((bounds.y.clone(), bounds.height.clone()), |h| (top.into(), h.into()));
        Self::new(x, y, width, height)
    }

    /// The leftmost column.
    pub fn x(&self) -> &BigInt {
        &self.x
    }

    /// The top row.
    pub fn y(&self) -> &BigInt {
        &self.y
    }

    /// The number of columns.
    pub fn width(&self) -> &BigInt {
        &self.width
    }

    /// The number of rows.
    pub fn height(&self) -> &BigInt {
        &self.height
    }

    /// The first column past the right edge.
    pub(crate) fn right(&self) -> BigInt {
        &self.x + &self.width
    }

    /// The first row past the bottom edge.
    pub(crate) fn bottom(&self) -> BigInt {
        &self.y + &self.height
    }

    /// The width and the height, each up to `u64::MAX`.
    pub(crate) fn saturating_size(&self) -> (u64, u64) {
        (self.width.to_u64().unwrap_or(u64::MAX), self.height.to_u64().unwrap_or(u64::MAX))
    }

    /// Whether all of `inner` lies within this one. It is no part of the API.
    #[doc(hidden)]
    pub fn contains(&self, inner: &Self) -> bool {
        self.x <= inner.x && self.y <= inner.y && self.right() >= inner.right() && self.bottom() >= inner.bottom()
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn spanning(&self, other: &Self) -> Self {
        let x = (&self.x).min(&other.x);
        let y = (&self.y).min(&other.y);
        Self::new(x.clone(), y.clone(), self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub(crate) fn check_within_world(&self) -> crate::Result<()> {
        [&self.x, &self.y, &(self.right() - 1), &(self.bottom() - 1)]
            .into_iter()
            .try_for_each(crate::limits::check_coordinate)
    }
}
