//! Long work: progress and cancelling, and numbered shards that checkpoint and merge.

mod batches;
mod checkpoint;
mod coverage;
mod job;
mod progress;
#[cfg(test)]
mod tests;

pub(crate) use batches::run_batches;
pub use checkpoint::Checkpoint;
pub(crate) use coverage::Coverage;
pub use job::ShardedJob;
pub(crate) use job::parse_json;
pub(crate) use progress::BoxedWork;
pub use progress::{Progress, run_to_end};
