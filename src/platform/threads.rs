//! Threads that work in the background and send back their results. A browser has none.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{Builder, JoinHandle};

use crate::{Error, Result};

type GoOn<'a> = &'a dyn Fn() -> ControlFlow<()>;

/// Threads that each run the same function. Dropping this asks them to stop, and waits until they have.
pub(crate) struct Threads<T> {
    /// It is disconnected once every thread has ended.
    pub results: Receiver<T>,
    is_stopped: Arc<AtomicBool>,
    handles: Vec<JoinHandle<()>>,
}

impl<T: Send + 'static> Threads<T> {
    /// Each thread calls `work` with a channel for its results, and a function that says whether to go on.
    pub fn start(count: usize, work: impl Fn(SyncSender<T>, GoOn) + Send + Sync + 'static) -> Result<Self> {
        // The sender is declared last, so that after a failure it is dropped before the threads are waited for.
        let mut threads;
        let (sender, results) = mpsc::sync_channel(4 * count);
        threads = Self { results, is_stopped: Arc::default(), handles: Vec::new() };
        let work = Arc::new(work);
        for _ in 0..count {
            let work = work.clone();
            let sender = sender.clone();
            let is_stopped = threads.is_stopped.clone();
            let go_on = move || if is_stopped.load(Ordering::Relaxed) { Break(()) } else { Continue(()) };
            let started = Builder::new().spawn(move || work(sender, &go_on));
            let refused = |error| Error::from(error).at(format_args!("cannot start {count} threads"));
            threads.handles.push(started.map_err(refused)?);
        }
        Ok(threads)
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
