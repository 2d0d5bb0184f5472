//! What running a pattern has shown.

use num_bigint::BigInt;

use super::trend::Trend;
use crate::objects::{Motion, Part, Scene};

pub(crate) enum Verdict {
    Dies,
    /// It is now this scene, for ever.
    Settled(Scene),
    /// The whole came back, though not as objects that are proved to leave each other alone.
    Repeats {
        motion: Motion,
        from_start: bool,
        /// There is none if there is too much to look through.
        scene: Option<Scene>,
    },
    Gun {
        period: u64,
        /// The ships of one period.
        fires: Vec<Part>,
    },
    /// The population rises by the same steps again and again.
    GrowsSteadily {
        trend: Trend,
        /// The furthest generation at which it was seen to.
        until: u64,
    },
    /// The population keeps rising, and not steadily.
    Grows(Outlook),
    Unknown,
}

/// What has been seen of a population that keeps rising.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outlook {
    /// The furthest generation that was looked at, and the greatest population.
    pub until: u64,
    pub population: BigInt,
    pub is_quadratic: bool,
    /// The trend of the gains, if that is exact.
    pub acceleration: Option<Trend>,
}
