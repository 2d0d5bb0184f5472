//! The base case: four leaves, 32 by 32 cells, stepped by the kernel for up to 8 generations.

use bytemuck::cast_slice_mut;

use super::leaf::{LEAF_SIDE, LeafPlane};
use super::store::{Id, Store};
use crate::kernel::{
    Circuit, Kernel, MAX_VECTORS, RuleTask, Square, Vector, advance_square, is_inlined, row_slot, square_vectors,
};

pub struct StepLeaves<'a> {
    pub store: &'a Store,
    pub kernel: &'a Kernel,
    pub generations: usize,
    pub odd: bool,
    /// The four leaves of each square.
    pub leaves: &'a [[Id; 4]],
    /// Room for all planes of those squares, twice over.
    pub room: &'a mut [Square],
    /// The middle of each square afterwards, as the planes of a leaf.
    pub middles: &'a mut [LeafPlane],
}

impl RuleTask for StepLeaves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        match self.store.planes {
            _ if const { is_inlined::<V, C>() } => self.step::<V, C>(Some(circuits), 1),
            1 => self.step::<V, C>(None, 1),
            planes => self.step::<V, C>(None, planes),
        }
    }
}

impl StepLeaves<'_> {
    /// A circuit is inlined only for a single plane.
    pub fn dispatch(self) {
        if self.store.planes == 1 { self.kernel.run_large(self) } else { self.kernel.run_not_inlined(self) }
    }

    #[inline(always)]
    fn step<V: Vector, C: Circuit>(self, inline: Option<&[C; 2]>, planes: usize) {
        let Self { store, kernel, generations, odd, leaves, room, middles } = self;
        let (mut squares, spare) = room.split_at_mut(planes * leaves.len());
        // As in a visit to a tile, an `inline` circuit takes some generations in each loop.
        let early = if inline.is_some() { generations / 4 } else { 0 };
        let mut cells = [V::zero(); MAX_VECTORS];
        let count = square_vectors::<V, u32>();
        let first = usize::from(odd);
        for (plane, squares) in squares.chunks_exact_mut(leaves.len()).enumerate() {
            for (&[nw, ne, sw, se], square) in leaves.iter().zip(squares) {
                let north = [store.plane(nw, plane, planes), store.plane(ne, plane, planes)];
                let south = [store.plane(sw, plane, planes), store.plane(se, plane, planes)];
                cells[..count].copy_from_slice(join::<V>([north, south]).vectors());
                if let Some(circuits) = inline {
                    advance_square::<V, u32, C>(circuits, &mut cells, first..first + early);
                }
                square.vectors_mut().copy_from_slice(&cells[..count]);
            }
        }
        if planes > kernel.planes() {
            // The walls are the last plane.
            let (cells, walls) = squares.split_at_mut(kernel.planes() * leaves.len());
            kernel.advance_between_walls::<V>(cells, spare, walls, generations, odd);
        } else {
            let rest = generations - early;
            squares = cast_slice_mut(kernel.advance_squares::<u32>(
                cast_slice_mut(squares),
                cast_slice_mut(spare),
                rest,
                odd ^ (early % 2 == 1),
            ));
        }
        for (plane, squares) in squares.chunks_exact(leaves.len()).enumerate() {
            for (middle, square) in middles.chunks_exact_mut(planes).zip(squares) {
                middle[plane] = middle_of::<V>(square);
            }
        }
    }
}

#[inline(always)]
fn join<V: Vector>(halves: [[LeafPlane; 2]; 2]) -> Square {
    let vectors = square_vectors::<V, u32>();
    let lanes = LEAF_SIDE / vectors;
    let mut square = Square([0; _]);
    for (half, [west, east]) in halves.iter().enumerate() {
        for slot in 0..LEAF_SIDE {
            let row = u32::from(west[slot]) | u32::from(east[slot]) << LEAF_SIDE;
            square.0[(slot / lanes * 2 + half) * lanes + slot % lanes] = row;
        }
    }
    square
}

#[inline(always)]
fn middle_of<V: Vector>(square: &Square) -> LeafPlane {
    let vectors = square_vectors::<V, u32>();
    let lanes = LEAF_SIDE / vectors;
    let mut middle = [0; LEAF_SIDE];
    for (slot, row) in middle.iter_mut().enumerate() {
        let y = slot / lanes + slot % lanes * vectors;
        *row = (square.0[row_slot(y + LEAF_SIDE / 2, 2 * LEAF_SIDE, vectors)] >> (LEAF_SIDE / 2)) as u16;
    }
    middle
}
