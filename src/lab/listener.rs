//! How a job tells its lab of progress, and learns that it is cancelled. The two may be on different threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

/// What each [`Progress`](crate::work::Progress) of a job reports to.
#[derive(Default)]
pub struct ProgressListener {
    latest: Mutex<(String, Option<f64>)>,
    is_cancelled: AtomicBool,
}

impl ProgressListener {
    /// The label and the fraction that were last reported.
    pub fn latest(&self) -> (String, Option<f64>) {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether the job is to go on.
    pub fn check(&self) -> ControlFlow<()> {
        if self.is_cancelled.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Tells the user how far the job has come, and says whether it is to go on.
    pub fn report(&self, label: impl Into<String>, fraction: Option<f64>) -> ControlFlow<()> {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = (label.into(), fraction);
        self.check()
    }
}
