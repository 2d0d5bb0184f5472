//! The step for plain rows of bits. It shifts every vector, but a board needs no rearranging first.

use super::{Circuit, Row, RuleTask, Vector};

/// Rows are taken this many at a time, which keeps them in the cache while each of their vectors has its turn.
const BLOCK_ROWS: usize = 32;

/// One generation of `next.len() / stride` rows, an even number. `cells` also has the row above and the row below.
///
/// A row is one word of margin, its cells from the lowest bit of the second word on, and at least one more of margin.
pub(crate) struct StepRows<'a> {
    pub stride: usize,
    pub cells: &'a [u64],
    pub next: &'a mut [u64],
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
            let (top, rest) = self.cells[block * BLOCK_ROWS * stride..].split_at(2 * stride);
            for at in (0..stride - 2).step_by(V::LANES) {
                let mut above = row::<V, C>(top, at);
                let mut upper = row::<V, C>(top, at + stride);
                for (cells, next) in rest.chunks_exact(2 * stride).zip(next.chunks_exact_mut(2 * stride)) {
                    let lower = row::<V, C>(cells, at);
                    let below = row::<V, C>(cells, at + stride);
                    let [first, second] = circuits[0].pair([above, upper, lower, below]);
                    first.store(&mut next[at + 1..]);
                    second.store(&mut next[at + 1 + stride..]);
                    above = lower;
                    upper = below;
                }
            }
        }
    }
}

/// The vector that starts one word after `before`.
#[inline(always)]
fn row<V: Vector, C: Circuit>(cells: &[u64], before: usize) -> Row<V> {
    let words = &cells[before..][..V::LANES + 2];
    let before = V::load(words);
    let own = V::load(&words[1..]);
    let after = V::load(&words[2..]);
    C::row(own.shl::<u64>(1) | before.shr::<u64>(63), own, own.shr::<u64>(1) | after.shl::<u64>(63))
}
