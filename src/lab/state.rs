//! All that a lab holds. The methods that meet each kind of request are in files of their own.

use std::sync::Arc;
use std::time::Duration;

use super::advance_job::{CachedUniverse, TimeMove};
use super::board::Board;
use super::budget::Budget;
use super::editor::Editor;
use super::history::History;
use super::keyframe::Keyframe;
use super::pace::{FlashGuard, Pace};
use super::queue::Queue;
use super::reply::{Outcome, encode_reply};
use super::screen::Screen;
use super::tasks::Tasks;
use super::wire::RequestId;
use crate::{BigInt, PatternFile, Rule, Universe};

/// The state behind one tab of the page.
pub struct Lab {
    pub(super) budget: Budget,
    pub(super) history: History,
    pub(super) editor: Editor,
    pub(super) player: Player,
    pub(super) is_touring: bool,
    /// The user's own work during the tour, and the tour's board after it.
    pub(super) set_aside: Option<SetAside>,
    pub(super) copied: Option<PatternFile>,
    /// The rules of the rule files that the user has opened, the latest first.
    pub(super) opened_rules: Vec<Rule>,
    pub(super) queue: Queue,
    /// One soup under each of the rules that are being explored.
    pub(super) thumbnails: Vec<Universe>,
    pub(super) screen: Screen,
    pub(super) tasks: Tasks,
    pub(super) now: Duration,
    pub(super) replies: Vec<Vec<u8>>,
    pub(super) frame_due: bool,
    pub(super) unseen_frames: u32,
}

/// The state of a run, or of a step or a jump.
#[derive(Default)]
pub struct Player {
    pub pace: Pace,
    pub guard: FlashGuard,
    pub running: bool,
    /// Whether this run has its entry in the undo history yet.
    pub run_recorded: bool,
    pub next_frame_at: Duration,
    /// Whether the board was running before a panel started or paused it, unless the user has done either since.
    pub before_override: Option<bool>,
    /// A move that waits for the job of an abandoned one to end.
    pub next_move: Option<(TimeMove, RequestId)>,
    /// While the present has this serial, the generations before this one have been backfilled, or given up on.
    pub backfilled: (u64, BigInt),
    /// The move that the latest job was for.
    pub last_move: Option<TimeMove>,
    /// `None` while a job has it.
    pub cache: Option<CachedUniverse>,
}

/// A board that is not on the screen.
pub struct SetAside {
    pub history: History,
    pub editor: Editor,
    pub was_running: bool,
}

impl Lab {
    /// A lab whose board holds `file`.
    pub fn new(file: &PatternFile, budget: Budget) -> Self {
        Self {
            budget,
            history: History::new(Board::from_file(file, None)),
            editor: Editor::default(),
            player: Player::default(),
            is_touring: false,
            set_aside: None,
            copied: None,
            opened_rules: Vec::new(),
            queue: Queue::default(),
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

    /// The user's own board, which is not the one on the screen during the tour.
    pub(super) fn own_work(&self) -> (&History, &Editor) {
        let set_aside = self.set_aside.as_ref().filter(|_| self.is_touring);
        set_aside.map_or((&self.history, &self.editor), |own| (&own.history, &own.editor))
    }

    /// A keyframe that takes the place of another of the same generation.
    pub(super) fn keyframe_in_place_of(&self, board: Board, replaced: &Keyframe) -> Arc<Keyframe> {
        Keyframe::new(board, replaced.point.turnover.clone(), self.screen.shows_graph, &self.history.memory)
    }

    pub(super) fn reply(&mut self, id: RequestId, outcome: Outcome) {
        self.replies.extend(encode_reply(id, outcome));
    }
}
