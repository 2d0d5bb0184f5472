//! Questions about patterns and rules: what a pattern is, and what soups leave.

mod batches;
mod census;
mod fate;
mod identify;
mod objects;
mod shard;
mod stored;
mod watch;

pub use census::{Census, CensusObject};
pub use fate::{Explanation, Fate, explain};
pub(crate) use fate::{Judge, read_from};
pub use identify::{Identification, IdentifyOptions, Kind, Object, Tally, identify};
pub use shard::Shard;
