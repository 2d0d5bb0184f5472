//! Long work: progress and cancelling, and numbered shards that checkpoint and merge.

mod batches;
mod checkpoint;
mod coverage;
mod job;
mod json;
mod progress;
#[cfg(test)]
mod tests;

pub(crate) use batches::run_batches;
pub use checkpoint::Checkpoint;
pub(crate) use coverage::Coverage;
pub use job::ShardedJob;
pub(crate) use json::{Version, read_json, write_json};
pub(crate) use progress::BoxedWork;
pub use progress::{Progress, run_to_end};

// What the program needs for its own inputs and outputs.
pub use crate::decode::decoded;
pub use crate::platform::{
    Destination, check_replaceable, give_same_owner, hard_links, largest_budget, replace_seekable_file,
};
pub use crate::words::csv_text;
