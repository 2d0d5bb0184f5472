//! Moving through time: starting each step, jump or frame of a run, and putting its result in the history.

use std::sync::Arc;

use super::advance_job::{Advance, TimeMove};
use super::job::{Job, Output};
use super::keyframe::Keyframe;
use super::play::THE_RUN;
use super::reply::{Answer, Outcome, Refusal};
use super::request::TaskKind;
use super::state::Lab;
use super::wire::RequestId;
use super::words::grouped;
use crate::ErrorKind;

const LEAST_BIG_STEP: u32 = 16;
const MOST_BACKFILLED: u32 = 256;

impl Lab {
    /// Gives no answer if a job will give it.
    pub(super) fn start_move(&mut self, wanted: TimeMove, id: RequestId) -> Outcome<Option<Answer>> {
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

    /// Going back brings back the cells, but keeps the rule, the edges and the random updating that the user has now.
    fn revisit(&mut self, keyframe: Arc<Keyframe>) -> Outcome<()> {
        if keyframe.generation() == self.present().generation() {
            return Ok(());
        }
        let mut shown = keyframe.clone();
        if keyframe.board.world() != self.board().world() {
            let (board, _) = keyframe.board.converted(&self.board().world(), &self.budget)?;
            shown = self.keyframe_in_place_of(board, &keyframe);
        }
        self.history.extend("going back").revisit(keyframe, shown);
        Ok(())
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

    fn begin_or_answer(&mut self, wanted: TimeMove, id: RequestId) {
        if let Some(outcome) = self.begin_move(wanted, id).transpose() {
            self.frame_due = true;
            self.reply(id, outcome);
        }
    }

    fn due_frame(&mut self) -> Option<TimeMove> {
        let due = self.next_step_at().filter(|&due| due <= self.now)?;
        // Frames keep to a fixed schedule, so small delays do not add up; but time that is long lost is not made up.
        let period = self.player.pace.period(&self.player.guard);
        self.player.next_frame_at = (due + period).max(self.now.saturating_sub(period));
        Some(TimeMove::Frame)
    }

    fn due_backfill(&mut self) -> Option<TimeMove> {
        let depth = self.screen.depth().filter(|_| !self.player.running)?.min(MOST_BACKFILLED);
        let present = self.present();
        let (serial, done) = &self.player.backfilled;
        let deepest = present.generation() - depth + 1u8;
        let from = if *serial == present.serial { deepest.max(done.clone()) } else { deepest };
        let missing = self.history.timeline().first_gap(&from)?;
        self.player.backfilled = (present.serial, &missing + 1u8);
        Some(TimeMove::Backfill(missing))
    }

    /// Gives an answer only if no job is needed.
    fn begin_move(&mut self, wanted: TimeMove, id: RequestId) -> Outcome<Option<Answer>> {
        let now = &self.board().generation.clone();
        let start = &self.history.timeline().keyframes()[0].generation().clone();
        let target = match &wanted {
            TimeMove::Frame => now + self.stride(),
            TimeMove::Step { big: false } => now + 1,
            TimeMove::Step { big: true } => now + self.stride().max(LEAST_BIG_STEP.into()),
            TimeMove::Back => start.clone().max(now - 1),
            TimeMove::To(target) | TimeMove::Backfill(target) => target.clone(),
        };
        if target < *start {
            return Err(Refusal::Because(format!("The past of this board starts at generation {}.", grouped(start))));
        } else if target > *now {
            self.board().update.check_advance(&(&target - now))?;
            self.remove_lifted();
        } else if target < *now && !matches!(wanted, TimeMove::Backfill(_)) {
            self.put_down_lifted();
        }
        let timeline = self.history.timeline();
        let position = timeline.position_of(&target).expect("the target is not before the start");
        // A step or a jump over an edit that lies ahead brings the edit back. A run makes a new future.
        let ahead = timeline.keyframes().get(timeline.position()..=position).unwrap_or_default();
        let replays = !matches!(wanted, TimeMove::Frame)
            && ahead.iter().skip(1).any(|keyframe| keyframe.is_origin())
            && ahead.iter().all(|keyframe| keyframe.board.world() == self.board().world());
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
        let was_stopped = outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled);
        let was_under_way = is_forward && (reached.is_some() || matches!(wanted, TimeMove::Frame));
        match (reached, &wanted) {
            (Some(keyframe), TimeMove::Backfill(_)) => self.history.amend().insert(keyframe),
            (Some(keyframe), _) if !is_forward && outcome.is_ok() => self.revisit(keyframe)?,
            (Some(keyframe), TimeMove::Frame) if self.player.run_recorded => self.history.amend().advance(keyframe),
            (Some(keyframe), TimeMove::Frame) => self.history.change(THE_RUN).advance(keyframe),
            (Some(keyframe), TimeMove::Step { .. }) => self.history.extend("the steps").advance(keyframe),
            (Some(keyframe), _) if is_forward => self.history.change("the jump").advance(keyframe),
            // An Undo that stopped a jump which has left no trace has nothing more to take back.
            _ if was_stopped => {
                if let Some(undo) = self.queue.take_first_undo() {
                    self.reply(undo.id, Ok(Answer::default()));
                }
            }
            _ => {}
        }
        self.player.run_recorded |= matches!(wanted, TimeMove::Frame);
        if outcome.is_err() {
            self.player.backfilled = (self.present().serial, self.board().generation.clone());
            self.pause();
        }
        match outcome {
            Err(error) if was_under_way && !was_stopped => {
                Err(Refusal::Because(format!("Stopped at generation {}: {error}.", grouped(&self.board().generation))))
            }
            outcome => Ok(outcome.map(|()| Answer::default())?),
        }
    }
}
