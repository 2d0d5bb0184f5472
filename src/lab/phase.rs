//! Advancing and rewinding a piece on its own, while the board's generation stays the same.

use super::editor::Layers;
use super::piece::Piece;
use super::reply::Outcome;
use super::state::Lab;
use crate::{Pattern, Topology, Universe};

const MOST_ADVANCES_KEPT: usize = 256;

impl Lab {
    /// Advances or rewinds the floating piece, or else the selected cells, by one generation of their own.
    pub(super) fn advance_piece(&mut self, back: bool) -> Outcome<()> {
        let Layers { piece, below } = self.selected_layers().ok_or("Select or paste some cells first.")?;
        if self.board().rule.births_from_nothing() {
            return Err("In this rule empty space changes too, so a part of the board cannot run alone.".into());
        }
        let cells = if back { self.earlier(&piece.cells)? } else { self.later(&piece.cells)? };
        let bounds = cells.bounds().unwrap_or_else(|| piece.area.clone());
        match self.editor.floating_mut() {
            Some(floating) => *floating = Piece { cells, area: bounds },
            None => {
                let change = if back { "rewinding the selection" } else { "advancing the selection" };
                self.place(change, Layers { piece: Piece { cells, area: piece.area.spanning(&bounds) }, below });
            }
        }
        Ok(())
    }

    fn later(&mut self, cells: &Pattern) -> Outcome<Pattern> {
        let mut universe = Universe::new(cells.clone(), self.board().rule.clone(), Topology::plane())?;
        universe.set_options(self.budget.for_analysis())?;
        universe.advance(1)?;
        let later = universe.pattern();
        let kept = (self.budget.quarter() / 4 / later.memory().max(1)).min(MOST_ADVANCES_KEPT as u64) as usize;
        let advances = &mut self.editor.advances;
        advances.push([cells.clone(), later.clone()]);
        advances.drain(..advances.len().saturating_sub(kept));
        Ok(later)
    }

    fn earlier(&mut self, cells: &Pattern) -> Outcome<Pattern> {
        if let Some([before, after]) = self.editor.advances.pop() {
            // The piece may have been moved since.
            let offset = after.bounds().zip(cells.bounds()).map(|(then, now)| (now.x() - then.x(), now.y() - then.y()));
            let (dx, dy) = offset.unwrap_or_default();
            if after.moved(&dx, &dy) == *cells {
                return Ok(before.shift(dx, dy)?);
            }
        }
        self.editor.advances.clear();
        Ok(cells.rewind(1, &self.board().rule)?)
    }
}
