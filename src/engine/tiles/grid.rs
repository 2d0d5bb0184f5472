//! The cells as tiles: how a pattern goes in, how single cells are changed, and what can be read out.

use bytemuck::{Zeroable, cast_slice};
use num_bigint::BigInt;

use super::edges::GridEdges;
use super::geometry::{Area, FIRST_BIT, Geometry, SIDE, first_cell};
use super::map::{TileMap, has_bit, set_bit, tiles_in};
use crate::engine::bit_planes::planes_from_layers;
use crate::engine::{Cell, Resources};
use crate::kernel::{Isa, Kernel, Square, Task, Vector};
use crate::pattern::{Builder, bits_of_state, state_from_bits};
use crate::platform::yield_in_inner_loop;
use crate::{Pattern, Result, Topology};

pub struct TileGrid {
    isa: Isa,
    /// The world's cell from which tiles are counted.
    pub anchor: (BigInt, BigInt),
    pub edges: Option<GridEdges>,
    pub geometry: Geometry,
    pub map: TileMap,
    /// Which of its two phases each tile is in now.
    pub phase: usize,
    /// One bit for each tile that the next pass visits.
    pub awake: Vec<u64>,
}

impl TileGrid {
    pub fn new(pattern: &Pattern, topology: Topology, kernel: &Kernel, resources: &Resources) -> Result<Self> {
        let (x, y) = pattern.origin();
        let anchor = match pattern.bounds() {
            // On the pattern's own grid, but near its cells.
            Some(bounds) => (x + ((bounds.x() - x) >> 6 << 6), y + ((bounds.y() - y) >> 6 << 6)),
            None => Default::default(),
        };
        let isa = kernel.isa();
        let edges = GridEdges::of(topology, &anchor);
        let map = TileMap::new(kernel.planes(), edges.as_ref().map(GridEdges::inner_tiles), resources)?;
        let mut grid =
            Self { isa, anchor, edges, geometry: Geometry::new(isa.lanes()), map, phase: 0, awake: Vec::new() };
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

    pub fn wake(&mut self, tile: usize) {
        set_bit(&mut self.awake, tile);
    }

    pub fn is_awake(&self, tile: usize) -> bool {
        has_bit(&self.awake, tile)
    }

    /// Drops the tiles that are of no use. Returns each tile's new number, or 0.
    pub fn prune(&mut self) -> Vec<u32> {
        let awake = std::mem::take(&mut self.awake);
        let numbers = self.map.drop_unused(|tile| has_bit(&awake, tile));
        tiles_in(&awake).for_each(|tile| self.wake(numbers[tile] as usize));
        numbers
    }

    /// Empties a tile in both phases, and puts it to sleep. Its neighbours must be cleared too.
    pub fn clear(&mut self, tile: usize) {
        let planes = self.map.planes(tile, 0).len();
        self.map.squares.iter_mut().for_each(|squares| squares[tile * planes..][..planes].fill(Square::zeroed()));
        if let Some(word) = self.awake.get_mut(tile / 64) {
            *word &= !(1 << (tile % 64));
        }
    }

    /// Changes cells between dead and the given states. After an error, they are as they were.
    pub fn flip_cells(&mut self, cells: impl Iterator<Item = Cell> + Clone) -> Result<()> {
        let phase = self.phase;
        let place = |cell: i64| (cell - first_cell(0, phase)).div_euclid(SIDE);
        for Cell { x, y, .. } in cells.clone() {
            let tile = self.map.tile_at((place(x), place(y)))?;
            self.wake(tile);
            (0..3).try_for_each(|side| self.map.neighbor(tile, 1 - phase, side).map(|reader| self.wake(reader)))?;
        }
        for Cell { x, y, state } in cells {
            let tile = self.map.tile_at((place(x), place(y)))?;
            let planes = self.map.planes(tile, phase).len();
            let bits = u32::from(bits_of_state(state)) & !u32::from(state > 1);
            for (plane, square) in self.map.squares[phase][tile * planes..][..planes].iter_mut().enumerate() {
                square.0[self.geometry.slot(y)] ^=
                    (bits >> plane & 1) << FIRST_BIT[phase] << (x - first_cell(place(x), phase));
            }
        }
        Ok(())
    }

    /// The cells of a tile that are not dead, without the images of others.
    #[inline(always)]
    fn occupied(&self, tile: usize) -> Square {
        let planes = self.map.planes(tile, self.phase);
        let occupied = planes[1..].iter().fold(planes[0], |occupied, plane| occupied.combined(plane, |a, b| a | b));
        match &self.edges {
            Some(edges) if has_bit(&self.map.at_edge, tile) => {
                occupied.combined(&edges.inside(&self.geometry, self.map.places[tile], self.phase, 0), |a, b| a & b)
            }
            _ => occupied,
        }
    }

    pub fn cells_of(&self, tile: usize) -> impl Iterator<Item = Cell> {
        let (column, row) = self.map.places[tile];
        let [left, top] = [column, row].map(|place| first_cell(place, self.phase));
        let rows =
            (top..).zip(self.geometry.rows(&self.occupied(tile), row, self.phase)).filter(|&(_, cells)| cells != 0);
        rows.flat_map(move |(y, cells)| {
            (0..SIDE).filter(move |bit| cells >> bit & 1 == 1).map(move |bit| {
                let is_set =
                    move |plane: &Square| plane.0[self.geometry.slot(y)] >> FIRST_BIT[self.phase] >> bit & 1 == 1;
                let ages = self.map.planes(tile, self.phase)[1..].iter().map(is_set);
                Cell { x: left + bit, y, state: state_from_bits(std::iter::once(true).chain(ages)) }
            })
        })
    }

    /// They are counted from the anchor.
    pub fn cells(&self) -> Builder {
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
        builder
    }

    pub fn population(&self) -> u64 {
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
        self.isa.run(Count(self))
    }

    /// They are counted from the anchor.
    pub fn bounds(&self) -> Option<Area> {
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
        (left < right).then_some([left..right, top..bottom])
    }
}
