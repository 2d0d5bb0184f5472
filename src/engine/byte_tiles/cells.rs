//! The cells, as square tiles with a byte for each.

use rustc_hash::FxHashMap;

use super::area::{Area, Place};
use crate::pattern::Builder;
use crate::platform::yield_in_inner_loop;
use crate::{Pattern, Topology};

#[derive(Clone)]
pub struct Cells {
    /// A tile is 2^`level` cells on a side.
    pub level: u32,
    /// One that is missing is empty.
    tiles: FxHashMap<Place, Box<[u8]>>,
}

impl Cells {
    pub fn new(level: u32) -> Self {
        Self { level, tiles: FxHashMap::default() }
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    fn index(&self, area: Area) -> usize {
        let within = (1 << self.level) - 1;
        ((area.top & within) << self.level | area.left & within) as usize
    }

    /// Copies the cells that are seen in an area to a buffer of zeros, row by row.
    pub fn read(&self, area: Area, topology: Topology, buffer: &mut [u8]) {
        let stride = area.size()[0];
        area.for_each_source(topology, |source, (dx, dy)| {
            source.for_each_tile(self.level, |place, part| {
                if let Some(tile) = self.tiles.get(&place) {
                    let start = (part.top + dy - area.top) as usize * stride + (part.left + dx - area.left) as usize;
                    copy_rows(
                        (&tile[self.index(part)..], 1 << self.level),
                        (&mut buffer[start..], stride),
                        part.size(),
                    );
                }
            });
        });
    }

    /// Replaces the cells of an area. `rows` has them row by row.
    pub fn write(&mut self, area: Area, rows: &[u8]) {
        let stride = area.size()[0];
        let level = self.level;
        area.for_each_tile(level, |place, part| {
            let index = self.index(part);
            let tile = self.tiles.entry(place).or_insert_with(|| vec![0; 1 << (2 * level)].into());
            let start = (part.top - area.top) as usize * stride + (part.left - area.left) as usize;
            copy_rows((&rows[start..], stride), (&mut tile[index..], 1 << level), part.size());
        });
    }

    pub fn drop_empty_tiles(&mut self) {
        self.tiles.retain(|_, tile| !is_empty(tile));
    }

    fn differs_at(&self, other: &Self, place: Place) -> bool {
        match (self.tiles.get(&place), other.tiles.get(&place)) {
            (Some(tile), None) | (None, Some(tile)) => !is_empty(tile),
            (own, other) => own != other,
        }
    }

    pub fn population(&self) -> u64 {
        let count = |cells: &[u8]| cells.iter().map(|&state| u8::from(state != 0)).sum::<u8>();
        self.tiles.values().flat_map(|tile| tile.chunks_exact(128)).map(|cells| u64::from(count(cells))).sum()
    }

    pub fn pattern(&self) -> Pattern {
        let side = 1usize << self.level;
        let mut builder = Builder::default();
        for (&(column, row), tile) in &self.tiles {
            yield_in_inner_loop();
            for (at, states) in
                (0..).step_by(side.min(64)).zip(tile.chunks(side.min(64))).filter(|(_, it)| !is_empty(it))
            {
                builder.add_states(
                    (column << self.level) + at % side as i64,
                    (row << self.level) + at / side as i64,
                    states,
                );
            }
        }
        builder.finish()
    }
}

/// A copy of the cells, with which a far jump compares them to find a cycle.
pub struct Snapshot {
    copy: Cells,
    /// The tile that differed last time most likely still does, so it is compared first.
    differing: Place,
}

impl Snapshot {
    pub fn of(cells: &Cells) -> Self {
        Self { copy: cells.clone(), differing: (0, 0) }
    }

    pub fn equals(&mut self, cells: &Cells) -> bool {
        let places = cells.tiles.keys().chain(self.copy.tiles.keys()).copied();
        let differing = [self.differing].into_iter().chain(places).find(|&place| cells.differs_at(&self.copy, place));
        self.differing = differing.unwrap_or_default();
        differing.is_none()
    }
}

fn is_empty(cells: &[u8]) -> bool {
    cells.chunks(256).all(|cells| cells.iter().fold(0, |any, state| any | state) == 0)
}

/// Each side comes with the distance between its rows.
#[inline]
pub fn copy_rows(from: (&[u8], usize), to: (&mut [u8], usize), [width, height]: [usize; 2]) {
    if width == 1 {
        // The border of a tile is often a single column, which is not worth a call for each row.
        return (0..height).for_each(|y| to.0[y * to.1] = from.0[y * from.1]);
    }
    (0..height).for_each(|y| to.0[y * to.1..][..width].copy_from_slice(&from.0[y * from.1..][..width]));
}
