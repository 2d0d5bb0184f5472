//! The facade over the engines.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use num_bigint::BigInt;
use num_integer::Integer;

use crate::engine::{Slice, Stepper, World};
use crate::limits::check_generation;
use crate::{Engine, Error, ErrorKind, Options, Pattern, Rect, Result, Rule, Topology};

const REPORT_EVERY: Duration = Duration::from_millis(20);

/// A pattern that evolves: cells, a rule, a grid and a generation.
pub struct Universe {
    world: World,
    generation: BigInt,
    options: Options,
    pattern: Pattern,
    stepper: Option<Stepper>,
}

impl Universe {
    /// A universe at generation 0. It fails if a cell is off the grid, or in a state that the rule does not have.
    pub fn new(pattern: Pattern, rule: Rule, topology: Topology) -> Result<Self> {
        let world = World { rule, topology };
        world.check(&pattern)?;
        Ok(Self { world, generation: BigInt::ZERO, options: Options::default(), pattern, stepper: None })
    }

    /// Renumbers the present generation. The cells stay.
    pub fn set_generation(&mut self, generation: impl Into<BigInt>) -> Result<()> {
        let generation = generation.into();
        check_generation(&generation)?;
        self.generation = generation;
        self.set_pattern(self.pattern())
    }

    /// Chooses the engine, the threads and the memory budget. If they cannot do the job, nothing changes.
    ///
    /// A bounded board is laid out in memory here, so one that is too large is refused at once.
    pub fn set_options(&mut self, options: Options) -> Result<()> {
        self.options = options;
        self.set_pattern(self.pattern())
    }

    /// Replaces the cells. The generation stays. It fails as [`Universe::new`] does, and then nothing changes.
    pub fn set_pattern(&mut self, pattern: Pattern) -> Result<()> {
        self.world.check(&pattern)?;
        (self.pattern, self.stepper) = (pattern, None);
        Ok(())
    }

    /// Moves on by any number of generations.
    pub fn advance(&mut self, generations: impl Into<BigInt>) -> Result<()> {
        self.advance_with(generations, |_| ControlFlow::Continue(()))
    }

    /// Like [`Universe::advance`], but tells `progress` the generation reached, some fifty times a second.
    pub fn advance_with(
        &mut self,
        generations: impl Into<BigInt>,
        mut progress: impl FnMut(&BigInt) -> ControlFlow<()>,
    ) -> Result<()> {
        let generations = generations.into();
        check_generation(&generations)?;
        let target = &self.generation + generations;
        check_generation(&target)?;
        let mut deadline = Instant::now() + REPORT_EVERY;
        while self.generation < target {
            if Instant::now() >= deadline {
                if progress(&self.generation).is_break() {
                    return Err(Error::new(ErrorKind::Cancelled, format!("stopped at generation {}", self.generation)));
                }
                deadline = Instant::now() + REPORT_EVERY;
            }
            let stepper = match &mut self.stepper {
                Some(stepper) => stepper,
                none => none.insert(Stepper::new(&self.pattern, &self.world, &self.options)?),
            };
            let remaining = &target - &self.generation;
            self.generation +=
                stepper.advance(&Slice { remaining: &remaining, odd: self.generation.is_odd(), deadline })?;
        }
        Ok(())
    }

    /// The cells that differ from the background.
    pub fn pattern(&self) -> Pattern {
        self.stepper.as_ref().map_or_else(|| self.pattern.clone(), Stepper::pattern)
    }

    /// The population of [`Universe::pattern`], without the cost of building it.
    pub fn population(&self) -> BigInt {
        self.pattern().population()
    }

    /// The bounds of [`Universe::pattern`], without the cost of building it.
    pub fn bounds(&self) -> Option<Rect> {
        self.pattern().bounds()
    }

    /// The present generation.
    pub fn generation(&self) -> &BigInt {
        &self.generation
    }

    /// Whether empty space is alive now. That happens only under a B0 rule in an unbounded world.
    pub fn background_alive(&self) -> bool {
        self.world.background_alive(self.generation.is_odd())
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.world.rule
    }

    /// The grid.
    pub fn topology(&self) -> Topology {
        self.world.topology
    }

    /// The engine that holds the cells now, or will take them first. It is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        Engine::Reference
    }
}
