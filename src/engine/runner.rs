//! Holds a universe's cells in an engine, times that engine, and changes it when the chooser says so.

use std::any::Any;

use num_bigint::BigInt;

use super::chooser::Chooser;
use super::hashlife::HashLife;
use super::registry::{EngineEntry, refusal};
use super::{Engine, Resources, Slice, Stepper, World};
use crate::platform::{Instant, seconds_per_operation};
use crate::{Pattern, Rect, Result};

pub(crate) struct Runner {
    pub world: World,
    pub resources: Resources,
    /// The engine that holds the cells, or is first in line for them.
    active: &'static EngineEntry,
    /// The engine that `auto` may change to. Of the two, one is HashLife and the other steps every generation.
    pub(super) standby: Option<&'static EngineEntry>,
    cells: Cells,
    /// HashLife while it does not hold the cells, kept for the results that it has found.
    idle_hashlife: Option<Box<HashLife>>,
    /// There is none unless there is a choice, and the cells have been given to an engine.
    chooser: Option<Chooser>,
}

enum Cells {
    /// Before the first step, after an edit, or after a switch in which no engine had room for them.
    Waiting(Pattern),
    Running(Box<dyn Stepper>),
}

impl Runner {
    /// This fails if the chosen engine cannot run the world.
    pub fn new(pattern: Pattern, world: World, resources: Resources) -> Result<Self> {
        let active = EngineEntry::find(resources.engine, &world).ok_or_else(|| refusal(resources.engine, &world))?;
        let standby = EngineEntry::find(Engine::HashLife, &world).filter(|_| resources.engine == Engine::Auto);
        let cells = Cells::Waiting(pattern);
        Ok(Self { world, resources, active, standby, cells, idle_hashlife: None, chooser: None })
    }

    /// Replaces the cells. What HashLife has found is kept.
    pub fn set_pattern(&mut self, pattern: Pattern) {
        if let Cells::Running(stepper) = std::mem::replace(&mut self.cells, Cells::Waiting(pattern))
            && let Ok(hashlife) = (stepper as Box<dyn Any>).downcast()
        {
            self.idle_hashlife = Some(hashlife);
        }
    }

    /// Gives waiting cells to an engine, which is chosen for an advance of `remaining` generations.
    pub fn start(&mut self, remaining: &BigInt) -> Result<()> {
        let Cells::Waiting(pattern) = &self.cells else { return Ok(()) };
        let pattern = pattern.clone();
        if self.standby.is_none() {
            return self.load(&pattern);
        }
        let mut chooser = Chooser::new(&pattern, remaining, seconds_per_operation());
        let start = Instant::now();
        // If HashLife was ahead before an edit, it most likely still is.
        if !chooser.starts_flat && self.engine() != Engine::HashLife {
            self.swap_engines();
        }
        self.load_either(&pattern)?;
        chooser.record_start(start.elapsed());
        self.chooser = Some(chooser);
        Ok(())
    }

    /// Returns the generations done, which may be none. After an error, none were.
    pub fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        self.start(slice.remaining)?;
        let Cells::Running(stepper) = &mut self.cells else { unreachable!("the cells have an engine") };
        let Some(chooser) = &mut self.chooser else { return stepper.advance(slice) };
        let engine = self.active.name;
        let start = Instant::now();
        let under_way = (stepper.as_ref() as &dyn Any).downcast_ref().and_then(HashLife::jump_under_way);
        if chooser.calls_for_switch(engine, slice.remaining, under_way) {
            // If the other engine cannot take the pattern, this one goes on.
            self.switch();
            return Ok(BigInt::ZERO);
        }
        match stepper.advance(&Slice { deadline: slice.deadline.min(start + chooser.next_look()), ..*slice }) {
            Ok(done) => {
                chooser.record(engine, &done, start.elapsed(), || stepper.population());
                Ok(done)
            }
            Err(error) => (chooser.allows_fallback() && self.switch()).then_some(BigInt::ZERO).ok_or(error),
        }
    }

    /// Moves the cells to the standby engine, and says whether it took them. If it did not, nothing is lost.
    pub(super) fn switch(&mut self) -> bool {
        let Some(standby) = self.standby else { return false };
        let start = Instant::now();
        let pattern = self.pattern();
        let mut succeeded = false;
        if (standby.check_fits)(&pattern, &self.world, &self.resources).is_ok() {
            self.set_pattern(pattern.clone());
            self.swap_engines();
            succeeded = self.load_either(&pattern).is_ok() && self.engine() == standby.name;
        }
        if let Some(chooser) = &mut self.chooser {
            chooser.record_switch(self.active.name, succeeded, start.elapsed(), &pattern.population());
        }
        succeeded
    }

    fn swap_engines(&mut self) {
        if let Some(standby) = &mut self.standby {
            std::mem::swap(&mut self.active, standby);
        }
    }

    /// Puts a pattern into the active engine, or else into the standby. If both fail, the first one's error counts.
    fn load_either(&mut self, pattern: &Pattern) -> Result<()> {
        let Err(error) = self.load(pattern) else { return Ok(()) };
        self.swap_engines();
        self.load(pattern).map_err(|_| error).inspect_err(|_| self.swap_engines())
    }

    /// Puts a pattern into the active engine.
    fn load(&mut self, pattern: &Pattern) -> Result<()> {
        if let Some(mut hashlife) = self.idle_hashlife.take_if(|_| self.active.name == Engine::HashLife) {
            hashlife.load(pattern)?;
            self.cells = Cells::Running(hashlife);
            return Ok(());
        }
        // The budget is for one engine at a time, and a small cache.
        self.idle_hashlife.take_if(|hashlife| hashlife.bytes() > self.resources.memory / 8);
        self.cells = Cells::Running((self.active.start)(pattern, &self.world, &self.resources)?);
        Ok(())
    }

    pub fn engine(&self) -> Engine {
        self.active.name
    }

    /// About how much memory the engine holds. Waiting cells are mostly shared with the caller, and do not count.
    pub fn bytes(&self) -> u64 {
        self.ask(|_| 0, |stepper| stepper.bytes())
    }

    pub fn pattern(&self) -> Pattern {
        self.ask(Pattern::clone, |stepper| stepper.pattern())
    }

    pub fn population(&self) -> BigInt {
        self.ask(Pattern::population, |stepper| stepper.population())
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.ask(Pattern::bounds, |stepper| stepper.bounds())
    }

    fn ask<T>(&self, of_pattern: fn(&Pattern) -> T, of_stepper: fn(&dyn Stepper) -> T) -> T {
        match &self.cells {
            Cells::Waiting(pattern) => of_pattern(pattern),
            Cells::Running(stepper) => of_stepper(stepper.as_ref()),
        }
    }
}
