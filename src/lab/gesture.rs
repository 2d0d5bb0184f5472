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
    pub(super) fn press(&mut self, at: Cell, tool: Tool, by_touch: bool) -> Outcome<()> {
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
                let is_live = board.rule.capabilities().is_live(board.pattern.get(at.x.0.clone(), at.y.0.clone()));
                // A line that starts on a live cell erases, unless the cells are moving under the pencil.
                let erases = tool == Tool::Erase || (is_live && !self.player.running);
                return self.paint(&at, &[(0, 0)], erases, false);
            }
        };
        self.editor.gesture = Some(gesture);
        Ok(())
    }

    /// `trail` is the cells that the pointer has crossed on its way, counted from `to`.
    pub(super) fn drag(&mut self, to: Cell, trail: &[(i32, i32)]) -> Outcome<()> {
        match &mut self.editor.gesture {
            None => {}
            &mut Some(Gesture::Painting { erases, is_recorded }) => self.paint(&to, trail, erases, is_recorded)?,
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

    fn paint(&mut self, from: &Cell, offsets: &[(i32, i32)], erases: bool, is_recorded: bool) -> Outcome<()> {
        let line = Pattern::from_cells(offsets.iter().map(|&(dx, dy)| (dx.into(), dy.into())));
        let line = self.board().on_grid(&line.shift(from.x.0.clone(), from.y.0.clone())?);
        let pattern = &self.board().pattern;
        let (change, painted) =
            if erases { ("erasing", pattern.difference(&line)) } else { ("drawing", pattern.union(&line)) };
        let is_recorded = self.edit(change, is_recorded, &painted) || is_recorded;
        self.editor.gesture = Some(Gesture::Painting { erases, is_recorded });
        Ok(())
    }
}
