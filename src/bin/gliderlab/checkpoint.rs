//! The `--checkpoint` file.

pub use gliderlab::work::Checkpoint;
