//! One lab's share of the threads and the memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::format::Overrides;
use crate::{Options, ReadOptions, Rule, Topology};

/// What one lab may use. All clones have equal shares, which the host changes as tabs come and go.
#[derive(Clone)]
pub struct Budget {
    options: Options,
    share: Arc<AtomicU64>,
}

impl Budget {
    /// A budget that one lab has to itself.
    pub fn new(options: Options) -> Self {
        Self { share: Arc::new(options.memory.into()), options }
    }

    /// Divides the memory among this many labs.
    pub fn share_among(&self, labs: usize) {
        self.share.store(self.options.memory / labs.max(1) as u64, Ordering::Relaxed);
    }

    /// Half of the share is the engine's.
    pub(super) fn for_engine(&self) -> Options {
        Options { memory: 2 * self.quarter(), ..self.options }
    }

    /// One quarter of the share holds the history, and another serves files and analyses.
    pub(super) fn quarter(&self) -> u64 {
        self.share.load(Ordering::Relaxed) / 4
    }

    pub(super) fn for_analysis(&self) -> Options {
        Options { threads: self.options.threads, memory: self.quarter(), ..Options::default() }
    }

    pub(super) fn for_reading(&self) -> ReadOptions {
        ReadOptions { memory: self.quarter(), ..ReadOptions::default() }
    }

    pub(super) fn for_converting_to(&self, rule: &Rule, grid: Topology) -> Overrides {
        Overrides::to(rule, grid, self.quarter())
    }
}
