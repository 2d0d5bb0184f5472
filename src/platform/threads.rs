//! Threads that work in the background and send back their results. A browser has none.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use crate::{Error, Result};

/// Threads that each run the same function. Dropping this asks them to stop, and waits until they have.
pub(crate) struct Threads<T> {
    results: Receiver<T>,
    is_stopped: Arc<AtomicBool>,
    handles: Vec<JoinHandle<()>>,
}

impl<T: Send + 'static> Threads<T> {
    /// Each thread calls `work` with a channel for its results, and a flag that is set when it should stop.
    pub fn start(count: usize, work: impl Fn(SyncSender<T>, &AtomicBool) + Send + Sync + 'static) -> Result<Self> {
        // The sender is declared last, so that after a failure it is dropped before the threads are waited for.
        let mut threads;
        let (sender, results) = mpsc::sync_channel(4 * count);
        threads = Self { results, is_stopped: Arc::default(), handles: Vec::new() };
        let work = Arc::new(work);
        for _ in 0..count {
            let work = work.clone();
            let sender = sender.clone();
            let is_stopped = threads.is_stopped.clone();
            let started = Builder::new().spawn(move || work(sender, &is_stopped));
            let refused = |error| Error::from(error).at(format_args!("cannot start {count} threads"));
            threads.handles.push(started.map_err(refused)?);
        }
        Ok(threads)
    }

    /// The next result. It is `Disconnected` once every thread has ended.
    pub fn receive(&self, timeout: Duration) -> Result<T, RecvTimeoutError> {
        self.results.recv_timeout(timeout)
    }
}

impl<T> Drop for Threads<T> {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        // A thread may be waiting for room in the channel.
        self.results.iter().for_each(drop);
        for handle in self.handles.drain(..) {
            if let Err(panic) = handle.join()
                && !std::thread::panicking()
            {
                std::panic::resume_unwind(panic);
            }
        }
    }
}
