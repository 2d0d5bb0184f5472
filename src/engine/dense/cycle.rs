//! Notices when a board repeats, so that a far jump need only step through the remainder.

/// Brent's method: the board is compared with one snapshot, which is renewed at ever longer intervals.
#[derive(Default)]
pub struct Cycle {
    snapshot: Vec<u64>,
    age: u64,
    renew_at: u64,
    /// An even number of generations after which the board repeats, for ever. Even, for the sake of B0.
    pub period: Option<u64>,
}

impl Cycle {
    /// Takes in the board, `generations` after the last time.
    pub fn record(&mut self, cells: &[u64], generations: u64) {
        if self.period.is_some() {
            return;
        }
        self.age += generations;
        if self.age.is_multiple_of(2) && self.snapshot == cells {
            *self = Self { period: Some(self.age), ..Self::default() };
        } else if self.age >= self.renew_at {
            cells.clone_into(&mut self.snapshot);
            self.renew_at = 2 * self.age + 64;
            self.age = 0;
        }
    }
}
