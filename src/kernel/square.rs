//! The step for small squares: 32 by 32 cells in `u32` rows, or 64 by 64 in `u64` rows.
//!
//! With `n` vectors, row `y` is lane `y / n` of vector `y % n`. So a row's neighbours are the same lane of the vectors
//! on either side, and only the first and last vectors need their lanes moved. Top and bottom are joined, so the
//! rows may begin anywhere. Each generation spoils one more ring of the square.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::{CacheLine, Circuit, Decay, Lane, Row, RuleTask, Task, Vector};

/// The most vectors in a square.
pub(crate) const MAX_VECTORS: usize = 32;

/// A square of 32 by 32 cells.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Square(pub [u32; 32]);

impl Square {
    #[inline(always)]
    pub fn vectors<V: Pod>(&self) -> &[V] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    pub fn vectors_mut<V: Pod>(&mut self) -> &mut [V] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    #[inline(always)]
    pub fn combined(&self, other: &Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(std::array::from_fn(|slot| combine(self.0[slot], other.0[slot])))
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }
}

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

/// Takes a square through some generations. A caller does this within its own loop, and the CPU overlaps the two.
#[inline(always)]
pub(crate) fn advance_square<V: Vector, L: Lane, C: Circuit>(
    circuits: &[C; 2],
    square: &mut [V],
    generations: Range<usize>,
) {
    for generation in generations {
        step_square::<V, L, C>(&circuits[generation % 2], square);
    }
}

/// One generation, in place.
#[inline(always)]
fn step_square<V: Vector, L: Lane, C: Circuit>(circuit: &C, square: &mut [V]) {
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

#[inline(always)]
fn row<V: Vector, L: Lane, C: Circuit>(cells: V) -> Row<V> {
    C::row(cells.shl::<L>(1), cells, cells.shr::<L>(1))
}

/// One generation of many squares. Each gate of a square waits for the one before, but the squares overlap in the CPU.
pub(super) struct StepSquares<'a, L> {
    pub old: &'a [CacheLine],
    pub new: &'a mut [CacheLine],
    pub odd: bool,
    pub lane: PhantomData<L>,
}

impl<L: Lane> RuleTask for StepSquares<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let count = square_vectors::<V, L>();
        let new = cast_slice_mut::<_, V>(self.new).chunks_exact_mut(count);
        for (old, new) in cast_slice::<_, V>(self.old).chunks_exact(count).zip(new) {
            let mut square = [V::zero(); MAX_VECTORS];
            square[..count].copy_from_slice(old);
            step_square::<V, L, C>(&circuits[usize::from(self.odd)], &mut square);
            new.copy_from_slice(&square[..count]);
        }
    }
}

/// Completes a generation of a rule with more than two states. The planes lie one after another.
pub(super) struct FadeSquares<'a> {
    pub decay: Decay,
    pub old: &'a [CacheLine],
    pub new: &'a mut [CacheLine],
}

impl Task for FadeSquares<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let old: &[V] = cast_slice(self.old);
        let count = old.len() / self.decay.planes();
        self.decay.step(old, cast_slice_mut(self.new), [count; 2], count);
    }
}
