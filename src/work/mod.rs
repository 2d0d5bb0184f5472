//! Long work: progress and cancelling, and numbered shards that checkpoint and merge.

pub(crate) mod batches;
mod progress;
pub(crate) mod shard;
pub(crate) mod stored;

pub use progress::{Progress, run_to_end};
pub use shard::Shard;
