//! The facade over the engines.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};
use std::{fmt, mem};

use num_bigint::BigInt;
use num_integer::Integer;

use crate::engine::{Means, Slice, Stepper, World};
use crate::limits::{WORLD_LEVEL, check_generation};
use crate::{Engine, Error, ErrorKind, Options, Pattern, Rect, Result, Rule, Topology};

const REPORT_EVERY: Duration = Duration::from_millis(20);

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
    world: World,
    means: Means,
    generation: BigInt,
    stepper: Stepper,
    /// After an edit: the engine from before it, for the sake of what that has learnt.
    earlier: Option<Stepper>,
    /// Whether the cells may be near the edge of the world.
    is_far_out: bool,
}

impl Universe {
    /// A universe at generation 0. It fails if a cell is off the grid, or in a state that the rule does not have.
    pub fn new(pattern: Pattern, rule: Rule, topology: Topology) -> Result<Self> {
        let world = World { rule, topology };
        let means = Means::new(&Options::default(), topology)?;
        world.check(&pattern)?;
        let is_far_out = is_far_out(&pattern);
        Ok(Self {
            world,
            means,
            generation: BigInt::ZERO,
            stepper: Stepper::Waiting(pattern),
            earlier: None,
            is_far_out,
        })
    }

    /// Renumbers the present generation. The cells stay.
    pub fn set_generation(&mut self, generation: impl Into<BigInt>) -> Result<()> {
        let generation = generation.into();
        check_generation(&generation)?;
        if self.background_alive() != self.world.background_alive(generation.is_odd()) {
            self.set_pattern(self.pattern())?;
        }
        self.generation = generation;
        Ok(())
    }

    /// Chooses the engine, the threads and the memory budget. If they cannot do the job, nothing changes.
    ///
    /// A bounded board is laid out in memory here, so one that is too large is refused at once.
    pub fn set_options(&mut self, options: Options) -> Result<()> {
        let means = Means::new(&options, self.world.topology)?;
        self.stepper = Stepper::Waiting(self.pattern());
        self.earlier = None;
        if self.world.topology.is_bounded() {
            self.stepper.start(&self.world, &means, None)?;
        }
        self.means = means;
        Ok(())
    }

    /// Replaces the cells. The generation stays. It fails as [`Universe::new`] does, and then nothing changes.
    pub fn set_pattern(&mut self, pattern: Pattern) -> Result<()> {
        self.world.check(&pattern)?;
        self.is_far_out = is_far_out(&pattern);
        if let earlier @ Stepper::Plane(_) = mem::replace(&mut self.stepper, Stepper::Waiting(pattern)) {
            self.earlier = Some(earlier);
        }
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
        mut progress: impl FnMut(&BigInt) -> ControlFlow<()>,
    ) -> Result<()> {
        let generations = generations.into();
        check_generation(&generations)?;
        let target = &self.generation + &generations;
        check_generation(&target)?;
        if !self.is_far_out && target.bits() < FAR_BITS {
            return self.run(generations, &mut progress);
        }
        let pattern = self.pattern();
        let generation = self.generation.clone();
        let outcome = self.run(generations, &mut progress);
        self.is_far_out = true;
        if let Some(Err(error)) = self.bounds().map(|bounds| bounds.check_within_world()) {
            self.stepper = Stepper::Waiting(pattern);
            self.generation = generation;
            return Err(self.stopped_by(error));
        }
        outcome
    }

    fn run(&mut self, mut remaining: BigInt, progress: &mut dyn FnMut(&BigInt) -> ControlFlow<()>) -> Result<()> {
        let mut deadline = Instant::now() + REPORT_EVERY;
        while remaining != BigInt::ZERO {
            let slice = Slice { remaining: &remaining, odd: self.generation.is_odd(), deadline };
            let started = self.stepper.start(&self.world, &self.means, self.earlier.take());
            let done = started.and_then(|()| self.stepper.advance(&slice)).map_err(|error| self.stopped_by(error))?;
            remaining -= &done;
            self.generation += done;
            if remaining != BigInt::ZERO && Instant::now() >= deadline {
                if progress(&self.generation).is_break() {
                    return Err(Error::new(ErrorKind::Cancelled, format!("stopped at generation {}", self.generation)));
                }
                deadline = Instant::now() + REPORT_EVERY;
            }
        }
        Ok(())
    }

    fn stopped_by(&self, error: Error) -> Error {
        error.at(format_args!("stopped at generation {}", self.generation))
    }

    /// The cells that differ from the background.
    pub fn pattern(&self) -> Pattern {
        self.stepper.pattern()
    }

    /// The population of [`Universe::pattern`], without the cost of building it.
    pub fn population(&self) -> BigInt {
        self.stepper.population()
    }

    /// The bounds of [`Universe::pattern`], without the cost of building it.
    pub fn bounds(&self) -> Option<Rect> {
        self.stepper.bounds()
    }

    /// The present generation.
    pub fn generation(&self) -> &BigInt {
        &self.generation
    }

    /// Whether empty space is alive now. That happens only under a B0 rule in an unbounded world.
    pub fn background_alive(&self) -> bool {
        self.world.background_alive(self.generation.is_odd())
    }

    /// The engine, the threads and the memory budget, as they were set.
    pub fn options(&self) -> Options {
        let Means { engine, threads, memory, .. } = self.means;
        Options { engine, threads, memory }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.world.rule
    }

    /// The grid.
    pub fn topology(&self) -> Topology {
        self.world.topology
    }

    /// The engine that holds the cells now, or is first in line for them. It is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.stepper.engine().unwrap_or(match self.means.engine {
            Engine::Auto if self.world.topology.is_plane() => Engine::Tiles,
            Engine::Auto => Engine::Dense,
            chosen => chosen,
        })
    }
}

impl Clone for Universe {
    /// The copy has the same cells, generation and options, and builds an engine of its own when it needs one.
    fn clone(&self) -> Self {
        let world = self.world.clone();
        let means = self.means.clone();
        let generation = self.generation.clone();
        Self { world, means, generation, stepper: Stepper::Waiting(self.pattern()), earlier: None, ..*self }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Universe of {}{} at generation {}", self.world.rule, self.world.topology, self.generation)
    }
}

fn is_far_out(pattern: &Pattern) -> bool {
    let (x, y) = pattern.origin();
    x.bits().max(y.bits()).max(pattern.level().into()) >= FAR_BITS
}
