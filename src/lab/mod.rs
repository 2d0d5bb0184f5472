//! The state behind one tab of the page: requests in, replies and frames out.
//!
//! A [`Lab`] does no I/O, starts no thread and reads no clock. Its host gives it messages and the time, runs the
//! [`Job`]s that it hands out, and passes on what it has to say. All long work is a job, so a lab is never
//! busy. Patterns are immutable, which is what lets a job work on one while the lab draws or edits it.
//!
//! Start with `dispatch.rs`, which is all that a host calls, and `state.rs`, which is all that a lab holds.
//! `queue.rs` says in what order requests apply.

mod advance;
mod board;
mod budget;
mod building;
mod dispatch;
mod edit;
mod editor;
mod explorer;
mod export;
mod extremes;
mod gesture;
mod graph;
mod history;
mod identify;
mod job;
mod keyframe;
mod listener;
mod load;
mod moves;
mod pace;
mod piece;
mod play;
mod queue;
mod reply;
mod request;
mod screen;
mod snapshot;
mod stack;
mod state;
mod status;
mod tasks;
#[cfg(test)]
mod tests;
mod timeline;
mod tour;
mod welcome;
mod wire;
mod words;
mod wrap;

pub use budget::Budget;
pub use job::{Job, JobResult, RunningJob};
pub use state::Lab;
pub use welcome::{Start, welcome};
pub use wire::LARGEST_MESSAGE;
