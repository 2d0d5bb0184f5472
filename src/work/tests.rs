use std::ops::{ControlFlow, Range};
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::thread;
use std::time::Duration;

use super::*;
use crate::{ErrorKind, Result, Shard};

#[test]
fn shards_cover_everything_once_counted_from_zero_or_one() {
    for (total, count) in [(0, 3), (2, 5), (1000, 7), (u64::MAX, 3)] {
        for first in [0, 1] {
            let mut done = Coverage::default();
            for index in first..first + count {
                done.add(Shard::new(index, count).unwrap().range(total)).unwrap();
            }
            assert_eq!((done.count(), done.missing(0..total)), (total, vec![]));
        }
    }
}

#[test]
fn malformed_shards_are_refused() {
    for text in ["", "3", "4/3", "0/0", "-1/3", "1/2/3", "a/b"] {
        assert!(text.parse::<Shard>().unwrap_err().to_string().contains("I/N"), "{text}");
    }
}

#[test]
fn coverage_joins_neighbours_and_refuses_overlap() {
    let mut done = Coverage::default();
    for range in [10..20, 40..50, 20..30] {
        done.add(range).unwrap();
    }
    assert_eq!(done.add(25..45), Err(25..30));
    assert_eq!(done.add(0..11), Err(10..11));
    assert_eq!(done.missing(5..60), [5..10, 30..40, 50..60]);
    assert_eq!(serde_json::to_string(&done).unwrap(), "[[10,30],[40,50]]");
    assert!(serde_json::from_str::<Coverage>("[[0,5],[4,9]]").is_err());
}

/// Runs batches whose results are their numbers and their thread.
fn listed_batches(threads: usize) -> Vec<(u64, thread::ThreadId)> {
    let mut done = Vec::new();
    let list = || async |batch: Range<u64>, _: &mut Progress| Ok((batch, thread::current().id()));
    let collect =
        |done: &mut Vec<_>, _, (numbers, thread): (Range<u64>, _)| done.extend(numbers.map(|it| (it, thread)));
    run_to_end(run_batches(&mut done, vec![0..10, 50..75], 4, threads, list, collect, &mut Progress::none())).unwrap();
    done
}

#[test]
fn each_number_is_done_once() {
    for threads in [1, 3] {
        let mut done: Vec<u64> = listed_batches(threads).into_iter().map(|(number, _)| number).collect();
        done.sort_unstable();
        assert_eq!(done, (0..10).chain(50..75).collect::<Vec<_>>());
    }
}

#[test]
fn one_thread_is_the_callers_own() {
    assert!(listed_batches(1).iter().all(|&(_, thread)| thread == thread::current().id()));
    assert!(listed_batches(2).iter().all(|&(_, thread)| thread != thread::current().id()));
}

/// Batches that never end. Their workers share `held`.
async fn endless(threads: usize, held: Arc<()>, answer: ControlFlow<()>) -> Result<()> {
    let new_worker = move || {
        let _held = &held;
        async |_, progress: &mut Progress| -> Result<()> {
            loop {
                thread::sleep(Duration::from_millis(1));
                progress.report(&()).await?;
            }
        }
    };
    let progress = &mut Progress::new(|()| answer);
    run_batches(&mut (), vec![0..5, 9..u64::MAX], 1, threads, new_worker, |_, _, ()| {}, progress).await
}

#[test]
fn a_cancel_reaches_a_batch_that_never_ends() {
    for threads in [1, 2] {
        let error = run_to_end(endless(threads, Arc::default(), ControlFlow::Break(()))).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
    }
}

#[test]
fn batches_pause_and_end_their_threads_when_dropped() {
    for threads in [1, 2] {
        let held = Arc::new(());
        {
            let work = pin!(endless(threads, held.clone(), ControlFlow::Continue(())));
            assert_eq!(work.poll(&mut Context::from_waker(Waker::noop())), Poll::Pending);
            assert_eq!(Arc::strong_count(&held), 2);
        }
        assert_eq!(Arc::strong_count(&held), 1);
    }
}

#[test]
fn a_part_reports_for_the_whole_and_cancels_it() {
    let mut told = Vec::new();
    let mut whole = Progress::every(Duration::ZERO, |&done: &u64| {
        told.push(done);
        ControlFlow::Break(())
    });
    assert!(whole.part(&7).check(&"anything").is_err());
    assert!(whole.check(&8).is_err());
    drop(whole);
    assert_eq!(told, [7]);
}
