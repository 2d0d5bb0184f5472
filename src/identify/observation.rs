//! A universe that is run one generation at a time, with a record of its populations.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::limits::{UNCOUNTED_BYTES, check_memory};
use crate::objects::{Recognizer, origin_of};
use crate::pattern::low_bits;
use crate::work::Progress;
use crate::{Pattern, Result, Universe};

pub(crate) struct Observation<'a, 'p> {
    pub(super) universe: Universe,
    /// There is none where patterns cannot be taken apart into objects.
    pub(super) recognizer: Option<&'a mut Recognizer>,
    /// It is told the age.
    pub(super) progress: &'a mut Progress<'p, u64>,
    /// Where listed cells are counted from.
    pub(super) origin: (BigInt, BigInt),
    /// For each generation from the start, modulo 2^64.
    pub(super) populations: Vec<u64>,
    /// The sum of the populations.
    pub(super) work: u64,
    /// How many scenes had parts that did not repeat. Each doubles the window of the next.
    pub(super) aperiodic_scenes: u32,
    /// The budget for the engine, the populations and one scene. A census sets none, as its answer must not vary.
    pub(super) memory: u64,
    /// The age by which a jump ahead has shown the population to stop rising, or 0.
    pub(super) growth_ends_by: u64,
}

impl<'a, 'p> Observation<'a, 'p> {
    pub fn new(
        universe: Universe,
        recognizer: Option<&'a mut Recognizer>,
        progress: &'a mut Progress<'p, u64>,
    ) -> Self {
        let (x, y) = origin_of(universe.bounds(), universe.rule());
        let topology = universe.topology();
        let start = |side: Option<u64>, first| if side.is_some() { BigInt::ZERO } else { first };
        Self {
            // Some joined edges mix up the axes, but only on grids that are finite both ways.
            origin: (start(topology.width(), x), start(topology.height(), y)),
            populations: vec![low_bits(&universe.population())],
            universe,
            recognizer,
            progress,
            work: 0,
            aperiodic_scenes: 0,
            memory: u64::MAX,
            growth_ends_by: 0,
        }
    }

    /// The generations run.
    pub(super) fn age(&self) -> u64 {
        self.populations.len() as u64 - 1
    }

    pub(super) fn population(&self) -> u64 {
        self.populations[self.populations.len() - 1]
    }

    /// Refuses to take `bytes` more than the budget has left. The message starts with `what`.
    pub(super) fn check_room(&self, what: impl FnOnce() -> String, bytes: u128) -> Result<()> {
        let in_use = self.universe.engine_bytes() + size_of_val(&*self.populations) as u64;
        check_memory(what, bytes + u128::from(in_use.saturating_sub(UNCOUNTED_BYTES)), self.memory)
    }

    /// Runs one generation, and gives its population.
    pub(super) async fn step(&mut self) -> Result<BigInt> {
        let age = self.age();
        self.progress.report(&age).await?;
        if age.is_multiple_of(1 << 12) {
            self.check_room(|| format!("following the population for {age} generations"), 0)?;
        }
        self.universe.advance_in_slices(1.into(), self.progress, |_| age).await?;
        let population = self.universe.population();
        self.populations.push(low_bits(&population));
        self.work = self.work.saturating_add(population.to_u64().unwrap_or(u64::MAX));
        Ok(population)
    }

    /// A universe like this one, with other cells.
    pub(super) fn universe_with(&self, pattern: Pattern) -> Result<Universe> {
        let mut universe = Universe::new(pattern, self.universe.rule().clone(), self.universe.topology())?;
        universe.set_generation(self.universe.generation().clone())?;
        universe.set_options(self.universe.options())?;
        Ok(universe)
    }

    /// Advances another universe, and gives it back. The age that is reported stays the same.
    pub(super) async fn advance_copy<'u>(&mut self, copy: &'u mut Universe, generations: u64) -> Result<&'u Universe> {
        let age = self.age();
        self.progress.report(&age).await?;
        copy.advance_in_slices(generations.into(), self.progress, |_| age).await?;
        Ok(copy)
    }
}
