//! What a built-in pattern does, as a claim that a test can prove.

use std::fmt;

use crate::Neighborhood;

/// The kind of a built-in pattern. It prints as a singular noun, such as "still life".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Category {
    /// It never changes.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats somewhere else.
    Spaceship,
    /// It stays in place and sends out spaceships.
    Gun,
    /// It moves and leaves a trail.
    Puffer,
    /// It is small, and takes long to settle.
    Methuselah,
    /// It grows without end in some other way.
    Growth,
    /// It makes copies of itself.
    Replicator,
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Methuselah => "methuselah",
            Self::Growth => "growth",
            Self::Replicator => "replicator",
        })
    }
}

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
