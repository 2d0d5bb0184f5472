//! Stepping stacks of boards in NumPy's own memory.

use gliderlab::work::Progress;
use gliderlab::{
    BigInt, BoardStepper, Edges, Options, Pattern, RandomUpdate, ReadOptions, Rule, Topology, Universe, explain,
};
use numpy::{
    Element, PyArrayDescrMethods, PyReadonlyArray3, PyReadwriteArray3, PyReadwriteArray4, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::call::{Budget, LimitError, Outcome, Report, invalid, long_call};

/// A rule and the name of the edges.
#[derive(FromPyObject)]
pub struct World(String, String);

impl World {
    fn parse(&self) -> Outcome<(Rule, Edges)> {
        match (ReadOptions::default().find_rule(&self.0)?, self.1.parse()?) {
            ((rule, None), edges @ (Edges::Dead | Edges::Wrap)) => Ok((rule, edges)),
            _ => Err(invalid(
                "an array is a board of its own size, with dead or wrapped edges; for other worlds use gliderlab.load(board, ...).advance(n)",
            )),
        }
    }
}

/// Random updating: the synchrony, the noise, one seed for all boards or one for each, and their generation.
#[derive(FromPyObject)]
pub struct StackUpdate(f64, f64, Vec<u64>, u64);

impl StackUpdate {
    /// Readies a stepper for the board of this number.
    fn start_board(&self, stepper: &mut BoardStepper, board: usize) -> gliderlab::Result<()> {
        let Self(synchrony, noise, ref seeds, generation) = *self;
        let seed = seeds.get(board).or(seeds.first()).copied().unwrap_or_default();
        stepper.set_random_update(RandomUpdate::new(synchrony, noise, seed)?, generation)
    }
}

/// Refuses a probability that is not from 0 to 1, and noise under a rule of more than two states.
#[pyfunction]
pub fn check_update(world: World, update: StackUpdate) -> Outcome<()> {
    let (rule, edges) = world.parse()?;
    Ok(update.start_board(&mut BoardStepper::new(rule, edges, 1, 1, &Options::default())?, 0)?)
}

/// What is left of the budget once it holds these frames.
#[pyfunction]
pub fn memory_beside_frames(frames: BigInt, frame_bytes: u64, budget: Budget) -> PyResult<u64> {
    let memory = budget.options().memory;
    u64::try_from(memory - &frames * frame_bytes).map_err(|_| {
        LimitError::new_err(format!(
            "{frames} frames of {frame_bytes} bytes are more than the memory budget of {memory} bytes; \
             take fewer with every=, or one at a time with iter_frames"
        ))
    })
}

/// Fills an array of (boards, frames, rows, columns) from each board's first frame. `report` is told the frames done.
#[pyfunction]
pub fn fill_frames(
    mut frames: PyReadwriteArray4<u8>,
    world: World,
    every: BigInt,
    update: StackUpdate,
    budget: Budget,
    report: Report,
) -> Outcome<()> {
    let (rule, edges) = world.parse()?;
    let py = frames.py();
    let [count, height, width] = [1, 2, 3].map(|axis| frames.shape()[axis]);
    let area = width * height;
    let mut stepper = BoardStepper::new(rule, edges, width, height, &budget.options())?;
    let frames = frames.as_slice_mut().map_err(PyErr::from)?;
    long_call(py, report, |progress| {
        for (board, frames) in frames.chunks_exact_mut(count * area).enumerate() {
            update.start_board(&mut stepper, board)?;
            for frame in 1..count {
                let done = board * count + frame;
                progress.check(&done.into())?;
                let (last, next) = frames[(frame - 1) * area..][..2 * area].split_at_mut(area);
                stepper.step_into(last, next, every.clone(), |_| progress.flow(done))?;
            }
        }
        Ok(())
    })
}

/// Refuses a rule or edges that an array cannot have, or else gives the number of states.
#[pyfunction]
pub fn check_world(world: World) -> Outcome<u16> {
    Ok(world.parse()?.0.states())
}

/// How far a cell's furthest neighbour lies along either axis, and at least 1. There is no answer if the neighbourhood
/// differs from one cell to the next, as among triangles.
#[pyfunction]
pub fn uniform_range(rule: &str) -> Outcome<Option<BigInt>> {
    let rule = ReadOptions::default().find_rule(rule)?.0;
    let universe = Universe::new(Pattern::default(), rule, Topology::plane())?;
    let [first, second] = [0, 1].map(|x| {
        let cell = explain(&universe, x, 0).expect("every cell is on the plane");
        Vec::from_iter(cell.neighbors().iter().flat_map(|(column, row, _)| [column - x, row.clone()]))
    });
    Ok((first == second).then(|| first.into_iter().flat_map(|offset| [-&offset, offset]).fold(1.into(), BigInt::max)))
}

/// Both arrays are contiguous stacks of one unsigned type and shape. Without a `source`, the step is in place.
#[pyfunction]
pub fn step(
    source: Option<&Bound<PyAny>>,
    target: &Bound<PyUntypedArray>,
    world: World,
    generations: BigInt,
    update: StackUpdate,
    budget: Budget,
    report: Report,
) -> Outcome<()> {
    let (rule, edges) = world.parse()?;
    let &[_, height, width] = target.shape() else {
        return Err(invalid("a stack of boards has three dimensions"));
    };
    let states = rule.states();
    let stepper = BoardStepper::new(rule, edges, width, height, &budget.options())?;
    let stack = Stack { stepper, area: width * height, states, generations, update, boards_written: 0 };
    match target.dtype().itemsize() {
        1 => with_slices(source, target, report, stack, Stack::step_bytes),
        2 => with_slices(source, target, report, stack, Stack::step_wide::<u16>),
        4 => with_slices(source, target, report, stack, Stack::step_wide::<u32>),
        _ => with_slices(source, target, report, stack, Stack::step_wide::<u64>),
    }
}

type Step<T> = fn(&mut Stack, Option<&[T]>, &mut [T], &mut Progress<BigInt>) -> Outcome<()>;

fn with_slices<T: Element>(
    source: Option<&Bound<PyAny>>,
    target: &Bound<PyUntypedArray>,
    report: Report,
    mut stack: Stack,
    step: Step<T>,
) -> Outcome<()> {
    let py = target.py();
    let source = source.map(|source| source.extract::<PyReadonlyArray3<T>>()).transpose()?;
    let mut target = target.extract::<PyReadwriteArray3<T>>()?;
    let source = source.as_ref().map(PyReadonlyArray3::as_slice).transpose().map_err(PyErr::from)?;
    let target = target.as_slice_mut().map_err(PyErr::from)?;
    long_call(py, report, |progress| step(&mut stack, source, target, progress)).map_err(|failure| {
        match stack.boards_written {
            0 => failure,
            done => {
                failure.noting(py, format!("only the first {done} boards were stepped; out is as it was for the rest"))
            }
        }
    })
}

struct Stack {
    stepper: BoardStepper,
    area: usize,
    states: u16,
    generations: BigInt,
    update: StackUpdate,
    /// How many boards of the target hold their result.
    boards_written: usize,
}

impl Stack {
    fn step_bytes(&mut self, source: Option<&[u8]>, target: &mut [u8], progress: &mut Progress<BigInt>) -> Outcome<()> {
        // A bad cell in a late board must not leave the early ones stepped.
        if target.len() > self.area
            && source.unwrap_or(target).iter().fold(0, |highest, &cell| cell.max(highest)) as u16 >= self.states
        {
            return Err(invalid("a cell is in a state that the rule does not have"));
        }
        for (index, board) in target.chunks_mut(self.area).enumerate() {
            let before = &self.generations * index;
            progress.check(&before)?;
            self.update.start_board(&mut self.stepper, index)?;
            let listener = |reached: &BigInt| progress.flow(&before + reached);
            match source.map(|source| &source[index * self.area..][..self.area]) {
                Some(source) => self.stepper.step_into(source, board, self.generations.clone(), listener)?,
                None => self.stepper.step_with(board, self.generations.clone(), listener)?,
            }
            self.boards_written += 1;
        }
        Ok(())
    }

    fn step_wide<T: Copy + From<u8> + Into<u64>>(
        &mut self,
        source: Option<&[T]>,
        target: &mut [T],
        progress: &mut Progress<BigInt>,
    ) -> Outcome<()> {
        let mut all_bits = 0;
        let narrow = |&cell: &T| {
            all_bits |= cell.into();
            cell.into() as u8
        };
        let mut bytes: Vec<u8> = source.unwrap_or(target).iter().map(narrow).collect();
        if all_bits > u8::MAX.into() {
            return Err(invalid("a cell is in a state that no rule has"));
        }
        self.step_bytes(None, &mut bytes, progress).inspect_err(|_| self.boards_written = 0)?;
        target.iter_mut().zip(bytes).for_each(|(cell, byte)| *cell = byte.into());
        Ok(())
    }
}
