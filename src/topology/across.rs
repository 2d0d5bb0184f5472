//! What lies across an edge. Every engine, analysis and picture gets its answer from here.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::grid::{Axis, Shape};
use super::{Edges, Topology};

type Point = (i64, i64);

impl Topology {
    /// The cell that a neighbour reads at (`x`, `y`), or `None` beyond a wall.
    ///
    /// Twisted edges are defined only for positions at most one step outside the grid.
    #[inline]
    pub(crate) fn locate(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (left, top) = self.top_left();
        let off_x = self.width > 0 && !(left..left + self.width).contains(&x);
        let off_y = self.height > 0 && !(top..top + self.height).contains(&y);
        if !off_x && !off_y {
            return Some((x, y));
        }
        let (column, row) = self.cross_edge(x - left, y - top, off_x, off_y)?;
        let wrap = |at: i64, side: i64| if side == 0 || (0..side).contains(&at) { at } else { at.rem_euclid(side) };
        Some((left + wrap(column, self.width), top + wrap(row, self.height)))
    }

    /// Shifts, reflects or turns a position outside the grid, counted from the top left, ready to be wrapped.
    #[inline]
    fn cross_edge(&self, x: i64, y: i64, off_x: bool, off_y: bool) -> Option<(i64, i64)> {
        let last_x = self.width - 1;
        let last_y = self.height - 1;
        Some(match self.shape {
            Shape::Walls => return None,
            Shape::ShiftedTorus(Axis::X, shift) if off_y => (x + shift * y.signum(), y),
            Shape::ShiftedTorus(Axis::Y, shift) if off_x => (x, y + shift * x.signum()),
            Shape::KleinBottle { reflects: Axis::X, shifted } if off_y => (last_x - i64::from(shifted) - x, y),
            Shape::KleinBottle { reflects: Axis::Y, shifted } if off_x => (x, last_y - i64::from(shifted) - y),
            Shape::CrossSurface | Shape::Sphere if off_x && off_y => (x.clamp(0, last_x), y.clamp(0, last_y)),
            Shape::CrossSurface if off_x => (x, last_y - y),
            Shape::CrossSurface => (last_x - x, y),
            Shape::Sphere => (y.clamp(0, last_y), x.clamp(0, last_x)),
            _ => (x, y),
        })
    }

    /// [`Topology::locate`] for any place. There is no cell more than `range` steps off the grid.
    pub(crate) fn locate_far(&self, (x, y): &(BigInt, BigInt), range: i64) -> Option<(BigInt, BigInt)> {
        // Along an infinite axis, which may be too long for an i64, every place is like place 0.
        let near = |place: &BigInt, ends: Option<Point>| match ends {
            Some((first, last)) => place.to_i64().filter(|place| (first - range..=last + range).contains(place)),
            None => Some(0),
        };
        let [columns, rows] = self.ends();
        let near = (near(x, columns)?, near(y, rows)?);
        let found = self.locate(near.0, near.1)?;
        Some((x + (found.0 - near.0), y + (found.1 - near.1)))
    }

    /// For x and for y: whether what leaves by one edge comes straight in by the other. Vectorised code asks this in
    /// place of [`Topology::locate`], and copies whole rows and columns.
    pub(crate) fn wraps(&self) -> [bool; 2] {
        [self.width, self.height].map(|side| side > 0 && self.shape == Shape::Torus)
    }

    /// The first and last column, then the first and last row. An infinite axis has none.
    pub(crate) fn ends(&self) -> [Option<Point>; 2] {
        let (left, top) = self.top_left();
        [(left, self.width), (top, self.height)].map(|(first, side)| (side > 0).then_some((first, first + side - 1)))
    }

    /// For each axis, -1, 0 or 1: whether the position is before, on or past the grid.
    pub(crate) fn beyond(&self, x: i64, y: i64) -> Point {
        let side =
            |at, ends: Option<Point>| ends.map_or(0, |(first, last)| i64::from(at > last) - i64::from(at < first));
        let [columns, rows] = self.ends();
        (side(x, columns), side(y, rows))
    }

    /// The colour of a cell on a chessboard whose first square is the grid's top-left cell. Only the low bits count.
    pub(crate) fn is_odd_cell(&self, x: i64, y: i64) -> bool {
        let (left, top) = self.top_left();
        (x ^ y ^ left ^ top) & 1 == 1
    }

    pub(crate) fn contains(&self, x: i64, y: i64) -> bool {
        self.beyond(x, y) == (0, 0)
    }

    /// The positions off the grid at which a neighbour within `range` reads this cell.
    pub(crate) fn images(&self, x: i64, y: i64, range: i64) -> Vec<Point> {
        if self.edges() == Edges::Dead || (self.contains(x - range, y - range) && self.contains(x + range, y + range)) {
            return Vec::new();
        }
        let around =
            |(x, y): Point| (y - range..=y + range).flat_map(move |y| (x - range..=x + range).map(move |x| (x, y)));
        let neighbors = around((x, y)).filter_map(|(x, y)| self.locate(x, y));
        let is_image = |&at: &Point| at != (x, y) && self.locate(at.0, at.1) == Some((x, y));
        let mut images: Vec<Point> = neighbors.flat_map(around).filter(is_image).collect();
        images.sort_unstable();
        images.dedup();
        images
    }
}
