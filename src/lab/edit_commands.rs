//! What can be done to the selection and to the floating piece.

use super::editor::{Layers, Lifted, Selection};
use super::history::Change;
use super::piece::Piece;
use super::reply::{Answer, Body, Outcome, Refusal};
use super::request::Turn;
use super::state::Lab;
use super::wire::Cell;
use super::words::rule_title;
use crate::{BigInt, Pattern, PatternFile, Rect, Topology};

impl Lab {
    /// Selects as much of an area as is on the grid.
    pub(super) fn select(&mut self, area: Option<Rect>) {
        let on_grid = area.map(|area| {
            let grid = Rect::of_grid(self.board().topology, &area);
            let x = area.x().max(grid.x());
            let y = area.y().max(grid.y());
            Rect::new(x.clone(), y.clone(), area.right().min(grid.right()) - x, area.bottom().min(grid.bottom()) - y)
        });
        let on_grid = on_grid.filter(|area| *area.width().min(area.height()) > BigInt::ZERO);
        self.editor.select(on_grid.map_or(Selection::None, Selection::Area));
    }

    pub(super) fn select_all(&mut self) {
        self.put_down_lifted();
        self.select(self.present().bounds.clone());
    }

    /// Puts lifted cells back where they were, or else lets go of a paste or the selection.
    pub(super) fn deselect(&mut self) {
        self.editor.gesture = None;
        match &mut self.editor.selection {
            Selection::Lifted(lifted) => {
                lifted.piece = lifted.home.clone();
                self.put_down();
            }
            _ => self.editor.select(Selection::None),
        }
    }

    /// Turns the floating piece, or else the selection, or else all the cells.
    pub(super) fn turn(&mut self, turn: Turn) -> Outcome<()> {
        let Layers { piece, below } = self.editor.layers(self.present()).ok_or("There is nothing to turn.")?;
        let piece = piece.turned(turn, self.board().is_hexagonal())?;
        if let Some(floating) = self.editor.floating_mut() {
            *floating = piece;
        } else {
            let change = if matches!(turn, Turn::Left | Turn::Right) { "the turn" } else { "the flip" };
            self.place(change, Layers { piece, below });
        }
        Ok(())
    }

    pub(super) fn clear(&mut self, outside: bool) {
        let Some(Layers { piece, below }) = self.selected_layers() else { return };
        let layers = match (&self.editor.selection, outside) {
            (Selection::Pasted(_), true) => return,
            (Selection::Pasted(_), false) => return self.deselect(),
            (_, true) => Layers { piece, below: Pattern::default() },
            (_, false) => Layers { piece: Piece { cells: Pattern::default(), ..piece }, below },
        };
        self.place("clearing", layers);
        // The piece's cells are gone, so from here the selection is whatever its box covers.
        self.editor.placed = None;
    }

    pub(super) fn fill(&mut self, density: f64, seed: u64) -> Outcome<()> {
        let (Selection::Area(area), board) = (&self.editor.selection, self.board()) else { return Ok(()) };
        let (width, height) = area.saturating_size();
        let soup = Pattern::soup(width, height, density, seed, self.budget.quarter())?;
        let piece = Piece { cells: soup.shift(area.x().clone(), area.y().clone())?, area: area.clone() };
        let below = board.pattern.difference(&Piece::cut(&board.pattern, area, board.topology).wrapped(board.topology));
        self.place("the fill", Layers { piece, below });
        Ok(())
    }

    /// The selected cells, or else the whole board, which is also kept for [`Lab::paste_copied`].
    pub(super) fn copy(&mut self, cut: bool) -> Outcome<PatternFile> {
        let file = match self.selected_layers() {
            Some(layers) => PatternFile::new(layers.piece.cells, self.board().rule.clone(), Topology::plane()),
            None if cut => return Err(Refusal::Cancelled),
            None => self.board().to_file(),
        };
        self.copied = Some(file.clone());
        Ok(file)
    }

    /// Pastes what was last copied, for a page whose clipboard is still waiting for the text.
    pub(super) fn paste_copied(&mut self, centre: &Cell) -> Outcome {
        self.paste(self.copied.clone().ok_or(Refusal::Cancelled)?, centre)
    }

    /// Makes a file's cells the floating piece.
    pub(super) fn paste(&mut self, file: PatternFile, centre: &Cell) -> Outcome {
        let own_rule = &self.board().rule;
        let other_rule = Some(file.rule()).filter(|&rule| rule != own_rule).map(rule_title);
        let file = self.budget.for_converting_to(own_rule, Topology::plane()).convert(file)?;
        let piece = Piece::trimmed(file.pattern().clone())?.centred_on(centre)?;
        self.put_down_lifted();
        self.editor.select(Selection::Pasted(piece));
        self.editor.gesture = None;
        self.frame_due = true;
        Ok(Answer { notes: file.notes().to_vec(), ..Answer::new(Body::Pasted { other_rule }) })
    }

    /// Moves a paste, which follows the pointer.
    pub(super) fn aim(&mut self, centre: &Cell) -> Outcome<()> {
        if let Selection::Pasted(piece) = &mut self.editor.selection {
            *piece = piece.centred_on(centre)?;
        }
        Ok(())
    }

    /// Moves the floating piece, and says whether there is one. With `lift`, a selection is picked up to be moved.
    pub(super) fn shift_floating(&mut self, dx: &BigInt, dy: &BigInt, lift: bool) -> Outcome<bool> {
        if lift
            && matches!(self.editor.selection, Selection::Area(_))
            && let Some(Layers { piece, below }) = self.selected_layers()
        {
            self.discard_time_moves();
            let lifted = Lifted { home: piece.clone(), piece, below: Some(below) };
            self.editor.select(Selection::Lifted(Box::new(lifted)));
        }
        let Some(piece) = self.editor.floating_mut() else { return Ok(false) };
        *piece = piece.shifted(dx, dy)?;
        Ok(true)
    }

    /// Makes the floating piece a part of the board. Moved cells stay selected, and pasted ones do not.
    pub(super) fn put_down(&mut self) {
        let Some(change) = self.editor.floating_change() else { return };
        let Some(layers) = self.selected_layers() else { return };
        if matches!(self.editor.selection, Selection::Pasted(_)) {
            self.place(change, layers.pasted(self.editor.paste_mode, self.board().topology));
            self.editor.select(Selection::None);
        } else {
            self.place(change, layers);
        }
    }

    /// Call this before any other change to the board, as lifted cells belong to the board as it is.
    pub(super) fn put_down_lifted(&mut self) {
        if matches!(self.editor.selection, Selection::Lifted(_)) {
            self.put_down();
        }
    }

    /// Takes lifted cells off the board, so that it can run on without them.
    pub(super) fn remove_lifted(&mut self) {
        if let Selection::Lifted(lifted) = &mut self.editor.selection
            && let Some(below) = lifted.below.take()
        {
            self.edit("lifting the selection", false, &below);
        }
    }

    /// The layers of the selection or the floating piece, if there is one.
    pub(super) fn selected_layers(&self) -> Option<Layers> {
        self.editor.area().and_then(|_| self.editor.layers(self.present()))
    }

    /// Makes the board of two layers. If anything was selected, the piece now is.
    pub(super) fn place(&mut self, change: Change, layers: Layers) {
        self.edit(change, false, &layers.flattened(self.board()));
        if self.editor.area().is_some() {
            self.editor.select(Selection::Area(layers.piece.area.clone()));
        }
        self.editor.placed = Some((self.present().serial, layers));
    }

    /// Replaces the cells, and says whether any changed. If none did, the history is left alone. With `joins_last`,
    /// one undo takes this back together with the last change, if that was of the same kind.
    pub(super) fn edit(&mut self, change: Change, joins_last: bool, pattern: &Pattern) -> bool {
        let board = self.board().edited(pattern);
        let lost = pattern.population() - board.pattern.population();
        if lost != BigInt::ZERO {
            let note = format!("Cells that fell outside the board were left out: {lost}.");
            self.reply(None, Ok(Answer::of_notes(vec![note])));
        }
        if board.pattern == self.board().pattern {
            return false;
        }
        let origin = self.keyframe_in_place_of(board, self.present());
        self.discard_time_moves();
        (if joins_last { self.history.extend(change) } else { self.history.change(change) }).rewrite(origin);
        true
    }
}
