//! What a press, a drag and a release do. That depends on what is selected or floating at the time, which the page
//! may not have heard yet, so it is decided here.

use num_traits::{Signed, Zero};

use super::editor::{Gesture, Selection};
use super::reply::Outcome;
use super::request::Tool;
use super::state::Lab;
use super::wire::Cell;
use crate::{Pattern, Rect};

impl Lab {
    pub(super) fn press(&mut self, at: Cell, tool: Tool, by_touch: bool, state: u8) -> Outcome<()> {
        let is_on_selection = self.editor.covers(&at, self.board().topology);
        self.editor.gesture = None;
        let gesture = match (&self.editor.selection, tool) {
            (Selection::Pasted(_), _) => {
                self.aim(&at)?;
                Gesture::Placing { by_touch, drops: true }
            }
            (Selection::Lifted(_), _) | (_, Tool::Select) if is_on_selection => Gesture::Moving { last: at },
            (_, Tool::Pan) => return Ok(()),
            (_, Tool::Select) => {
                self.put_down_lifted();
                self.select(None);
                Gesture::Selecting { anchor: at }
            }
            (_, Tool::Draw | Tool::Erase) => {
                self.put_down_lifted();
                let board = self.board();
                let state = if u16::from(state) < board.rule.states() { state } else { 1 };
                let is_drawn = board.pattern.get(at.x.0.clone(), at.y.0.clone()) == state;
                // A line that starts on a cell of its own state erases, unless the cells are moving under the pencil.
                let erases = tool == Tool::Erase || (is_drawn && !self.player.running);
                return self.paint(&at, &[(0, 0)], if erases { 0 } else { state }, false);
            }
        };
        self.editor.gesture = Some(gesture);
        Ok(())
    }

    /// `trail` is the cells that the pointer has crossed on its way, counted from `to`.
    pub(super) fn drag(&mut self, to: Cell, trail: &[(i32, i32)]) -> Outcome<()> {
        match &mut self.editor.gesture {
            None => {}
            &mut Some(Gesture::Painting { state, is_recorded }) => self.paint(&to, trail, state, is_recorded)?,
            Some(Gesture::Selecting { anchor }) => {
                let x = (&anchor.x.0).min(&to.x.0).clone();
                let y = (&anchor.y.0).min(&to.y.0).clone();
                let area = Rect::new(x, y, (&anchor.x.0 - to.x.0).abs() + 1, (&anchor.y.0 - to.y.0).abs() + 1);
                self.select(Some(area));
            }
            Some(Gesture::Moving { last }) => {
                let dx = &to.x.0 - &last.x.0;
                let dy = &to.y.0 - &last.y.0;
                *last = to;
                self.shift_floating(&dx, &dy, !(dx.is_zero() && dy.is_zero()))?;
            }
            Some(Gesture::Placing { by_touch, drops }) => {
                *drops = !*by_touch;
                self.aim(&to)?;
            }
        }
        Ok(())
    }

    pub(super) fn release(&mut self) {
        if let Some(Gesture::Moving { .. } | Gesture::Placing { drops: true, .. }) = self.editor.gesture.take() {
            self.put_down();
        }
    }

    fn paint(&mut self, from: &Cell, offsets: &[(i32, i32)], state: u8, is_recorded: bool) -> Outcome<()> {
        let line = Pattern::from_states(offsets.iter().map(|&(dx, dy)| (dx.into(), dy.into(), state.max(1))));
        let line = self.board().on_grid(&line.shift(from.x.0.clone(), from.y.0.clone())?);
        let pattern = &self.board().pattern;
        let (change, painted) =
            if state == 0 { ("erasing", pattern.difference(&line)) } else { ("drawing", pattern.union(&line)) };
        let is_recorded = self.edit(change, is_recorded, &painted) || is_recorded;
        self.editor.gesture = Some(Gesture::Painting { state, is_recorded });
        Ok(())
    }
}
