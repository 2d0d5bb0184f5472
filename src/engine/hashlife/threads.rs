//! The threads of a jump. A list of squares is split only when a thread is idle, so batches stay long.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::store::{Id, Store, UNKNOWN};
use super::table::Reservation;
use crate::kernel::{Lookup, Square};

#[derive(Default)]
pub struct JumpThreads {
    pub is_shared: bool,
    idle: AtomicUsize,
    unused: Mutex<Unused>,
}

/// What no thread is using.
#[derive(Default)]
struct Unused {
    scratches: Vec<Scratch>,
    scratches_made: u32,
    reservations: Vec<[Reservation; 2]>,
}

/// One thread's lists and buffers, kept from one jump to the next.
#[derive(Default)]
pub struct Scratch {
    pub spare_lists: Vec<Vec<Id>>,
    /// The nodes that are to be looked up next, or the squares that are to be stepped.
    pub keys: Vec<[Id; 4]>,
    /// The squares that the kernel steps, and the leaves that are cut from them.
    pub squares: Vec<Square>,
    pub new_leaves: Vec<u32>,
    pub lookup: Option<Lookup>,
    /// The last claim that was made from here.
    pub claim: Id,
    /// Whether this jump has found any result here.
    pub has_found: bool,
    /// After a pause: the nodes whose results the recursion held or waited for. A collection must keep them.
    pub pinned: Vec<Id>,
}

impl Scratch {
    pub fn new_list(&mut self) -> Vec<Id> {
        let mut list = self.spare_lists.pop().unwrap_or_default();
        list.clear();
        list
    }
}

impl JumpThreads {
    /// Gets ready for a jump on so many threads.
    pub fn begin(&mut self, threads: usize) {
        self.is_shared = threads > 1;
        self.idle = AtomicUsize::new(threads - 1);
    }

    /// Gives the store back the numbers that the jump did not use. Lists what it pinned, and says whether it found
    /// any result.
    pub fn end(&mut self, store: &mut Store, pinned: &mut Vec<Id>) -> bool {
        let mut unused = self.unused();
        let mut has_found = false;
        unused.reservations.drain(..).for_each(|reservations| store.release(reservations));
        for scratch in &mut unused.scratches {
            pinned.append(&mut scratch.pinned);
            has_found |= std::mem::take(&mut scratch.has_found);
        }
        has_found
    }

    pub fn take_scratch(&self) -> (Scratch, [Reservation; 2]) {
        let mut unused = self.unused();
        let scratch = unused.scratches.pop().unwrap_or_else(|| {
            // Threads count their claims from far apart, so that they seldom use the same. The first soon comes to the
            // claim that all new nodes have, so the recovery from that is never left untried.
            let claim = (UNKNOWN - 8).wrapping_add(unused.scratches_made.wrapping_mul(0x9e37_79b9));
            unused.scratches_made += 1;
            Scratch { claim, ..Scratch::default() }
        });
        (scratch, unused.reservations.pop().unwrap_or_else(|| [(); 2].map(|()| Reservation::new(self.is_shared))))
    }

    pub fn return_scratch(&self, scratch: Scratch, reservations: [Reservation; 2]) {
        let mut unused = self.unused();
        unused.scratches.push(scratch);
        unused.reservations.push(reservations);
    }

    #[inline(always)]
    pub fn has_idle(&self) -> bool {
        self.idle.load(Relaxed) > 0
    }

    /// Takes an idle thread for a [`Self::join`], if there is one.
    pub fn reserve_idle(&self) -> bool {
        self.idle.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1)).is_ok()
    }

    /// Does two tasks side by side. The thread that finishes first is idle again, and can be reserved by the other.
    pub fn join<T: Send>(&self, first: impl FnOnce() -> T + Send, second: impl FnOnce() -> T + Send) -> [T; 2] {
        let one_is_done = AtomicBool::new(false);
        let finish = |outcome: T| {
            if !one_is_done.swap(true, Relaxed) {
                self.idle.fetch_add(1, Relaxed);
            }
            outcome
        };
        crate::platform::join(|| finish(first()), || finish(second())).into()
    }

    fn unused(&self) -> MutexGuard<'_, Unused> {
        self.unused.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
