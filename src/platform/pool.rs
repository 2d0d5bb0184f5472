//! Threads that share the steps of one engine. They are started only once there is work for them.

use std::sync::{Arc, OnceLock};

pub(crate) use rayon_core::join;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

#[derive(Clone)]
pub(crate) struct WorkerPool {
    threads: usize,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl WorkerPool {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: Arc::default() }
    }

    /// Calls `work` with the number of threads that it has: those of the pool if they are `wanted`, and else one. There
    /// is also just one if the host refuses more.
    ///
    /// Only work that has several may call [`join`] or [`for_each_in_parallel`].
    pub fn run<T: Send>(&self, wanted: bool, work: impl FnOnce(usize) -> T + Send) -> T {
        let mut work = Some(work);
        let mut outcome = None;
        self.call_once(wanted, &mut |threads| outcome = work.take().map(|work| work(threads)));
        outcome.expect("the work was called")
    }

    /// It is not generic, so that the pool's code and each caller's are compiled only once.
    fn call_once(&self, wanted: bool, work: &mut (dyn FnMut(usize) + Send)) {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        match (wanted && self.threads > 1).then(|| self.pool.get_or_init(start)) {
            Some(Some(pool)) => pool.install(|| work(self.threads)),
            _ => work(1),
        }
    }
}

/// Calls `work` with each item and its index, each on a thread of its own where one is free.
pub(crate) fn for_each_in_parallel<T: Send>(items: &mut [T], work: &(dyn Fn(usize, &mut T) + Sync)) {
    rayon_core::scope(|scope| {
        for (index, item) in items.iter_mut().enumerate() {
            scope.spawn(move |_| work(index, item));
        }
    });
}
