//! A piece cut out of a pattern, to be turned, moved or pasted.

use num_traits::ToPrimitive;

use super::edge_crossing::{Part, across_twisted_edges, parts};
use super::reply::Outcome;
use super::request::Turn;
use super::wire::{Cell, Decimal};
use crate::{BigInt, Edges, Pattern, Rect, Topology, Transform};

/// Hexagons are turned one at a time.
const MOST_HEXAGONS_TURNED: u32 = 2_000_000;

/// Cells in a box. It stays in one piece when it hangs over an edge of the grid, and is wrapped only to be shown or
/// put down.
#[derive(Clone)]
pub struct Piece {
    pub cells: Pattern,
    pub area: Rect,
}

impl Piece {
    pub fn cut(pattern: &Pattern, area: &Rect, grid: Topology) -> Self {
        let cut = |Part { area, dx, dy }| pattern.crop(&area).moved(&-dx, &-dy);
        Self { cells: joined(parts(area, grid).into_iter().map(cut)), area: area.clone() }
    }

    pub fn trimmed(cells: Pattern) -> Outcome<Self> {
        Ok(Self { area: cells.bounds().ok_or("There are no live cells in that.")?, cells })
    }

    /// The cells where they land on a grid. Those that a wall stops are left outside it.
    pub fn wrapped(&self, grid: Topology) -> Pattern {
        if grid.edges() == Edges::Twisted {
            return across_twisted_edges(&self.cells, grid);
        }
        joined(parts(&self.area, grid).iter().map(|part| self.cells.moved(&part.dx, &part.dy).crop(&part.area)))
    }

    pub fn shifted(&self, dx: &BigInt, dy: &BigInt) -> Outcome<Self> {
        let area = &self.area;
        let area = Rect::new(area.x() + dx, area.y() + dy, area.width().clone(), area.height().clone());
        Ok(Self { cells: self.cells.shift(dx.clone(), dy.clone())?, area })
    }

    /// The cell that [`Piece::centred_on`] places.
    pub fn middle(&self) -> Cell {
        let area = &self.area;
        Cell { x: Decimal(area.x() + area.width() / 2), y: Decimal(area.y() + area.height() / 2) }
    }

    pub fn centred_on(&self, cell: &Cell) -> Outcome<Self> {
        let middle = self.middle();
        self.shifted(&(&cell.x.0 - middle.x.0), &(&cell.y.0 - middle.y.0))
    }

    /// Turns about the middle.
    pub fn turned(&self, turn: Turn, hexagonal: bool) -> Outcome<Self> {
        let area = &self.area;
        let at_origin = self.shifted(&-area.x(), &-area.y())?;
        if hexagonal {
            // The box changes its size with each turn. Its middle cell stays put, so that six turns cancel out.
            return at_origin.turned_hexagons(turn)?.centred_on(&self.middle());
        }
        let turned = at_origin.turned_squares(turn);
        // Division rounds towards zero, so a turn and its opposite cancel out.
        let x = area.x() + (area.width() - turned.area.width()) / 2;
        let y = area.y() + (area.height() - turned.area.height()) / 2;
        turned.shifted(&(x - turned.area.x()), &(y - turned.area.y()))
    }

    /// Turns a piece whose top left is (0, 0) about that cell.
    fn turned_squares(&self, turn: Turn) -> Self {
        let width = self.area.width().clone();
        let height = self.area.height().clone();
        let (transform, area) = match turn {
            Turn::Left => (Transform::TurnCounterclockwise, Rect::new(0, 1 - &width, height, width)),
            Turn::Right => (Transform::TurnClockwise, Rect::new(1 - &height, 0, height, width)),
            Turn::FlipX => (Transform::FlipLeftRight, Rect::new(1 - &width, 0, width, height)),
            Turn::FlipY => (Transform::FlipTopBottom, Rect::new(0, 1 - &height, width, height)),
        };
        Self { cells: self.cells.transform(transform), area }
    }

    /// Turns by a sixth, and flips as seen on the screen, where each row is set half a cell to the left.
    fn turned_hexagons(&self, turn: Turn) -> Outcome<Self> {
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
        Self::trimmed(Pattern::from_states(turned.collect::<Option<Vec<_>>>().ok_or(too_large)?))
    }
}

fn joined(patterns: impl Iterator<Item = Pattern>) -> Pattern {
    patterns.reduce(|all, pattern| all.union(&pattern)).unwrap_or_default()
}
