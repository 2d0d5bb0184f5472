//! Moving through time: running, stepping, jumping and going back.

use std::sync::Arc;
use std::time::Duration;

use super::advance::{Advance, Move};
use super::history::Change;
use super::job::{Job, Output};
use super::keyframe::Keyframe;
use super::pace::{FlashGuard, Pace};
use super::reply::{Answer, Outcome, Refusal};
use super::request::{Request, TaskKind};
use super::state::Lab;
use super::wire::RequestId;
use crate::{BigInt, ErrorKind};

const LEAST_BIG_STEP: u32 = 16;
const MOST_BACKFILLED: u32 = 256;
const THE_RUN: Change = "the run";

impl Lab {
    pub(super) fn set_pace(&mut self, pace: Pace) -> Outcome<()> {
        if !(0.1..=240.0).contains(&pace.fps) || pace.stride == 0 {
            return Err("that speed is out of range".into());
        }
        self.player.pace = pace;
        self.player.next_frame_at = self.player.next_frame_at.min(self.now + pace.period(&self.player.guard));
        Ok(())
    }

    /// A long jump counts, so that the same button stops both.
    pub(super) fn is_running(&self) -> bool {
        self.player.running || self.tasks.is_showing(TaskKind::Advance)
    }

    /// Whether a step or a jump that the user asked for has yet to end.
    pub(super) fn is_moving(&self) -> bool {
        let is_asked = !matches!(self.player.last_move, Some(Move::Frame | Move::Backfill(_)));
        self.player.next_move.is_some() || (is_asked && self.tasks.awaits(TaskKind::Advance))
    }

    /// Whether that move has gone on for long enough to show its progress.
    pub(super) fn is_showing_jump(&self) -> bool {
        self.is_moving() && self.tasks.is_showing(TaskKind::Advance)
    }

    fn is_backfilling(&self) -> bool {
        matches!(self.player.last_move, Some(Move::Backfill(_))) && self.tasks.has(TaskKind::Advance)
    }

    /// Runs or pauses at the user's wish, which a panel that closes later does not take back.
    pub(super) fn set_running(&mut self, running: bool) {
        self.player.before_override = None;
        if running { self.run() } else { self.pause() }
    }

    /// Pauses for a panel, or runs for one if there is no past for it to show.
    pub(super) fn override_run(&mut self, running: bool) {
        if running != self.player.running && !self.is_moving() && (!running || self.history.timeline().position() == 0)
        {
            self.set_running(running);
            self.player.before_override = Some(!running);
        }
    }

    pub(super) fn end_override(&mut self) {
        match self.player.before_override.take().filter(|_| !self.is_moving()) {
            Some(true) => self.run(),
            Some(false) if self.player.running => {
                self.stop_and_discard();
                if self.player.run_recorded && self.history.next_changes()[0] == Some(THE_RUN) {
                    self.history.undo();
                }
            }
            _ => {}
        }
    }

    pub(super) fn run(&mut self) {
        if self.is_backfilling() {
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
        self.tasks.stop(TaskKind::Advance);
        self.cancel_next_move();
    }

    /// Stops, and throws away whatever was being computed.
    pub(super) fn stop_and_discard(&mut self) {
        self.player.running = false;
        self.discard_moves();
    }

    /// Throws away whatever was being computed, because the present has changed. A run goes on from the new one.
    pub(super) fn discard_moves(&mut self) {
        self.tasks.abandon(TaskKind::Advance);
        self.cancel_next_move();
    }

    fn stop_running(&mut self) {
        if self.is_backfilling() {
            self.player.backfilled.1 = self.board().generation.clone();
        }
        if std::mem::take(&mut self.player.running) || self.is_backfilling() {
            self.tasks.abandon(TaskKind::Advance);
        }
    }

    fn cancel_next_move(&mut self) {
        if let Some((_, id)) = self.player.next_move.take() {
            self.reply(id, Err(Refusal::Cancelled));
        }
    }

    /// Gives no answer if a job will give it.
    pub(super) fn start_move(&mut self, wanted: Move, id: RequestId) -> Outcome<Option<Answer>> {
        self.stop_running();
        if !self.tasks.has(TaskKind::Advance) {
            return self.begin_move(wanted, id);
        }
        self.player.next_move = Some((wanted, id));
        Ok(None)
    }

    pub(super) fn scrub(&mut self, position: usize) -> Outcome<()> {
        self.stop_and_discard();
        self.put_down_lifted();
        let keyframes = self.history.timeline().keyframes();
        self.revisit(keyframes[position.min(keyframes.len() - 1)].clone())
    }

    /// Going back brings back the cells, but keeps the rule and the edges that the user has now.
    fn revisit(&mut self, keyframe: Arc<Keyframe>) -> Outcome<()> {
        if keyframe.generation() == self.present().generation() {
            return Ok(());
        }
        let mut shown = keyframe.clone();
        if !keyframe.board.has_rule_and_grid_of(self.board()) {
            let (board, _) = keyframe.board.converted(&self.board().rule, self.board().topology, &self.budget)?;
            shown = self.keyframe_in_place_of(board, &keyframe);
        }
        self.history.extend("going back").revisit(keyframe, shown);
        Ok(())
    }

    pub(super) fn next_step_at(&self) -> Option<Duration> {
        (self.player.running && !self.tasks.has(TaskKind::Advance)).then_some(self.player.next_frame_at)
    }

    /// The generations of the next frame of a run.
    pub(super) fn stride(&self) -> BigInt {
        let start = self.history.timeline().keyframes()[0].generation();
        self.player.pace.stride(self.board(), &(&self.board().generation - start))
    }

    /// Starts the move that was waiting for another's job to end, if it has.
    pub(super) fn start_next_move(&mut self) {
        if let Some((wanted, id)) = self.player.next_move.take_if(|_| !self.tasks.has(TaskKind::Advance)) {
            self.begin_or_answer(wanted, id);
        }
    }

    /// Starts the next frame of a run, or a backfill, if one is due.
    pub(super) fn start_due_move(&mut self) {
        let memory = self.budget.for_engine().memory;
        self.player.cache.take_if(|cache| cache.memory > memory);
        while !self.tasks.has(TaskKind::Advance) {
            let Some(wanted) = self.due_frame().or_else(|| self.due_backfill()) else { break };
            self.begin_or_answer(wanted, None);
        }
    }

    fn begin_or_answer(&mut self, wanted: Move, id: RequestId) {
        if let Some(outcome) = self.begin_move(wanted, id).transpose() {
            self.frame_due = true;
            self.reply(id, outcome);
        }
    }

    fn due_frame(&mut self) -> Option<Move> {
        let due = self.next_step_at().filter(|&due| due <= self.now)?;
        // Frames keep to a fixed schedule, so small delays do not add up; but time that is long lost is not made up.
        let period = self.player.pace.period(&self.player.guard);
        self.player.next_frame_at = (due + period).max(self.now.saturating_sub(period));
        Some(Move::Frame)
    }

    fn due_backfill(&mut self) -> Option<Move> {
        let depth = self.screen.depth().filter(|_| !self.player.running)?.min(MOST_BACKFILLED);
        let present = self.present();
        let (serial, done) = &self.player.backfilled;
        let deepest = present.generation() - depth + 1u8;
        let from = if *serial == present.serial { deepest.max(done.clone()) } else { deepest };
        let missing = self.history.timeline().first_gap(&from)?;
        self.player.backfilled = (present.serial, &missing + 1u8);
        Some(Move::Backfill(missing))
    }

    /// Gives an answer only if no job is needed.
    fn begin_move(&mut self, wanted: Move, id: RequestId) -> Outcome<Option<Answer>> {
        let now = &self.board().generation.clone();
        let start = &self.history.timeline().keyframes()[0].generation().clone();
        let target = match &wanted {
            Move::Frame => now + self.stride(),
            Move::Step { big: false } => now + 1,
            Move::Step { big: true } => now + self.stride().max(LEAST_BIG_STEP.into()),
            Move::Back => start.clone().max(now - 1),
            Move::To(target) | Move::Backfill(target) => target.clone(),
        };
        if target < *start {
            return Err(Refusal::Because(format!("The past of this board starts at generation {start}.")));
        } else if target > *now {
            self.remove_lifted();
        } else if target < *now && !matches!(wanted, Move::Backfill(_)) {
            self.put_down_lifted();
        }
        let timeline = self.history.timeline();
        let position = timeline.position_of(&target).expect("the target is not before the start");
        // A step or a jump over an edit that lies ahead brings the edit back. A run makes a new future.
        let ahead = timeline.keyframes().get(timeline.position()..=position).unwrap_or_default();
        let replays = !matches!(wanted, Move::Frame)
            && ahead.iter().skip(1).any(|keyframe| keyframe.is_origin())
            && ahead.iter().all(|keyframe| keyframe.board.has_rule_and_grid_of(self.board()));
        let is_forward = target > *now && !replays;
        let from = if is_forward { timeline.present() } else { &timeline.keyframes()[position] }.clone();
        if *from.generation() == target {
            return self.revisit(from).map(|()| Some(Answer::default()));
        }
        self.player.last_move = Some(wanted.clone());
        let mut advance = Box::new(Advance {
            wanted,
            is_forward,
            from,
            target,
            graph_is_open: self.screen.shows_graph,
            budget: self.budget.clone(),
            memory: self.history.memory.clone(),
            cache: self.player.cache.take(),
            reached: None,
        });
        let job = Job::new(TaskKind::Advance, "Computing", async move |listener| {
            let outcome = advance.run(listener).await;
            Ok(Output::Advanced(advance, outcome))
        });
        self.tasks.start(job, id, self.now);
        Ok(None)
    }

    /// Takes the result of a move's job. The universe is worth keeping even if the result is no longer wanted.
    pub(super) fn end_move(&mut self, advance: Advance, outcome: crate::Result<()>, is_abandoned: bool) -> Outcome {
        let Advance { wanted, is_forward, reached, cache, .. } = advance;
        self.player.cache = cache;
        if is_abandoned {
            return Err(Refusal::Cancelled);
        }
        self.frame_due = true;
        match (reached, &wanted) {
            (Some(keyframe), Move::Backfill(_)) => self.history.amend().insert(keyframe),
            (Some(keyframe), _) if !is_forward && outcome.is_ok() => self.revisit(keyframe)?,
            (Some(keyframe), Move::Frame) if self.player.run_recorded => self.history.amend().advance(keyframe),
            (Some(keyframe), Move::Frame) => self.history.change(THE_RUN).advance(keyframe),
            (Some(keyframe), Move::Step { .. }) => self.history.extend("the steps").advance(keyframe),
            (Some(keyframe), _) if is_forward => self.history.change("the jump").advance(keyframe),
            // An Undo that stopped a jump which has left no trace has nothing more to take back.
            (_, Move::Step { .. } | Move::Back | Move::To(_))
                if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled) =>
            {
                if let Some(undo) = self.queue.pop_if(|request| matches!(request, Request::Undo)) {
                    self.reply(undo.id, Ok(Answer::default()));
                }
            }
            _ => {}
        }
        self.player.run_recorded |= matches!(wanted, Move::Frame);
        if outcome.is_err() {
            self.player.backfilled = (self.present().serial, self.board().generation.clone());
            self.pause();
        }
        Ok(outcome.map(|()| Answer::default())?)
    }
}
