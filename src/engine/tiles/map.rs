//! The tiles that exist: their cells, their places and their neighbours.

use bytemuck::Zeroable;
use rustc_hash::FxHashMap;

use super::geometry::{Area, NEIGHBORS, Place, area_of_tile, around_both};
use crate::Result;
use crate::engine::Resources;
use crate::kernel::Square;
use crate::limits::outgrown;
use crate::pattern::set_bits;
use crate::platform::Buffer;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Links {
    /// The tiles at [`NEIGHBORS`], or 0 where there is none.
    pub neighbors: [[u32; 3]; 2],
    row: u8,
}

impl Links {
    /// The tile's row modulo 4.
    #[inline(always)]
    pub fn mask_row(&self) -> usize {
        usize::from(self.row % 4)
    }
}

/// Tile 0 is always empty, and has no place.
pub struct TileMap {
    planes: usize,
    memory: u64,
    /// How many tiles fit in the engine's part of that budget, and tile 0.
    most_tiles: usize,
    /// For each phase, `planes` squares for each tile.
    pub squares: [Buffer<Square>; 2],
    pub links: Vec<Links>,
    pub places: Vec<Place>,
    numbers: FxHashMap<Place, u32>,
    /// Around the cells that all tiles can reach.
    pub area: Option<Area>,
    /// The places of the tiles that need not mind the edges of a grid, and one bit for each tile that must.
    inner: Option<Area>,
    pub at_edge: Vec<u64>,
}

impl TileMap {
    pub fn new(planes: usize, inner: Option<Area>, resources: &Resources) -> Result<Self> {
        let squares = [Buffer::zeroed(16 * planes)?, Buffer::zeroed(16 * planes)?];
        Ok(Self {
            planes,
            memory: resources.memory,
            most_tiles: (resources.engine_memory().min(1 << 40) / Self::bytes_per_tile(planes)) as usize + 1,
            squares,
            links: vec![Links::default()],
            places: vec![(0, 0)],
            numbers: FxHashMap::default(),
            area: None,
            inner,
            at_edge: Vec::new(),
        })
    }

    /// What a tile takes, allowing for the copies that are made as the map grows, or else for one of the pattern.
    pub fn bytes_per_tile(planes: usize) -> u64 {
        (3 * planes * size_of::<Square>() + 160) as u64
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn planes(&self, tile: usize, phase: usize) -> &[Square] {
        &self.squares[phase][tile * self.planes..][..self.planes]
    }

    pub fn find(&self, place: Place) -> Option<usize> {
        self.numbers.get(&place).map(|&tile| tile as usize)
    }

    /// The tile at a place, which is made if need be.
    pub fn tile_at(&mut self, place: Place) -> Result<usize> {
        if let Some(tile) = self.find(place) {
            return Ok(tile);
        }
        let tile = self.len();
        let planes = self.planes;
        if tile >= self.most_tiles {
            return Err(outgrown(self.memory));
        }
        for squares in self.squares.iter_mut().filter(|squares| squares.len() == tile * planes) {
            squares.enlarge(2 * tile * planes, self.most_tiles * planes, tile * planes)?;
        }
        let mut links = Links { row: place.1 as u8, ..Links::default() };
        for (phase, steps) in NEIGHBORS.iter().enumerate() {
            for (side, (dx, dy)) in steps.iter().enumerate() {
                if let Some(&neighbor) = self.numbers.get(&(place.0 + dx, place.1 + dy)) {
                    links.neighbors[phase][side] = neighbor;
                    self.links[neighbor as usize].neighbors[1 - phase][side] = tile as u32;
                }
            }
        }
        self.links.push(links);
        self.places.push(place);
        self.numbers.insert(place, tile as u32);
        self.note_place(tile);
        Ok(tile)
    }

    fn note_place(&mut self, tile: usize) {
        let (column, row) = self.places[tile];
        self.area = self.area.take().into_iter().chain([area_of_tile((column, row))]).reduce(around_both);
        if self.inner.as_ref().is_some_and(|[columns, rows]| !columns.contains(&column) || !rows.contains(&row)) {
            set_bit(&mut self.at_edge, tile);
        }
    }

    /// One of the [`NEIGHBORS`] of a tile, which is made if need be.
    pub fn neighbor(&mut self, tile: usize, phase: usize, side: usize) -> Result<usize> {
        let (x, y) = self.places[tile];
        let (dx, dy) = NEIGHBORS[phase][side];
        match self.links[tile].neighbors[phase][side] {
            0 => self.tile_at((x + dx, y + dy)),
            neighbor => Ok(neighbor as usize),
        }
    }

    /// Drops the tiles that are empty, asleep and out of reach of any cell. Returns each tile's new number, or 0.
    pub fn drop_unused(&mut self, is_awake: impl Fn(usize) -> bool) -> Vec<u32> {
        let mut numbers = vec![0; self.len()];
        for tile in 1..self.len() {
            numbers[tile] |= u32::from(is_awake(tile));
            for phase in 0..2 {
                if self.planes(tile, phase).iter().any(|square| !square.is_empty()) {
                    numbers[tile] = 1;
                    // A neighbour that reads this phase was made by a visit from the other.
                    self.links[tile].neighbors[1 - phase].iter().for_each(|&reader| numbers[reader as usize] = 1);
                }
            }
        }
        numbers[0] = 0;
        let mut kept = 1;
        for (tile, number) in numbers.iter_mut().enumerate().filter(|(_, number)| **number != 0) {
            *number = kept as u32;
            self.links[kept] = self.links[tile];
            self.places[kept] = self.places[tile];
            for squares in &mut self.squares {
                squares.copy_within(tile * self.planes..(tile + 1) * self.planes, kept * self.planes);
            }
            kept += 1;
        }
        for squares in &mut self.squares {
            squares[kept * self.planes..numbers.len() * self.planes].fill(Square::zeroed());
        }
        self.links.truncate(kept);
        self.places.truncate(kept);
        for neighbor in self.links.iter_mut().flat_map(|links| links.neighbors.as_flattened_mut()) {
            *neighbor = numbers[*neighbor as usize];
        }
        self.numbers.retain(|_, tile| {
            *tile = numbers[*tile as usize];
            *tile != 0
        });
        self.area = None;
        self.at_edge.clear();
        (1..kept).for_each(|tile| self.note_place(tile));
        numbers
    }
}

pub fn tiles_in(bits: &[u64]) -> impl Iterator<Item = usize> {
    bits.iter().enumerate().flat_map(|(word, &bits)| set_bits(bits.into()).map(move |bit| 64 * word + bit))
}

pub fn has_bit(bits: &[u64], tile: usize) -> bool {
    bits.get(tile / 64).is_some_and(|word| word >> (tile % 64) & 1 == 1)
}

pub fn set_bit(bits: &mut Vec<u64>, tile: usize) {
    if bits.len() <= tile / 64 {
        bits.resize(tile / 64 + 1, 0);
    }
    bits[tile / 64] |= 1 << (tile % 64);
}
