//! Notices when a board repeats, so that a far jump need only step through the remainder.

/// Brent's method: the board is compared with one snapshot, which is renewed at ever longer intervals.
pub struct Cycle<Snapshot> {
    /// The board is compared only after a multiple of this many generations. It is even, as the background may flash.
    interval: u64,
    snapshot: Option<Snapshot>,
    /// The generations since the snapshot was taken, and after how many it is taken again.
    age: u64,
    renew_at: u64,
    /// A number of generations after which the board repeats, for ever.
    pub period: Option<u64>,
}

impl<Snapshot> Cycle<Snapshot> {
    pub fn new(interval: u64) -> Self {
        Self { interval, snapshot: None, age: 0, renew_at: 0, period: None }
    }

    /// A step that goes further misses a comparison.
    pub fn until_next_comparison(&self) -> u64 {
        if self.period.is_some() { u64::MAX } else { self.interval - self.age % self.interval }
    }

    /// Takes in the board, `generations` after the last time.
    #[inline]
    pub fn record(
        &mut self,
        generations: u64,
        equals: impl FnOnce(&mut Snapshot) -> bool,
        take_snapshot: impl FnOnce() -> Snapshot,
    ) {
        if self.period.is_some() {
            return;
        }
        self.age += generations;
        if self.age.is_multiple_of(self.interval) && self.snapshot.as_mut().is_some_and(equals) {
            self.snapshot = None;
            self.period = Some(self.age);
        } else if self.age >= self.renew_at {
            // The budget has room for only one.
            self.snapshot = None;
            self.snapshot = Some(take_snapshot());
            self.renew_at = (2 * self.age + 64).next_multiple_of(self.interval);
            self.age = 0;
        }
    }
}
