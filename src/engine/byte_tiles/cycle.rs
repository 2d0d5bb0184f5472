//! Brent's search for a generation that comes back, by comparing the cells with a copy.

use super::area::Place;
use super::cells::Cells;

pub struct Cycle {
    copy: Cells,
    /// The generations since the copy was made, and after how many it is made again.
    age: u64,
    longest: u64,
    /// The tile that differed last time most likely still does, so it is compared first.
    differing: Place,
    pub period: Option<u64>,
}

impl Cycle {
    pub fn new(cells: &Cells) -> Self {
        Self { copy: cells.clone(), age: 0, longest: 64, differing: (0, 0), period: None }
    }

    /// Takes note of the next generation. Only even periods count, as the background may flash.
    pub fn record(&mut self, cells: &Cells) {
        self.age += 1;
        if self.period.is_some() || self.age % 2 == 1 {
            return;
        }
        if !cells.differs_at(&self.copy, self.differing) {
            match cells.first_difference(&self.copy) {
                Some(place) => self.differing = place,
                None => self.period = Some(self.age),
            }
        }
        if self.age == self.longest {
            self.copy = cells.clone();
            self.age = 0;
            self.longest *= 2;
        }
    }
}
