//! Where a tile's cells lie: in the world, and in its 32 words.
//!
//! A [`Square`] holds one plane of one phase of a tile. The world's row `y` is the square's row `y % 32`, whichever tile
//! holds it, so tiles join without any row moving. The eight rows that are left over are empty.

use std::ops::Range;

use bytemuck::Zeroable;

use crate::kernel::{Square, row_slot};

/// A column and a row.
pub type Place = (i64, i64);

/// Some columns and some rows.
pub type Area = [Range<i64>; 2];

/// The side of the cells that a tile holds.
pub const SIDE: i64 = 24;

/// How far right and down a tile's second phase lies from its first, which is also the most generations in a visit.
pub const STAGGER: i64 = 4;

/// The bit of a tile's leftmost cell. Each phase leaves room on the side where a visit adds its neighbour's cells.
pub const FIRST_BIT: [u32; 2] = [0, 8];

/// The eight columns that the neighbour on one side reads: the first of phase 0, and the last of phase 1.
pub const EDGE_COLUMNS: [u32; 2] = [0xff, 0xff << 24];

/// For a visit from each phase, the steps to the three tiles that it reads and may wake: beside, above or below, and
/// diagonal.
pub const NEIGHBORS: [[(i64, i64); 3]; 2] = [[(1, 0), (0, 1), (1, 1)], [(-1, 0), (0, -1), (-1, -1)]];

/// The first cell, along either axis, of the tile with this column or row number.
pub fn first_cell(place: i64, phase: usize) -> i64 {
    SIDE * place + STAGGER * phase as i64
}

/// The cells that visits to a tile can read or change.
pub fn area_of_tile((column, row): Place) -> Area {
    [column, row].map(|place| SIDE * place - STAGGER..SIDE * (place + 1) + 2 * STAGGER)
}

pub fn around_both(a: Area, b: Area) -> Area {
    [0, 1].map(|axis| a[axis].start.min(b[axis].start)..a[axis].end.max(b[axis].end))
}

/// Parts of a tile in one phase. They repeat every four rows of tiles.
#[derive(Clone, Copy)]
pub struct Masks {
    pub cells: Square,
    /// The eight rows that the neighbour above or below reads.
    pub edge_rows: Square,
}

pub struct Geometry {
    /// Where each of a square's rows is stored.
    slots: [u8; 32],
    /// By phase, then by the tile's row modulo 4.
    pub masks: [[Masks; 4]; 2],
}

impl Geometry {
    pub fn new(lanes: usize) -> Self {
        let slots: [u8; 32] = std::array::from_fn(|y| row_slot(y, 32, 16 / lanes) as u8);
        let masks = |phase: usize, place: usize| {
            let rows = |rows: Range<i64>| {
                let mut square = Square::zeroed();
                for y in rows.map(|row| first_cell(place as i64, phase) + row) {
                    square.0[usize::from(slots[y as usize % 32])] = 0xff_ffff << FIRST_BIT[phase];
                }
                square
            };
            Masks { cells: rows(0..SIDE), edge_rows: rows(if phase == 0 { 0..8 } else { SIDE - 8..SIDE }) }
        };
        Self { slots, masks: [0, 1].map(|phase| [0, 1, 2, 3].map(|place| masks(phase, place))) }
    }

    /// The word that holds the world's row `y`.
    pub fn slot(&self, y: i64) -> usize {
        usize::from(self.slots[(y & 31) as usize] % 32)
    }

    /// A tile's rows from the top, with the leftmost cell in bit 0.
    pub fn rows(&self, square: &Square, tile_row: i64, phase: usize) -> [u64; SIDE as usize] {
        let top = first_cell(tile_row, phase);
        std::array::from_fn(|row| u64::from(square.0[self.slot(top + row as i64)] >> FIRST_BIT[phase]))
    }
}
