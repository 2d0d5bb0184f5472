//! Finding the copies of the selection, and replacing them.

use super::editor::Selection;
use super::piece::Piece;
use super::reply::{Answer, Body, Outcome};
use super::state::Lab;
use super::wire::Area;
use crate::Pattern;
use crate::words::counted;

/// More than any screen can mark.
const MOST_MARKED: usize = 20_000;

impl Lab {
    pub(super) fn find_selection(&mut self) -> Outcome {
        self.put_down_lifted();
        let wanted = Piece::trimmed(self.selected_layers().ok_or("Select the cells to find first.")?.piece.cells)?;
        let board = self.board();
        let found = board.pattern.find(&wanted.cells, &board.rule)?;
        let areas =
            found.iter().take(MOST_MARKED).filter_map(Pattern::bounds).map(|bounds| Area::of(&bounds)).collect();
        let body = Body::Found {
            count: found.len(),
            areas,
            edition: board.origin.serial,
            generation: board.generation.to_string(),
        };
        self.editor.wanted = Some(wanted);
        Ok(Answer::new(body))
    }

    /// Puts the floating paste in place of each copy of what was last sought, middle on middle.
    pub(super) fn replace_found(&mut self) -> Outcome {
        let (Selection::Pasted(pasted), Some(wanted)) = (&self.editor.selection, &self.editor.wanted) else {
            return Err("Find something first, and then paste what is to take its place.".into());
        };
        let board = self.board();
        let replacement = pasted.centred_on(&wanted.middle())?.cells;
        let (replaced, count) = board.pattern.replace_and_count(&wanted.cells, &replacement, &board.rule)?;
        self.edit("replacing", false, &replaced);
        self.editor.select(Selection::None);
        Ok(Answer::of_notes(vec![format!("Replaced {}.", counted(count, "pattern"))]))
    }
}
