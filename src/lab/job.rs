//! Long work, which a lab hands to its host.
//!
//! A host with threads may give each job one, and call [`Job::run`] there. A host with only one calls [`Job::start`],
//! and then [`RunningJob::run_slice`] between the page's messages. Reading or writing a file is always one slice, in
//! which a browser may suspend it.

use std::ops::ControlFlow;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use super::advance_job::Advance;
use super::board::{Board, Recipe};
use super::history::Change;
use super::listener::ProgressListener;
use super::reply::{Answer, Outcome};
use super::request::TaskKind;
use super::wire::Cell;
use crate::PatternFile;
use crate::platform::with_yielding;
use crate::work::run_to_end;

/// Work that has not started, and so can still be sent to another thread.
pub struct Job {
    pub(super) kind: TaskKind,
    pub(super) listener: Arc<ProgressListener>,
    start: Box<dyn FnOnce() -> RunningJob + Send>,
}

/// Work that is between two slices.
pub struct RunningJob(Pin<Box<dyn Future<Output = JobResult>>>);

/// What a job gives, for [`Lab::finish`](super::Lab::finish).
pub struct JobResult {
    /// It tells which job this was.
    pub(super) listener: Arc<ProgressListener>,
    pub(super) output: Outcome<Output>,
}

pub(super) enum Output {
    Answer(Answer),
    Advanced(Box<Advance>, crate::Result<()>),
    Loaded(Loaded),
    ToPaste(Box<PatternFile>, Cell),
    Panicked,
}

/// A board that is to replace the present one.
pub(super) struct Loaded {
    pub change: Change,
    pub board: Board,
    /// The start and the edits that led to it.
    pub past: Vec<Board>,
    pub notes: Vec<String>,
    pub run: bool,
}

impl Loaded {
    pub fn new(change: Change, file: &PatternFile, recipe: Option<Recipe>) -> Self {
        Self {
            change,
            board: Board::from_file(file, recipe),
            past: Vec::new(),
            notes: file.notes().to_vec(),
            run: false,
        }
    }
}

impl Job {
    /// `label` is shown until the work reports another.
    pub(super) fn new(
        kind: TaskKind,
        label: &str,
        work: impl AsyncFnOnce(&ProgressListener) -> Outcome<Output> + Send + 'static,
    ) -> Self {
        let listener = Arc::new(ProgressListener::default());
        let _ = listener.report(label, None);
        let own = listener.clone();
        let start = || RunningJob(Box::pin(async { JobResult { output: work(&own).await, listener: own } }));
        Self { kind, listener, start: Box::new(start) }
    }

    /// Readies the job to be run on this thread. No work is done yet.
    pub fn start(self) -> RunningJob {
        (self.start)()
    }

    /// Runs every slice.
    pub fn run(self) -> JobResult {
        run_to_end(self.start().0)
    }

    /// What to give the lab if the job panics. Only the host can catch that.
    pub fn result_of_panic(&self) -> JobResult {
        JobResult { listener: self.listener.clone(), output: Ok(Output::Panicked) }
    }
}

impl RunningJob {
    /// Works for some milliseconds, and gives the result, or else the rest of the job.
    pub fn run_slice(mut self) -> ControlFlow<JobResult, Self> {
        match with_yielding(|| self.0.as_mut().poll(&mut Context::from_waker(Waker::noop()))) {
            Poll::Ready(result) => ControlFlow::Break(result),
            Poll::Pending => ControlFlow::Continue(self),
        }
    }
}
