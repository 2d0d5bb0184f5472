//! Questions about patterns and rules: what a pattern is, and what soups leave.

#[allow(dead_code)]
mod batches;
#[allow(dead_code)]
mod shard;
#[allow(dead_code)]
mod stored;

pub use shard::Shard;
mod fate;
pub use fate::{Explanation, Fate, explain};
pub(crate) use fate::{Judge, read_from};
