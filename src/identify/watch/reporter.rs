//! Progress and cancelling, for work that is done in many small pieces.

use crate::platform::Instant;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::{Error, ErrorKind, Result, Universe};

/// Passes on the generations run, now and then, and turns a request to stop into an error.
pub(crate) struct Reporter<'a> {
    progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
    due: Instant,
    pub(super) age: u64,
    is_stopped: bool,
}

impl<'a> Reporter<'a> {
    const EVERY: Duration = Duration::from_millis(20);

    pub fn new(progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>) -> Self {
        Self { progress, due: Instant::now(), age: 0, is_stopped: false }
    }

    pub(super) fn flow(&mut self) -> ControlFlow<()> {
        if !self.is_stopped && Instant::now() >= self.due {
            self.is_stopped = (self.progress)(self.age).is_break();
            self.due = Instant::now() + Self::EVERY;
        }
        if self.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn pulse(&mut self) -> Result<()> {
        match self.flow() {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => {
                Err(Error::new(ErrorKind::Cancelled, format!("stopped after {} generations", self.age)))
            }
        }
    }

    pub(super) fn advance(&mut self, universe: &mut Universe, generations: u64) -> Result<()> {
        self.pulse()?;
        universe.advance_with(generations, |_| self.flow())
    }
}
