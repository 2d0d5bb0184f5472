//! Sharing numbered work among threads, a batch at a time.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::{Error, Result};

/// The longest that the caller waits for a chance to show progress or to cancel.
const TICK: Duration = Duration::from_millis(50);

/// Tells a slow batch that nobody wants its result any more.
#[derive(Default)]
pub(crate) struct Stop(AtomicBool);

impl Stop {
    pub fn flow(&self) -> ControlFlow<()> {
        if self.0.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Cuts `ranges` into batches of up to `length` numbers, and has each thread's own `worker()` do them.
///
/// `collect` runs on the calling thread. It gets each finished batch, in no promised order, and `None` when a
/// [`TICK`] passes without one. A `Break` from it ends the run as cancelled.
pub(crate) fn run_batches<T: Send, W: FnMut(Range<u64>, &Stop) -> Result<T>>(
    ranges: &[Range<u64>],
    length: u64,
    threads: usize,
    worker: impl Fn() -> W + Sync,
    mut collect: impl FnMut(Option<(Range<u64>, T)>) -> ControlFlow<()>,
) -> Result<()> {
    let batch_count: u64 = ranges.iter().map(|range| (range.end - range.start).div_ceil(length)).sum();
    let threads = batch_count.min(threads.max(1) as u64) as usize;
    let batches = Mutex::new(ranges.iter().flat_map(|range| {
        range.clone().step_by(length as usize).map(|start| start..range.end.min(start.saturating_add(length)))
    }));
    let next_batch = || batches.lock().ok()?.next();
    let stop = Stop::default();
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(4 * threads);
        let started = (0..threads).try_for_each(|_| {
            let sender = sender.clone();
            let worker = &worker;
            let next_batch = &next_batch;
            let stop = &stop;
            let spawned = thread::Builder::new().spawn_scoped(scope, move || {
                let mut work = worker();
                while let Some(batch) = next_batch()
                    && sender.send(work(batch.clone(), stop).map(|result| (batch, result))).is_ok()
                {}
            });
            spawned.map(drop).map_err(|error| Error::from(error).at(format_args!("cannot start {threads} threads")))
        });
        drop(sender);
        let outcome = started.and_then(|()| {
            loop {
                let finished = match receiver.recv_timeout(TICK) {
                    Ok(finished) => Some(finished?),
                    Err(RecvTimeoutError::Timeout) => None,
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                };
                if collect(finished).is_break() {
                    return Err(Error::cancelled());
                }
            }
        });
        stop.0.store(true, Ordering::Relaxed);
        outcome
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn each_number_is_done_once() {
        let mut done = Vec::new();
        let list = || |batch: Range<u64>, _: &Stop| Ok(batch.collect::<Vec<_>>());
        let collect = |finished: Option<(_, Vec<u64>)>| {
            done.extend(finished.into_iter().flat_map(|(_, numbers)| numbers));
            ControlFlow::Continue(())
        };
        run_batches(&[0..10, 50..75], 4, 3, list, collect).unwrap();
        done.sort_unstable();
        assert_eq!(done, (0..10).chain(50..75).collect::<Vec<_>>());
    }

    #[test]
    fn a_cancel_reaches_a_batch_that_never_ends() {
        let endless = || {
            |_, stop: &Stop| {
                while stop.flow().is_continue() {
                    thread::sleep(Duration::from_millis(1));
                }
                Ok(())
            }
        };
        let error = run_batches(&[0..5, 9..u64::MAX], 1, 2, endless, |_| ControlFlow::Break(())).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
    }
}
