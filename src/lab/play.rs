//! Moving through time: running, stepping, jumping and going back.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::{BigInt, parse_count};

use super::Lab;
use super::graph::Point;
use super::journey::{Engine, Journey};
use super::moment::{Moment, Scene};
use super::pace::{FlashGuard, Pace};
use super::protocol::{Answer, Asker, Refusal};
use super::task::{Apply, Kind, Ticket};
use super::words::grouped;

const LEAST_BIG_STEP: u32 = 16;
const MOST_QUEUED_MOVES: usize = 64;
const MOST_FILLED: u32 = 256;

#[derive(Clone)]
pub enum Move {
    /// One frame of a run.
    Frame,
    Step {
        big: bool,
    },
    Back,
    To(BigInt),
    /// Computes a generation that a jump skipped, for the space-time view. The present stays where it is.
    Fill(BigInt),
}

#[derive(Default)]
pub struct Player {
    pub pace: Pace,
    pub guard: FlashGuard,
    pub running: bool,
    /// Whether this run has its entry in the undo history yet.
    run_recorded: bool,
    next_frame_at: Duration,
    /// Moves are made one at a time, in the order in which they were asked for.
    queue: VecDeque<(Move, Asker)>,
    /// For the present of this serial, the generations before this one have been filled in, or given up on.
    filled: (u64, BigInt),
    /// Whether the job in flight, if there is one, is such a filling.
    filling: bool,
    /// It is away while a job has it.
    engine: Option<Engine>,
}

impl Lab {
    /// Lets the space-time view ask again for generations that it has not got.
    pub(super) fn refill(&mut self) {
        self.player.filled = Default::default();
    }

    pub(super) fn set_pace(&mut self, pace: Pace) -> Result<(), Refusal> {
        if !pace.is_sound() {
            return Err("that speed is out of range".into());
        }
        self.player.pace = pace;
        self.player.next_frame_at = self.player.next_frame_at.min(self.now + pace.period(&self.player.guard));
        Ok(())
    }

    /// A long jump counts, so that the same button stops both.
    pub(super) fn is_running(&self) -> bool {
        self.player.running || self.tasks.is_showing(Kind::Advance)
    }

    pub(super) fn run(&mut self) {
        if self.player.filling {
            self.stop_running();
        }
        let player = &mut self.player;
        if !player.running {
            player.running = true;
            player.run_recorded = false;
            player.next_frame_at = self.now;
            player.guard = FlashGuard::default();
        }
    }

    /// Stops a run where it is on the screen, or a jump where it has got to.
    pub(super) fn pause(&mut self) {
        self.stop_running();
        self.tasks.stop(Kind::Advance);
        self.forget_queue();
    }

    /// Stops, and throws away whatever was being computed.
    pub(super) fn stop_dead(&mut self) {
        self.player.running = false;
        self.interrupt();
    }

    /// Throws away whatever was being computed, because the present has changed. A run goes on from the new one.
    pub(super) fn interrupt(&mut self) {
        self.tasks.abandon(Kind::Advance);
        self.forget_queue();
    }

    fn stop_running(&mut self) {
        if self.player.filling && self.tasks.has(Kind::Advance) {
            self.player.filled.1 = self.scene().generation.clone();
        }
        if std::mem::take(&mut self.player.running) || self.player.filling {
            self.tasks.abandon(Kind::Advance);
        }
    }

    fn forget_queue(&mut self) {
        for (_, asker) in std::mem::take(&mut self.player.queue) {
            self.reply(asker, Err(Refusal::Cancelled));
        }
    }

    pub(super) fn queue(&mut self, wanted: Move, asker: Asker) -> Result<(), Refusal> {
        self.stop_running();
        if self.player.queue.len() >= MOST_QUEUED_MOVES {
            return Err(Refusal::Cancelled);
        }
        self.player.queue.push_back((wanted, asker));
        Ok(())
    }

    pub(super) fn go_to(&mut self, generation: &str, asker: Asker) -> Result<(), Refusal> {
        let target = parse_count(generation)?;
        self.stop_dead();
        self.queue(Move::To(target), asker)
    }

    pub(super) fn scrub(&mut self, position: usize) -> Result<(), Refusal> {
        self.stop_dead();
        let moments = self.history.timeline().moments();
        self.revisit(moments[position.min(moments.len() - 1)].clone())
    }

    /// Going back brings back the cells, but keeps the rule and the edges that the user has now.
    fn revisit(&mut self, moment: Arc<Moment>) -> Result<(), Refusal> {
        if moment.generation() == self.present().generation() {
            return Ok(());
        }
        let mut shown = moment.clone();
        if !moment.scene.has_world_of(self.scene()) {
            let (scene, _) =
                moment.scene.moved_to(&self.scene().rule, self.scene().topology, self.allowance.reading())?;
            shown = self.moment_of(scene, &moment);
        }
        self.history.carry_on("going back").revisit(moment, shown);
        Ok(())
    }

    /// A moment that takes the place of another of the same generation.
    pub(super) fn moment_of(&self, scene: Scene, replaced: &Moment) -> Arc<Moment> {
        let point = Point { turnover: replaced.point.turnover.clone(), ..Point::of(&scene, self.screen.shows_graph()) };
        Moment::new(scene, point, self.history.ledger())
    }

    pub(super) fn next_step_at(&self) -> Option<Duration> {
        (self.player.running && !self.tasks.has(Kind::Advance)).then_some(self.player.next_frame_at)
    }

    /// The generations of the next frame of a run.
    pub(super) fn stride(&self) -> BigInt {
        let start = self.history.timeline().moments()[0].generation();
        self.player.pace.stride(self.scene(), &(&self.scene().generation - start))
    }

    /// Starts the next move, if one is due.
    pub(super) fn play(&mut self) {
        let memory = self.allowance.engine().memory;
        self.player.engine.take_if(|engine| engine.memory > memory);
        while !self.tasks.has(Kind::Advance) {
            let next = self.player.queue.pop_front().or_else(|| self.due_frame()).or_else(|| self.due_fill());
            let Some((wanted, asker)) = next else { break };
            self.player.filling = matches!(wanted, Move::Fill(_));
            if let Some(outcome) = self.begin(wanted, asker).transpose() {
                self.frame_due = true;
                self.reply(asker, outcome);
            }
        }
    }

    fn due_frame(&mut self) -> Option<(Move, Asker)> {
        let due = self.next_step_at().filter(|&due| due <= self.now)?;
        // Frames keep to a fixed beat, so small delays do not add up; but time that is long lost is not made up.
        let period = self.player.pace.period(&self.player.guard);
        self.player.next_frame_at = (due + period).max(self.now.saturating_sub(period));
        Some((Move::Frame, None))
    }

    fn due_fill(&mut self) -> Option<(Move, Asker)> {
        let depth = self.screen.viewpoint.filter(|_| !self.player.running)?.depth.min(MOST_FILLED);
        let present = self.present();
        let (serial, done) = &self.player.filled;
        let deepest = present.generation() - depth + 1u8;
        let from = if *serial == present.serial { deepest.max(done.clone()) } else { deepest };
        let missing = self.history.timeline().first_gap(&from)?;
        self.player.filled = (present.serial, &missing + 1u8);
        Some((Move::Fill(missing), None))
    }

    /// Gives an answer only if no job is needed.
    fn begin(&mut self, wanted: Move, asker: Asker) -> Result<Option<Answer>, Refusal> {
        let timeline = self.history.timeline();
        let now = &self.scene().generation;
        let start = timeline.moments()[0].generation();
        let target = match &wanted {
            Move::Frame => now + self.stride(),
            Move::Step { big: false } => now + 1,
            Move::Step { big: true } => now + self.stride().max(LEAST_BIG_STEP.into()),
            Move::Back => start.clone().max(now - 1),
            Move::To(target) | Move::Fill(target) => target.clone(),
        };
        let Some(position) = timeline.position_of(&target) else {
            return Err(Refusal::Because(format!("The past of this board starts at generation {}.", grouped(start))));
        };
        // A step or a jump over an edit that lies ahead brings the edit back. A run makes a new future.
        let ahead = timeline.moments().get(timeline.position()..=position).unwrap_or_default();
        let replays = !matches!(wanted, Move::Frame)
            && ahead.iter().skip(1).any(|moment| moment.is_origin())
            && ahead.iter().all(|moment| moment.scene.has_world_of(self.scene()));
        let forward = target > *now && !replays;
        let from = if forward { timeline.present() } else { &timeline.moments()[position] }.clone();
        if *from.generation() == target {
            return self.revisit(from).map(|()| Some(Answer::default()));
        }
        let journey = Journey {
            from,
            target,
            watched: self.screen.shows_graph(),
            allowance: self.allowance.clone(),
            ledger: self.history.ledger().clone(),
        };
        let engine = self.player.engine.take();
        let work = move |ticket: &Ticket| -> Apply {
            let (engine, reached, outcome) = journey.make(engine, ticket);
            Box::new(move |lab, abandoned| {
                lab.player.engine = engine;
                if abandoned { Err(Refusal::Cancelled) } else { lab.arrive(&wanted, forward, reached, outcome) }
            })
        };
        self.tasks.start(Kind::Advance, "Computing", asker, self.now, Box::new(work));
        Ok(None)
    }

    fn arrive(
        &mut self,
        wanted: &Move,
        forward: bool,
        reached: Option<Arc<Moment>>,
        outcome: crate::Result<()>,
    ) -> Result<Answer, Refusal> {
        self.frame_due = true;
        match (reached, wanted) {
            (Some(moment), Move::Fill(_)) => self.history.amend().insert(moment),
            (Some(moment), _) if !forward && outcome.is_ok() => self.revisit(moment)?,
            (Some(moment), Move::Frame) if self.player.run_recorded => self.history.amend().advance(moment),
            (Some(moment), Move::Frame) => self.history.change("the run").advance(moment),
            (Some(moment), Move::Step { .. }) => self.history.carry_on("the steps").advance(moment),
            (Some(moment), _) if forward => self.history.change("the jump").advance(moment),
            _ => {}
        }
        self.player.run_recorded |= matches!(wanted, Move::Frame);
        if outcome.is_err() {
            self.player.filled = (self.present().serial, self.scene().generation.clone());
            self.pause();
        }
        Ok(outcome.map(|()| Answer::default())?)
    }
}
