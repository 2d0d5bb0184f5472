//! Saving long work as it goes, so that a killed run can resume.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::platform::Instant;
use crate::{Error, Result};

/// The least time between two saves.
const INTERVAL: Duration = Duration::from_secs(1);
/// After a slow save, the next waits this many times as long as it took.
const REST_RATIO: u32 = 50;

/// The file that work is saved in, if there is one, and when to save it next.
pub struct Checkpoint {
    path: Option<PathBuf>,
    due: Instant,
    failure: Option<Error>,
}

impl Checkpoint {
    pub fn new(path: Option<&Path>) -> Self {
        Self { path: path.map(Path::to_owned), due: Instant::now() + INTERVAL, failure: None }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Saves if it is time to. After a failure it asks for the work to stop, and [`Self::check`] tells why.
    pub fn keep(&mut self, save: impl FnOnce(&Path) -> Result<()>) -> ControlFlow<()> {
        let started = Instant::now();
        if let Some(path) = self.path.as_deref().filter(|_| started >= self.due) {
            self.failure = save(path).err();
            self.due = Instant::now() + INTERVAL.max(REST_RATIO * started.elapsed());
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Fails if the latest save did.
    pub fn check(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Saves for the last time.
    pub fn finish(self, save: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        self.path.as_deref().map_or(Ok(()), save).and(self.check())
    }
}
