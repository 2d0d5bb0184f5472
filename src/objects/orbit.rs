//! Cells that come back, perhaps in another place.

use num_integer::Integer;

use super::cells::{Phase, offset};
use crate::Result;
use crate::engine::CellStepper;
use crate::work::Progress;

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
    pub start: &'a Phase,
    pub motion: Motion,
}

impl<'a> Orbit<'a> {
    /// Runs the cells alone for up to `limit` generations. On a grid with edges they must return to their own place.
    pub async fn find(
        stepper: &'a CellStepper,
        start: &'a Phase,
        limit: u64,
        progress: &mut Progress<'_>,
    ) -> Result<Option<Self>> {
        let mut now = start.next(stepper);
        for period in 1..=limit {
            if let Some((dx, dy)) = offset(&start.cells, &now.cells)
                && (period % 2 == 0 || !stepper.world.alternates())
                && ((dx, dy) == (0, 0) || stepper.world.topology.is_plane())
            {
                return Ok(Some(Self { stepper, start, motion: Motion { period, dx, dy } }));
            }
            if now.cells.is_empty() {
                break;
            }
            progress.report(&()).await?;
            now = now.next(stepper);
        }
        Ok(None)
    }

    /// Each phase in turn, with the generations since the first.
    pub fn phases(&self) -> impl Iterator<Item = (u64, Phase)> + '_ {
        std::iter::successors(Some((0, self.start.clone())), |(age, phase)| {
            (age + 1 < self.motion.period).then(|| (age + 1, phase.next(self.stepper)))
        })
    }
}
