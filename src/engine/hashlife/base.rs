//! The base case: a square of four leaves, stepped by the kernel for up to a quarter of its side.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::leaf::MAX_PLANE_WORDS;
use super::store::{Id, Store};
use crate::kernel::{CacheLine, Kernel, Lane, Task, Vector, row_slot, square_vectors};

trait LeafRow: Pod {
    const SIDE: usize = 8 * size_of::<Self>();
    const PLANE_WORDS: usize = Self::SIDE * Self::SIDE / 32;

    type SquareRow: Lane;

    fn joined(west: Self, east: Self) -> Self::SquareRow;

    fn middle_of(row: Self::SquareRow) -> Self;
}

macro_rules! leaf_row {
    ($row:ty, $square_row:ty) => {
        impl LeafRow for $row {
            type SquareRow = $square_row;

            #[inline(always)]
            fn joined(west: Self, east: Self) -> $square_row {
                <$square_row>::from(west) | <$square_row>::from(east) << Self::SIDE
            }

            #[inline(always)]
            fn middle_of(row: $square_row) -> Self {
                (row >> (Self::SIDE / 2)) as Self
            }
        }
    };
}

leaf_row!(u16, u32);
leaf_row!(u32, u64);

pub struct StepLeaves<'a> {
    pub store: &'a Store,
    pub kernel: &'a Kernel,
    pub generations: usize,
    pub odd: bool,
    /// The four leaves of each square.
    pub squares: &'a [[Id; 4]],
    /// Room for those squares, twice over.
    pub room: &'a mut [CacheLine],
    /// The middle of each square afterwards, as the words of a leaf.
    pub middles: &'a mut [u32],
}

impl Task for StepLeaves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        if self.store.leaf.side() == 32 { self.step::<V, u32>() } else { self.step::<V, u16>() }
    }
}

impl StepLeaves<'_> {
    #[inline(always)]
    fn step<V: Vector, R: LeafRow>(self) {
        let Self { store, squares, .. } = self;
        let planes = store.leaf.planes;
        let (joined, spare) = self.room.split_at_mut(self.room.len() / 2);
        let mut rows = cast_slice_mut(joined).chunks_exact_mut(2 * R::SIDE);
        for plane in 0..planes {
            for (&[nw, ne, sw, se], rows) in squares.iter().zip(&mut rows) {
                let leaves = [
                    store.plane(nw, plane, R::PLANE_WORDS),
                    store.plane(ne, plane, R::PLANE_WORDS),
                    store.plane(sw, plane, R::PLANE_WORDS),
                    store.plane(se, plane, R::PLANE_WORDS),
                ];
                join::<V, R>(&leaves, rows);
            }
        }
        let stepped = match joined.len() / planes * self.kernel.planes() {
            all if all == joined.len() => self.kernel.advance_squares::<R::SquareRow>(joined, spare, self.generations, self.odd),
            first_wall => {
                let (cells, walls) = joined.split_at_mut(first_wall);
                for odd in [self.odd, !self.odd].into_iter().cycle().take(self.generations) {
                    self.kernel.advance_squares::<R::SquareRow>(cells, spare, 1, odd);
                    cells.copy_from_slice(&spare[..first_wall]);
                    for (alive, &wall) in cast_slice_mut::<_, V>(cells).iter_mut().zip(cast_slice::<_, V>(walls)) {
                        *alive = *alive & !wall;
                    }
                }
                joined
            }
        };
        let mut rows = cast_slice(stepped).chunks_exact(2 * R::SIDE);
        for plane in 0..planes {
            for (leaf, rows) in self.middles.chunks_exact_mut(planes * R::PLANE_WORDS).zip(&mut rows) {
                cut_middle::<V, R>(rows, cast_slice_mut(&mut leaf[plane * R::PLANE_WORDS..][..R::PLANE_WORDS]));
            }
        }
    }
}

#[inline(always)]
fn join<V: Vector, R: LeafRow>(leaves: &[[u32; MAX_PLANE_WORDS]; 4], square: &mut [R::SquareRow]) {
    let vectors = square_vectors::<V, R::SquareRow>();
    let half = R::SIDE / vectors;
    for vector in 0..vectors {
        for south in 0..2 {
            let west: &[R] = cast_slice(&leaves[2 * south]);
            let east: &[R] = cast_slice(&leaves[2 * south + 1]);
            for lane in 0..half {
                let slot = vector * half + lane;
                square[(2 * vector + south) * half + lane] = R::joined(west[slot], east[slot]);
            }
        }
    }
}

#[inline(always)]
fn cut_middle<V: Vector, R: LeafRow>(square: &[R::SquareRow], leaf: &mut [R]) {
    let vectors = square_vectors::<V, R::SquareRow>();
    for vector in 0..vectors {
        for lane in 0..R::SIDE / vectors {
            let y = vector + lane * vectors;
            leaf[row_slot(y, R::SIDE, vectors)] = R::middle_of(square[row_slot(y + R::SIDE / 2, 2 * R::SIDE, vectors)]);
        }
    }
}
