//! The state behind one tab of the page: requests in, replies and frames out.
//!
//! A [`Lab`] does no I/O, starts no thread and reads no clock. Its host gives it messages and the time, runs the
//! [`Job`]s that it hands out, and passes on what it has to say. All long work is a job, so a lab always answers at
//! once. Patterns are immutable, which is what lets a job work on one while the lab draws or edits it.
//!
//! Start with `dispatch.rs`, which is all that a host calls, and `state.rs`, which is all that a lab holds.

mod advance;
mod board;
mod budget;
mod dispatch;
mod edit;
mod explorer;
mod export;
mod graph;
mod history;
mod identify;
mod job;
mod keyframe;
mod listener;
mod load;
mod pace;
mod piece;
mod play;
mod reply;
mod request;
mod screen;
mod state;
mod status;
mod tasks;
#[cfg(test)]
mod tests;
mod timeline;
mod welcome;
mod wire;
mod words;

pub use budget::Budget;
pub use job::{Job, JobResult, RunningJob};
pub use state::Lab;
pub use welcome::{Start, welcome};
pub use wire::LARGEST_MESSAGE;
