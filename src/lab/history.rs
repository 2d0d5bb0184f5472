//! One undo history for edits, runs and changes of rule. Each entry is a whole timeline, so the graph comes back too.

use std::collections::VecDeque;
use std::sync::atomic::Ordering;

use super::board::Board;
use super::keyframe::{Keyframe, MemoryCounter};
use super::timeline::Timeline;

const MOST_UNDOS: usize = 500;

/// What was done, in words that can follow "Undo".
pub type Change = &'static str;

pub struct History {
    timeline: Timeline,
    undos: VecDeque<(Change, Timeline)>,
    redos: VecDeque<(Change, Timeline)>,
    /// The last change, while more of the same kind may still join it.
    ongoing: Option<Change>,
    pub memory: MemoryCounter,
}

impl History {
    pub fn new(board: Board) -> Self {
        let memory = MemoryCounter::default();
        let timeline = Timeline::new(Keyframe::new(board, None, false, &memory));
        Self { timeline, undos: VecDeque::new(), redos: VecDeque::new(), ongoing: None, memory }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn bytes(&self) -> u64 {
        self.memory.load(Ordering::Relaxed)
    }

    /// The timeline, to be changed in a way that one undo takes back.
    pub fn change(&mut self, change: Change) -> &mut Timeline {
        self.undos.push_back((change, self.timeline.clone()));
        if self.undos.len() > MOST_UNDOS {
            self.undos.pop_front();
        }
        self.redos.clear();
        self.ongoing = Some(change);
        &mut self.timeline
    }

    /// The same, but a part of the last change if that was of the same kind.
    pub fn extend(&mut self, change: Change) -> &mut Timeline {
        if self.ongoing == Some(change) { &mut self.timeline } else { self.change(change) }
    }

    /// The timeline, to be changed as a part of the last change, whatever that was.
    pub fn amend(&mut self) -> &mut Timeline {
        &mut self.timeline
    }

    pub fn undo(&mut self) {
        if let Some((change, earlier)) = self.undos.pop_back() {
            self.redos.push_back((change, std::mem::replace(&mut self.timeline, earlier)));
        }
        self.ongoing = None;
    }

    /// Undoes the last change, and leaves no trace of it.
    pub fn forget_last(&mut self) {
        self.undo();
        self.redos.clear();
    }

    pub fn redo(&mut self) {
        if let Some((change, later)) = self.redos.pop_back() {
            self.undos.push_back((change, std::mem::replace(&mut self.timeline, later)));
        }
        self.ongoing = None;
    }

    pub fn next_undo(&self) -> Option<Change> {
        self.undos.back().map(|(change, _)| *change)
    }

    pub fn next_redo(&self) -> Option<Change> {
        self.redos.back().map(|(change, _)| *change)
    }

    /// Frees memory: first what can be computed again, then the oldest changes, and last the start of the run.
    pub fn keep_within(&mut self, budget: u64) {
        while self.bytes() > budget {
            let others = self.undos.iter_mut().chain(&mut self.redos);
            let thinned_others = others.map(|(_, timeline)| timeline.thin(usize::MAX)).filter(|&any| any).count() > 0;
            let older_half = self.timeline.keyframes().len() / 2;
            let freed = thinned_others
                || self.timeline.thin(older_half)
                || self.timeline.thin(usize::MAX)
                || self.undos.pop_front().is_some()
                || self.redos.pop_front().is_some()
                || self.timeline.shorten();
            if !freed {
                break;
            }
        }
    }
}
