//! Standard output, standard error and Ctrl-C. Unlike `println!`, nothing here panics on a closed pipe.

pub mod interrupt;
mod progress;
mod stderr;
mod stdout;

pub use progress::ProgressBar;
pub use stderr::{note, printable, say};
pub use stdout::{print, write};
