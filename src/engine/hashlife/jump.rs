//! Which squares a jump works on, in what batches, and on which thread.
//!
//! Each look-up in the store waits for memory, and one square's look-ups depend on each other. So the recursion takes
//! a batch of squares of one level through each stage together, and their waits overlap.

use super::leaf::LeafKernel;
use super::plan::{Plan, StepLength};
use super::store::{Id, Pause, Store, is_known, next_claim};
use super::threads::{JumpThreads, Scratch};
use super::writer::Writer;
use crate::platform::Instant;

/// The clock is read once for this many squares.
const CLOCK_EVERY: usize = 256;

/// A list is shared with an idle thread if its squares' sides add up to this many base squares. Above this level it
/// is not, because a waiting thread takes on work on top of its own stack.
const SHARED_FROM: usize = if cfg!(test) { 2 } else { 512 };
const HIGHEST_SHARED: u32 = 64;

/// A list of this many squares is too short to be worth halving.
const LEAST_HALF: usize = 4;

/// What all threads of a jump share.
pub struct Jump<'a> {
    pub store: &'a Store,
    pub kernel: &'a LeafKernel,
    pub plan: &'a Plan,
    pub threads: &'a JumpThreads,
    pub deadline: Instant,
    /// The squares in a batch. The last of a list takes the remainder too.
    pub batch: usize,
}

/// One thread's part of a jump.
pub struct Worker<'a> {
    pub jump: &'a Jump<'a>,
    pub store: &'a Store,
    pub writer: Writer<'a>,
    pub scratch: Scratch,
    /// The squares finished since the clock was read.
    finished: usize,
}

impl Jump<'_> {
    /// The middle of a square after the plan's generations.
    pub fn middle(&self, square: Id, level: u32) -> Result<Id, Pause> {
        self.work(|worker| {
            let mut holders = vec![square];
            worker
                .resolve(&mut holders, level, StepLength::Short)
                .inspect_err(|_| worker.scratch.pinned.extend(&holders))?;
            worker.result(holders[0], level, StepLength::Short)
        })
    }

    fn work<T>(&self, task: impl FnOnce(&mut Worker) -> T) -> T {
        let store = self.store;
        let (scratch, reservations) = self.threads.take_scratch();
        let mut worker = Worker { jump: self, store, writer: Writer::new(store, reservations), scratch, finished: 0 };
        let outcome = task(&mut worker);
        self.threads.return_scratch(worker.scratch, worker.writer.reservations);
        outcome
    }
}

impl Worker<'_> {
    /// Replaces each square with its *holder*, the node whose result is its middle after a step of this length. Then
    /// finds the results that are unknown.
    pub fn resolve(&mut self, holders: &mut Vec<Id>, level: u32, length: StepLength) -> Result<(), Pause> {
        if length == StepLength::Short {
            let step = self.jump.plan.steps[level as usize];
            self.scratch.keys.clear();
            self.scratch.keys.extend(holders.drain(..).map(|square| Store::short_step_key(square, step)));
            self.writer.append_nodes(&self.scratch.keys, holders)?;
        }
        let mut wanted = self.scratch.new_list();
        self.scratch.claim = next_claim(self.scratch.claim);
        let outcome = if self.jump.threads.is_shared {
            self.find_among_others(holders, &mut wanted, level, length)
        } else {
            self.store.claim_unknown(holders, self.scratch.claim, &mut wanted, None);
            self.find(&wanted, level, length)
        };
        self.scratch.spare_lists.push(wanted);
        // After a pause the jump must take the same path again, which claims that look like a rival's would change.
        outcome.inspect_err(|_| self.store.drop_claims(holders))
    }

    /// A thread that follows another through the same squares catches up, and then both do everything twice. So it
    /// takes the squares that others have claimed last, from the far end, and in two halves.
    #[inline(never)]
    fn find_among_others(
        &mut self,
        holders: &[Id],
        wanted: &mut Vec<Id>,
        level: u32,
        length: StepLength,
    ) -> Result<(), Pause> {
        let mut contested = self.scratch.new_list();
        self.store.claim_unknown(holders, self.scratch.claim, wanted, Some(&mut contested));
        let outcome = self.find(wanted, level, length).and_then(|()| {
            contested.retain(|&holder| self.store.lacks_result(holder));
            contested.reverse();
            let half = contested.len().div_ceil(2).max(LEAST_HALF);
            contested.chunks(half).try_for_each(|half| self.find(half, level, length))
        });
        self.scratch.spare_lists.push(contested);
        outcome
    }

    #[inline]
    fn find(&mut self, mut wanted: &[Id], level: u32, length: StepLength) -> Result<(), Pause> {
        let jump = self.jump;
        while !wanted.is_empty() {
            if jump.threads.has_idle()
                && is_worth_sharing(wanted.len(), level, self.store)
                && jump.threads.reserve_idle()
            {
                return self.share(wanted, level, length);
            }
            let batch;
            (batch, wanted) = wanted.split_at(if wanted.len() < 2 * jump.batch { wanted.len() } else { jump.batch });
            let stepped = match jump.threads.is_shared {
                true => self.step_unknown(batch, level, length)?,
                false => self.step(batch, level, length).map(|()| batch.len())?,
            };
            self.scratch.has_found |= stepped > 0;
            // The clock is read only after new work, so that a pause never undoes a whole slice.
            self.finished += stepped;
            if self.finished >= CLOCK_EVERY {
                self.finished = 0;
                if Instant::now() >= jump.deadline {
                    return Err(Pause::Deadline);
                }
            }
        }
        Ok(())
    }

    /// Returns how many of the batch it stepped. Other threads may have done the rest since they were listed.
    #[inline(never)]
    fn step_unknown(&mut self, batch: &[Id], level: u32, length: StepLength) -> Result<usize, Pause> {
        let mut unknown = self.scratch.new_list();
        unknown.extend(batch.iter().filter(|&&holder| self.store.lacks_result(holder)));
        let count = unknown.len();
        let outcome = if count == 0 { Ok(()) } else { self.step(&unknown, level, length) };
        self.scratch.spare_lists.push(unknown);
        outcome.map(|()| count)
    }

    #[inline(never)]
    fn share(&mut self, wanted: &[Id], level: u32, length: StepLength) -> Result<(), Pause> {
        let jump = self.jump;
        let (first, second) = wanted.split_at(wanted.len() / 2);
        let [first, second] = jump
            .threads
            .join(|| self.find(first, level, length), || jump.work(|other| other.find(second, level, length)));
        first.and(second)
    }

    /// The result of a holder that has been resolved.
    #[inline(always)]
    pub fn result(&mut self, holder: Id, level: u32, length: StepLength) -> Result<Id, Pause> {
        let result = self.store.result(holder);
        if is_known(result) { Ok(result) } else { self.lost_result(holder, level, length) }
    }

    /// Claims take no lock. Once in a while one overwrites a result, or matches a claim from long ago.
    #[cold]
    fn lost_result(&mut self, holder: Id, level: u32, length: StepLength) -> Result<Id, Pause> {
        let keys = std::mem::take(&mut self.scratch.keys);
        self.step(&[holder], level, length)?;
        self.scratch.keys = keys;
        self.result(holder, level, length)
    }
}

fn is_worth_sharing(squares: usize, level: u32, store: &Store) -> bool {
    squares > 1 && level <= HIGHEST_SHARED && squares << (level - store.base_level).min(9) >= SHARED_FROM
}
