//! Threads that are started only once there is work for them.

use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) struct Workers {
    threads: usize,
    pool: OnceLock<Option<Arc<ThreadPool>>>,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    /// There is no pool for one thread, or if the system refuses more. The caller then works alone.
    pub fn pool(&self) -> Option<Arc<ThreadPool>> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok().map(Arc::new);
        if self.threads > 1 { self.pool.get_or_init(start).clone() } else { None }
    }
}
