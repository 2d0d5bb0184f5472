//! Long work: handed to the host as a job, watched for progress, and cancelled.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Lab;
use super::protocol::{Answer, Asker, Refusal};

/// Quicker work shows no progress.
const QUIET_START: Duration = Duration::from_millis(300);
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// Abandoned jobs take a moment to end, and this keeps them from piling up.
const MOST_TASKS: usize = 16;

/// A new task takes the place of any other of its kind, except that exports run side by side.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Advance,
    Load,
    Export,
    Autosave,
    Identify,
    Sweep,
}

/// What a job does to the lab once it is done. It is told whether its result is no longer wanted.
pub type Apply = Box<dyn FnOnce(&mut Lab, bool) -> Result<Answer, Refusal> + Send>;

/// Work for the host to run on another thread.
pub struct Job {
    id: u64,
    work: Box<dyn FnOnce() -> Apply + Send>,
}

/// The result of a [`Job`], for [`Lab::finish`].
pub struct Done {
    id: u64,
    apply: Apply,
}

impl Job {
    pub fn run(self) -> Done {
        let failed: Apply = Box::new(|lab, _| {
            lab.pause();
            Err("gliderlab met a fault of its own. The board is as it was.".into())
        });
        Done { id: self.id, apply: catch_unwind(AssertUnwindSafe(self.work)).unwrap_or(failed) }
    }
}

/// A job's line to its lab.
#[derive(Default)]
pub struct Ticket {
    cancelled: AtomicBool,
    progress: Mutex<(String, Option<f64>)>,
}

impl Ticket {
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Tells the user how far the work has come, and says whether to go on.
    pub fn report(&self, label: impl Into<String>, fraction: Option<f64>) -> ControlFlow<()> {
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner) = (label.into(), fraction);
        if self.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

pub struct Task {
    id: u64,
    kind: Kind,
    ticket: Arc<Ticket>,
    started: Duration,
    pub asker: Asker,
    pub abandoned: bool,
    pub was_shown: bool,
}

#[derive(Default)]
pub struct Tasks {
    tasks: Vec<Task>,
    jobs: Vec<Job>,
    last_id: u64,
    reported_at: Duration,
}

impl Lab {
    /// Starts a job whose result is an answer, and nothing else.
    pub(super) fn start(
        &mut self,
        kind: Kind,
        label: &str,
        asker: Asker,
        work: impl FnOnce(&Ticket) -> Result<Answer, Refusal> + Send + 'static,
    ) {
        self.start_then(kind, label, asker, work, |_, answer| Ok(answer));
    }

    /// Starts a job, and later gives its result to `then`, unless it has failed or been cancelled.
    pub(super) fn start_then<T: Send + 'static>(
        &mut self,
        kind: Kind,
        label: &str,
        asker: Asker,
        work: impl FnOnce(&Ticket) -> Result<T, Refusal> + Send + 'static,
        then: impl FnOnce(&mut Lab, T) -> Result<Answer, Refusal> + Send + 'static,
    ) {
        if self.tasks.tasks.len() >= MOST_TASKS {
            return self.reply(asker, Err("Too much is under way at once. Try again in a moment.".into()));
        }
        let work = move |ticket: &Ticket| -> Apply {
            let result = work(ticket);
            Box::new(move |lab, abandoned| if abandoned { Err(Refusal::Cancelled) } else { then(lab, result?) })
        };
        self.tasks.start(kind, label, asker, self.now, Box::new(work));
    }
}

/// A job, before it has its ticket.
type Work = Box<dyn FnOnce(&Ticket) -> Apply + Send>;

impl Tasks {
    pub fn start(&mut self, kind: Kind, label: &str, asker: Asker, now: Duration, work: Work) {
        if kind != Kind::Export {
            self.abandon(kind);
        }
        self.last_id += 1;
        let id = self.last_id;
        let ticket = Arc::new(Ticket::default());
        let _ = ticket.report(label, None);
        self.tasks.push(Task {
            id,
            kind,
            ticket: ticket.clone(),
            started: now,
            asker,
            abandoned: false,
            was_shown: false,
        });
        self.jobs.push(Job { id, work: Box::new(move || work(&ticket)) });
    }

    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.jobs)
    }

    pub fn end(&mut self, done: Done) -> (Task, Apply) {
        let index = self.tasks.iter().position(|task| task.id == done.id).expect("each job ends once");
        (self.tasks.remove(index), done.apply)
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.tasks.iter().any(|task| task.kind == kind)
    }

    /// Whether the user has been shown a task of this kind, and it is still going.
    pub fn is_showing(&self, kind: Kind) -> bool {
        self.shown().any(|task| task.kind == kind && !task.ticket.is_cancelled())
    }

    /// Asks tasks to stop, and to hand over what they have.
    pub fn stop(&self, kind: Kind) {
        let tasks = self.tasks.iter().filter(|task| task.kind == kind);
        tasks.for_each(|task| task.ticket.cancelled.store(true, Ordering::Relaxed));
    }

    /// Asks tasks to stop, and throws their results away.
    pub fn abandon(&mut self, kind: Kind) {
        self.stop(kind);
        self.tasks.iter_mut().filter(|task| task.kind == kind).for_each(|task| task.abandoned = true);
    }

    /// Stops every task, as its asker has gone. Only generations are worth handing over to nobody.
    pub fn orphan(&mut self) {
        for task in &mut self.tasks {
            task.ticket.cancelled.store(true, Ordering::Relaxed);
            task.abandoned |= task.kind != Kind::Advance;
            task.asker = None;
        }
    }

    fn shown(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(|task| task.was_shown && !task.abandoned)
    }

    fn report_time(&self, task: &Task) -> Option<Duration> {
        let time = (task.started + QUIET_START).max(self.reported_at + REPORT_EVERY);
        (task.kind != Kind::Autosave && !task.abandoned).then_some(time)
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.tasks.iter().filter_map(|task| self.report_time(task)).min()
    }

    /// Whether it is time to show progress again.
    pub fn progress_due(&mut self, now: Duration) -> bool {
        let due = self.wake_at().is_some_and(|time| time <= now);
        if due {
            for index in 0..self.tasks.len() {
                self.tasks[index].was_shown |= self.report_time(&self.tasks[index]).is_some_and(|time| time <= now);
            }
            self.reported_at = now;
        }
        due
    }

    pub fn json(&self) -> Value {
        let describe = |task: &Task| {
            let (label, fraction) = &*task.ticket.progress.lock().unwrap_or_else(PoisonError::into_inner);
            json!({"kind": task.kind, "label": label, "fraction": fraction})
        };
        self.shown().map(describe).collect()
    }
}
