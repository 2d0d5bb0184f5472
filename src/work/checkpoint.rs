//! Saving long work as it goes, so that a killed run can resume.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::platform::{FileLock, Instant};
use crate::{Error, Result};

/// The least time between two saves.
const INTERVAL: Duration = Duration::from_secs(1);
/// After a slow save, the next waits this many times as long as it took.
const REST_RATIO: u32 = 50;

/// The file that work is saved in, if there is one, and when to save it next. The file is locked for as long as this lives.
pub struct Checkpoint {
    file: Option<(PathBuf, FileLock)>,
    due: Instant,
    failure: Option<Error>,
}

impl Checkpoint {
    /// It fails if another run has the file.
    pub fn new(path: Option<&Path>) -> Result<Self> {
        let file = path.map(|path| FileLock::take(path).map(|lock| (path.to_owned(), lock))).transpose()?;
        Ok(Self { file, due: Instant::now() + INTERVAL, failure: None })
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Saves if it is time to. After a failure it asks for the work to stop, and [`Self::check`] tells why.
    pub fn keep(&mut self, save: impl FnOnce(&Path) -> Result<()>) -> ControlFlow<()> {
        let started = Instant::now();
        if let Some((path, _)) = self.file.as_ref().filter(|_| started >= self.due) {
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
        self.file.as_ref().map_or(Ok(()), |(path, _)| save(path)).and(self.check())
    }
}
