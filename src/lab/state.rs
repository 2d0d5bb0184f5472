//! All that a lab holds. The methods that meet each kind of request are in files of their own.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::advance::{CachedUniverse, Move};
use super::board::Board;
use super::budget::Budget;
use super::history::History;
use super::keyframe::Keyframe;
use super::pace::{FlashGuard, Pace};
use super::piece::Piece;
use super::reply::{Outcome, encode_reply};
use super::screen::Screen;
use super::tasks::Tasks;
use super::wire::RequestId;
use crate::{BigInt, PatternFile, Rect, Universe};

/// The state behind one tab of the page.
pub struct Lab {
    pub(super) budget: Budget,
    pub(super) history: History,
    /// The user's own work, while the tour has the board.
    pub(super) history_before_tour: Option<History>,
    pub(super) player: Player,
    pub(super) editing: EditState,
    /// One soup under each of the rules that are being explored.
    pub(super) thumbnails: Vec<Universe>,
    pub(super) screen: Screen,
    pub(super) tasks: Tasks,
    pub(super) now: Duration,
    pub(super) replies: Vec<Vec<u8>>,
    pub(super) frame_due: bool,
    pub(super) unseen_frames: u32,
}

/// The state of a run, and the moves that wait their turn.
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

/// An edit that has been started and not yet finished.
#[derive(Default)]
pub struct EditState {
    /// Whether the line being drawn clears cells.
    pub erasing: bool,
    pub floating: Option<Piece>,
    /// Where the floating piece was picked up, if it is being moved and not pasted.
    pub lifted_from: Option<Rect>,
}

impl Lab {
    /// A lab whose board holds `file`.
    pub fn new(file: &PatternFile, budget: Budget) -> Self {
        Self {
            budget,
            history: History::new(Board::from_file(file, None)),
            history_before_tour: None,
            player: Player::default(),
            editing: EditState::default(),
            thumbnails: Vec::new(),
            screen: Screen::default(),
            tasks: Tasks::default(),
            now: Duration::ZERO,
            replies: Vec::new(),
            frame_due: true,
            unseen_frames: 0,
        }
    }

    pub(super) fn present(&self) -> &Arc<Keyframe> {
        self.history.timeline().present()
    }

    pub(super) fn board(&self) -> &Board {
        &self.present().board
    }

    /// A keyframe that takes the place of another of the same generation.
    pub(super) fn keyframe_in_place_of(&self, board: Board, replaced: &Keyframe) -> Arc<Keyframe> {
        Keyframe::new(board, replaced.point.turnover.clone(), self.screen.shows_graph, &self.history.memory)
    }

    pub(super) fn reply(&mut self, id: RequestId, outcome: Outcome) {
        self.replies.extend(encode_reply(id, outcome));
    }
}
