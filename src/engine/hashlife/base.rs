//! The base case: four leaves, 64 by 64 cells, stepped by the kernel for up to 16 generations.

use bytemuck::{cast_slice, cast_slice_mut};

use super::store::LEAF_ROWS;
use crate::kernel::{
    Circuit, CompiledStep, Decay, RuleTask, Vector, row_slot, square_vectors, step_planes, step_square,
};
use crate::pattern::MAX_LAYERS;

/// The most vectors in a square of 64.
const MAX_VECTORS: usize = 32;

/// Where a leaf stores its row `y`: in the order of the square that it will be part of.
#[inline(always)]
pub const fn leaf_slot(y: usize, lanes: usize) -> usize {
    row_slot(y, LEAF_ROWS, 64 / lanes)
}

pub struct Base<'a> {
    pub decay: Decay,
    pub compiled: Option<CompiledStep>,
    pub generations: usize,
    pub odd: bool,
    /// The four leaves of each square: all squares' first planes, then all their second ones, and so on.
    pub squares: &'a [[[u32; LEAF_ROWS]; 4]],
    /// The middle of each square afterwards, as the rows of a leaf.
    pub middles: &'a mut [u32],
}

impl RuleTask for Base<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let planes = self.decay.planes();
        let count = square_vectors::<V, u64>();
        let odd = usize::from(self.odd);
        let batch = self.squares.len() / planes;
        for (index, middle) in self.middles.chunks_exact_mut(planes * LEAF_ROWS).enumerate() {
            if planes == 1 {
                let mut square = [V::zero(); MAX_VECTORS];
                join(&self.squares[index], &mut square);
                if let Some(compiled) = self.compiled.filter(|_| !C::IS_FIXED) {
                    compiled.run(&mut square, self.generations);
                } else {
                    for generation in odd..odd + self.generations {
                        step_square::<V, u64, C>(&circuits[generation % 2], &mut square);
                    }
                }
                cut_middle(&square, middle);
            } else {
                let mut stacks = [[Line::default(); 8 * MAX_LAYERS]; 2];
                let [mut old, mut new] = stacks.each_mut().map(|stack| cast_slice_mut::<_, V>(stack));
                for plane in 0..planes {
                    join(&self.squares[plane * batch + index], &mut old[plane * count..]);
                }
                for _ in 0..self.generations {
                    step_planes::<V, u64, C>(&circuits[0], self.decay, old, new);
                    std::mem::swap(&mut old, &mut new);
                }
                for plane in 0..planes {
                    cut_middle(&old[plane * count..], &mut middle[plane * LEAF_ROWS..]);
                }
            }
        }
    }
}

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([u64; 8]);

#[inline(always)]
fn join<V: Vector>([nw, ne, sw, se]: &[[u32; LEAF_ROWS]; 4], square: &mut [V]) {
    let half = V::LANES / 2;
    for (index, vector) in square[..square_vectors::<V, u64>()].iter_mut().enumerate() {
        let at = index * half;
        *vector = V::widen(&nw[at..], &sw[at..]) | V::widen(&ne[at..], &se[at..]).shl::<u64>(32);
    }
}

#[inline(always)]
fn cut_middle<V: Vector>(square: &[V], leaf: &mut [u32]) {
    let count = square_vectors::<V, u64>();
    let rows: &[u64] = cast_slice(&square[..count]);
    let leaf = &mut leaf[..LEAF_ROWS];
    for vector in 0..count {
        for lane in 0..V::LANES / 2 {
            let y = vector + lane * count;
            leaf[leaf_slot(y, V::LANES)] = (rows[row_slot(y + 16, 64, count)] >> 16) as u32;
        }
    }
}
