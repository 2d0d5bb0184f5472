//! One lab's share of the threads and the memory, and the folders that it may read rules from.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::format::Overrides;
use crate::{Options, ReadOptions, Rule, Topology};

/// What one lab may use. All clones have equal shares, which the host changes as tabs come and go.
#[derive(Clone)]
pub struct Budget {
    options: Options,
    share: Arc<AtomicU64>,
    rules_dirs: Vec<PathBuf>,
}

impl Budget {
    /// A budget that one lab has to itself.
    pub fn new(options: Options) -> Self {
        Self { share: Arc::new(options.memory.into()), options, rules_dirs: Vec::new() }
    }

    /// Lets the labs find rules in these folders too.
    pub fn with_rules_dirs(self, rules_dirs: Vec<PathBuf>) -> Self {
        Self { rules_dirs, ..self }
    }

    /// Divides the memory among this many labs.
    pub fn share_among(&self, labs: usize) {
        self.share.store(self.options.memory / labs.max(1) as u64, Ordering::Relaxed);
    }

    /// Half of the lab's share is for the engine.
    pub(super) fn for_engine(&self) -> Options {
        Options { memory: 2 * self.quarter(), ..self.options }
    }

    /// A quarter of the lab's share, in bytes. The history may take one quarter, and files and analyses another.
    pub(super) fn quarter(&self) -> u64 {
        self.share.load(Ordering::Relaxed) / 4
    }

    pub(super) fn for_analysis(&self) -> Options {
        Options { threads: self.options.threads, memory: self.quarter(), ..Options::default() }
    }

    pub(super) fn for_reading(&self) -> ReadOptions {
        ReadOptions {
            memory: self.quarter(),
            rules_dirs: self.rules_dirs.clone(),
            keep_marks: true,
            ..ReadOptions::default()
        }
    }

    pub(super) fn for_converting_to(&self, rule: &Rule, grid: Topology) -> Overrides {
        Overrides::to(rule, grid, self.quarter())
    }
}
