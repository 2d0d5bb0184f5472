//! The facade over the engines.

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigInt;
use num_integer::Integer;

use crate::engine::{Resources, Runner, Slice, World};
use crate::limits::{WORLD_LEVEL, check_generation};
use crate::work::{Progress, run_to_end};
use crate::{Engine, Error, ErrorKind, Options, Pattern, Rect, Result, Rule, Topology};

/// Numbers with fewer bits than this are nowhere near the edge of the world.
const FAR_BITS: u64 = WORLD_LEVEL as u64 - 4;

/// A pattern that evolves: cells, a rule, a grid and a generation.
///
/// ```
/// use gliderlab::{Pattern, Rule, Topology, Universe};
///
/// let r_pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
/// let mut universe = Universe::new(r_pentomino, Rule::life(), Topology::plane())?;
/// universe.advance(10u64.pow(12))?;
/// assert_eq!(universe.population(), 116.into());
/// # Ok::<(), gliderlab::Error>(())
/// ```
pub struct Universe {
    runner: Runner,
    generation: BigInt,
    /// Whether the cells may be near the edge of the world.
    is_far_out: bool,
}

impl Universe {
    /// A universe at generation 0. It fails if a cell is off the grid, or in a state that the rule does not have.
    pub fn new(pattern: Pattern, rule: Rule, topology: Topology) -> Result<Self> {
        let world = World { rule, topology };
        let resources = Resources::new(&Options::default())?;
        world.check(&pattern)?;
        let is_far_out = is_far_out(&pattern);
        Ok(Self { runner: Runner::new(pattern, world, resources)?, generation: BigInt::ZERO, is_far_out })
    }

    /// Renumbers the present generation. The cells stay.
    pub fn set_generation(&mut self, generation: impl Into<BigInt>) -> Result<()> {
        let generation = generation.into();
        check_generation(&generation)?;
        if self.background_alive() != self.runner.world.background_alive(generation.is_odd()) {
            self.set_pattern(self.pattern())?;
        }
        self.generation = generation;
        Ok(())
    }

    /// Chooses the engine, the threads and the memory budget. If they cannot do the job, nothing changes.
    ///
    /// A bounded board is laid out in memory here, so one whose cells do not fit is refused at once.
    pub fn set_options(&mut self, options: Options) -> Result<()> {
        self.set_resources(Resources::new(&options)?)
    }

    /// Like [`Universe::set_options`], for a caller that holds `copies` of the cells while it runs. They count against
    /// the budget. It is no part of the API.
    #[doc(hidden)]
    pub fn set_options_with_copies(&mut self, options: Options, copies: u64) -> Result<()> {
        self.set_resources(Resources { extra_copies: copies.saturating_sub(1), ..Resources::new(&options)? })
    }

    pub(crate) fn set_resources(&mut self, resources: Resources) -> Result<()> {
        let pattern = self.pattern();
        let runner = Runner::new(pattern.clone(), self.runner.world.clone(), resources)?;
        // The old engine goes first, so that the two are never in memory together.
        let mut old = std::mem::replace(&mut self.runner, runner);
        old.set_pattern(pattern);
        if self.topology().is_bounded() {
            self.runner.start(&BigInt::ZERO).inspect_err(|_| self.runner = old)?;
        }
        Ok(())
    }

    /// Replaces the cells. The generation stays. It fails as [`Universe::new`] does, and then nothing changes.
    pub fn set_pattern(&mut self, pattern: Pattern) -> Result<()> {
        self.runner.world.check(&pattern)?;
        self.is_far_out = is_far_out(&pattern);
        self.runner.set_pattern(pattern);
        Ok(())
    }

    /// Moves on by any number of generations, up to generation 2^1024.
    ///
    /// If the memory budget is not enough, the universe holds the last generation that it reached, and the error says
    /// which.
    pub fn advance(&mut self, generations: impl Into<BigInt>) -> Result<()> {
        self.advance_with(generations, |_| ControlFlow::Continue(()))
    }

    /// Like [`Universe::advance`], but tells `progress` the generation reached, some fifty times a second.
    ///
    /// If that answers `Break`, the universe stays at that generation, and the error is [`ErrorKind::Cancelled`].
    pub fn advance_with(
        &mut self,
        generations: impl Into<BigInt>,
        progress: impl FnMut(&BigInt) -> ControlFlow<()>,
    ) -> Result<()> {
        run_to_end(self.advance_in_slices(generations.into(), &mut Progress::new(progress), BigInt::clone))
    }

    /// Like [`Universe::advance_with`], a slice at a time. `done` turns the generation reached into what is reported.
    pub(crate) async fn advance_in_slices<T>(
        &mut self,
        generations: BigInt,
        progress: &mut Progress<'_, T>,
        done: impl Fn(&BigInt) -> T,
    ) -> Result<()> {
        check_generation(&generations)?;
        let target = &self.generation + &generations;
        check_generation(&target)?;
        self.is_far_out |= target.bits() >= FAR_BITS;
        let before = self.is_far_out.then(|| (self.pattern(), self.generation.clone()));
        let outcome = self.run(generations, progress, done).await;
        if let Some((pattern, generation)) = before
            && let Some(Err(error)) = self.bounds().map(|bounds| bounds.check_within_world())
        {
            self.runner.set_pattern(pattern);
            self.generation = generation;
            return Err(self.stopped_by(error));
        }
        outcome
    }

    async fn run<T>(
        &mut self,
        mut remaining: BigInt,
        progress: &mut Progress<'_, T>,
        done: impl Fn(&BigInt) -> T,
    ) -> Result<()> {
        while remaining != BigInt::ZERO {
            let slice = Slice { remaining: &remaining, odd: self.generation.is_odd(), deadline: progress.due() };
            let advanced = self.runner.advance(&slice).map_err(|error| self.stopped_by(error))?;
            remaining -= &advanced;
            self.generation += advanced;
            if remaining != BigInt::ZERO && progress.report(&done(&self.generation)).await.is_err() {
                return Err(Error::new(ErrorKind::Cancelled, format!("stopped at generation {}", self.generation)));
            }
        }
        Ok(())
    }

    fn stopped_by(&self, error: Error) -> Error {
        error.at(format_args!("stopped at generation {}", self.generation))
    }

    /// The cells that differ from the background.
    pub fn pattern(&self) -> Pattern {
        self.runner.pattern()
    }

    /// The population of [`Universe::pattern`], without the cost of building it.
    pub fn population(&self) -> BigInt {
        self.runner.population()
    }

    /// The bounds of [`Universe::pattern`], without the cost of building it.
    pub fn bounds(&self) -> Option<Rect> {
        self.runner.bounds()
    }

    /// The present generation.
    pub fn generation(&self) -> &BigInt {
        &self.generation
    }

    /// Whether empty space is alive now. That happens only under a B0 rule in an unbounded world.
    pub fn background_alive(&self) -> bool {
        self.runner.world.background_alive(self.generation.is_odd())
    }

    /// The engine, the threads and the memory budget, as they were set.
    pub fn options(&self) -> Options {
        let Resources { engine, threads, memory, .. } = self.runner.resources;
        Options { engine, threads, memory }
    }

    /// About how much memory the engine holds.
    pub(crate) fn engine_bytes(&self) -> u64 {
        self.runner.bytes()
    }

    /// The live cells under the plain rule, if the rule only adds marks to those.
    pub(crate) fn without_marks(&self) -> Result<Option<Self>> {
        let Some(base) = self.rule().without_marks().filter(|base| !base.births_from_nothing()) else {
            return Ok(None);
        };
        let Some((live, _)) = self.pattern().without_marks(self.rule()) else { return Ok(None) };
        let mut plain = Self::new(live, base, self.topology())?;
        plain.set_generation(self.generation().clone())?;
        plain.set_options(self.options())?;
        Ok(Some(plain))
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.runner.world.rule
    }

    /// The grid.
    pub fn topology(&self) -> Topology {
        self.runner.world.topology
    }

    /// The engine that holds the cells now, or is first in line for them. It is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.runner.engine()
    }
}

impl Clone for Universe {
    /// The copy has the same cells, generation and options, and builds an engine of its own when it needs one.
    fn clone(&self) -> Self {
        let runner = Runner::new(self.pattern(), self.runner.world.clone(), self.runner.resources.clone());
        Self { runner: runner.expect("the engine can run this world"), generation: self.generation.clone(), ..*self }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Universe of {}{} at generation {}", self.rule(), self.topology(), self.generation)
    }
}

fn is_far_out(pattern: &Pattern) -> bool {
    let (x, y) = pattern.origin();
    x.bits().max(y.bits()).max(pattern.level().into()) >= FAR_BITS
}
