//! Saving long work as it goes, so that a killed run can resume.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use gliderlab::{Error, Result};

/// The least time between two saves.
const INTERVAL: Duration = Duration::from_secs(1);
/// After a slow save, the next waits this many times as long as it took.
const REST_RATIO: u32 = 50;

/// The `--checkpoint` file, if there is one.
pub struct Checkpoint<'a> {
    path: Option<&'a Path>,
    due: Instant,
    failure: Option<Error>,
}

impl<'a> Checkpoint<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self { path, due: Instant::now() + INTERVAL, failure: None }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Saves if it is time to. After a failure it asks for the work to stop, and [`Self::finish`] tells why.
    pub fn keep(&mut self, save: impl FnOnce(&Path) -> Result<()>) -> ControlFlow<()> {
        let started = Instant::now();
        if let Some(path) = self.path.filter(|_| started >= self.due) {
            self.failure = save(path).err();
            self.due = Instant::now() + INTERVAL.max(REST_RATIO * started.elapsed());
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Saves for the last time.
    pub fn finish(self, save: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        self.path.map_or(Ok(()), save).and(self.failure.map_or(Ok(()), Err))
    }
}
