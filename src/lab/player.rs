//! The state of a run, and the moves that wait their turn.

use std::collections::VecDeque;
use std::time::Duration;

use super::advance::{CachedUniverse, Move};
use super::pace::{FlashGuard, Pace};
use super::wire::RequestId;
use crate::BigInt;

#[derive(Default)]
pub struct Player {
    pub pace: Pace,
    pub guard: FlashGuard,
    pub running: bool,
    /// Whether this run has its entry in the undo history yet.
    pub run_recorded: bool,
    pub next_frame_at: Duration,
    /// Moves are made one at a time, in the order in which they were asked for.
    pub queue: VecDeque<(Move, RequestId)>,
    /// While the present has this serial, the generations before this one have been backfilled, or given up on.
    pub backfilled: (u64, BigInt),
    /// Whether the move under way, if there is one, is a backfill.
    pub is_backfilling: bool,
    /// `None` while a job has it.
    pub cache: Option<CachedUniverse>,
}
