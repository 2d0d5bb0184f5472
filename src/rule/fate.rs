//! What becomes of a cell.

use std::fmt;

/// What becomes of a cell in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// A dead cell stays dead.
    StaysDead,
    /// A dead cell comes alive.
    IsBorn,
    /// A live cell stays alive.
    Survives,
    /// A live cell has fewer live neighbours than any cell survives with.
    DiesOfLoneliness,
    /// A live cell has more live neighbours than any cell survives with.
    DiesOfOvercrowding,
    /// A live cell dies, though it has neither too few live neighbours nor too many.
    Dies,
    /// Under a Generations rule, a cell that has died goes on to its next state.
    Fades,
}

impl Fate {
    /// The plain fate of a cell that is alive or dead now, and in the next generation.
    pub(crate) fn between(is_alive: bool, will_be_alive: bool) -> Self {
        match (is_alive, will_be_alive) {
            (false, false) => Self::StaysDead,
            (false, true) => Self::IsBorn,
            (true, false) => Self::Dies,
            (true, true) => Self::Survives,
        }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StaysDead => "stays dead",
            Self::IsBorn => "is born",
            Self::Survives => "survives",
            Self::DiesOfLoneliness => "dies of loneliness",
            Self::DiesOfOvercrowding => "dies of overcrowding",
            Self::Dies => "dies",
            Self::Fades => "fades",
        })
    }
}
