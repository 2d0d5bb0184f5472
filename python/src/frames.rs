//! The frames of a pattern's run, written into NumPy's own memory.

use std::ops::ControlFlow;

use gliderlab::{BigInt, FramePlan, Rect, Universe};
use numpy::{PyReadwriteArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::call::{Outcome, Report, invalid, long_call};

/// A run, and how many of its frames have been taken.
#[pyclass(module = "gliderlab._core")]
pub struct Recording {
    universe: Universe,
    plan: FramePlan,
    taken: u64,
}

impl Recording {
    /// The budget must hold all the frames, unless they are taken one at a time.
    pub fn new(
        mut universe: Universe,
        span: (&BigInt, &BigInt),
        area: Option<Rect>,
        is_lazy: bool,
        progress: impl FnMut(BigInt) -> ControlFlow<()>,
    ) -> Outcome<Self> {
        let memory = universe.options().memory;
        let held = |plan: &FramePlan| if is_lazy { 1 } else { plan.count };
        let plan =
            FramePlan::new(&universe, span, area, None, |plan| plan.check_memory(held(plan).into(), memory), progress)?;
        plan.prepare(&mut universe, held(&plan))?;
        Ok(Self { universe, plan, taken: 0 })
    }
}

#[pymethods]
impl Recording {
    /// The frames, rows and columns.
    fn shape(&self) -> (u64, u64, u64) {
        let (rows, columns) = self.plan.shape();
        (self.plan.count, rows, columns)
    }

    /// Fills an array with the next frames. `report` is told how many are done.
    fn fill(&mut self, py: Python, mut frames: PyReadwriteArray3<u8>, report: Report) -> Outcome<()> {
        let Self { universe, plan, taken } = self;
        if (frames.shape()[1] as u64, frames.shape()[2] as u64) != plan.shape() {
            return Err(invalid("the array does not have the shape of the frames"));
        }
        let frames = frames.as_slice_mut().map_err(PyErr::from)?;
        long_call(py, report, |progress| {
            for frame in frames.chunks_exact_mut(plan.frame_bytes() as usize) {
                if *taken > 0 {
                    progress.check(&(*taken).into())?;
                    universe.advance_with(plan.every.clone(), |_| progress.flow(*taken))?;
                }
                plan.read(universe, frame)?;
                *taken += 1;
            }
            Ok(())
        })
    }
}
