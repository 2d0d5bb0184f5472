//! The state behind one tab of the page: requests in, replies and frames out.
//!
//! A [`Lab`] does no I/O, starts no thread and reads no clock. Its host gives it messages and the time, runs the
//! [`Job`]s that it hands out, and passes on what it has to say. All long work is a job, so a lab is never
//! busy. Patterns are immutable, which is what lets a job work on one while the lab draws or edits it.
//!
//! Start with `dispatch.rs`, which is all that a host calls, and `state.rs`, which is all that a lab holds.
//! `queue.rs` says in what order requests apply.

mod advance_job;
mod board;
mod budget;
mod dispatch;
mod edge_crossing;
mod edit_commands;
mod editor;
mod explorer;
mod export;
mod find;
mod gesture;
mod graph;
mod graph_thinning;
mod history;
mod identify;
mod job;
mod keyframe;
mod listener;
mod load;
mod pace;
mod phase;
mod piece;
mod play;
mod previews;
mod queue;
mod reply;
mod request;
mod screen;
mod shell_command;
mod snapshot;
mod spacetime;
mod state;
mod status;
mod tasks;
#[cfg(test)]
mod tests;
mod time_moves;
mod timeline;
mod tour;
mod welcome;
mod wire;
mod words;
mod world_change;

pub use budget::Budget;
pub use job::{Job, JobResult, RunningJob};
pub use state::Lab;
pub use welcome::{Start, welcome};
pub use wire::LARGEST_MESSAGE;
