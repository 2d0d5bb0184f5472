//! Running a pattern until it is clear what becomes of it.
//!
//! The population is cheap to follow, so it is what suggests an answer: a period, or steady growth. The cells then
//! have to confirm it, either by the whole pattern coming back or by a [`Scene`] that is settled.

mod growth;
mod gun;
mod reporter;
mod scenes;
mod snapshot;
mod trend;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

pub(crate) use gun::Gun;
pub(crate) use reporter::Reporter;
pub(crate) use scenes::{LIGHT_LIST_WORK, MAX_LIST_WORK};
use snapshot::Snapshot;
pub(crate) use trend::Trend;

use crate::objects::{Catalog, Motion, Scene};
use crate::pattern::low_bits;
use crate::{Pattern, Rect, Result, Universe};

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
    GrowsSteadily {
        trend: Trend,
        /// The furthest generation at which it was seen to.
        until: u64,
    },
    /// The population keeps rising, in no regular way.
    Grows,
    Unknown,
}

/// A universe like `model`, with other cells.
pub(crate) fn universe_like(model: &Universe, pattern: Pattern) -> Result<Universe> {
    let mut universe = Universe::new(pattern, model.rule().clone(), model.topology())?;
    universe.set_generation(model.generation().clone())?;
    universe.set_options(model.options())?;
    Ok(universe)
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
    /// The most bytes for one scene. A census sets no limit, as its scenes are few and its answer must not vary.
    pub scene_memory: u64,
    /// A generation to come, by which a jump has shown that the growth will have stopped or turned.
    setback: Option<u64>,
}

impl<'a, 'r> Watch<'a, 'r> {
    pub fn new(universe: Universe, catalog: Option<&'a mut Catalog>, reporter: &'a mut Reporter<'r>) -> Self {
        let bounds = universe.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
        let topology = universe.topology();
        let start = |side: Option<u64>, first: &BigInt| if side.is_some() { BigInt::ZERO } else { first.clone() };
        // Some joined edges mix up the axes, but only on grids that are finite both ways.
        let origin = (start(topology.width(), bounds.x()), start(topology.height(), bounds.y()));
        let populations = vec![low_bits(&universe.population())];
        Self {
            universe,
            catalog,
            reporter,
            origin,
            populations,
            work: 0,
            restless_scenes: 0,
            scene_memory: u64::MAX,
            setback: None,
        }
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
                        .map_or(Verdict::Grows, |trend| Verdict::GrowsSteadily { trend, until: age }));
                }
            }
            if age == next_look {
                next_look += (age / 8).max(8);
                if let Some(verdict) = self.look(side.unwrap_or(u64::MAX), budget.is_hasty)? {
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
        !self.universe.topology().is_bounded() && !self.awaits_setback()
    }

    fn awaits_setback(&self) -> bool {
        self.setback.is_some_and(|generation| generation > self.age())
    }

    /// The trend of the last quarter of the run.
    fn trend(&self) -> Option<Trend> {
        Trend::of(&self.populations[(self.age() - (self.age() / 4).max(12)) as usize..])
    }

    /// Follows up what the population suggests. `side` is the size of the pattern at the start.
    fn look(&mut self, side: u64, is_hasty: bool) -> Result<Option<Verdict>> {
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
        if age < side.saturating_mul(8).max(2000) {
            return Ok(None);
        }
        let until = if is_hasty { Some(age) } else { self.look_ahead(trend)? };
        Ok(until.map(|until| Verdict::GrowsSteadily { trend, until }))
    }
}
