//! The step for cells whose neighbours are the same bit of other vectors, so that nothing shifts.

use std::cell::Cell;

use bytemuck::{cast_slice, cast_slice_mut};

use super::prefetch::prefetch_address;
use super::{Bits, Circuit, CompiledLine, Kernel, RuleTask, Vector, is_inlined};

/// Where a step puts the new line.
pub(crate) enum Next<'a, V> {
    /// Over the western line, which is in the cache and no longer needed, from its row 0 or 1.
    InWest {
        from: usize,
    },
    Apart(&'a mut [V]),
}

impl<V: Bits> Next<'_, V> {
    #[inline(always)]
    fn cast<W: Bits>(&mut self) -> Next<'_, W> {
        match self {
            Self::InWest { from } => Next::InWest { from: *from },
            Self::Apart(line) => Next::Apart(cast_slice_mut(line)),
        }
    }
}

/// The step from an even generation, or from an odd one, within a task for [`Kernel::run_large`].
pub(crate) struct LineStep<'a, C> {
    pub kernel: &'a Kernel,
    pub parity: usize,
    pub circuit: &'a C,
    pub compiled: Option<CompiledLine<'a>>,
}

impl<C: Circuit> LineStep<'_, C> {
    /// Returns a line whose row `y` is the successor of `center[y + 1]`. `rows` is even, and the old lines are two longer.
    ///
    /// Meanwhile half as many vectors are fetched into the cache, from `wanted` on. Spread out so, that costs no time.
    #[inline(always)]
    pub fn step<'a, V: Vector>(
        &self,
        (west, center, east): (&'a mut [V], &[V], &[V]),
        rows: usize,
        mut next: Next<'a, V>,
        wanted: *const V,
    ) -> &'a mut [V] {
        match (self.compiled, &mut next) {
            (_, next) if const { is_inlined::<V, C>() } => {
                step_by_circuit(self.circuit, (west, center, east), rows, next, wanted);
            }
            (Some(compiled), Next::Apart(line)) => compiled.step((west, center, east), rows, Some(line)),
            (Some(compiled), Next::InWest { from }) => {
                compiled.step((west, center, east), rows, None);
                if *from > 0 {
                    west.copy_within(..rows, *from);
                }
            }
            (None, next) => {
                let lines = (cast_slice_mut(west), cast_slice(center), cast_slice(east));
                self.kernel.run(StepLine {
                    parity: self.parity,
                    lines,
                    rows,
                    next: next.cast(),
                    wanted: wanted.cast(),
                });
            }
        }
        match next {
            Next::InWest { from } => &mut west[from..],
            Next::Apart(line) => line,
        }
    }
}

/// The step by a circuit that is neither inlined nor compiled.
struct StepLine<'a> {
    parity: usize,
    lines: (&'a mut [u64], &'a [u64], &'a [u64]),
    rows: usize,
    next: Next<'a, u64>,
    wanted: *const u64,
}

impl RuleTask for StepLine<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let Self { parity, lines: (west, center, east), rows, mut next, wanted } = self;
        let lines = (cast_slice_mut::<_, V>(west), cast_slice(center), cast_slice(east));
        step_by_circuit(&circuits[parity], lines, rows, &mut next.cast(), wanted.cast());
    }
}

#[inline(always)]
fn step_by_circuit<V: Bits, C: Circuit>(
    circuit: &C,
    (west, center, east): (&mut [V], &[V], &[V]),
    rows: usize,
    next: &mut Next<V>,
    wanted: *const V,
) {
    let cells = Cell::from_mut(west).as_slice_of_cells();
    let target = match next {
        Next::InWest { from } => &cells[*from..],
        Next::Apart(line) => Cell::from_mut(*line).as_slice_of_cells(),
    };
    step_into(circuit, (cells, center, east), &target[..rows], wanted);
}

#[inline(always)]
fn step_into<V: Bits, C: Circuit>(
    circuit: &C,
    (west, center, east): (&[Cell<V>], &[V], &[V]),
    next: &[Cell<V>],
    mut wanted: *const V,
) {
    let pairs = next.as_chunks::<2>().0;
    let count = pairs.len();
    let west = &west.as_chunks::<2>().0[..=count];
    let center = &center.as_chunks::<2>().0[..=count];
    let east = &east.as_chunks::<2>().0[..=count];
    let mut above = C::row(west[0][0].get(), center[0][0], east[0][0]);
    let mut upper = C::row(west[0][1].get(), center[0][1], east[0][1]);
    for (((pair, west), center), east) in pairs.iter().zip(&west[1..]).zip(&center[1..]).zip(&east[1..]) {
        let lower = C::row(west[0].get(), center[0], east[0]);
        let below = C::row(west[1].get(), center[1], east[1]);
        let [first, second] = circuit.pair([above, upper, lower, below]);
        pair[0].set(first);
        pair[1].set(second);
        above = lower;
        upper = below;
        prefetch_address(wanted);
        wanted = wanted.wrapping_add(1);
    }
}
