//! The state behind one tab of the page: requests in, replies and frames out.
//!
//! A [`Lab`] does no I/O, starts no thread and reads no clock. Its host gives it messages and the time, runs the
//! [`Job`]s that it hands out, and passes on what it has to say. Long work is a job, so that a lab goes on
//! answering. Patterns are immutable, which is what lets a job work on one while the lab draws or edits it.
//!
//! Start with `dispatch.rs`, which is all that a host calls, and `state.rs`, which is all that a lab holds.
//! `queue.rs` says in what order requests apply. These words are used throughout:
//!
//! | Word | Meaning |
//! |---|---|
//! | board | the cells of one generation, with their rule and grid |
//! | origin | a board that the user opened or edited, which cannot be computed from an earlier one |
//! | keyframe, timeline | a stored generation, and all those of one board. The history holds a timeline for each undo |
//! | revision, edition, lineage | the serial numbers of a keyframe, of its origin, and of a timeline |
//! | piece | cells that are selected or pasted. It floats until it is put down on the board |
//! | job, task | long work as the host gets it, and the lab's record of that work |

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
