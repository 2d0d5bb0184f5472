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
use crate::pattern::Builder;
use crate::{Edges, Engine, Error, Options, Pattern, Result, Rule, Topology, Universe};

/// Up to this many generations, and cell updates, it does not pay to lay a board out for the dense engine. Such a run
/// is also too short to need reports.
const PLAIN_GENERATIONS: u64 = 256;
const PLAIN_UPDATES: u64 = 1 << 31;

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
        Runner::new(Pattern::default(), World { rule: rule.clone(), topology }, resources)?;
        check_memory(|| format!("a board of {width}x{height} cells"), Packed::bytes(width, height), options.memory)?;
        let packed = Packed::new(width, height, topology.wraps() == [true; 2])?;
        Ok(Self { rule, kernel, width, height, options: options.clone(), topology, packed })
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
        let outcome = self.advance(cells, generations.into(), &mut progress)?;
        self.write(outcome, cells)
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
        let outcome = self.advance(cells, generations.into(), &mut progress)?;
        self.write(outcome, next)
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
        generations: BigInt,
        progress: &mut dyn FnMut(&BigInt) -> ControlFlow<()>,
    ) -> Result<Option<Pattern>> {
        self.check_length(cells)?;
        check_generation(&generations)?;
        if cells.is_empty() {
            return Ok(Some(Pattern::default()));
        }
        let Self { rule, topology, packed, .. } = self;
        let mut builder = Builder::default();
        if let Some(kernel) = &self.kernel
            && kernel.isa().run(Pack(cells, packed))
        {
            let most = PLAIN_GENERATIONS.min(1 + PLAIN_UPDATES / cells.len() as u64);
            if self.options.engine == Engine::Auto
                && let Some(generations) = generations.to_u64().filter(|&count| count <= most)
            {
                (0..generations).for_each(|_| packed.step(kernel));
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
        universe.set_options(self.options.clone())?;
        universe.advance_with(generations, progress)?;
        universe.pattern().shift(-left, -top).map(Some)
    }

    fn write(&mut self, outcome: Option<Pattern>, cells: &mut [u8]) -> Result<()> {
        let Some(pattern) = outcome else {
            self.kernel.as_ref().expect("a kernel stepped the packed board").isa().run(Unpack(&mut self.packed, cells));
            return Ok(());
        };
        let blocks = pattern.blocks(&BigInt::ZERO, &BigInt::ZERO)?;
        cells.fill(0);
        for block in blocks {
            for (row, y) in (block.y..block.y + 64).enumerate().filter(|&(row, _)| block.layers[0][row] != 0) {
                let first = block.x.max(0);
                let end = (block.x + 64).min(self.width as i64);
                let states = &block.row_states(row)[(first - block.x) as usize..(end - block.x) as usize];
                cells[y as usize * self.width + first as usize..][..states.len()].copy_from_slice(states);
            }
        }
        Ok(())
    }
}

impl fmt::Debug for BoardStepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BoardStepper of {} for {}x{} cells", self.rule, self.width, self.height)
    }
}
