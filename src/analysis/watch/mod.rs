//! Running a pattern until it is clear what becomes of it.
//!
//! The population is cheap to follow, so it is what suggests an answer: a period, or steady growth. The cells then
//! have to confirm it, either by the whole pattern coming back or by a [`Scene`] that is settled.

mod growth;
mod gun;
mod trend;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

pub(crate) use gun::Gun;
pub(crate) use trend::Trend;

use super::objects::{Catalog, Cell, Motion, Scene, list_cells};
use crate::pattern::low_bits;
use crate::{Error, ErrorKind, Pattern, Rect, Result, Universe};

/// The most cells times generations for which a list of cells is followed.
pub(crate) const MAX_LIST_WORK: u64 = 100_000_000;
/// So much of that work is too little to ration.
pub(crate) const LIGHT_LIST_WORK: u64 = 4_000_000;
/// About how many times slower a list of cells is stepped than a universe.
const LIST_SLOWDOWN: u64 = 50;

/// When to give up.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub generations: u64,
    /// The sum of the populations.
    pub work: u64,
    /// Whether to stop at the first clear sign of growth, without waiting for it to become steady.
    pub is_hasty: bool,
}

pub(crate) enum Verdict {
    Dies,
    /// It is now this scene, for ever.
    Settled(Scene),
    /// The whole came back, though not as objects that are proved to leave each other alone.
    Repeats {
        motion: Motion,
        from_start: bool,
        /// There is none if there is too much to look through.
        scene: Option<Scene>,
    },
    Gun(Gun),
    /// The population rises by the same steps again and again.
    GrowsSteadily(Trend),
    /// The population keeps rising, in no regular way.
    Grows,
    Unknown,
}

/// Passes on the generations run, now and then, and turns a request to stop into an error.
pub(crate) struct Reporter<'a> {
    progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    due: Instant,
    age: u64,
}

impl<'a> Reporter<'a> {
    const EVERY: Duration = Duration::from_millis(20);

    pub fn new(progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>) -> Self {
        Self { progress, due: Instant::now(), age: 0 }
    }

    fn flow(&mut self) -> ControlFlow<()> {
        if Instant::now() >= self.due {
            (self.progress)(self.age)?;
            self.due = Instant::now() + Self::EVERY;
        }
        ControlFlow::Continue(())
    }

    pub fn pulse(&mut self) -> Result<()> {
        match self.flow() {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => {
                Err(Error::new(ErrorKind::Cancelled, format!("stopped after {} generations", self.age)))
            }
        }
    }

    fn advance(&mut self, universe: &mut Universe, generations: u64) -> Result<()> {
        self.pulse()?;
        universe.advance_with(generations, |_| self.flow())
    }
}

/// A universe like `model`, with other cells.
pub(crate) fn universe_like(model: &Universe, pattern: Pattern) -> Result<Universe> {
    let mut universe = Universe::new(pattern, model.rule().clone(), model.topology())?;
    universe.set_generation(model.generation().clone())?;
    universe.set_options(model.options())?;
    Ok(universe)
}

/// An earlier generation, to compare with.
#[derive(Clone)]
struct Snapshot {
    age: u64,
    pattern: Pattern,
    bounds: Option<Rect>,
    background_alive: bool,
}

impl Snapshot {
    fn of(universe: &Universe, age: u64) -> Self {
        let pattern = universe.pattern();
        Self { age, bounds: pattern.bounds(), pattern, background_alive: universe.background_alive() }
    }

    /// How far it has moved, if the universe holds it again, cell for cell.
    fn found_in(&self, universe: &Universe) -> Option<(i64, i64)> {
        if universe.background_alive() != self.background_alive {
            return None;
        }
        let Some(then) = self.bounds.as_ref().filter(|_| universe.topology().is_plane()) else {
            return (universe.pattern() == self.pattern).then_some((0, 0));
        };
        let now = universe.bounds().filter(|now| (now.width(), now.height()) == (then.width(), then.height()))?;
        let (dx, dy) = (now.x() - then.x(), now.y() - then.y());
        (self.pattern.moved(&dx, &dy) == universe.pattern()).then(|| dx.to_i64().zip(dy.to_i64()))?
    }
}

/// A universe under observation.
pub(crate) struct Watch<'a, 'r> {
    universe: Universe,
    pub catalog: Option<&'a mut Catalog>,
    pub reporter: &'a mut Reporter<'r>,
    /// Where listed cells are counted from.
    pub origin: (BigInt, BigInt),
    /// For each generation from the start, modulo 2^64.
    populations: Vec<u64>,
    work: u64,
    /// How many scenes had parts that did not repeat. Each makes the next look longer.
    restless_scenes: u32,
}

impl<'a, 'r> Watch<'a, 'r> {
    pub fn new(universe: Universe, catalog: Option<&'a mut Catalog>, reporter: &'a mut Reporter<'r>) -> Self {
        let (bounds, topology) = (universe.bounds().unwrap_or(Rect::new(0, 0, 0, 0)), universe.topology());
        let start = |side: Option<u64>, first: &BigInt| if side.is_some() { BigInt::ZERO } else { first.clone() };
        // Some joined edges mix up the axes, but only on grids that are finite both ways.
        let origin = (start(topology.width(), bounds.x()), start(topology.height(), bounds.y()));
        let populations = vec![low_bits(&universe.population())];
        Self { universe, catalog, reporter, origin, populations, work: 0, restless_scenes: 0 }
    }

    /// The generations run.
    pub fn age(&self) -> u64 {
        self.populations.len() as u64 - 1
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn peak_population(&self) -> u64 {
        self.populations.iter().copied().max().unwrap_or(0)
    }

    fn population(&self) -> u64 {
        self.populations[self.populations.len() - 1]
    }

    fn step(&mut self) -> Result<BigInt> {
        self.reporter.advance(&mut self.universe, 1)?;
        let population = self.universe.population();
        self.populations.push(low_bits(&population));
        self.work = self.work.saturating_add(population.to_u64().unwrap_or(u64::MAX));
        Ok(population)
    }

    pub fn run(&mut self, budget: Budget) -> Result<Verdict> {
        /// Even a vast pattern gets this long to show a short period.
        const MIN_GENERATIONS: u64 = 64;
        let start = Snapshot::of(&self.universe, 0);
        let side = start.bounds.as_ref().map_or(Some(0), |bounds| bounds.width().max(bounds.height()).to_u64());
        let can_die = self.catalog.is_some();
        let mut recent = start.clone();
        let mut next_look = 16;
        if can_die && start.pattern.is_empty() {
            return Ok(Verdict::Dies);
        }
        while self.age() < budget.generations && (self.work < budget.work || self.age() < MIN_GENERATIONS) {
            if self.step()? == BigInt::ZERO && can_die {
                return Ok(Verdict::Dies);
            }
            let age = self.age();
            self.reporter.age = age;
            for snapshot in [&start, &recent].into_iter().take(if recent.age == 0 { 1 } else { 2 }) {
                if self.populations[snapshot.age as usize] == self.population()
                    && let Some((dx, dy)) = snapshot.found_in(&self.universe)
                {
                    let motion = Motion { period: age - snapshot.age, dx, dy };
                    return self.repeating(motion, snapshot.age == 0);
                }
            }
            if age.is_power_of_two() {
                recent = Snapshot::of(&self.universe, age);
                if budget.is_hasty && self.is_spreading()? {
                    return Ok(self
                        .trend()
                        .filter(|trend| trend.gain > 0)
                        .map_or(Verdict::Grows, Verdict::GrowsSteadily));
                }
            }
            if age == next_look {
                next_look += (age / 8).max(8);
                if let Some(verdict) = self.look(side.unwrap_or(u64::MAX))? {
                    return Ok(verdict);
                }
            }
        }
        let affordable = (LIGHT_LIST_WORK / self.population().max(1)).min(64);
        Ok(match self.settled_scene(&[affordable])? {
            Some(scene) => Verdict::Settled(scene),
            None if self.can_grow() && growth::has_kept_growing(&self.populations) => Verdict::Grows,
            None => Verdict::Unknown,
        })
    }

    fn can_grow(&self) -> bool {
        !self.universe.topology().is_bounded()
    }

    /// The verdict on a pattern that has just come back as a whole.
    fn repeating(&mut self, motion: Motion, from_start: bool) -> Result<Verdict> {
        let on_plane = self.universe.topology().is_plane();
        let apart = match self.scene(motion.period)? {
            Some(scene) if scene.is_settled() => return Ok(Verdict::Settled(scene)),
            _ if on_plane => None,
            // On a grid, a long period is mostly that of ships going round it.
            None => self.scene(motion.period.min(64))?,
            scene => scene,
        };
        let mut scene = apart.filter(|scene| scene.restless.is_empty());
        if scene.is_none()
            && let Some(cells) = self.cells(motion.period).filter(|cells| !cells.is_empty())
            && let Some(catalog) = &mut self.catalog
        {
            let odd = self.universe.generation().is_odd();
            scene = Scene::whole(catalog, &cells, odd, motion.period, &mut || self.reporter.pulse())?;
        }
        Ok(Verdict::Repeats { motion, from_start, scene })
    }

    /// The trend of the last quarter of the run.
    fn trend(&self) -> Option<Trend> {
        Trend::of(&self.populations[(self.age() - (self.age() / 4).max(12)) as usize..])
    }

    /// Follows up what the population suggests. `side` is the size of the pattern at the start.
    fn look(&mut self, side: u64) -> Result<Option<Verdict>> {
        let age = self.age();
        let Some(trend) = self.trend() else {
            return Ok((self.can_grow() && growth::has_exploded(&self.populations)).then_some(Verdict::Grows));
        };
        if trend.gain == 0 {
            // The period of the cells may be a multiple of the period of their number.
            let affordable = LIGHT_LIST_WORK.max(self.work / LIST_SLOWDOWN) / self.population().max(1);
            let longer = ((8 * trend.period + 56) << self.restless_scenes.min(16)).min(age.max(64)).min(affordable);
            return Ok(self.settled_scene(&[(2 * trend.period).max(8), longer])?.map(Verdict::Settled));
        }
        if trend.gain < 0 || !self.can_grow() {
            return Ok(None);
        }
        if let Some(gun) = self.find_gun(trend.period)? {
            return Ok(Some(Verdict::Gun(gun)));
        }
        // By then, whatever grows at c/8 or faster has passed all that it could have run into.
        Ok((age >= side.saturating_mul(8).max(2000)).then_some(Verdict::GrowsSteadily(trend)))
    }

    /// The present cells, unless they are too many to follow for so many generations.
    fn cells(&self, generations: u64) -> Option<Vec<Cell>> {
        let is_affordable = generations > 0 && self.universe.population() * generations <= MAX_LIST_WORK.into();
        (is_affordable && self.catalog.is_some()).then(|| list_cells(&self.universe.pattern(), &self.origin))?
    }

    fn scene(&mut self, window: u64) -> Result<Option<Scene>> {
        let odd = self.universe.generation().is_odd();
        self.cells(window).map_or(Ok(None), |cells| self.scene_of(&cells, odd, window))
    }

    pub fn scene_of(&mut self, cells: &[Cell], odd: bool, window: u64) -> Result<Option<Scene>> {
        let pulse = &mut || self.reporter.pulse();
        self.catalog.as_mut().map(|catalog| Scene::new(catalog, cells, odd, window, pulse)).transpose()
    }

    /// Tries longer windows for as long as something does not repeat.
    fn settled_scene(&mut self, windows: &[u64]) -> Result<Option<Scene>> {
        let mut longest = 0;
        for &window in windows {
            if window > longest {
                longest = window;
                let Some(scene) = self.scene(window)? else { return Ok(None) };
                if scene.is_settled() {
                    return Ok(Some(scene));
                }
                if scene.restless.is_empty() && scene.period().is_some_and(|period| period <= window) {
                    return Ok(None);
                }
            }
        }
        self.restless_scenes += 1;
        Ok(None)
    }

    /// The first generation from which the population is that of `scene`, the present one, run backwards.
    pub fn lifespan_of_scene(&self, scene: &Scene) -> u64 {
        let mut by_period: Vec<Vec<u64>> = Vec::new();
        for cluster in &scene.clusters {
            let phases = cluster.populations().iter().map(|&population| u64::from(population));
            match by_period.iter_mut().find(|sums| sums.len() == phases.len()) {
                Some(sums) => sums.iter_mut().zip(phases).for_each(|(sum, population)| *sum += population),
                None => by_period.push(phases.collect()),
            }
        }
        let expected = |back: usize| by_period.iter().map(|sums| sums[sums.len() - 1 - back % sums.len()]).sum::<u64>();
        let earlier = self.populations.iter().rev().skip(1).enumerate();
        self.age() - earlier.take_while(|&(back, &population)| population == expected(back)).count() as u64
    }

    /// The first generation from which the population has this period.
    pub fn lifespan_of_period(&self, period: u64) -> u64 {
        let mut pairs = self.populations.iter().zip(&self.populations[period as usize..]);
        pairs.rposition(|(earlier, later)| earlier != later).map_or(0, |last| last as u64 + 1)
    }
}
