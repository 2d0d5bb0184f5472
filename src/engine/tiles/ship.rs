//! A spaceship whose course is known, so that it is moved by arithmetic.

use std::array;
use std::ops::Range;

use super::geometry::Area;
use crate::engine::{Cell, CellStepper};

/// Larger or slower ships stay in the tiles. Finding that something is no ship takes up to the product of these.
pub const MOST_CELLS: usize = 64;
const LONGEST_PERIOD: usize = 32;

/// Cells with this many dead ones between them have no neighbour in common.
const GAP: i64 = 2;

pub struct Ship {
    /// Its cells in each generation of its first period.
    phases: Vec<Vec<Cell>>,
    /// The generation of the first of those, counted from the engine's start.
    first_generation: i64,
    /// How far it moves in a period.
    shift: [i64; 2],
    /// Around all its phases.
    bounds: Area,
}

impl Ship {
    /// Steps sorted cells to see whether they are a ship. The number of cells that it steps is added to `work`.
    pub fn of(cells: Vec<Cell>, generation: i64, odd: bool, stepper: &CellStepper, work: &mut usize) -> Option<Self> {
        let first = *cells.first()?;
        let mut phases = vec![cells];
        while phases.len() <= LONGEST_PERIOD {
            let last = phases.last().filter(|last| last.len() <= MOST_CELLS)?;
            *work += last.len();
            let is_odd_period = phases.len() % 2 == 1;
            let next = stepper.step(last, odd == is_odd_period);
            let [dx, dy] = [next.first()?.x - first.x, next[0].y - first.y];
            let has_same_background = !(is_odd_period && stepper.world.alternates());
            if has_same_background && phases[0].iter().map(|cell| cell.moved(dx, dy)).eq(next.iter().copied()) {
                let places = |axis: usize| phases.iter().flatten().map(move |cell| [cell.x, cell.y][axis]);
                let bounds = [places(0).min()?..places(0).max()? + 1, places(1).min()?..places(1).max()? + 1];
                return ([dx, dy] != [0, 0]).then_some(Self {
                    phases,
                    first_generation: generation,
                    shift: [dx, dy],
                    bounds,
                });
            }
            phases.push(next);
        }
        None
    }

    fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    fn offset_at(&self, generation: i64) -> [i64; 2] {
        self.shift.map(|shift| (generation - self.first_generation) / self.period() * shift)
    }

    pub fn cells_at(&self, generation: i64) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let [dx, dy] = self.offset_at(generation);
        let phase = (generation - self.first_generation) % self.period();
        self.phases[phase as usize].iter().map(move |cell| cell.moved(dx, dy))
    }

    pub fn bounds_at(&self, generation: i64) -> Area {
        let offset = self.offset_at(generation);
        array::from_fn(|axis| self.bounds[axis].start + offset[axis]..self.bounds[axis].end + offset[axis])
    }

    /// Whether it will never again come within `margin` cells of feeling anything in an area.
    pub fn has_left(&self, area: &Area, margin: i64, generation: i64) -> bool {
        let own = self.bounds_at(generation);
        (0..2).any(|axis| stays_apart(&own[axis], &area[axis], GAP + margin, self.shift[axis]))
    }

    /// True only if the two can never meet. Of two that will not, it becomes true in time.
    pub fn misses(&self, other: &Self, generation: i64) -> bool {
        let [own, others] = [self, other].map(|ship| ship.bounds_at(generation));
        (0..2).any(|axis| {
            let gain = self.shift[axis] * other.period() - other.shift[axis] * self.period();
            // Bounds move a period at a time, so each may be ahead of its mean course or behind it.
            let margin = self.shift[axis].abs() + other.shift[axis].abs();
            stays_apart(&own[axis], &others[axis], GAP + margin, gain)
        })
    }

    pub fn bytes(&self) -> u64 {
        (size_of::<Self>() + self.phases.iter().map(|cells| 40 + cells.capacity() * size_of::<Cell>()).sum::<usize>())
            as u64
    }
}

/// Along one axis, for a first range that moves with `velocity` beside the second.
fn stays_apart(moving: &Range<i64>, fixed: &Range<i64>, gap: i64, velocity: i64) -> bool {
    velocity >= 0 && moving.start >= fixed.end + gap || velocity <= 0 && moving.end + gap <= fixed.start
}
