//! How a leaf's cells are stored.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::Kernel;

/// The words in a plane of the larger kind of leaf.
pub const MAX_PLANE_WORDS: usize = 32;

/// A leaf stores its rows in the order of the kernel's square that it will be part of.
#[derive(Clone, Copy)]
pub struct LeafLayout {
    pub level: u32,
    /// The kernel's planes, and then one for walls if there are any.
    pub planes: usize,
    /// The logarithm of the vectors in a square of four leaves.
    vector_bits: u32,
}

impl LeafLayout {
    /// Small leaves recur far more often, above all in sparse patterns, but take one more level of look-ups. That pays
    /// unless stepping is as cheap as it is in Life.
    pub fn new(kernel: &Kernel, has_walls: bool) -> Self {
        let level = if kernel.is_life() { 5 } else { 4 };
        let level = crate::platform::setting("LEAF").parse().unwrap_or(level);
        Self { level, planes: kernel.planes() + usize::from(has_walls), vector_bits: 2 * level - 4 - kernel.isa().lanes().ilog2() }
    }

    pub fn side(self) -> usize {
        1 << self.level
    }

    pub fn plane_words(self) -> usize {
        self.side() * self.side() / 32
    }

    pub fn words(self) -> usize {
        self.planes * self.plane_words()
    }

    /// The kernel's `row_slot`, without its divisions.
    fn slot(self, y: usize) -> usize {
        (y % (1 << self.vector_bits)) << (self.level - self.vector_bits) | y >> self.vector_bits
    }

    /// Row `y` of one plane.
    pub fn row(self, plane: &[u32], y: usize) -> u32 {
        let slot = self.slot(y);
        if self.side() == 32 { plane[slot] } else { cast_slice::<_, u16>(plane)[slot].into() }
    }

    /// Bits past the end of the row are left out.
    pub fn set_row(self, plane: &mut [u32], y: usize, cells: u64) {
        let slot = self.slot(y);
        if self.side() == 32 { plane[slot] = cells as u32 } else { cast_slice_mut(plane)[slot] = cells as u16 }
    }
}
