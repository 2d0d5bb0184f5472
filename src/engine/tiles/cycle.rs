//! Notices when a bounded board repeats, so that a far jump need only step through the remainder.

use super::geometry::Place;
use super::map::TileMap;
use crate::kernel::Square;

/// The generations from one look to the next: a round of both phases.
const INTERVAL: u64 = 8;

/// Brent's method: the tiles are compared with one snapshot, which is renewed at ever longer intervals.
#[derive(Default)]
pub struct Cycle {
    /// Each plane of a tile that had cells. The one that last differed comes first, so that most looks end there.
    snapshot: Vec<(Place, usize, Square)>,
    phase: usize,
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

    /// Takes in the tiles, `generations` after the last time.
    pub fn record(&mut self, map: &TileMap, phase: usize, generations: u64) {
        self.age += generations;
        if self.period.is_some() || !self.age.is_multiple_of(INTERVAL) {
            return;
        }
        if self.renew_at > 0 && self.phase == phase && self.equals(map) {
            *self = Self { period: Some(self.age), ..Self::default() };
        } else if self.age >= self.renew_at {
            self.snapshot.clear();
            self.snapshot.extend(occupied_planes(map, phase));
            self.phase = phase;
            self.renew_at = 2 * self.age + 8 * INTERVAL;
            self.age = 0;
        }
    }

    fn equals(&mut self, map: &TileMap) -> bool {
        let differs = |&(place, plane, ref square): &(Place, usize, Square)| {
            map.find(place).is_none_or(|tile| map.planes(tile, self.phase)[plane].0 != square.0)
        };
        match self.snapshot.iter().position(differs) {
            Some(different) => {
                self.snapshot.swap(0, different);
                false
            }
            None => occupied_planes(map, self.phase).count() == self.snapshot.len(),
        }
    }
}

fn occupied_planes(map: &TileMap, phase: usize) -> impl Iterator<Item = (Place, usize, Square)> {
    let planes = (1..map.len()).flat_map(move |tile| {
        map.planes(tile, phase).iter().enumerate().map(move |(plane, &square)| (map.places[tile], plane, square))
    });
    planes.filter(|(.., square)| !square.is_empty())
}
