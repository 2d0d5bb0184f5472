//! Holds a universe's cells in an engine, times that engine, and changes it when the chooser says so.
//!
//! A runner chooses between two engines. On the plane they are the tiles and HashLife. On a grid they are the dense engine,
//! whose cost follows the area, and a second runner with those two, whose cost follows the activity.

use std::any::Any;
use std::time::Duration;

use num_bigint::BigInt;

use super::chooser::{Chooser, FlatEngine, Role};
use super::hashlife::HashLife;
use super::registry::{EngineEntry, FOR_FREQUENT_READING, refusal};
use super::tiles::Tiles;
use super::{Engine, Resources, Slice, Stepper, World};
use crate::pattern::low_bits;
use crate::platform::{Instant, SLICE, seconds_per_operation};
use crate::{Pattern, Rect, Result};

/// The dense engine steps a board of fewer cells in less time than any choice would take.
const LEAST_AREA_FOR_CHOICE: u64 = if cfg!(test) { 64 } else { 1 << 16 };

/// It goes by the name of `auto`, as it chooses for itself.
static SECOND_RUNNER: EngineEntry = EngineEntry::of::<Runner>(Engine::Auto);

pub(crate) struct Runner {
    pub world: World,
    pub resources: Resources,
    /// The engine that holds the cells, or is first in line for them.
    active: &'static EngineEntry,
    /// The engine that `auto` may change to. Of the two, one has each [`Role`].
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
        if resources.is_read_often && resources.engine == Engine::Auto && (FOR_FREQUENT_READING.can_run)(&world) {
            return Ok(Self { standby: None, ..Self::starting_from(&FOR_FREQUENT_READING, pattern, world, resources) });
        }
        let active = EngineEntry::find(resources.engine, &world).ok_or_else(|| refusal(resources.engine, &world))?;
        Ok(Self::starting_from(active, pattern, world, resources))
    }

    fn starting_from(active: &'static EngineEntry, pattern: Pattern, world: World, resources: Resources) -> Self {
        let standby = match active.name {
            _ if resources.engine != Engine::Auto || world.update.is_random() => None,
            Engine::Dense => Self::can_run(&world).then_some(&SECOND_RUNNER),
            _ => EngineEntry::find(Engine::HashLife, &world),
        };
        let cells = Cells::Waiting(pattern);
        Self { world, resources, active, standby, cells, idle_hashlife: None, chooser: None }
    }

    fn role(&self) -> Role {
        if matches!(self.active.name, Engine::HashLife | Engine::Auto) { Role::Adaptive } else { Role::Flat }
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
        let has_dense = self.standby.into_iter().chain([self.active]).any(|entry| entry.name == Engine::Dense);
        let tiles = if Tiles::can_run(&self.world) { FlatEngine::Tiles } else { FlatEngine::ByteTiles };
        let flat = if has_dense { FlatEngine::Dense(self.world.topology) } else { tiles };
        let mut chooser = Chooser::new(&pattern, flat, remaining, seconds_per_operation());
        let start = Instant::now();
        // If HashLife was ahead before an edit, it most likely still is.
        let keeps_adaptive = self.active.name == Engine::HashLife;
        if chooser.starts_flat != (self.role() == Role::Flat) && !keeps_adaptive {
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
        let role = self.role();
        let Cells::Running(stepper) = &mut self.cells else { unreachable!("the cells have an engine") };
        let Some(chooser) = &mut self.chooser else { return stepper.advance(slice) };
        if let Some(time) = chooser.calls_for_probe(role)
            && let Some(flat) = self.standby
            && stepper.bytes() <= self.resources.memory / 2
        {
            // A change of engine and back would put HashLife out of step with what it has found.
            let resources = Resources { memory: self.resources.memory / 16, ..self.resources.clone() };
            chooser.record_probe(probe(flat, &stepper.pattern(), &self.world, &resources, slice, time));
        }
        let start = Instant::now();
        if chooser.calls_for_switch(role, slice.remaining, stepper.jump_under_way()) {
            // If the other engine cannot take the pattern, this one goes on.
            self.switch();
            return Ok(BigInt::ZERO);
        }
        let longest = chooser.longest_jump(role).map(|longest| stepper.jump_under_way().cloned().unwrap_or(longest));
        let remaining = longest.as_ref().map_or(slice.remaining, |longest| longest.min(slice.remaining));
        let deadline = slice.deadline.min(start + chooser.until_next_decision());
        match stepper.advance(&Slice { remaining, deadline, ..*slice }) {
            Ok(done) => {
                chooser.record(role, &done, start.elapsed(), || stepper.population());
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
            succeeded = self.load_either(&pattern).is_ok() && self.active.name == standby.name;
        }
        let role = self.role();
        if let Some(chooser) = &mut self.chooser {
            chooser.record_switch(role, succeeded, start.elapsed(), &pattern.population());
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
        match (self.active.name, &self.cells) {
            (Engine::Auto, Cells::Running(second)) => {
                (second.as_ref() as &dyn Any).downcast_ref().map_or(Engine::Tiles, Self::engine)
            }
            (Engine::Auto, _) => Engine::Tiles,
            (name, _) => name,
        }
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

    pub fn copy_states(&self, area: &Rect, states: &mut [u8]) -> Result<()> {
        match &self.cells {
            Cells::Waiting(pattern) => pattern.copy_states(area, states),
            Cells::Running(stepper) => stepper.copy_states(area, states),
        }
    }

    fn ask<T>(&self, of_pattern: fn(&Pattern) -> T, of_stepper: fn(&dyn Stepper) -> T) -> T {
        match &self.cells {
            Cells::Waiting(pattern) => of_pattern(pattern),
            Cells::Running(stepper) => of_stepper(stepper.as_ref()),
        }
    }
}

/// Runs a pattern on an engine for about so long, and gives the generations done and the time taken.
fn probe(
    engine: &EngineEntry,
    pattern: &Pattern,
    world: &World,
    resources: &Resources,
    slice: &Slice,
    time: Duration,
) -> Option<(BigInt, Duration)> {
    let mut stepper = (engine.start)(pattern, world, resources).ok()?;
    // The first passes wake every tile, and so are not timed.
    let mut warm_up = BigInt::from(24);
    let mut generation = slice.generation;
    while warm_up != BigInt::ZERO {
        let done = stepper.advance(&Slice { remaining: &warm_up, generation, ..*slice }).ok()?;
        generation = generation.wrapping_add(low_bits(&done));
        warm_up -= done;
    }
    let start = Instant::now();
    let done = stepper.advance(&Slice { deadline: start + time.min(SLICE), ..*slice }).ok()?;
    Some((done, start.elapsed()))
}

/// The second runner of a grid.
impl Stepper for Runner {
    fn can_run(world: &World) -> bool {
        let sides = world.topology.width().zip(world.topology.height());
        Tiles::can_run(world) && sides.is_none_or(|(width, height)| width * height >= LEAST_AREA_FOR_CHOICE)
    }

    /// HashLife would take long to find that it has no room for a soup either.
    fn check_fits(pattern: &Pattern, world: &World, resources: &Resources) -> Result<()> {
        if world.topology.is_bounded() { Tiles::check_fits(pattern, world, resources) } else { Ok(()) }
    }

    fn start(pattern: &Pattern, world: &World, resources: &Resources) -> Result<Self> {
        Self::check_fits(pattern, world, resources)?;
        let tiles = EngineEntry::find(Engine::Tiles, world).ok_or_else(|| refusal(Engine::Tiles, world))?;
        let mut runner = Self::starting_from(tiles, pattern.clone(), world.clone(), resources.clone());
        runner.start(&BigInt::ZERO)?;
        Ok(runner)
    }

    fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        self.advance(slice)
    }

    fn pattern(&self) -> Pattern {
        self.pattern()
    }

    fn jump_under_way(&self) -> Option<&BigInt> {
        match &self.cells {
            Cells::Running(stepper) => stepper.jump_under_way(),
            Cells::Waiting(_) => None,
        }
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }

    fn population(&self) -> BigInt {
        self.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.bounds()
    }
}
