//! The bit-sliced step, written once over a small vector trait and run with the best instruction set of the CPU.
//! Rules that have no logic circuit are stepped as bytes, by `lookup` and `range`.
#![allow(unsafe_code, reason = "intrinsics and raw memory stay in here, behind safe functions")]

mod circuit;
mod compiled;
mod decay;
pub(crate) mod field;
mod isa;
pub(crate) mod lanes;
mod line;
mod lookup;
mod prefetch;
mod random;
mod range;
mod rows;
mod sparse;
mod square;
#[cfg(test)]
mod tests;
mod vector;

use std::marker::PhantomData;
use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

pub(crate) use circuit::{Circuit, Row, RuleTask, is_inlined};
use circuit::{Circuits, Truth};
pub(crate) use compiled::CompiledLine;
use compiled::Compiler;
pub(crate) use decay::Decay;
pub(crate) use isa::Isa;
pub(crate) use line::{LineStep, Next};
pub(crate) use lookup::{Lookup, OVERREAD};
pub(crate) use prefetch::{PREFETCH_GROUP, PREFETCH_LEAD, prefetch};
pub(crate) use random::CompleteRows;
pub(crate) use range::{CHUNK, RangeKernel, RangeStep};
pub(crate) use rows::StepRows;
pub(crate) use sparse::{BATCH, advance_sparse};
use square::{FadeSquares, StepSquares};
pub(crate) use square::{MAX_VECTORS, Square, advance_square, row_slot, square_vectors};
pub(crate) use vector::{Bits, Lane, Task, Vector, nonzero_bytes};

pub(crate) use crate::platform::CacheLine;
use crate::{Error, Result, Rule};

/// A rule, made ready for an instruction set.
#[derive(Clone)]
pub(crate) struct Kernel {
    isa: Isa,
    circuits: Circuits,
    is_inlined: bool,
    /// For even and for odd generations. An inlined circuit needs none.
    compilers: [Option<Arc<Compiler>>; 2],
    decay: Decay,
}

impl Kernel {
    pub fn can_run(rule: &Rule) -> bool {
        rule.as_block().is_some()
    }

    /// `inverted` says whether the bits stand for dead cells instead of live ones, in even and in odd generations.
    pub fn new(isa: Isa, rule: &Rule, inverted: [bool; 2]) -> Result<Self> {
        let no_table = || Error::unsupported(format!("this needs a rule of 3x3 blocks, which {rule} is not"));
        let table = rule.as_block().ok_or_else(no_table)?;
        let truth = |from: bool, to: bool| {
            std::array::from_fn(|block| table.lives(if from { 0x1ff ^ block } else { block } as u16) != to)
        };
        let [even, odd] = inverted;
        let phases: [Truth; 2] = [truth(even, odd), truth(odd, even)];
        let circuits = Circuits::new(&phases);
        let decay = Decay::new(table.states);
        let mut kernel = Self { isa, circuits, is_inlined: false, compilers: [None, None], decay };
        kernel.is_inlined = kernel.run(IsInlined);
        if !kernel.is_inlined {
            kernel.compilers = phases.each_ref().map(|truth| Compiler::of(isa, truth));
        }
        Ok(kernel)
    }

    /// Takes squares of `L` by `L` cells some generations on, and gives the buffer that they end in: `spare` after
    /// an odd number. All their first planes come first, then all their second ones, and so on.
    pub fn advance_squares<'a, L: Lane>(
        &self,
        squares: &'a mut [CacheLine],
        spare: &'a mut [CacheLine],
        generations: usize,
        mut odd: bool,
    ) -> &'a mut [CacheLine] {
        let plane_length = squares.len() / self.planes();
        let mut new = &mut spare[..squares.len()];
        let mut old = squares;
        for _ in 0..generations {
            let live = &old[..plane_length];
            if !self.compilers[usize::from(odd)].as_ref().is_some_and(|code| code.step_squares::<L>(live, new)) {
                self.run(StepSquares::<L> { old: live, new, odd, lane: PhantomData });
            }
            if self.planes() > 1 {
                self.isa.run(FadeSquares { decay: self.decay, old, new });
            }
            std::mem::swap(&mut old, &mut new);
            odd = !odd;
        }
        old
    }

    /// Takes squares some generations on, in place, and after each clears the cells that are set in `walls`. Each plane
    /// has a square for each of those.
    #[inline(always)]
    pub fn advance_between_walls<V: Vector>(
        &self,
        squares: &mut [Square],
        spare: &mut [Square],
        walls: &[Square],
        generations: usize,
        odd: bool,
    ) {
        let walls: &[V] = cast_slice(walls);
        for generation in 0..generations {
            self.advance_squares::<u32>(cast_slice_mut(squares), cast_slice_mut(spare), 1, odd ^ (generation % 2 == 1));
            let next = cast_slice::<_, V>(spare).chunks_exact(walls.len());
            for (plane, next) in cast_slice_mut::<_, V>(squares).chunks_exact_mut(walls.len()).zip(next) {
                for ((cells, &next), &wall) in plane.iter_mut().zip(next).zip(walls) {
                    *cells = next & !wall;
                }
            }
        }
    }

    /// What can take the place of each circuit in a [`LineStep`], for a caller that is about to step so many bytes.
    pub fn compiled_lines(&self, bytes: usize) -> [Option<CompiledLine<'_>>; 2] {
        self.compilers.each_ref().map(|compiler| compiler.as_ref()?.line(bytes / 2))
    }

    pub fn isa(&self) -> Isa {
        self.isa
    }

    pub fn decay(&self) -> Decay {
        self.decay
    }

    pub fn planes(&self) -> usize {
        self.decay.planes()
    }

    #[inline]
    pub fn run<T: RuleTask>(&self, task: T) -> T::Output {
        match &self.circuits {
            Circuits::Life(circuits) => self.isa.run(WithCircuits { task, circuits }),
            Circuits::Counts(circuits) => self.isa.run(WithCircuits { task, circuits }),
            Circuits::Table(circuits) => self.isa.run(WithCircuits { task, circuits }),
        }
    }

    /// Like [`Self::run`], for a large task that uses its circuits only if they are [inlined](is_inlined), and else
    /// steps through this kernel. One copy of its code serves all the other circuits, which shortens the build.
    #[inline]
    pub fn run_large<T: RuleTask>(&self, task: T) -> T::Output {
        if self.is_inlined { self.run(OnlyInlined(task)) } else { self.run_not_inlined(task) }
    }

    /// Runs such a task as it would run for a circuit that is not inlined.
    #[inline]
    pub fn run_not_inlined<T: RuleTask>(&self, task: T) -> T::Output {
        self.isa.run(WithCircuits { task, circuits: &[NotInlined; 2] })
    }
}

struct IsInlined;

impl RuleTask for IsInlined {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, _: &[C; 2]) -> bool {
        is_inlined::<V, C>()
    }
}

/// A task that has no code for the circuits that are not inlined.
struct OnlyInlined<T>(T);

impl<T: RuleTask> RuleTask for OnlyInlined<T> {
    type Output = T::Output;

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) -> T::Output {
        if const { is_inlined::<V, C>() } { self.0.run::<V, C>(circuits) } else { unreachable!("the kernel checks") }
    }
}

/// Takes the place of those circuits in a large task.
#[derive(Clone, Copy)]
struct NotInlined;

impl Circuit for NotInlined {
    fn pair<V: Bits>(&self, _: [Row<V>; 4]) -> [V; 2] {
        unreachable!("the task steps through the kernel")
    }
}

struct WithCircuits<'a, T, C> {
    task: T,
    circuits: &'a [C; 2],
}

impl<T: RuleTask, C: Circuit> Task for WithCircuits<'_, T, C> {
    type Output = T::Output;

    #[inline(always)]
    fn run<V: Vector>(self) -> T::Output {
        self.task.run::<V, C>(self.circuits)
    }
}
