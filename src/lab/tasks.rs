//! The lab's record of each job that is under way: who waits for it, and when to show its progress.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::job::{Job, JobResult};
use super::listener::ProgressListener;
use super::request::TaskKind;
use super::wire::RequestId;

/// Quicker work shows no progress.
const QUIET_START: Duration = Duration::from_millis(300);
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// Abandoned jobs take a moment to end, and this keeps them from piling up.
const MOST_TASKS: usize = 16;

pub struct Task {
    kind: TaskKind,
    listener: Arc<ProgressListener>,
    started: Duration,
    pub request: RequestId,
    /// Whether its result is to be thrown away.
    pub is_abandoned: bool,
    pub was_shown: bool,
}

#[derive(Serialize)]
pub struct TaskStatus {
    kind: TaskKind,
    label: String,
    fraction: Option<f64>,
}

#[derive(Default)]
pub struct Tasks {
    tasks: Vec<Task>,
    /// The jobs that the host has yet to take.
    pub new_jobs: Vec<Job>,
    reported_at: Duration,
}

impl Task {
    fn next_report_at(&self, last_report: Duration) -> Option<Duration> {
        let time = (self.started + QUIET_START).max(last_report + REPORT_EVERY);
        (self.kind != TaskKind::Autosave && !self.is_abandoned).then_some(time)
    }
}

impl Tasks {
    pub fn start(&mut self, job: Job, request: RequestId, started: Duration) {
        let kind = job.kind;
        if kind != TaskKind::Export {
            self.abandon(kind);
        }
        let listener = job.listener.clone();
        self.tasks.push(Task { kind, listener, started, request, is_abandoned: false, was_shown: false });
        self.new_jobs.push(job);
    }

    pub fn end(&mut self, result: &JobResult) -> Task {
        let index = self.tasks.iter().position(|task| Arc::ptr_eq(&task.listener, &result.listener));
        self.tasks.remove(index.expect("each job ends once"))
    }

    pub fn is_full(&self) -> bool {
        self.tasks.len() >= MOST_TASKS
    }

    pub fn has(&self, kind: TaskKind) -> bool {
        self.tasks.iter().any(|task| task.kind == kind)
    }

    /// Whether a task of this kind is under way, and its result is wanted.
    pub fn awaits(&self, kind: TaskKind) -> bool {
        self.tasks.iter().any(|task| task.kind == kind && !task.is_abandoned)
    }

    /// Whether the user has been shown a task of this kind, and it is still going.
    pub fn is_showing(&self, kind: TaskKind) -> bool {
        self.shown().any(|task| task.kind == kind && task.listener.check().is_continue())
    }

    /// Asks tasks to stop, and to hand over what they have.
    pub fn stop(&self, kind: TaskKind) {
        self.tasks.iter().filter(|task| task.kind == kind).for_each(|task| task.listener.cancel());
    }

    /// Asks tasks to stop, and throws their results away.
    pub fn abandon(&mut self, kind: TaskKind) {
        self.stop(kind);
        self.tasks.iter_mut().filter(|task| task.kind == kind).for_each(|task| task.is_abandoned = true);
    }

    /// Stops every task, as the page has gone. Only the generations that were reached are kept.
    pub fn detach(&mut self) {
        for task in &mut self.tasks {
            task.listener.cancel();
            task.is_abandoned |= task.kind != TaskKind::Advance;
            task.request = None;
        }
    }

    fn shown(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(|task| task.was_shown && !task.is_abandoned)
    }

    pub fn next_report_at(&self) -> Option<Duration> {
        self.tasks.iter().filter_map(|task| task.next_report_at(self.reported_at)).min()
    }

    /// Whether it is time to show progress again. If so, it counts as shown.
    pub fn take_due_report(&mut self, now: Duration) -> bool {
        let is_due = self.next_report_at().is_some_and(|time| time <= now);
        if is_due {
            for task in &mut self.tasks {
                task.was_shown |= task.next_report_at(self.reported_at).is_some_and(|time| time <= now);
            }
            self.reported_at = now;
        }
        is_due
    }

    pub fn statuses(&self, changes_are_waiting: bool) -> Vec<TaskStatus> {
        let status = |task: &Task| {
            let (mut label, fraction) = task.listener.latest();
            if changes_are_waiting && matches!(task.kind, TaskKind::Advance | TaskKind::Load) {
                label += ". What you have done since will follow.";
            }
            TaskStatus { kind: task.kind, label, fraction }
        };
        self.shown().map(status).collect()
    }
}
