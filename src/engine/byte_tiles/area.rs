//! Rectangles of cells, and the parts of a grid that they cover.

use std::ops::Range;

use crate::{Edges, Topology};

pub type Place = (i64, i64);

/// The right and bottom ends are just outside it.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    pub fn square((left, top): Place, side: i64) -> Self {
        Self { left, top, right: left + side, bottom: top + side }
    }

    /// An infinite axis reaches beyond any cell.
    pub fn of_grid(topology: Topology) -> Self {
        let [(left, right), (top, bottom)] = topology.ends().map(|ends| ends.unwrap_or((i64::MIN, i64::MAX - 1)));
        Self { left, top, right: right + 1, bottom: bottom + 1 }
    }

    pub fn size(self) -> [usize; 2] {
        [(self.right - self.left) as usize, (self.bottom - self.top) as usize]
    }

    pub fn grown(self, by: i64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn around(self, other: Self) -> Self {
        let [left, top] = [self.left.min(other.left), self.top.min(other.top)];
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    /// The two must overlap.
    pub fn within(self, other: Self) -> Self {
        let [left, top] = [self.left.max(other.left), self.top.max(other.top)];
        Self { left, top, right: self.right.min(other.right), bottom: self.bottom.min(other.bottom) }
    }

    /// Its parts from left to right, each at most `width` wide.
    pub fn strips(self, width: usize) -> impl Iterator<Item = Self> {
        (self.left..self.right).step_by(width).map(move |left| Self {
            left,
            right: self.right.min(left + width as i64),
            ..self
        })
    }

    /// Calls `visit` with each tile that it touches, and its part in that. A tile is 2^`level` cells on a side.
    #[inline]
    pub fn for_each_tile(self, level: u32, mut visit: impl FnMut(Place, Self)) {
        for row in self.top >> level..=(self.bottom - 1) >> level {
            for column in self.left >> level..=(self.right - 1) >> level {
                visit((column, row), self.within(Self::square((column << level, row << level), 1 << level)));
            }
        }
    }

    /// Calls `visit` with each rectangle of the grid that is seen in this area, which overlaps the grid, and with
    /// how far from its own place it is seen.
    #[inline]
    pub fn for_each_source(self, topology: Topology, mut visit: impl FnMut(Self, Place)) {
        let grid = Self::of_grid(topology);
        let inside = self.within(grid);
        if inside.size() == self.size() || topology.edges() == Edges::Dead {
            visit(inside, (0, 0));
        } else if topology.edges() == Edges::Twisted {
            visit(inside, (0, 0));
            for y in self.top..self.bottom {
                let skipped = if (inside.top..inside.bottom).contains(&y) { inside.right } else { inside.left };
                for x in (self.left..inside.left).chain(skipped..self.right) {
                    let source = topology.locate(x, y).expect("a twisted grid has no walls");
                    visit(Self::square(source, 1), (x - source.0, y - source.1));
                }
            }
        } else {
            let [columns, rows] = topology.ends();
            for (rows, dy) in wrapped(self.top..self.bottom, rows) {
                for (columns, dx) in wrapped(self.left..self.right, columns) {
                    visit(
                        Self { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end },
                        (dx, dy),
                    );
                }
            }
        }
    }
}

/// The parts of a span on an axis whose first and last cells are joined, each with how far it has been moved back.
fn wrapped(mut span: Range<i64>, ends: Option<(i64, i64)>) -> impl Iterator<Item = (Range<i64>, i64)> {
    std::iter::from_fn(move || {
        let start = Some(span.start).filter(|&start| start < span.end)?;
        let own = ends.map_or(start, |(first, last)| first + (start - first).rem_euclid(last + 1 - first));
        span.start = ends.map_or(span.end, |(_, last)| span.end.min(start + last + 1 - own));
        Some((own..own + span.start - start, start - own))
    })
}
