//! Notices when a bounded board repeats, so that a far jump need only step through the remainder.

use super::grid::TileGrid;
use crate::Pattern;

/// The generations from one look to the next. The common periods divide it, and so does a round of both phases.
const INTERVAL: u64 = 840;

/// Brent's method: the board is compared with one snapshot, which is renewed at ever longer intervals.
#[derive(Default)]
pub struct Cycle {
    /// With a digest, which is far quicker to compare.
    snapshot: Option<(u64, Pattern)>,
    age: u64,
    renew_at: u64,
    /// An even number of generations after which the board repeats, for ever.
    pub period: Option<u64>,
}

impl Cycle {
    /// A pass must not go further.
    pub fn until_next_look(&self) -> u64 {
        INTERVAL - self.age % INTERVAL
    }

    /// Takes in the board, `generations` after the last time.
    pub fn record(&mut self, grid: &TileGrid, generations: u64) {
        self.age += generations;
        if self.period.is_some() || !self.age.is_multiple_of(INTERVAL) {
            return;
        }
        let digest = grid.digest();
        if self.snapshot.as_ref().is_some_and(|old| old.0 == digest && old.1 == grid.cells().finish()) {
            *self = Self { period: Some(self.age), ..Self::default() };
        } else if self.age >= self.renew_at {
            *self = Self { snapshot: Some((digest, grid.cells().finish())), renew_at: 2 * self.age, ..Self::default() };
        }
    }
}
