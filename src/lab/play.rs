//! Running and pausing.

use std::time::Duration;

use super::advance_job::TimeMove;
use super::history::Change;
use super::pace::{FlashGuard, Pace};
use super::reply::{Outcome, Refusal};
use super::request::TaskKind;
use super::state::Lab;
use crate::BigInt;

pub const THE_RUN: Change = "the run";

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
    pub(super) fn is_stepping_or_jumping(&self) -> bool {
        let is_asked = !matches!(self.player.last_move, Some(TimeMove::Frame | TimeMove::Backfill(_)));
        self.player.next_move.is_some() || (is_asked && self.tasks.awaits(TaskKind::Advance))
    }

    /// Whether that move has gone on for long enough to show its progress.
    pub(super) fn is_showing_jump(&self) -> bool {
        self.is_stepping_or_jumping() && self.tasks.is_showing(TaskKind::Advance)
    }

    fn is_backfilling(&self) -> bool {
        matches!(self.player.last_move, Some(TimeMove::Backfill(_))) && self.tasks.has(TaskKind::Advance)
    }

    /// Runs or pauses because the user asked. That ends any panel's override, so closing the panel changes nothing.
    pub(super) fn set_running(&mut self, running: bool) {
        self.player.before_override = None;
        if running { self.run() } else { self.pause() }
    }

    /// Pauses while a panel is open, or starts a run for a panel that has no past to show.
    pub(super) fn override_run(&mut self, running: bool) {
        // A run would clear the redo list.
        let may_run = self.history.timeline().position() == 0 && self.history.next_redo().is_none();
        if running != self.player.running && !self.is_stepping_or_jumping() && (may_run || !running) {
            self.set_running(running);
            self.player.before_override = Some(!running);
        }
    }

    /// Resumes what a panel paused, or takes back the run that it started.
    pub(super) fn end_override(&mut self) {
        match self.player.before_override.take().filter(|_| !self.is_stepping_or_jumping()) {
            Some(true) => self.run(),
            Some(false) if self.player.running => {
                self.stop_and_discard();
                if self.player.run_recorded && self.history.next_undo() == Some(THE_RUN) {
                    self.history.forget_last();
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
        self.discard_time_moves();
    }

    /// Throws away whatever was being computed, because the present has changed. A run goes on from the new one.
    pub(super) fn discard_time_moves(&mut self) {
        self.tasks.abandon(TaskKind::Advance);
        self.cancel_next_move();
    }

    pub(super) fn stop_running(&mut self) {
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

    pub(super) fn next_step_at(&self) -> Option<Duration> {
        (self.player.running && !self.tasks.has(TaskKind::Advance)).then_some(self.player.next_frame_at)
    }

    /// The generations of the next frame of a run.
    pub(super) fn stride(&self) -> BigInt {
        let start = self.history.timeline().keyframes()[0].generation();
        self.player.pace.stride(self.board(), &(&self.board().generation - start))
    }
}
