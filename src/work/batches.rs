//! Sharing numbered work among threads, a batch at a time.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::{Progress, run_to_end};
use crate::Result;
use crate::platform::threads::Threads;

/// The longest that the calling thread waits for a batch before it reports anyway.
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// Cuts `ranges` into batches of up to `length` numbers, and has each thread's own `new_worker()` do them.
///
/// `collect` adds each finished batch to `job`, in no promised order. Where one thread is enough, it is the caller's.
pub(crate) async fn run_batches<J, T: Send + 'static, W: AsyncFnMut(Range<u64>, &mut Progress) -> Result<T>>(
    job: &mut J,
    ranges: Vec<Range<u64>>,
    length: u64,
    threads: usize,
    new_worker: impl Fn() -> W + Send + Sync + 'static,
    collect: impl Fn(&mut J, Range<u64>, T),
    progress: &mut Progress<'_, J>,
) -> Result<()> {
    let batch_count: u64 = ranges.iter().map(|range| (range.end - range.start).div_ceil(length)).sum();
    let threads = batch_count.min(threads as u64) as usize;
    let batches = ranges.into_iter().flat_map(move |Range { start, end }| {
        (start..end).step_by(length as usize).map(move |start| start..end.min(start.saturating_add(length)))
    });
    if threads <= 1 {
        let mut worker = new_worker();
        for batch in batches {
            let result = worker(batch.clone(), &mut progress.part(job)).await?;
            collect(job, batch, result);
            progress.report(job).await?;
        }
        return Ok(());
    }
    let batches = Mutex::new(batches);
    let next_batch = move || batches.lock().ok()?.next();
    let threads = Threads::start(threads, move |results, go_on| {
        let mut progress = Progress::new(|()| go_on());
        let mut worker = new_worker();
        while go_on().is_continue()
            && let Some(batch) = next_batch()
            && results.send((batch.clone(), run_to_end(worker(batch, &mut progress)))).is_ok()
        {}
    })?;
    loop {
        match threads.results.recv_timeout(LONGEST_WAIT) {
            Ok((batch, result)) => collect(job, batch, result?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        progress.report(job).await?;
    }
}
