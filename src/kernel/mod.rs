//! The bit-sliced step, written once over a small vector trait and run with the best instruction set of the CPU.
#![allow(unsafe_code, reason = "intrinsics and raw memory stay in here, behind safe functions")]

mod bytes;
mod circuit;
#[cfg_attr(not(target_feature = "simd128"), path = "not_compiled.rs")]
mod compiled;
mod decay;
pub(crate) mod field;
mod isa;
pub(crate) mod lanes;
mod line;
mod prefetch;
mod rows;
mod square;
#[cfg(test)]
mod tests;
mod vector;

use bytes::ByteTables;
pub(crate) use circuit::{Circuit, Row};
use circuit::{Circuits, Truth};
pub(crate) use compiled::CompiledStep;
pub(crate) use decay::Decay;
pub(crate) use isa::Isa;
pub(crate) use line::{Next, step_line};
pub(crate) use prefetch::prefetch;
pub(crate) use rows::StepRows;
pub(crate) use square::{row_slot, square_vectors, step_planes, step_square};
pub(crate) use vector::{Bits, Lane, Task, Vector, nonzero_bytes};

use crate::{Error, Result, Rule};

/// A rule, made ready for an instruction set.
#[derive(Clone)]
pub(crate) struct Kernel {
    isa: Isa,
    circuits: Circuits,
    /// What they compute, if that is the same in every generation.
    truth: Option<Box<Truth>>,
    decay: Decay,
}

/// Work that is written once for all vectors and circuits. Its `run` must be `#[inline(always)]`.
pub(crate) trait RuleTask {
    type Output;

    /// `circuits[0]` steps from an even generation, and `circuits[1]` from an odd one.
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) -> Self::Output;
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
        let truth = (phases[0] == phases[1]).then(|| Box::new(phases[0]));
        Ok(Self { isa, circuits: Circuits::new(isa, &phases), truth, decay: Decay::new(table.states) })
    }

    /// A quicker [`step_square`] for this rule, where the host can make one.
    pub fn compile_step<L: Lane>(&self) -> Option<CompiledStep> {
        CompiledStep::of::<L>(&self.circuits, self.truth.as_deref().filter(|_| self.planes() == 1)?)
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
