//! The step for a small square that fits in registers: 32 by 32 cells in `u32` rows, or 64 by 64 in `u64` rows.
//!
//! With `n` vectors, row `y` is lane `y / n` of vector `y % n`. So a row's neighbours are the same lane of the vectors
//! on either side, and only the first and last vectors need their lanes moved. Top and bottom are joined, and the left
//! and right edges see dead cells: each generation spoils one more ring of the square.

use super::{Circuit, Decay, Lane, Row, Vector};

/// The number of vectors in a square.
#[inline(always)]
pub(crate) const fn square_vectors<V: Vector, L: Lane>() -> usize {
    L::BITS * size_of::<L>() / size_of::<V>()
}

/// Where row `y` lies among `rows` rows that are spread over `vectors` vectors.
#[inline(always)]
pub(crate) const fn row_slot(y: usize, rows: usize, vectors: usize) -> usize {
    y % vectors * (rows / vectors) + y / vectors
}

/// One generation, in place.
#[inline(always)]
pub(crate) fn step_square<V: Vector, L: Lane, C: Circuit>(circuit: &C, square: &mut [V]) {
    let count = square_vectors::<V, L>();
    let square = &mut square[..count];
    let first = row::<V, L, C>(square[0]);
    let last = row::<V, L, C>(square[count - 1]);
    let mut above = [last[0].previous_lanes::<L>(), last[1].previous_lanes::<L>(), last[2].previous_lanes::<L>()];
    let mut upper = first;
    for pair in 0..count / 2 - 1 {
        let lower = row::<V, L, C>(square[2 * pair + 1]);
        let below = row::<V, L, C>(square[2 * pair + 2]);
        [square[2 * pair], square[2 * pair + 1]] = circuit.pair([above, upper, lower, below]);
        above = lower;
        upper = below;
    }
    let below = [first[0].next_lanes::<L>(), first[1].next_lanes::<L>(), first[2].next_lanes::<L>()];
    [square[count - 2], square[count - 1]] = circuit.pair([above, upper, last, below]);
}

/// One generation of a Generations rule, from one stack of squares into another.
#[inline(always)]
pub(crate) fn step_planes<V: Vector, L: Lane, C: Circuit>(circuit: &C, decay: Decay, old: &[V], new: &mut [V]) {
    let count = square_vectors::<V, L>();
    new[..count].copy_from_slice(&old[..count]);
    step_square::<V, L, C>(circuit, new);
    decay.step(old, new, [count; 2], count);
}

#[inline(always)]
fn row<V: Vector, L: Lane, C: Circuit>(cells: V) -> Row<V> {
    C::row(cells.shl::<L>(1), cells, cells.shr::<L>(1))
}
