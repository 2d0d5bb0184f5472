//! The edges of a grid.
//!
//! A tile whose square reaches past an edge takes a slower visit, which kills what is born outside after each generation.
//! Across a joined edge, each outermost cell of the grid has *images*: copies, one step outside, where its neighbours
//! look for it. They are stored in the tiles like other cells, but change only when their original does. That gives one
//! generation at a time.

use std::array;
use std::ops::Range;

use bytemuck::Zeroable;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::geometry::{Area, FIRST_BIT, Geometry, Place, SIDE, STAGGER, first_cell};
use crate::kernel::Square;
use crate::pattern::set_bits;
use crate::{Edges, Topology};

/// Farther than any tile.
const FAR: i64 = i64::MAX - 4 * SIDE;

/// All coordinates are counted from the tiles' anchor.
pub struct GridEdges {
    topology: Topology,
    /// What turns them into the grid's own. Along an infinite axis, all places are alike.
    offset: [i64; 2],
    /// The columns and the rows.
    cells: Area,
}

impl GridEdges {
    /// The plane has none.
    pub fn of(topology: Topology, anchor: &(BigInt, BigInt)) -> Option<Self> {
        let ends = topology.ends();
        let offset = array::from_fn(|axis| ends[axis].and([&anchor.0, &anchor.1][axis].to_i64()).unwrap_or(0));
        let from_anchor = |axis: usize, (first, last): (i64, i64)| first - offset[axis]..last + 1 - offset[axis];
        let cells = array::from_fn(|axis| ends[axis].map_or(-FAR..FAR, |ends| from_anchor(axis, ends)));
        (!topology.is_plane()).then_some(Self { topology, offset, cells })
    }

    pub fn are_joined(&self) -> bool {
        self.topology.edges() != Edges::Dead
    }

    /// The columns and rows of the tiles whose squares lie within the grid in both phases.
    pub fn inner_tiles(&self) -> Area {
        let first = |cells: &Range<i64>| (cells.start + STAGGER + SIDE - 1).div_euclid(SIDE);
        self.cells.each_ref().map(|cells| first(cells)..(cells.end - 2 * STAGGER).div_euclid(SIDE))
    }

    /// The cells of a tile's square that are on the grid, and at least `margin` steps from its edges.
    pub fn inside(&self, geometry: &Geometry, place: Place, phase: usize, margin: i64) -> Square {
        let [left, top] = corner(place, phase);
        let [columns, rows] = &self.cells;
        let before = |x: i64| ((1u64 << x.saturating_sub(left).clamp(0, 32)) - 1) as u32;
        let mut square = Square::zeroed();
        for y in top.max(rows.start + margin)..(top + 32).min(rows.end - margin) {
            square.0[geometry.slot(y)] = before(columns.end - margin) & !before(columns.start + margin);
        }
        square
    }

    /// Lists the images of those cells of a tile that are set in `cells`.
    pub fn add_images(&self, geometry: &Geometry, place: Place, phase: usize, cells: &Square, images: &mut Vec<Place>) {
        if !self.are_joined() || cells.is_empty() {
            return;
        }
        let [left, top] = corner(place, phase);
        let [dx, dy] = self.offset;
        let inner = self.inside(geometry, place, phase, 1);
        for y in top..top + 32 {
            let outermost = cells.0[geometry.slot(y)] & !inner.0[geometry.slot(y)];
            for x in set_bits(outermost.into()).map(|bit| left + bit as i64) {
                images.extend(self.topology.images(x + dx, y + dy, 1).into_iter().map(|(x, y)| (x - dx, y - dy)));
            }
        }
    }
}

/// The top-left cell of a tile's square.
fn corner((column, row): Place, phase: usize) -> [i64; 2] {
    [column, row].map(|place| first_cell(place, phase) - i64::from(FIRST_BIT[phase]))
}
