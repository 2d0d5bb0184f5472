//! Computing one moment from another. This is the only place where a lab's board is stepped.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::{BigInt, ErrorKind, Turnover, Universe};
use num_traits::ToPrimitive;

use super::Allowance;
use super::graph::Point;
use super::moment::{Ledger, Moment, Scene};
use super::task::Ticket;
use super::words::grouped;

/// A universe, kept from one move to the next for the sake of its caches.
pub struct Engine {
    universe: Universe,
    /// The serial of the moment that it holds, if it holds one.
    holds: Option<u64>,
    pub memory: u64,
}

/// The work of one move.
pub struct Journey {
    pub from: Arc<Moment>,
    pub target: BigInt,
    /// Whether the graphs are open, and so births and deaths are wanted even after a long stride.
    pub watched: bool,
    pub allowance: Allowance,
    pub ledger: Ledger,
}

impl Journey {
    /// Gives the engine back, and the furthest moment reached, even if the way there was cut short.
    pub fn make(
        &self,
        engine: Option<Engine>,
        ticket: &Ticket,
    ) -> (Option<Engine>, Option<Arc<Moment>>, crate::Result<()>) {
        let mut engine = match self.prepare(engine) {
            Ok(engine) => engine,
            Err(error) => return (None, None, Err(error)),
        };
        let last_but_one = &self.target - 1;
        let mut before = None;
        let mut outcome = Ok(());
        if last_but_one == *self.from.generation() {
            before = Some(self.from.scene.pattern.clone());
        } else if self.watched {
            outcome = self.advance(&mut engine, &last_but_one, ticket);
            before = Some(engine.universe.pattern());
        }
        let outcome = outcome.and_then(|()| self.advance(&mut engine, &self.target, ticket));
        let generation = engine.universe.generation().clone();
        if generation == *self.from.generation() {
            return (Some(engine), None, outcome);
        }
        let scene = Scene { pattern: engine.universe.pattern(), generation, ..self.from.scene.clone() };
        let turnover = before.filter(|_| outcome.is_ok()).map(|before| Turnover::between(&before, &scene.pattern));
        let point = Point { turnover, ..Point::of(&scene, self.watched) };
        let moment = Moment::new(scene, point, &self.ledger);
        engine.holds = Some(moment.serial);
        (Some(engine), Some(moment), outcome)
    }

    fn prepare(&self, engine: Option<Engine>) -> crate::Result<Engine> {
        let scene = &self.from.scene;
        let suits =
            |engine: &Engine| *engine.universe.rule() == scene.rule && engine.universe.topology() == scene.topology;
        let mut engine = match engine.filter(suits) {
            Some(engine) if engine.holds == Some(self.from.serial) => return Ok(engine),
            Some(mut engine) => {
                engine.universe.set_pattern(scene.pattern.clone())?;
                engine.universe.set_generation(scene.generation.clone())?;
                engine
            }
            None => Engine { universe: scene.universe()?, holds: None, memory: 0 },
        };
        engine.holds = Some(self.from.serial);
        Ok(engine)
    }

    /// Advances, and takes up a new share of memory whenever a tab opens or closes on the way.
    fn advance(&self, engine: &mut Engine, to: &BigInt, ticket: &Ticket) -> crate::Result<()> {
        let start = self.from.generation();
        let goal = grouped(&self.target);
        loop {
            let options = self.allowance.engine();
            let memory = options.memory;
            if engine.memory != memory {
                engine.universe.set_options(options)?;
                engine.memory = memory;
            }
            let outcome = engine.universe.advance_with(to - engine.universe.generation(), |reached| {
                let thousandths = ((reached - start) * 1000u32 / (&self.target - start)).to_f64();
                ticket.report(format!("Generation {} of {goal}", grouped(reached)), thousandths.map(|n| n / 1000.0))?;
                if self.allowance.engine().memory == memory {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            if ticket.is_cancelled() || !outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled) {
                return outcome;
            }
        }
    }
}
