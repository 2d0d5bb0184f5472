//! How a leaf's cells are stored.

use crate::kernel::Isa;

/// A leaf is 16 by 16 cells. One of 32 would save a level of look-ups, but recurs far less often, above all in the thin
/// lines of built patterns.
pub const LEAF_LEVEL: u32 = 4;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// The level of the squares that the kernel steps.
pub const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// One plane of a leaf. Its rows are in the order of the kernel's square that it will be part of.
pub type LeafPlane = [u16; LEAF_SIDE];

pub const PLANE_WORDS: usize = size_of::<LeafPlane>() / size_of::<u32>();

/// Where each row is.
pub type RowSlots = [u8; LEAF_SIDE];

pub fn row_slots(isa: Isa) -> RowSlots {
    std::array::from_fn(|y| crate::kernel::row_slot(y, LEAF_SIDE, 16 / isa.lanes()) as u8)
}
