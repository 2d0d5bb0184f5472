//! One lab's share of the threads and the memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Options, ReadOptions};

/// What one lab may use. The host shares one budget among all labs, and changes the share as tabs come and go.
#[derive(Clone)]
pub struct Allowance {
    options: Options,
    share: Arc<AtomicU64>,
}

impl Allowance {
    pub fn new(options: Options) -> Self {
        Self { share: Arc::new(options.memory.into()), options }
    }

    pub fn share_among(&self, labs: usize) {
        self.share.store(self.options.memory / labs.max(1) as u64, Ordering::Relaxed);
    }

    /// Half of the share is the engine's.
    pub(super) fn engine(&self) -> Options {
        let mut options = self.options.clone();
        options.memory = 2 * self.quarter();
        options
    }

    /// One quarter of the share holds the history, and another serves files and analyses.
    pub(super) fn quarter(&self) -> u64 {
        self.share.load(Ordering::Relaxed) / 4
    }

    pub(super) fn side_job(&self) -> Options {
        let mut options = Options::default();
        options.threads = self.options.threads;
        options.memory = self.quarter();
        options
    }

    pub(super) fn reading(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.memory = self.quarter();
        options
    }
}
