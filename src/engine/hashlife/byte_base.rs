//! The base case for rules without a bit-sliced kernel: four leaves of bytes, stepped a cell at a time.

use bytemuck::cast_slice_mut;

use super::leaf::{BYTE_LEAF_SIDE as SIDE, ByteLeaf};
use super::store::{Id, Store};
use crate::kernel::{Lookup, OVERREAD};

const STRIDE: usize = 2 * SIDE;

/// Writes the middle of each square after some generations, as a leaf.
pub fn step_byte_leaves(
    store: &Store,
    lookup: &mut Lookup,
    squares: &[[Id; 4]],
    generations: usize,
    middles: &mut [u32],
) {
    let mut buffers = [[0; STRIDE * STRIDE + OVERREAD]; 2];
    for (leaves, middle) in squares.iter().zip(cast_slice_mut::<_, ByteLeaf>(middles)) {
        let [mut now, mut next] = buffers.each_mut();
        for (quadrant, &leaf) in leaves.iter().enumerate() {
            for (y, row) in store.byte_leaf(leaf).iter().enumerate() {
                now[(quadrant / 2 * SIDE + y) * STRIDE + quadrant % 2 * SIDE..][..SIDE].copy_from_slice(row);
            }
        }
        // Each generation leaves a square that is two cells smaller, at the start of the buffer.
        let mut start = (SIDE / 2 - generations) * (STRIDE + 1);
        for left in (0..generations).rev() {
            lookup.step((&now[start..], STRIDE), (&mut next[..], STRIDE), [SIDE + 2 * left; 2]);
            std::mem::swap(&mut now, &mut next);
            start = 0;
        }
        for (y, row) in middle.iter_mut().enumerate() {
            row.copy_from_slice(&now[start + y * STRIDE..][..SIDE]);
        }
    }
}
