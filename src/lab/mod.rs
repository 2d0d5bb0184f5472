//! The state behind one tab of the page: requests in, replies and frames out.
//!
//! A [`Lab`] does no I/O, starts no thread and reads no clock. Its host gives it messages and the time, runs the
//! [`Job`]s that it hands out, and passes on what it has to say. All long work is a job, so a lab always answers at
//! once. Patterns are immutable, which is what lets a job work on one while the lab draws or edits it.

mod allowance;
mod command;
mod edit;
mod explorer;
mod export;
mod graph;
mod history;
mod identify;
mod journey;
mod load;
mod moment;
mod pace;
mod play;
mod protocol;
mod screen;
mod status;
mod task;
#[cfg(test)]
mod tests;
mod timeline;
mod welcome;
mod words;

use std::sync::Arc;
use std::time::Duration;

use crate::PatternFile;

pub use allowance::Allowance;
use edit::Editor;
use explorer::Explorer;
use history::History;
use moment::{Moment, Scene};
use play::{Move, Player};
pub use protocol::LARGEST_MESSAGE;
use protocol::{Answer, Asker, Refusal, Request};
use screen::Screen;
pub use task::{Done, Job};
use task::{Kind, Tasks};
pub use welcome::{Start, welcome};

/// A page that falls behind is sent no more frames until it catches up. The run itself goes on.
const MOST_UNSEEN_FRAMES: u32 = 2;

pub struct Lab {
    allowance: Allowance,
    history: History,
    /// The user's own work, while the tour has the board.
    put_aside: Option<History>,
    player: Player,
    editor: Editor,
    explorer: Option<Explorer>,
    screen: Screen,
    tasks: Tasks,
    now: Duration,
    replies: Vec<Vec<u8>>,
    frame_due: bool,
    unseen_frames: u32,
}

impl Lab {
    pub fn new(file: &PatternFile, allowance: Allowance) -> Self {
        Self {
            allowance,
            history: History::new(Scene::from_file(file, None)),
            put_aside: None,
            player: Player::default(),
            editor: Editor::default(),
            explorer: None,
            screen: Screen::default(),
            tasks: Tasks::default(),
            now: Duration::ZERO,
            replies: Vec::new(),
            frame_due: true,
            unseen_frames: 0,
        }
    }

    /// Takes a message from the page.
    pub fn receive(&mut self, message: &[u8]) {
        let (asker, request) = protocol::decode(message);
        let outcome = request.and_then(|(request, bytes)| self.handle(request, bytes, asker));
        if let Some(outcome) = outcome.transpose() {
            self.reply(asker, outcome);
        }
    }

    /// Takes the result of a job.
    pub fn finish(&mut self, done: Done) {
        let (task, apply) = self.tasks.end(done);
        self.frame_due |= task.was_shown;
        let outcome = apply(self, task.abandoned);
        self.reply(task.asker, outcome);
    }

    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// The jobs that are to start now. Call it after each batch of events, and at least once a second.
    pub fn jobs(&mut self) -> Vec<Job> {
        self.history
            .keep_within(self.allowance.quarter().saturating_sub(self.put_aside.as_ref().map_or(0, History::bytes)));
        self.play();
        self.frame_due |= self.tasks.progress_due(self.now);
        self.tasks.take_jobs()
    }

    /// When `jobs` is next wanted, if nothing else happens first.
    pub fn wake_at(&self) -> Option<Duration> {
        [self.next_step_at(), self.tasks.wake_at()].into_iter().flatten().min()
    }

    /// The messages for the page. A reply always follows the frame that shows its effect.
    pub fn messages(&mut self) -> Vec<Vec<u8>> {
        let mut messages = Vec::new();
        if self.frame_due && (self.unseen_frames < MOST_UNSEEN_FRAMES || !self.replies.is_empty()) {
            self.frame_due = false;
            self.unseen_frames = self.unseen_frames + 1;
            messages.push(self.frame());
        }
        messages.append(&mut self.replies);
        messages
    }

    /// The page has gone. The lab waits in case it comes back, with its history and as much of a jump as was done.
    pub fn detach(&mut self) {
        self.tour(false);
        self.pause();
        self.tasks.orphan();
        self.replies.clear();
        self.frame_due = true;
        self.unseen_frames = 0;
    }

    fn present(&self) -> &Arc<Moment> {
        self.history.timeline().present()
    }

    fn scene(&self) -> &Scene {
        &self.present().scene
    }

    fn reply(&mut self, asker: Asker, outcome: Result<Answer, Refusal>) {
        self.replies.extend(protocol::reply(asker, outcome));
    }

    /// Gives no answer if a job will give it.
    fn handle(&mut self, request: Request, bytes: &[u8], asker: Asker) -> Result<Option<Answer>, Refusal> {
        self.frame_due |= request.changes_frame();
        let mut answer = Answer::default();
        let answered_later = request.is_answered_later();
        match request {
            Request::Seen => self.unseen_frames = self.unseen_frames.saturating_sub(1),
            Request::Look(look) => self.look_at(*look)?,
            Request::Cancel { kind: Kind::Advance } => self.pause(),
            Request::Cancel { kind } => self.tasks.abandon(kind),

            Request::Pace(pace) => self.set_pace(pace)?,
            Request::ToggleRunning if self.is_running() => self.pause(),
            Request::ToggleRunning | Request::Run => self.run(),
            Request::Pause => self.pause(),
            Request::Step { big } => self.queue(Move::Step { big }, asker)?,
            Request::Back => self.queue(Move::Back, asker)?,
            Request::GoTo { generation } => self.go_to(&generation, asker)?,
            Request::ToStart => self.scrub(0)?,
            Request::Scrub { position } => self.scrub(position)?,
            Request::Undo => self.retrace(History::undo),
            Request::Redo => self.retrace(History::redo),

            Request::Open { library } => self.open(library, bytes, asker),
            Request::Soup(soup) => self.soup(soup, asker),
            Request::Blank => self.replace_board("clearing the board", self.scene().blank()),
            Request::Tour { on } => self.tour(on),
            Request::Rule { text } => answer = self.set_rule(text)?,
            Request::Toggle { birth, count } => answer = self.toggle(birth, count)?,
            Request::Edges { edges, width, height } => answer = self.set_edges(&edges, width, height)?,

            Request::Paint(stroke) => self.paint(&stroke)?,
            Request::Clear { area, outside } => self.clear(&area.0, outside),
            Request::Fill { area, density, seed } => self.fill(&area.0, density, seed)?,
            Request::Turn { area, turn } => answer = self.turn(area.map(|area| area.0), turn)?,
            Request::Float { library } => self.float(library, bytes, asker),
            Request::Lift { area } => answer = self.lift(area.0)?,
            Request::TurnFloating { turn } => answer = self.turn_floating(turn)?,
            Request::Drop(cell) => answer = self.put_down(&cell)?,

            Request::Export(export) => self.export(export, asker),
            Request::Snapshot { automatic } => self.snapshot(automatic, asker),
            Request::Command => self.command(asker),
            Request::GraphCsv => answer.bytes = graph::csv(self.history.timeline()).into_bytes(),
            Request::Library => answer = load::library(&self.allowance.reading())?,

            Request::Explain(cell) => answer.value = status::why(self.scene(), &cell),
            Request::Identify { area } => self.identify(area.map(|area| area.0), asker),
            Request::Explore { density, seed } => answer = self.explore(density, seed)?,
            Request::Thumbnails { generations } => answer = self.thumbnails(generations)?,
            Request::Sweep { rules, density } => self.sweep(&rules, density, asker)?,
        }
        Ok((!answered_later).then_some(answer))
    }

    fn retrace(&mut self, direction: fn(&mut History)) {
        self.stop_dead();
        direction(&mut self.history);
    }

    fn tour(&mut self, on: bool) {
        if on == self.put_aside.is_some() {
            return;
        }
        self.stop_dead();
        self.tasks.abandon(Kind::Load);
        match self.put_aside.take() {
            Some(own) => self.history = own,
            None => {
                let fresh = History::new(self.scene().blank());
                self.put_aside = Some(std::mem::replace(&mut self.history, fresh));
            }
        }
    }
}
