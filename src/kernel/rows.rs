//! The step for plain rows of bits. It shifts every vector, but a board needs no rearranging first.

use super::{Circuit, CompiledLine, Row, RuleTask, Vector, is_inlined};

/// Rows are taken this many at a time, which keeps them in the cache while each of their vectors has its turn.
const BLOCK_ROWS: usize = 32;

/// One generation of `next.len() / stride` rows, an even number. `cells` also has the row above and the row below.
///
/// A row is one word of margin, its cells from the lowest bit of the second word on, and at least one more of margin.
pub(crate) struct StepRows<'a> {
    pub stride: usize,
    pub cells: &'a [u64],
    pub next: &'a mut [u64],
    pub compiled: Option<CompiledLine<'a>>,
}

impl StepRows<'_> {
    /// The words of a row with its margins. There is room for the cell just past the last.
    pub fn stride_for(width: usize) -> usize {
        width.div_ceil(64).next_multiple_of(8) + 2
    }
}

impl RuleTask for StepRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let stride = self.stride;
        for (block, next) in self.next.chunks_mut(BLOCK_ROWS * stride).enumerate() {
            let cells = &self.cells[block * BLOCK_ROWS * stride..];
            for at in (0..stride - 2).step_by(V::LANES) {
                match self.compiled.filter(|_| !is_inlined::<V, C>()) {
                    Some(compiled) => step_as_lines::<V>(compiled, cells, next, stride, at),
                    None => step_in_registers::<V, C>(&circuits[0], cells, next, stride, at),
                }
            }
        }
    }
}

#[inline(always)]
fn step_in_registers<V: Vector, C: Circuit>(circuit: &C, cells: &[u64], next: &mut [u64], stride: usize, at: usize) {
    let (top, rest) = cells.split_at(2 * stride);
    let mut above = row::<V, C>(top, at);
    let mut upper = row::<V, C>(top, at + stride);
    for (cells, next) in rest.chunks_exact(2 * stride).zip(next.chunks_exact_mut(2 * stride)) {
        let lower = row::<V, C>(cells, at);
        let below = row::<V, C>(cells, at + stride);
        let [first, second] = circuit.pair([above, upper, lower, below]);
        first.store(&mut next[at + 1..]);
        second.store(&mut next[at + 1 + stride..]);
        above = lower;
        upper = below;
    }
}

#[inline(always)]
fn step_as_lines<V: Vector>(compiled: CompiledLine, cells: &[u64], next: &mut [u64], stride: usize, at: usize) {
    let rows = next.len() / stride;
    let [mut west, mut center, mut east] = [[V::zero(); BLOCK_ROWS + 2]; 3];
    for y in 0..rows + 2 {
        [west[y], center[y], east[y]] = with_neighbors(cells, y * stride + at);
    }
    compiled.step((&mut west, &center, &east), rows, None);
    for (cells, next) in west.iter().zip(next.chunks_exact_mut(stride)) {
        cells.store(&mut next[at + 1..]);
    }
}

#[inline(always)]
fn row<V: Vector, C: Circuit>(cells: &[u64], before: usize) -> Row<V> {
    let [west, center, east] = with_neighbors(cells, before);
    C::row(west, center, east)
}

/// The vector that starts one word after `before`, between the cells to its west and those to its east.
#[inline(always)]
fn with_neighbors<V: Vector>(cells: &[u64], before: usize) -> [V; 3] {
    let words = &cells[before..][..V::LANES + 2];
    let before = V::load(words);
    let own = V::load(&words[1..]);
    let after = V::load(&words[2..]);
    [own.shl::<u64>(1) | before.shr::<u64>(63), own, own.shr::<u64>(1) | after.shl::<u64>(63)]
}
