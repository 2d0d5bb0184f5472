//! Steps boards of bytes, under any rule.

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::engine::packed::{Pack, Packed, Unpack};
use crate::engine::{Resources, Runner, World};
use crate::format::check_states;
use crate::kernel::Kernel;
use crate::limits::{check_generation, check_memory};
use crate::pattern::{Builder, low_bits};
use crate::{Edges, Engine, Error, Options, Pattern, RandomUpdate, Rect, Result, Rule, Topology, Universe};

/// Up to this many generations, and cell updates, it does not pay to lay a board out for the dense engine. Such a run
/// is also too short to need reports.
const PLAIN_GENERATIONS: u64 = 256;
const PLAIN_UPDATES: u64 = 1 << 31;
/// Random bits take most of the time of a step, so threads pay sooner.
const PLAIN_RANDOM_UPDATES: u64 = 1 << 25;

/// Advances boards of one size that are stored row by row, with one byte for the state of each cell.
///
/// Making one prepares the rule and the memory, so it pays to keep it for a stack of boards.
///
/// ```
/// use gliderlab::{BoardStepper, Edges, Options, Rule};
///
/// let mut stepper = BoardStepper::new(Rule::life(), Edges::Dead, 3, 3, &Options::default())?;
/// let mut cells = [0, 0, 0, 1, 1, 1, 0, 0, 0];
/// stepper.step(&mut cells, 101)?;
/// assert_eq!(cells, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
/// # Ok::<(), gliderlab::Error>(())
/// ```
pub struct BoardStepper {
    rule: Rule,
    /// Only for a rule that can be stepped as plain rows of bits.
    pub(super) kernel: Option<Kernel>,
    width: usize,
    height: usize,
    options: Options,
    topology: Topology,
    packed: Packed,
    update: RandomUpdate,
    /// Modulo 2^64. Only the random bits depend on it.
    generation: u64,
}

impl BoardStepper {
    /// The edges must be [`Edges::Dead`] or [`Edges::Wrap`].
    pub fn new(rule: Rule, edges: Edges, width: usize, height: usize, options: &Options) -> Result<Self> {
        if !matches!(edges, Edges::Dead | Edges::Wrap) {
            return Err(Error::unsupported("the edges of an array are either dead or wrapped"));
        }
        let topology = Topology::with_edges(edges, width.max(1) as u64, height.max(1) as u64)?;
        let resources = Resources::new(options)?;
        let kernel = Kernel::new(resources.isa, &rule, [false; 2]).ok().filter(|kernel| kernel.planes() == 1);
        // An engine that cannot run the board is refused now, and not at the first step.
        Runner::new(Pattern::default(), World::new(rule.clone(), topology), resources)?;
        check_memory(|| format!("a board of {width}x{height} cells"), Packed::bytes(topology, 1), options.memory)?;
        let packed = Packed::new(topology, 1)?;
        let update = RandomUpdate::default();
        Ok(Self { rule, kernel, width, height, options: options.clone(), topology, packed, update, generation: 0 })
    }

    /// Updates cells at random, as [`Universe::set_random_update`] does, in a run that is now at `generation`.
    ///
    /// Each step goes on from the generation that the last one reached. So call this again for each new board.
    ///
    /// ```
    /// use gliderlab::{BoardStepper, Edges, Options, RandomUpdate, Rule};
    ///
    /// let mut stepper = BoardStepper::new(Rule::life(), Edges::Wrap, 2, 2, &Options::default())?;
    /// stepper.set_random_update(RandomUpdate::new(0.0, 1.0, 0)?, 0)?;
    /// let mut cells = [1, 0, 0, 0];
    /// stepper.step(&mut cells, 1)?;
    /// assert_eq!(cells, [0, 1, 1, 1]);
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    pub fn set_random_update(&mut self, update: RandomUpdate, generation: u64) -> Result<()> {
        update.check(&self.rule, self.topology)?;
        self.update = update;
        self.generation = generation;
        Ok(())
    }

    /// Replaces `cells` with what they become. After an error they are as they were.
    pub fn step(&mut self, cells: &mut [u8], generations: impl Into<BigInt>) -> Result<()> {
        self.step_with(cells, generations, |_| ControlFlow::Continue(()))
    }

    /// Like [`BoardStepper::step`], but `progress` is told the generation reached, and may stop the work.
    pub fn step_with(
        &mut self,
        cells: &mut [u8],
        generations: impl Into<BigInt>,
        mut progress: impl FnMut(&BigInt) -> ControlFlow<()>,
    ) -> Result<()> {
        let generations = generations.into();
        let outcome = self.advance(cells, &generations, &mut progress)?;
        self.finish(outcome, &generations, cells)
    }

    /// Like [`BoardStepper::step_with`], but writes to `next`, which spares a copy when `cells` must be kept.
    pub fn step_into(
        &mut self,
        cells: &[u8],
        next: &mut [u8],
        generations: impl Into<BigInt>,
        mut progress: impl FnMut(&BigInt) -> ControlFlow<()>,
    ) -> Result<()> {
        self.check_length(next)?;
        let generations = generations.into();
        let outcome = self.advance(cells, &generations, &mut progress)?;
        self.finish(outcome, &generations, next)
    }

    fn check_length(&self, cells: &[u8]) -> Result<()> {
        let Self { width, height, .. } = *self;
        let area = width * height;
        let length = cells.len();
        if length == area {
            return Ok(());
        }
        Err(Error::invalid(format!("a board of {width}x{height} has {area} cells, but the array has {length}")))
    }

    /// Returns the pattern with its top-left cell at (0, 0), unless the result is in the packed board.
    fn advance(
        &mut self,
        cells: &[u8],
        generations: &BigInt,
        progress: &mut dyn FnMut(&BigInt) -> ControlFlow<()>,
    ) -> Result<Option<Pattern>> {
        self.check_length(cells)?;
        check_generation(generations)?;
        if cells.is_empty() {
            return Ok(Some(Pattern::default()));
        }
        let Self { rule, topology, packed, update, generation: start, .. } = self;
        let mut builder = Builder::default();
        if let Some(kernel) = &self.kernel
            && kernel.isa().run(Pack(cells, packed))
        {
            let updates = if update.is_random() { PLAIN_RANDOM_UPDATES } else { PLAIN_UPDATES };
            let most = PLAIN_GENERATIONS.min(1 + updates / cells.len() as u64);
            if self.options.engine == Engine::Auto
                && let Some(generations) = generations.to_u64().filter(|&count| count <= most)
            {
                (0..generations).for_each(|done| packed.step(kernel, update.bits(start.wrapping_add(done)), 1));
                return Ok(None);
            }
            for (y, words) in (0..).zip(packed.rows()) {
                (0..).step_by(64).zip(words).for_each(|(x, word)| builder.add_word(0, x, y, *word));
            }
        } else {
            check_states(cells, self.width, rule.states())?;
            for (y, row) in (0..).zip(cells.chunks(self.width)) {
                (0..).step_by(64).zip(row.chunks(64)).for_each(|(x, states)| builder.add_states(x, y, states));
            }
        }
        let (left, top) = topology.top_left();
        let mut universe = Universe::new(builder.finish().shift(left, top)?, rule.clone(), *topology)?;
        universe.set_generation(*start)?;
        universe.set_random_update(*update)?;
        universe.set_options(self.options.clone())?;
        universe.advance_with(generations.clone(), |reached| progress(&(reached - *start)))?;
        universe.pattern().shift(-left, -top).map(Some)
    }

    fn finish(&mut self, outcome: Option<Pattern>, generations: &BigInt, cells: &mut [u8]) -> Result<()> {
        self.generation = self.generation.wrapping_add(low_bits(generations));
        let Some(pattern) = outcome else {
            self.kernel.as_ref().expect("a kernel stepped the packed board").isa().run(Unpack(&self.packed, cells));
            return Ok(());
        };
        pattern.copy_states(&Rect::new(0, 0, self.width, self.height), cells)
    }
}

impl fmt::Debug for BoardStepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BoardStepper of {} for {}x{} cells", self.rule, self.width, self.height)
    }
}
