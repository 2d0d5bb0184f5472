//! What a host calls, and where each request and each result of a job goes from there.

use std::time::Duration;

use super::advance_job::TimeMove;
use super::board::Soup;
use super::editor::Selection;
use super::history::{Change, History};
use super::job::{Job, JobResult, Output};
use super::queue::{Order, Queue, Waiting, order_of};
use super::reply::{Answer, Body, Outcome, Refusal};
use super::request::{Look, Request, TaskKind};
use super::state::Lab;
use super::wire::{Area, RequestId};
use super::{explorer, export, graph, identify, load, previews, shell_command, snapshot, status};
use crate::{Format, RandomUpdate, Topology, parse_count};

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
        let (request, bytes) = match request {
            Ok((request, bytes)) => (self.as_meant(request), bytes.to_vec()),
            Err(cause) => return self.reply(id, Err(Refusal::Because(format!("the request is malformed: {cause}")))),
        };
        let waiting = Waiting { request, bytes, id, size: message.len() };
        if order_of(&waiting.request) == Order::AtOnce {
            self.serve(waiting);
        } else if matches!(waiting.request, Request::Pause) || self.queue.has_room_for(waiting.size) {
            self.queue.push(waiting);
        } else {
            self.reply(id, Err("Too much is waiting for the work that is under way. Cancel that, or wait.".into()));
        }
        self.serve_due_requests();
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
            Ok(Output::Loaded(loaded)) => Ok(self.show_loaded(loaded)),
            Ok(Output::ToPaste(file, centre)) => self.paste(*file, &centre),
            Err(refusal) => Err(refusal),
        };
        self.reply(task.request, outcome);
        self.serve_due_requests();
    }

    /// The jobs that are to start now. Call it after each batch of messages and results, and at least once a second.
    pub fn jobs(&mut self) -> Vec<Job> {
        let held_aside = self.set_aside.as_mut().map_or(0, |aside| {
            // After the tour, its board must not crowd out the user's history.
            if !self.is_touring {
                aside.history.keep_within(0);
            }
            aside.history.bytes()
        });
        self.history.keep_within(self.budget.quarter().saturating_sub(held_aside));
        self.frame_due |= self.tasks.take_due_report(self.now);
        self.serve_due_requests();
        self.start_due_move();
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
        self.queue = Queue::default();
        self.tour(false);
        self.set_running(false);
        self.release();
        self.tasks.detach();
        self.replies.clear();
        self.frame_due = true;
        self.unseen_frames = 0;
    }

    /// While a jump shows its progress, the Run button reads Pause, and so it and its keys stop the jump.
    fn as_meant(&self, request: Request) -> Request {
        let is_selected = !matches!(self.editor.selection, Selection::None);
        let will_float = || self.queue.leaves_piece_floating(is_selected, self.editor.floating().is_some());
        match request {
            Request::Cancel { kind: TaskKind::Advance } => Request::Pause,
            Request::ToggleRunning if self.is_showing_jump() => Request::Pause,
            Request::PlaceOrRun if self.is_showing_jump() && !will_float() => Request::Pause,
            _ => request,
        }
    }

    fn serve_due_requests(&mut self) {
        self.start_next_move();
        while let Some(waiting) = self.take_due_request() {
            self.serve(waiting);
        }
        if self.is_showing_jump() && self.queue.supersedes_jump() {
            self.pause();
        }
    }

    fn take_due_request(&mut self) -> Option<Waiting> {
        if self.is_showing_jump() {
            self.queue.take(|request| order_of(request) == Order::Reading)
        } else if self.is_stepping_or_jumping() || self.tasks.awaits(TaskKind::Load) {
            None
        } else {
            self.queue.take(|_| true)
        }
    }

    fn serve(&mut self, Waiting { request, bytes, id, .. }: Waiting) {
        if let Some(outcome) = self.handle(request, bytes, id).transpose() {
            self.reply(id, outcome);
        }
    }

    /// Gives no answer if a job will give it.
    fn handle(&mut self, request: Request, bytes: Vec<u8>, id: RequestId) -> Outcome<Option<Answer>> {
        self.frame_due |= request.changes_frame();
        let board = self.board();
        let budget = &self.budget;
        let mut answer = Answer::default();
        match request {
            Request::Seen => self.unseen_frames = self.unseen_frames.saturating_sub(1),
            Request::Look(look) => self.look_at(*look)?,
            Request::Cancel { kind: TaskKind::Load } => self.cancel_load(),
            Request::Cancel { kind } => self.tasks.abandon(kind),

            Request::Pace(pace) => self.set_pace(pace)?,
            Request::Run => self.set_running(true),
            Request::Pause => self.set_running(false),
            Request::PlaceOrRun if self.editor.floating().is_some() => self.put_down(),
            Request::PlaceOrRun | Request::ToggleRunning => self.set_running(!self.is_running()),
            Request::OverrideRun { running } => self.override_run(running),
            Request::EndOverride => self.end_override(),
            Request::Step { big } => return self.start_move(TimeMove::Step { big }, id),
            Request::Back => return self.start_move(TimeMove::Back, id),
            Request::GoTo { generation } => return self.start_move(TimeMove::To(parse_count(&generation)?), id),
            Request::ToStart => self.scrub(0)?,
            Request::Scrub { position } => self.scrub(position)?,
            // A floating piece is the latest thing that was done, though the history does not have it yet.
            Request::Undo if self.editor.floating().is_some() => self.deselect(),
            Request::Undo => self.undo_or_redo(self.history.next_undo(), History::undo),
            Request::Redo => self.undo_or_redo(self.history.next_redo(), History::redo),

            Request::Open(source) => return self.start(load::read_job(source, bytes, None, self.read_options()), id),
            Request::Restore { lengths, handmade } => {
                return self.start(snapshot::restore_job(lengths, bytes, handmade.unwrap_or(true), budget), id);
            }
            Request::Soup { width, height, density, seed, run } => {
                let soup = Soup { width, height, density, seed };
                return self.start(load::soup_job(board, soup, run.unwrap_or(false), budget), id);
            }
            Request::Blank => self.replace_board("clearing the board", Vec::new(), board.blank()),
            Request::Tour { on } => answer = self.tour(on),
            Request::KeepTourBoard => self.keep_tour_board(),
            Request::Rule { text } => answer = self.set_rule(self.read_options().rule_search().parse(&text)?)?,
            Request::DefineRule { file_name } => answer = self.define_rule(&file_name, &bytes)?,
            Request::Toggle { birth, count } => {
                answer = self.set_rule((explorer::toggled(&board.rule, birth, count)?, None))?;
            }
            Request::Edges { edges, width, height } => {
                let grid = Topology::with_edges(edges.parse()?, width, height)?;
                answer = self.convert_board("the change of board", board.rule.clone(), grid)?;
            }
            Request::RandomUpdate { synchrony, noise, update_seed } => {
                let seed = update_seed.trim().parse().map_err(|_| "A seed is a whole number from 0 to 2^64 − 1.")?;
                self.set_random_update(RandomUpdate::new(synchrony, noise, seed)?)?;
            }

            Request::Press { at, tool, touch, state } => self.press(at, tool, touch, state.map_or(1, u8::from))?,
            Request::Drag { to, trail } => self.drag(to, &trail)?,
            Request::Release => self.release(),
            Request::SelectAll => self.select_all(),
            Request::Deselect => self.deselect(),
            Request::Turn { turn } => self.turn(turn)?,
            Request::Clear { outside } => self.clear(outside),
            Request::Fill { density, seed } => self.fill(density, seed)?,
            Request::Copy { cut } => {
                let file = self.copy(cut)?;
                self.start(export::file_job(file, Format::Rle, &self.budget), id)?;
                if cut {
                    self.clear(false);
                }
                return Ok(None);
            }
            Request::Paste { source, centre } => {
                return self.start(load::read_job(source, bytes, Some(centre), self.read_options()), id);
            }
            Request::PasteCopied { centre } => answer = self.paste_copied(&centre)?,
            Request::Aim(centre) => self.aim(&centre)?,
            Request::Nudge { dx, dy, lift } => {
                self.editor.gesture = None;
                answer.body = Some(Body::Nudged(self.shift_floating(&dx.0, &dy.0, lift)?));
            }
            Request::Place => self.put_down(),
            Request::AdvancePiece { back } => self.advance_piece(back)?,
            Request::PasteMode { mode } => self.editor.paste_mode = mode,
            Request::Find => answer = self.find_selection()?,
            Request::ReplaceFound => answer = self.replace_found()?,

            Request::Export { format, area, frames } => {
                let job = self.export_job(format, area.map(Area::into_rect), frames);
                return self.start(job, id);
            }
            Request::Snapshot { automatic } => return self.start(self.snapshot_job(automatic), id),
            Request::Command => return self.start(shell_command::job(self.editor.whole(board), budget), id),
            Request::GraphCsv => answer = Answer::of_bytes(graph::csv(self.history.timeline())),
            Request::Library => answer = previews::list_library(budget)?,

            Request::Explain(cell) => answer.body = status::why(board, &cell).map(Body::Why),
            Request::Identify => {
                let selected = self.selected_layers().map(|layers| layers.piece);
                return self.start(identify::job(board, selected, budget), id);
            }
            Request::Explore { density, seed } => answer = self.explore(density, seed)?,
            Request::Thumbnails { generations } => answer = self.advance_thumbnails(generations)?,
            Request::Sweep { rules, density } => {
                return self
                    .start(explorer::sweep_job(&rules, density, &self.read_options().rule_search(), budget)?, id);
            }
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

    /// The edits that wait for the load are cancelled too, or they would apply to the old board.
    fn cancel_load(&mut self) {
        if self.tasks.awaits(TaskKind::Load) {
            self.tasks.abandon(TaskKind::Load);
            for dependent in self.queue.take_dependents_of_load() {
                self.reply(dependent.id, Err(Refusal::Cancelled));
            }
        }
    }

    fn look_at(&mut self, look: Look) -> Outcome<()> {
        let depth = self.screen.depth();
        self.screen.look_at(look)?;
        if self.screen.depth() != depth {
            self.player.backfilled = Default::default();
        }
        Ok(())
    }

    fn undo_or_redo(&mut self, change: Option<Change>, direction: fn(&mut History)) {
        if change.is_some() {
            self.stop_and_discard();
            self.editor.reset();
            direction(&mut self.history);
        }
    }
}
