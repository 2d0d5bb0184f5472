//! The threads of a jump. A list of squares is split only when a thread is idle, so batches stay long.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::store::{Id, Store, UNKNOWN};
use super::table::Supply;

#[derive(Default)]
pub struct Crew {
    is_shared: bool,
    idle: AtomicUsize,
    room: Mutex<Room>,
}

/// What no thread is using.
#[derive(Default)]
struct Room {
    desks: Vec<Desk>,
    desks_made: u32,
    supplies: Vec<[Supply; 2]>,
}

/// Room to work in, kept from one jump to the next.
#[derive(Default)]
pub struct Desk {
    pub spare_lists: Vec<Vec<Id>>,
    /// The nodes that are to be looked up next, or the squares that are to be stepped.
    pub keys: Vec<[Id; 4]>,
    /// The rows of new leaves.
    pub leaves: Vec<u32>,
    /// The last claim that was made from here.
    pub claim: Id,
    /// Whether this jump has found any result here.
    pub has_found: bool,
    /// After a pause: the nodes whose results the recursion held or waited for. A collection must keep them.
    pub pinned: Vec<Id>,
}

impl Desk {
    pub fn new_list(&mut self) -> Vec<Id> {
        let mut list = self.spare_lists.pop().unwrap_or_default();
        list.clear();
        list
    }
}

impl Crew {
    /// Gets ready for a jump on so many threads.
    pub fn muster(&mut self, threads: usize) {
        self.is_shared = threads > 1;
        self.idle = AtomicUsize::new(threads - 1);
    }

    /// Gives the store back the numbers that the jump did not use. Lists what it pinned, and says whether it found
    /// any result.
    pub fn dismiss(&mut self, store: &mut Store, pinned: &mut Vec<Id>) -> bool {
        let mut room = self.room();
        let mut has_found = false;
        room.supplies.drain(..).for_each(|supplies| store.take_back(supplies));
        for desk in &mut room.desks {
            pinned.append(&mut desk.pinned);
            has_found |= std::mem::take(&mut desk.has_found);
        }
        has_found
    }

    pub fn take_desk(&self) -> (Desk, [Supply; 2]) {
        let mut room = self.room();
        let desk = room.desks.pop().unwrap_or_else(|| {
            // Desks count their claims from far apart, so that they seldom use the same. The first soon comes to the
            // claim that all new nodes have, so the recovery from that is never left untried.
            let claim = (UNKNOWN - 8).wrapping_add(room.desks_made.wrapping_mul(0x9e37_79b9));
            room.desks_made += 1;
            Desk { claim, ..Desk::default() }
        });
        (desk, room.supplies.pop().unwrap_or_else(|| [(); 2].map(|()| Supply::new(self.is_shared))))
    }

    pub fn return_desk(&self, desk: Desk, supplies: [Supply; 2]) {
        let mut room = self.room();
        room.desks.push(desk);
        room.supplies.push(supplies);
    }

    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    #[inline(always)]
    pub fn has_idle(&self) -> bool {
        self.idle.load(Relaxed) > 0
    }

    /// Takes an idle thread for a [`Self::join`], if there is one.
    pub fn hire(&self) -> bool {
        self.idle.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1)).is_ok()
    }

    /// Does two tasks side by side. The thread that finishes first is idle again, and can be hired by the other.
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

    fn room(&self) -> MutexGuard<'_, Room> {
        self.room.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
