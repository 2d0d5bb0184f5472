//! What a host calls, and where each request and each result of a job goes from there.

use std::time::Duration;

use super::advance::Move;
use super::history::History;
use super::job::{Job, JobResult, Output};
use super::reply::{Answer, Body, Outcome, Refusal};
use super::request::{Look, Request, TaskKind};
use super::state::Lab;
use super::wire::{Area, RequestId};
use super::{explorer, export, graph, identify, load, status};
use crate::{Topology, parse_rule};

/// A page that falls behind is sent no more frames until it catches up. The run itself goes on.
const MOST_UNSEEN_FRAMES: u32 = 2;

impl Lab {
    /// Tells the time, counted from any fixed start. Call it before each batch of messages and results.
    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Takes a message from the page.
    pub fn receive(&mut self, message: &[u8]) {
        let (id, request) = Request::decode(message);
        let request = request.map_err(|cause| Refusal::Because(format!("the request is malformed: {cause}")));
        if let Some(outcome) = request.and_then(|(request, bytes)| self.handle(request, bytes, id)).transpose() {
            self.reply(id, outcome);
        }
    }

    /// Takes the result of a job.
    pub fn finish(&mut self, result: JobResult) {
        let task = self.tasks.end(&result);
        self.frame_due |= task.was_shown;
        let outcome = match result.output {
            Ok(Output::Panicked) => {
                self.pause();
                self.frame_due = true;
                Err("gliderlab met a fault of its own. The board is as it was.".into())
            }
            Ok(Output::Advanced(advance, outcome)) => self.end_move(*advance, outcome, task.is_abandoned),
            _ if task.is_abandoned => Err(Refusal::Cancelled),
            Ok(Output::Answer(answer)) => Ok(answer),
            Ok(Output::Loaded(loaded)) => self.show_loaded(loaded),
            Ok(Output::ToPaste(file)) => self.paste(file),
            Err(refusal) => Err(refusal),
        };
        self.reply(task.request, outcome);
    }

    /// The jobs that are to start now. Call it after each batch of messages and results, and at least once a second.
    pub fn jobs(&mut self) -> Vec<Job> {
        let held_aside = self.history_before_tour.as_ref().map_or(0, History::bytes);
        self.history.keep_within(self.budget.quarter().saturating_sub(held_aside));
        self.start_due_move();
        self.frame_due |= self.tasks.take_due_report(self.now);
        std::mem::take(&mut self.tasks.new_jobs)
    }

    /// When `jobs` is next wanted, if nothing else happens first.
    pub fn wake_at(&self) -> Option<Duration> {
        [self.next_step_at(), self.tasks.next_report_at()].into_iter().flatten().min()
    }

    /// The messages for the page. A reply always follows the frame that shows its effect.
    pub fn messages(&mut self) -> Vec<Vec<u8>> {
        let mut messages = Vec::new();
        if self.frame_due && (self.unseen_frames < MOST_UNSEEN_FRAMES || !self.replies.is_empty()) {
            self.frame_due = false;
            self.unseen_frames += 1;
            messages.push(self.frame());
        }
        messages.append(&mut self.replies);
        messages
    }

    /// The page has gone. The lab waits in case it comes back, with its history and as much of a jump as was done.
    pub fn detach(&mut self) {
        self.tour(false);
        self.pause();
        self.tasks.detach();
        self.replies.clear();
        self.frame_due = true;
        self.unseen_frames = 0;
    }

    /// Gives no answer if a job will give it.
    fn handle(&mut self, request: Request, bytes: &[u8], id: RequestId) -> Outcome<Option<Answer>> {
        self.frame_due |= request.changes_frame();
        let rect = |area: Option<Area>| area.map(Area::into_rect);
        let board = self.board();
        let budget = &self.budget;
        let mut answer = Answer::default();
        match request {
            Request::Seen => self.unseen_frames = self.unseen_frames.saturating_sub(1),
            Request::Look(look) => self.look_at(*look)?,
            Request::Cancel { kind: TaskKind::Advance } | Request::Pause => self.pause(),
            Request::Cancel { kind } => self.tasks.abandon(kind),

            Request::Pace(pace) => self.set_pace(pace)?,
            Request::ToggleRunning if self.is_running() => self.pause(),
            Request::ToggleRunning | Request::Run => self.run(),
            Request::Step { big } => return self.queue(Move::Step { big }, id),
            Request::Back => return self.queue(Move::Back, id),
            Request::GoTo { generation } => return self.go_to(&generation, id),
            Request::ToStart => self.scrub(0)?,
            Request::Scrub { position } => self.scrub(position)?,
            Request::Undo => self.undo_or_redo(History::undo),
            Request::Redo => self.undo_or_redo(History::redo),

            Request::Open { library } => return self.start(load::read_job(board, library, bytes, false, budget), id),
            Request::Soup(soup) => return self.start(load::soup_job(board, soup, budget), id),
            Request::Blank => self.replace_board("clearing the board", board.blank()),
            Request::Tour { on } => self.tour(on),
            Request::Rule { text } => answer = self.set_rule(parse_rule(&text)?)?,
            Request::Toggle { birth, count } => {
                answer = self.set_rule((explorer::toggled(&board.rule, birth, count)?, None))?;
            }
            Request::Edges { edges, width, height } => {
                let grid = Topology::with_edges(edges.parse()?, width, height)?;
                answer = self.convert_board("the change of board", board.rule.clone(), grid)?;
            }

            Request::Paint(stroke) => self.paint(&stroke)?,
            Request::Clear { area, outside } => self.clear(&area.into_rect(), outside),
            Request::Fill { area, density, seed } => self.fill(&area.into_rect(), density, seed)?,
            Request::Turn { area, turn } => answer = self.turn(rect(area), turn)?,
            Request::Float { library } => return self.start(load::read_job(board, library, bytes, true, budget), id),
            Request::Lift { area } => answer = self.lift(area.into_rect())?,
            Request::TurnFloating { turn } => answer = self.turn_floating(turn)?,
            Request::Drop(cell) => answer = self.put_down(&cell)?,

            Request::Export { format, area, frames } => {
                return self.start(self.export_job(format, rect(area), frames), id);
            }
            Request::Snapshot { automatic } => return self.start(export::snapshot_job(board, automatic, budget), id),
            Request::Command => return self.start(export::command_job(board, budget), id),
            Request::GraphCsv => answer = Answer::of_bytes(graph::csv(self.history.timeline())),
            Request::Library => answer = load::list_library(budget)?,

            Request::Explain(cell) => answer.body = status::why(board, &cell).map(Body::Why),
            Request::Identify { area } => return self.start(identify::job(board, rect(area), budget), id),
            Request::Explore { density, seed } => answer = self.explore(density, seed)?,
            Request::Thumbnails { generations } => answer = self.advance_thumbnails(generations)?,
            Request::Sweep { rules, density } => return self.start(explorer::sweep_job(&rules, density, budget)?, id),
        }
        Ok(Some(answer))
    }

    fn start(&mut self, job: Job, id: RequestId) -> Outcome<Option<Answer>> {
        if self.tasks.is_full() {
            return Err("Too much is under way at once. Try again in a moment.".into());
        }
        self.tasks.start(job, id, self.now);
        Ok(None)
    }

    fn look_at(&mut self, look: Look) -> Outcome<()> {
        let depth = self.screen.depth();
        self.screen.look_at(look)?;
        if self.screen.depth() != depth {
            self.player.backfilled = Default::default();
        }
        Ok(())
    }

    fn undo_or_redo(&mut self, direction: fn(&mut History)) {
        self.stop_and_discard();
        direction(&mut self.history);
    }

    fn tour(&mut self, on: bool) {
        if on == self.history_before_tour.is_some() {
            return;
        }
        self.stop_and_discard();
        self.tasks.abandon(TaskKind::Load);
        let next = self.history_before_tour.take().unwrap_or_else(|| History::new(self.board().blank()));
        let last = std::mem::replace(&mut self.history, next);
        self.history_before_tour = on.then_some(last);
    }
}
