//! Computing one keyframe from another. This is the only place where a lab's board goes to another generation.

use std::ops::ControlFlow;
use std::sync::Arc;

use num_traits::ToPrimitive;

use super::board::Board;
use super::budget::Budget;
use super::keyframe::{Keyframe, MemoryCounter};
use super::listener::ProgressListener;
use super::words::grouped;
use crate::work::Progress;
use crate::{BigInt, Result, Turnover, Universe};

/// A move through time.
#[derive(Clone)]
pub enum TimeMove {
    /// One frame of a run.
    Frame,
    Step {
        big: bool,
    },
    Back,
    To(BigInt),
    /// Computes a generation that a jump skipped, for the space-time view. The present stays where it is.
    Backfill(BigInt),
}

/// A universe that is kept from one move to the next, so that its engine need not start afresh.
pub struct CachedUniverse {
    universe: Universe,
    /// The serial of the keyframe whose cells it has.
    serial: u64,
    /// The budget that its engine was given.
    pub memory: u64,
}

/// The work of one move.
pub struct Advance {
    pub wanted: TimeMove,
    /// Whether `from` is the present.
    pub is_forward: bool,
    pub from: Arc<Keyframe>,
    pub target: BigInt,
    /// If so, births and deaths are counted even after a long stride.
    pub graph_is_open: bool,
    pub budget: Budget,
    pub memory: MemoryCounter,
    pub cache: Option<CachedUniverse>,
    /// The furthest generation that was computed, even if the work was cut short.
    pub reached: Option<Arc<Keyframe>>,
}

impl Advance {
    pub async fn run(&mut self, listener: &ProgressListener) -> Result<()> {
        let mut cache = self.take_cache()?;
        let last_but_one = &self.target - 1;
        let mut before = None;
        let mut outcome = Ok(());
        if last_but_one == *self.from.generation() {
            before = Some(self.from.board.pattern.clone());
        } else if self.graph_is_open {
            outcome = self.run_to(&last_but_one, &mut cache, listener).await;
            before = Some(cache.universe.pattern());
        }
        if outcome.is_ok() {
            outcome = self.run_to(&self.target, &mut cache, listener).await;
        }
        let generation = cache.universe.generation().clone();
        if generation != *self.from.generation() {
            let board = Board { pattern: cache.universe.pattern(), generation, ..self.from.board.clone() };
            let turnover = before.filter(|_| outcome.is_ok()).map(|before| Turnover::between(&before, &board.pattern));
            cache.serial = self.reached.insert(Keyframe::new(board, turnover, self.graph_is_open, &self.memory)).serial;
        }
        self.cache = Some(cache);
        outcome
    }

    /// A universe with the cells to start from.
    fn take_cache(&mut self) -> Result<CachedUniverse> {
        let Keyframe { ref board, serial, .. } = *self.from;
        let has_same_world =
            |universe: &Universe| *universe.rule() == board.rule && universe.topology() == board.topology;
        let Some(mut cache) = self.cache.take().filter(|cache| has_same_world(&cache.universe)) else {
            return Ok(CachedUniverse { universe: board.universe()?, serial, memory: 0 });
        };
        cache.universe.set_random_update(board.update)?;
        if cache.serial != serial {
            cache.universe.set_pattern(board.pattern.clone())?;
            cache.universe.set_generation(board.generation.clone())?;
            cache.serial = serial;
        }
        Ok(cache)
    }

    /// Advances, and takes up a new share of memory whenever a tab opens or closes on the way.
    async fn run_to(&self, generation: &BigInt, cache: &mut CachedUniverse, listener: &ProgressListener) -> Result<()> {
        let start = self.from.generation();
        let goal = grouped(&self.target);
        loop {
            let options = self.budget.for_engine();
            let memory = options.memory;
            if cache.memory != memory {
                cache.universe.set_options(options)?;
                cache.memory = memory;
            }
            let mut has_new_share = false;
            let report = |reached: &BigInt| {
                let thousandths = ((reached - start) * 1000u32 / (&self.target - start)).to_f64();
                listener
                    .report(format!("Generation {} of {goal}", grouped(reached)), thousandths.map(|n| n / 1000.0))?;
                has_new_share = self.budget.for_engine().memory != memory;
                if has_new_share { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let remaining = generation - cache.universe.generation();
            let outcome = cache.universe.advance_in_slices(remaining, &mut Progress::new(report), BigInt::clone).await;
            if !has_new_share {
                return outcome;
            }
        }
    }
}
