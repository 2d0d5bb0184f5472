//! All that a lab holds. The methods that meet each kind of request are in files of their own.

use std::sync::Arc;
use std::time::Duration;

use super::board::Board;
use super::budget::Budget;
use super::history::History;
use super::keyframe::Keyframe;
use super::piece::EditState;
use super::player::Player;
use super::reply::{Outcome, encode_reply};
use super::screen::Screen;
use super::tasks::Tasks;
use super::wire::RequestId;
use crate::{PatternFile, Universe};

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
