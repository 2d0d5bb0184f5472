//! The cells as tiles: how a pattern goes in, and what can be read out.

use bytemuck::cast_slice;
use num_bigint::BigInt;

use super::geometry::{FIRST_BIT, Geometry, SIDE, Square, first_cell};
use super::map::TileMap;
use crate::engine::Resources;
use crate::engine::bit_planes::planes_from_layers;
use crate::kernel::{Isa, Kernel, Task, Vector};
use crate::pattern::Builder;
use crate::platform::yield_in_inner_loop;
use crate::{Pattern, Rect, Result};

pub struct TileGrid {
    isa: Isa,
    /// The world's cell from which tiles are counted.
    anchor: (BigInt, BigInt),
    pub geometry: Geometry,
    pub map: TileMap,
    /// Which of its two phases each tile is in now.
    pub phase: usize,
}

impl TileGrid {
    pub fn new(pattern: &Pattern, kernel: &Kernel, resources: &Resources) -> Result<Self> {
        let (x, y) = pattern.origin();
        let anchor = match pattern.bounds() {
            // On the pattern's own grid, but near its cells.
            Some(bounds) => (x + ((bounds.x() - x) >> 6 << 6), y + ((bounds.y() - y) >> 6 << 6)),
            None => (x.clone(), y.clone()),
        };
        let isa = kernel.isa();
        let map = TileMap::new(kernel.planes(), resources)?;
        let mut grid = Self { isa, anchor, geometry: Geometry::new(isa.lanes()), map, phase: 0 };
        grid.fill(pattern, kernel.planes())?;
        Ok(grid)
    }

    fn fill(&mut self, pattern: &Pattern, planes: usize) -> Result<()> {
        let overlapped = |start: i64| start.div_euclid(SIDE)..=(start + 63).div_euclid(SIDE);
        for block in pattern.blocks(&self.anchor.0, &self.anchor.1)? {
            for (plane, rows) in planes_from_layers(&block.layers, planes).enumerate() {
                for row in overlapped(block.y) {
                    let top = first_cell(row, 0).max(block.y);
                    let rows = &rows[(top - block.y) as usize..(first_cell(row + 1, 0) - block.y).min(64) as usize];
                    let columns = rows.iter().fold(0, |columns, word| columns | word);
                    for column in overlapped(block.x) {
                        let shift = first_cell(column, 0) - block.x;
                        let cut = |word: u64| (word << (-shift).max(0) >> shift.max(0)) as u32 & 0xff_ffff;
                        if cut(columns) != 0 {
                            let tile = self.map.tile_at((column, row))?;
                            let square = &mut self.map.squares[0][tile * planes + plane];
                            (top..).zip(rows).for_each(|(y, &word)| square.0[self.geometry.slot(y)] |= cut(word));
                        }
                    }
                }
            }
        }
        // The tiles that read a cell must exist, even if they stay empty.
        for tile in 1..self.map.len() {
            (0..3).try_for_each(|side| self.map.neighbor(tile, 1, side).map(drop))?;
        }
        Ok(())
    }

    /// The cells of a tile that are not dead.
    #[inline(always)]
    fn occupied(&self, tile: usize) -> Square {
        let planes = self.map.planes(tile, self.phase);
        let mut occupied = planes[0];
        for plane in &planes[1..] {
            occupied.0.iter_mut().zip(&plane.0).for_each(|(occupied, row)| *occupied |= row);
        }
        occupied
    }

    pub fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        for (tile, &(column, row)) in self.map.places.iter().enumerate() {
            yield_in_inner_loop();
            let occupied = self.occupied(tile);
            let layers = std::iter::once(&occupied).chain(&self.map.planes(tile, self.phase)[1..]);
            for (layer, square) in layers.enumerate().filter(|(_, square)| !square.is_empty()) {
                let [x, y] = [column, row].map(|place| first_cell(place, self.phase));
                builder.add_rows(layer, x, y, &self.geometry.rows(square, row, self.phase));
            }
        }
        builder.finish().moved(&self.anchor.0, &self.anchor.1)
    }

    pub fn population(&self) -> BigInt {
        struct Count<'a>(&'a TileGrid);
        impl Task for Count<'_> {
            type Output = u64;

            #[inline(always)]
            fn run<V: Vector>(self) -> u64 {
                let mut population = 0;
                for tile in 1..self.0.map.len() {
                    for word in cast_slice::<Square, u64>(&[self.0.occupied(tile)]) {
                        population += u64::from(word.count_ones());
                    }
                }
                population
            }
        }
        self.isa.run(Count(self)).into()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let [mut left, mut top] = [i64::MAX; 2];
        let [mut right, mut bottom] = [i64::MIN; 2];
        for (tile, &(column, row)) in self.map.places.iter().enumerate() {
            let [x, y] = [column, row].map(|place| first_cell(place, self.phase));
            if left <= x && x + SIDE <= right && top <= y && y + SIDE <= bottom {
                continue;
            }
            let occupied = self.occupied(tile);
            let columns = occupied.0.iter().fold(0, |columns, row| columns | row) >> FIRST_BIT[self.phase];
            if columns != 0 {
                left = left.min(x + i64::from(columns.trailing_zeros()));
                right = right.max(x + i64::from(columns.ilog2()) + 1);
                for y in (y..y + SIDE).filter(|&y| occupied.0[self.geometry.slot(y)] != 0) {
                    top = top.min(y);
                    bottom = bottom.max(y + 1);
                }
            }
        }
        let side = |from: i64, to: i64| to.abs_diff(from);
        (left < right)
            .then(|| Rect::new(&self.anchor.0 + left, &self.anchor.1 + top, side(left, right), side(top, bottom)))
    }
}
