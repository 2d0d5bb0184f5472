//! The classes of patterns, and of growth.

use std::fmt;

use crate::objects::Motion;

/// What sort of thing a pattern is. It prints as in JSON: `still life`, `gun` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// There are no cells.
    Empty,
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
    /// It comes back in the same place, and sends out spaceships.
    Gun,
    /// It grew for as long as it was followed, and was not shown to be a gun.
    Growth,
    /// Nothing is left in the end.
    Dies,
    /// It ends as still lifes, oscillators and spaceships, but does not repeat as a whole from the start.
    Settles,
    /// The budget ran out first.
    Unknown,
}

impl Kind {
    pub(super) fn of(motion: Motion) -> Self {
        match motion {
            Motion::STILL => Self::StillLife,
            _ if motion.moves() => Self::Spaceship,
            _ => Self::Oscillator,
        }
    }

    /// Whether the pattern comes back as a whole.
    pub(super) fn repeats(self) -> bool {
        matches!(self, Self::StillLife | Self::Oscillator | Self::Spaceship)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Empty => "empty",
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Growth => "growth",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Unknown => "unknown",
        })
    }
}

/// How a pattern grows. It prints as in JSON: `gun`, `puffer` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Growth {
    /// It stays in place, and sends out spaceships.
    Gun,
    /// It moves, and leaves separate things of which some stay put.
    Puffer,
    /// It moves, and leaves only spaceships.
    Rake,
    /// It moves, and lengthens one connected wick whose far end stays put.
    Wickstretcher,
    /// Its population rises with the square of time, as that of a breeder or a spacefiller does.
    Quadratic,
    /// It was not shown to be any of those.
    Other,
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
            Self::Wickstretcher => "wickstretcher",
            Self::Quadratic => "quadratic",
            Self::Other => "other",
        })
    }
}
