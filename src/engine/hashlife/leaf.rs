//! How a leaf's cells are stored.

use bytemuck::cast_slice_mut;

use crate::kernel::{Isa, Kernel};
use crate::pattern::{Rows, bytes_from_bits};
use crate::{Result, Rule};

/// A leaf of bits is 16 by 16 cells. One of 32 would save a level of look-ups, but recurs far less often, above all in the
/// thin lines of built patterns.
const LEAF_LEVEL: u32 = 4;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A leaf of bytes is far smaller, because each of its cells takes as long to step as a whole row of bits. One of 8 by 8
/// takes two or three times as long on large patterns.
const BYTE_LEAF_LEVEL: u32 = 2;
pub const BYTE_LEAF_SIDE: usize = 1 << BYTE_LEAF_LEVEL;

/// One plane of a leaf. Its rows are in the order of the kernel's square that it will be part of.
pub type LeafPlane = [u16; LEAF_SIDE];
pub type ByteLeaf = [[u8; BYTE_LEAF_SIDE]; BYTE_LEAF_SIDE];

pub const PLANE_WORDS: usize = size_of::<LeafPlane>() / size_of::<u32>();
pub const BYTE_LEAF_WORDS: usize = size_of::<ByteLeaf>() / size_of::<u32>();

/// What steps four leaves.
pub enum LeafKernel {
    Bits(Kernel),
    /// A rule, and the state of a wall if there are any.
    Bytes(Rule, Option<u8>),
}

#[derive(Clone, Copy)]
pub enum LeafLayout {
    /// It says where each row of a plane is.
    Bits([u8; LEAF_SIDE]),
    Bytes,
}

impl LeafKernel {
    pub fn new(world: &crate::engine::World, isa: Isa, wall: Option<u8>) -> Result<Self> {
        if Kernel::can_run(&world.rule) {
            world.kernel(isa).map(Self::Bits)
        } else {
            Ok(Self::Bytes(world.rule.clone(), wall))
        }
    }

    pub fn layout(&self) -> LeafLayout {
        match self {
            Self::Bits(kernel) => LeafLayout::of_bits(kernel.isa()),
            Self::Bytes(..) => LeafLayout::Bytes,
        }
    }
}

impl LeafLayout {
    pub fn of_bits(isa: Isa) -> Self {
        Self::Bits(std::array::from_fn(|y| crate::kernel::row_slot(y, LEAF_SIDE, 16 / isa.lanes()) as u8))
    }

    pub fn level(self) -> u32 {
        if matches!(self, Self::Bytes) { BYTE_LEAF_LEVEL } else { LEAF_LEVEL }
    }

    pub fn words(self, planes: usize) -> usize {
        if matches!(self, Self::Bytes) { BYTE_LEAF_WORDS } else { planes * PLANE_WORDS }
    }

    /// Writes the leaf at a place in the planes of a block, over zeros.
    pub fn cut(self, planes: &[Rows], [x, y]: [usize; 2], words: &mut [u32]) {
        match self {
            Self::Bits(slots) => {
                for (plane, rows) in cast_slice_mut::<u32, LeafPlane>(words).iter_mut().zip(planes) {
                    slots.iter().zip(&rows[y..]).for_each(|(&slot, row)| plane[usize::from(slot)] = (row >> x) as u16);
                }
            }
            Self::Bytes => {
                let bytes = |plane: &Rows| {
                    let rows = plane[y..][..BYTE_LEAF_SIDE].iter().rev();
                    bytes_from_bits(
                        rows.fold(0, |bits, row| bits << BYTE_LEAF_SIDE | row >> x & ((1 << BYTE_LEAF_SIDE) - 1)),
                    )
                };
                let states = cast_slice_mut::<u32, u8>(words);
                for (digit, plane) in planes[1..].iter().enumerate() {
                    states.iter_mut().zip(bytes(plane)).for_each(|(age, bit)| *age |= bit << digit);
                }
                states.iter_mut().zip(bytes(&planes[0])).for_each(|(age, is_one)| *age += is_one | u8::from(*age != 0));
            }
        }
    }
}
