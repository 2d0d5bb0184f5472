//! Questions about patterns and rules: what a pattern is, what soups leave, and how rules compare.

mod batches;
mod census;
mod fate;
mod identify;
mod measures;
mod objects;
mod shard;
mod stored;
mod sweep;
mod turnover;
mod watch;

pub use census::{Census, CensusObject};
pub use fate::{Explanation, Fate, explain};
pub(crate) use fate::{Judge, read_from};
pub use identify::{Identification, IdentifyOptions, Kind, Object, Tally, identify, identify_with};
pub use measures::{Measures, Meter};
pub use shard::Shard;
pub use sweep::{Statistic, Sweep, SweepPlan, SweepRow};
pub use turnover::Turnover;
