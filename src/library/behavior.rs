//! What a built-in pattern does, as a claim that a test can prove.

use super::Category;
use crate::Neighborhood;

/// A number of generations.
type Time = u32;
/// Cells right and down, in each period.
type Offset = [i32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) enum Behavior {
    Still,
    Oscillates(Time),
    Travels(Time, Offset),
    /// The gun repeats, and the population gains the same amount in each period.
    Shoots(Time),
    /// The front repeats further on, and the population grows.
    Puffs(Time, Offset),
    /// From this generation on, the population is periodic.
    Settles(Time),
    Vanishes(Time),
    GrowsLinearly,
    GrowsQuadratically,
    /// It becomes two copies of itself.
    Replicates(Time),
}

impl Behavior {
    pub fn category(self) -> Category {
        match self {
            Self::Still => Category::StillLife,
            Self::Oscillates(..) => Category::Oscillator,
            Self::Travels(..) => Category::Spaceship,
            Self::Shoots(..) => Category::Gun,
            Self::Puffs(..) => Category::Puffer,
            Self::Settles(..) | Self::Vanishes(..) => Category::Methuselah,
            Self::GrowsLinearly | Self::GrowsQuadratically => Category::Growth,
            Self::Replicates(..) => Category::Replicator,
        }
    }

    pub fn describe(self, neighborhood: Neighborhood) -> String {
        match self {
            Self::Still => "stable".into(),
            Self::Oscillates(period) | Self::Shoots(period) => format!("period {period}"),
            Self::Travels(period, [dx, dy]) | Self::Puffs(period, [dx, dy]) => {
                let speed = neighborhood.speed(period.into(), dx.into(), dy.into()).unwrap_or_default();
                format!("{speed}, period {period}")
            }
            Self::Settles(after) => format!("lifespan {after}"),
            Self::Vanishes(after) => format!("dies at {after}"),
            Self::GrowsLinearly => "linear growth".into(),
            Self::GrowsQuadratically => "quadratic growth".into(),
            Self::Replicates(after) => format!("doubles in {after}"),
        }
    }
}
