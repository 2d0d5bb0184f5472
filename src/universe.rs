//! The facade over the engines.

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigInt;
use num_integer::Integer;

use crate::engine::{Resources, Runner, Slice, World};
use crate::limits::{WORLD_LEVEL, check_generation};
use crate::pattern::low_bits;
use crate::work::{Progress, run_to_end};
use crate::{Engine, Error, ErrorKind, Options, Pattern, RandomUpdate, Rect, Result, Rule, Topology};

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
        let world = World::new(rule, topology);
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

    /// Makes each later generation depend on chance, or by [`RandomUpdate::default`] no longer. If that fails, nothing
    /// changes.
    ///
    /// It needs a bounded board, and for noise a rule of two states. No generation can then be skipped, so an advance
    /// of 10^9 or more is refused, as is [`identify`](crate::identify). Files do not hold this setting.
    pub fn set_random_update(&mut self, update: RandomUpdate) -> Result<()> {
        update.check(self.rule(), self.topology())?;
        if update != self.random_update() {
            let world = World { update, ..self.runner.world.clone() };
            self.runner = Runner::new(self.pattern(), world, self.resources().clone())?;
        }
        Ok(())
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

    /// Gives one cell a state. It fails as [`Universe::set_pattern`] does.
    ///
    /// The engine starts afresh after each edit, so for many cells it is quicker to set a whole pattern.
    ///
    /// ```
    /// use gliderlab::{Rule, Topology, Universe};
    ///
    /// let mut universe = Universe::new("OO\nO.".parse()?, Rule::life(), Topology::plane())?;
    /// universe.set_cell(1, 1, 1)?;
    /// assert_eq!(universe.pattern().to_string(), "OO\nOO");
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    pub fn set_cell(&mut self, x: impl Into<BigInt>, y: impl Into<BigInt>, state: u8) -> Result<()> {
        self.set_pattern(self.pattern().with_cell(x, y, state)?)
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
        self.random_update().check_advance(&generations)?;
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
            let slice =
                Slice { remaining: &remaining, generation: low_bits(&self.generation), deadline: progress.due() };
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

    /// See [`Pattern::copy_states`].
    pub(crate) fn copy_states(&self, area: &Rect, states: &mut [u8]) -> Result<()> {
        self.runner.copy_states(area, states)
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

    pub(crate) fn resources(&self) -> &Resources {
        &self.runner.resources
    }

    /// How chance takes part in each generation.
    pub fn random_update(&self) -> RandomUpdate {
        self.runner.world.update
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

impl Pattern {
    /// This pattern so many generations later, under Life on the endless plane. For other rules and grids, and for a
    /// run in many steps, use a [`Universe`].
    ///
    /// ```
    /// let glider: gliderlab::Pattern = "bo$2bo$3o!".parse()?;
    /// assert_eq!(glider.advance(4)?, glider.shift(1, 1)?);
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    pub fn advance(&self, generations: impl Into<BigInt>) -> Result<Self> {
        let mut universe = Universe::new(self.clone(), Rule::life(), Topology::plane())?;
        universe.advance(generations)?;
        Ok(universe.pattern())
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
