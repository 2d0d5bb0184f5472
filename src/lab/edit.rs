//! Drawing, clearing, filling, turning, and the floating piece of a paste or a move.

use num_traits::ToPrimitive;

use super::board::Board;
use super::history::Change;
use super::piece::Piece;
use super::reply::{Answer, Body, Outcome, Refusal};
use super::request::{Stroke, Turn};
use super::state::Lab;
use super::wire::{Area, Cell, Decimal, WireWindow};
use super::words::grouped;
use crate::render::{Raster, Window};
use crate::{BigInt, Pattern, PatternFile, Rect, Rule, Topology};

/// A wider piece floats as a coarser picture of itself.
const PREVIEW_SIDE: u16 = 2048;

impl Lab {
    pub(super) fn paint(&mut self, stroke: &Stroke) -> Outcome<()> {
        let Stroke { x: Decimal(x), y: Decimal(y), .. } = stroke;
        let Board { pattern, rule, .. } = self.board();
        // A line that starts on a live cell erases, unless the cells are moving under the pencil.
        let on_live_cell = !self.player.running && rule.capabilities().is_live(pattern.get(x.clone(), y.clone()));
        let erasing = if stroke.first { stroke.erase || on_live_cell } else { self.editing.erasing };
        let line = Pattern::from_cells(stroke.offsets.iter().map(|&(dx, dy)| (dx.into(), dy.into())));
        let line = line.shift(x.clone(), y.clone())?;
        let cleared = pattern.difference(&line);
        let board = self.board().edited(&if erasing { cleared } else { cleared.union(&line) });
        let origin = self.keyframe_in_place_of(board, self.present());
        let change = if erasing { "erasing" } else { "drawing" };
        self.editing.erasing = erasing;
        self.discard_moves();
        let timeline = if stroke.first { self.history.change(change) } else { self.history.extend(change) };
        timeline.rewrite(origin);
        Ok(())
    }

    pub(super) fn clear(&mut self, area: &Rect, outside: bool) {
        let inside = self.board().pattern.crop(area);
        self.edit("clearing", &if outside { inside } else { self.board().pattern.difference(&inside) });
    }

    pub(super) fn fill(&mut self, area: &Rect, density: f64, seed: u64) -> Outcome<()> {
        let side = |length: &BigInt| length.to_u64().unwrap_or(u64::MAX);
        let soup = Pattern::soup(side(area.width()), side(area.height()), density, seed, self.budget.quarter())?;
        self.edit("the fill", &self.without(area).union(&soup.shift(area.x().clone(), area.y().clone())?));
        Ok(())
    }

    /// Turns an area, or all the cells, about the middle. The answer is where the area now lies.
    pub(super) fn turn(&mut self, area: Option<Rect>, turn: Turn) -> Outcome {
        let area = area.or_else(|| self.present().bounds.clone()).ok_or("There is nothing to turn.")?;
        let piece = Piece::cut(&self.board().pattern, &area)?.turned(turn, self.board().is_hexagonal())?;
        // Division rounds towards zero, so a turn and its opposite cancel out.
        let x = area.x() + (area.width() - &piece.width) / 2;
        let y = area.y() + (area.height() - &piece.height) / 2;
        let landing = Rect::new(x, y, piece.width, piece.height);
        let cells = piece.cells.shift(landing.x().clone(), landing.y().clone())?;
        let change = if matches!(turn, Turn::Left | Turn::Right) { "the turn" } else { "the flip" };
        let notes = self.edit(change, &self.without(&area).union(&cells));
        Ok(Answer { notes, ..Answer::new(Body::Area(Area::of(&landing))) })
    }

    /// Makes a file's cells the floating piece.
    pub(super) fn paste(&mut self, file: PatternFile) -> Outcome {
        let own_rule = &self.board().rule;
        let other_rule = Some(file.rule()).filter(|&rule| rule != own_rule);
        let other_rule = other_rule.map(|rule| rule.name().map_or_else(|| rule.to_string(), str::to_owned));
        let file = self.budget.for_converting_to(own_rule, Topology::plane()).convert(file)?;
        let answer = self.float(Piece::trimmed(file.pattern())?, other_rule);
        self.editing.lifted_from = None;
        Ok(Answer { notes: file.notes().to_vec(), ..answer })
    }

    pub(super) fn lift(&mut self, area: Rect) -> Outcome {
        self.stop_and_discard();
        let piece = Piece::cut(&self.board().pattern, &area)?;
        self.editing.lifted_from = Some(area);
        Ok(self.float(piece, None))
    }

    pub(super) fn turn_floating(&mut self, turn: Turn) -> Outcome {
        let piece = self.editing.floating.as_ref().ok_or(Refusal::Cancelled)?;
        Ok(self.float(piece.turned(turn, self.board().is_hexagonal())?, None))
    }

    pub(super) fn put_down(&mut self, corner: &Cell) -> Outcome {
        let piece = self.editing.floating.take().ok_or(Refusal::Cancelled)?;
        let mut cells = piece.cells.shift(corner.x.0.clone(), corner.y.0.clone())?;
        // The rule may have lost some states while the piece was floating.
        for state in (self.board().rule.states()..=cells.max_state().into()).map(|state| state as u8) {
            cells = cells.difference(&cells.in_state(state));
        }
        let (change, below) = match self.editing.lifted_from.take() {
            Some(area) => ("the move", self.without(&area)),
            None => ("the paste", self.board().pattern.clone()),
        };
        Ok(Answer::of_notes(self.edit(change, &below.difference(&cells).union(&cells))))
    }

    /// Makes a piece the floating one. The answer is its picture.
    fn float(&mut self, piece: Piece, other_rule: Option<String>) -> Answer {
        let window =
            Window::covering(&Rect::new(0, 0, piece.width.clone(), piece.height.clone()), PREVIEW_SIDE, PREVIEW_SIDE);
        let bytes = Raster::new(&piece.cells, &Rule::life(), &window).shades().to_vec();
        let width = piece.width.to_string();
        let height = piece.height.to_string();
        self.editing.floating = Some(piece);
        let body = Body::FloatingPiece { width, height, window: WireWindow::of(&window), other_rule };
        Answer { bytes, ..Answer::new(body) }
    }

    fn without(&self, area: &Rect) -> Pattern {
        self.board().pattern.difference(&self.board().pattern.crop(area))
    }

    /// Replaces the cells, and gives a note if some fell off the board.
    fn edit(&mut self, change: Change, pattern: &Pattern) -> Vec<String> {
        let origin = self.keyframe_in_place_of(self.board().edited(pattern), self.present());
        let lost = pattern.population() - &origin.point.population;
        self.discard_moves();
        self.history.change(change).rewrite(origin);
        let note = || format!("Cells that fell outside the board were left out: {}.", grouped(&lost));
        Vec::from_iter((lost != BigInt::ZERO).then(note))
    }
}
