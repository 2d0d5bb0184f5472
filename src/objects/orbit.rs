//! Cells that come back, perhaps in another place.

use num_integer::Integer;

use super::Cell;
use super::cells::offset;
use crate::engine::CellStepper;
use crate::work::Progress;
use crate::{Neighborhood, Result};

/// How something repeats: after `period` generations it has moved by (`dx`, `dy`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

impl Motion {
    pub const STILL: Self = Self { period: 1, dx: 0, dy: 0 };

    pub fn moves(self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    pub fn speed(self, neighborhood: Neighborhood) -> Option<String> {
        neighborhood.speed(self.period, self.dx, self.dy)
    }

    pub fn direction(self) -> Option<&'static str> {
        const COMPASS: [[&str; 3]; 3] =
            [["north-west", "north", "north-east"], ["west", "", "east"], ["south-west", "south", "south-east"]];
        self.moves().then(|| COMPASS[(self.dy.signum() + 1) as usize][(self.dx.signum() + 1) as usize])
    }

    /// In cells a generation. Equal fractions give equal numbers.
    pub fn velocity(self) -> [f64; 2] {
        [self.dx, self.dy].map(|distance| distance as f64 / self.period as f64)
    }

    /// The period that two share, if it fits.
    pub fn common_period(a: u64, b: u64) -> Option<u64> {
        (a / a.gcd(&b)).checked_mul(b)
    }

    /// The motion of two things together, if they keep pace.
    pub fn with(self, other: Self) -> Option<Self> {
        let period = Self::common_period(self.period, other.period)?;
        let repeats = i64::try_from(period / self.period).ok()?;
        let dx = self.dx.checked_mul(repeats)?;
        let dy = self.dy.checked_mul(repeats)?;
        (self.velocity() == other.velocity()).then_some(Self { period, dx, dy })
    }
}

/// One phase of something periodic.
pub(super) struct Orbit<'a> {
    pub stepper: &'a CellStepper,
    pub cells: &'a [Cell],
    pub odd: bool,
    pub motion: Motion,
}

impl<'a> Orbit<'a> {
    /// Runs the cells alone for up to `limit` generations. On a grid with edges they must return to their own place.
    pub async fn find(
        stepper: &'a CellStepper,
        cells: &'a [Cell],
        odd: bool,
        limit: u64,
        progress: &mut Progress<'_>,
    ) -> Result<Option<Self>> {
        let mut now = stepper.step(cells, odd);
        for period in 1..=limit {
            if let Some((dx, dy)) = offset(cells, &now)
                && (period % 2 == 0 || !stepper.world.alternates())
                && ((dx, dy) == (0, 0) || stepper.world.topology.is_plane())
            {
                return Ok(Some(Self { stepper, cells, odd, motion: Motion { period, dx, dy } }));
            }
            if now.is_empty() {
                break;
            }
            progress.report(&()).await?;
            now = stepper.step(&now, odd ^ (period % 2 == 1));
        }
        Ok(None)
    }

    /// Whether the generation is odd, so many generations on.
    pub fn odd_after(&self, generations: u64) -> bool {
        self.odd ^ (generations % 2 == 1)
    }

    /// Each phase in turn, with the generations since the first.
    pub fn phases(&self) -> impl Iterator<Item = (u64, Vec<Cell>)> + '_ {
        std::iter::successors(Some((0, self.cells.to_vec())), |(age, cells)| {
            (age + 1 < self.motion.period).then(|| (age + 1, self.stepper.step(cells, self.odd_after(*age))))
        })
    }
}
