//! Drawing, clearing, filling, turning, and the floating piece of a paste or a move.

use crate::render::{Raster, Window};
use crate::{BigInt, Pattern, Rect, Rule, Transform};
use num_traits::ToPrimitive;
use serde::Deserialize;
use serde_json::json;

use super::Lab;
use super::history::Change;
use super::protocol::{Answer, Asker, Big, Cell, Refusal, area_json, window_json};
use super::task::Kind;
use super::words::grouped;

/// A wider piece floats as a coarser picture of itself.
const GHOST_SIDE: u16 = 2048;
/// Hexagons are turned one at a time.
const MOST_HEXAGONS_TURNED: u32 = 2_000_000;

/// A part of a line drawn with the pencil or the eraser.
#[derive(Deserialize)]
pub struct Stroke {
    x: Big,
    y: Big,
    offsets: Vec<(i32, i32)>,
    erase: bool,
    first: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Left,
    Right,
    FlipX,
    FlipY,
}

#[derive(Default)]
pub struct Editor {
    /// Whether the line being drawn clears cells.
    erasing: bool,
    floating: Option<Piece>,
    /// Where the floating piece was picked up, if it is being moved and not pasted.
    lifted_from: Option<Rect>,
}

/// Cells in a box whose top left is (0, 0).
struct Piece {
    cells: Pattern,
    width: BigInt,
    height: BigInt,
}

impl Piece {
    fn cut(pattern: &Pattern, area: &Rect) -> crate::Result<Self> {
        let cells = pattern.crop(area).shift(-area.x(), -area.y())?;
        Ok(Self { cells, width: area.width().clone(), height: area.height().clone() })
    }

    fn trimmed(pattern: &Pattern) -> Result<Self, Refusal> {
        Ok(Self::cut(pattern, &pattern.bounds().ok_or("There are no live cells in that.")?)?)
    }

    fn turned(&self, turn: Turn, hexagonal: bool) -> Result<Self, Refusal> {
        if hexagonal {
            return Self::trimmed(&self.turned_hexagons(turn)?);
        }
        let width = self.width.clone();
        let height = self.height.clone();
        let (transform, area) = match turn {
            Turn::Left => (Transform::TurnCounterclockwise, Rect::new(0, 1 - &width, height, width)),
            Turn::Right => (Transform::TurnClockwise, Rect::new(1 - &height, 0, height, width)),
            Turn::FlipX => (Transform::FlipLeftRight, Rect::new(1 - &width, 0, width, height)),
            Turn::FlipY => (Transform::FlipTopBottom, Rect::new(0, 1 - &height, width, height)),
        };
        Ok(Self::cut(&self.cells.transform(transform), &area)?)
    }

    /// Turns by a sixth, and flips as seen on the screen, where each row is set half a cell to the left.
    fn turned_hexagons(&self, turn: Turn) -> Result<Pattern, Refusal> {
        let too_large = "That is too large to turn on a hexagonal grid.";
        if self.cells.population() > MOST_HEXAGONS_TURNED.into() {
            return Err(too_large.into());
        }
        let turned = self.cells.cells().map(|(x, y, state)| {
            let x = i64::from(x.to_i32()?);
            let y = i64::from(y.to_i32()?);
            Some(match turn {
                Turn::Left => (y, y - x, state),
                Turn::Right => (x - y, x, state),
                Turn::FlipX => (y - x, y, state),
                Turn::FlipY => (x - y, -y, state),
            })
        });
        Ok(Pattern::from_states(turned.collect::<Option<Vec<_>>>().ok_or(too_large)?))
    }
}

impl Lab {
    pub(super) fn paint(&mut self, stroke: &Stroke) -> Result<(), Refusal> {
        let x = &stroke.x.0;
        let y = &stroke.y.0;
        let board = &self.scene().pattern;
        // A line that starts on a live cell rubs out, unless the cells are moving under the pencil.
        let on_live_cell = !self.player.running && board.get(x.clone(), y.clone()) == 1;
        let erasing = if stroke.first { stroke.erase || on_live_cell } else { self.editor.erasing };
        let line = Pattern::from_cells(stroke.offsets.iter().map(|&(dx, dy)| (dx.into(), dy.into())));
        let line = line.shift(x.clone(), y.clone())?;
        let cleared = board.difference(&line);
        let scene = self.scene().edited(&if erasing { cleared } else { cleared.union(&line) });
        let origin = self.moment_of(scene, self.present());
        let change = if erasing { "erasing" } else { "drawing" };
        self.editor.erasing = erasing;
        self.interrupt();
        let timeline = if stroke.first { self.history.change(change) } else { self.history.carry_on(change) };
        timeline.rewrite(origin);
        Ok(())
    }

    pub(super) fn clear(&mut self, area: &Rect, outside: bool) {
        let inside = self.scene().pattern.crop(area);
        self.edit("clearing", &if outside { inside } else { self.scene().pattern.difference(&inside) });
    }

    pub(super) fn fill(&mut self, area: &Rect, density: f64, seed: u64) -> Result<(), Refusal> {
        let side = |length: &BigInt| length.to_u64().unwrap_or(u64::MAX);
        let soup = Pattern::soup(side(area.width()), side(area.height()), density, seed, self.allowance.quarter())?;
        self.edit("the fill", &self.without(area).union(&soup.shift(area.x().clone(), area.y().clone())?));
        Ok(())
    }

    /// Turns an area, or all the cells, about the middle. The answer is where the area now lies.
    pub(super) fn turn(&mut self, area: Option<Rect>, turn: Turn) -> Result<Answer, Refusal> {
        let area = area.or_else(|| self.present().bounds.clone()).ok_or("There is nothing to turn.")?;
        let piece = Piece::cut(&self.scene().pattern, &area)?.turned(turn, self.scene().is_hexagonal())?;
        // Division rounds towards zero, so a turn and its opposite cancel out.
        let x = area.x() + (area.width() - &piece.width) / 2;
        let y = area.y() + (area.height() - &piece.height) / 2;
        let landing = Rect::new(x, y, piece.width, piece.height);
        let cells = piece.cells.shift(landing.x().clone(), landing.y().clone())?;
        let change = if matches!(turn, Turn::Left | Turn::Right) { "the turn" } else { "the flip" };
        let notes = self.edit(change, &self.without(&area).union(&cells));
        Ok(Answer { value: area_json(&landing), ..Answer::noting(notes) })
    }

    pub(super) fn float(&mut self, library: Option<String>, bytes: &[u8], asker: Asker) {
        let source = self.source(library, bytes);
        let read = move |ticket: &_| source.read(ticket);
        self.start_then(Kind::Load, "Reading the pattern", asker, read, |lab, (file, _)| {
            let rule = file.rule().clone();
            let mut options = lab.allowance.reading();
            options.rule = Some(lab.scene().rule.to_string());
            options.edges = Some(crate::Edges::None);
            let file = file.apply(&options)?;
            let mut answer = lab.hold(Piece::trimmed(file.pattern())?);
            lab.editor.lifted_from = None;
            if rule != lab.scene().rule {
                answer.value["other_rule"] = rule.name().map_or_else(|| rule.to_string(), str::to_owned).into();
            }
            Ok(Answer { notes: file.notes().to_vec(), ..answer })
        });
    }

    pub(super) fn lift(&mut self, area: Rect) -> Result<Answer, Refusal> {
        self.stop_dead();
        let piece = Piece::cut(&self.scene().pattern, &area)?;
        self.editor.lifted_from = Some(area);
        Ok(self.hold(piece))
    }

    pub(super) fn turn_floating(&mut self, turn: Turn) -> Result<Answer, Refusal> {
        let piece = self.editor.floating.as_ref().ok_or(Refusal::Cancelled)?;
        Ok(self.hold(piece.turned(turn, self.scene().is_hexagonal())?))
    }

    pub(super) fn put_down(&mut self, corner: &Cell) -> Result<Answer, Refusal> {
        let piece = self.editor.floating.take().ok_or(Refusal::Cancelled)?;
        let mut cells = piece.cells.shift(corner.x.0.clone(), corner.y.0.clone())?;
        // The rule may have lost some states while the piece was in the air.
        for state in (self.scene().rule.states()..=cells.max_state().into()).map(|state| state as u8) {
            cells = cells.difference(&cells.in_state(state));
        }
        let (change, board) = match self.editor.lifted_from.take() {
            Some(area) => ("the move", self.without(&area)),
            None => ("the paste", self.scene().pattern.clone()),
        };
        Ok(Answer::noting(self.edit(change, &board.difference(&cells).union(&cells))))
    }

    /// Makes a piece the floating one. The answer is its picture.
    fn hold(&mut self, piece: Piece) -> Answer {
        let window =
            Window::covering(&Rect::new(0, 0, piece.width.clone(), piece.height.clone()), GHOST_SIDE, GHOST_SIDE);
        let shades = Raster::new(&piece.cells, &Rule::life(), &window).shades().to_vec();
        let width = piece.width.to_string();
        let height = piece.height.to_string();
        self.editor.floating = Some(piece);
        Answer::new(json!({"width": width, "height": height, "window": window_json(&window)}), shades)
    }

    fn without(&self, area: &Rect) -> Pattern {
        self.scene().pattern.difference(&self.scene().pattern.crop(area))
    }

    /// Replaces the cells, and gives a note if some fell off the board.
    fn edit(&mut self, change: Change, pattern: &Pattern) -> Vec<String> {
        let origin = self.moment_of(self.scene().edited(pattern), self.present());
        let lost = pattern.population() - &origin.point.population;
        self.interrupt();
        self.history.change(change).rewrite(origin);
        let note = || format!("Cells that fell outside the board were left out: {}.", grouped(&lost));
        Vec::from_iter((lost != BigInt::ZERO).then(note))
    }
}
