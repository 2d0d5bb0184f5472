//! A piece cut out of a pattern, to be turned, moved or pasted.

use num_traits::ToPrimitive;

use super::reply::Outcome;
use super::request::Turn;
use crate::{BigInt, Pattern, Rect, Transform};

/// Hexagons are turned one at a time.
const MOST_HEXAGONS_TURNED: u32 = 2_000_000;

/// Cells in a box whose top left is (0, 0).
pub struct Piece {
    pub cells: Pattern,
    pub width: BigInt,
    pub height: BigInt,
}

impl Piece {
    pub fn cut(pattern: &Pattern, area: &Rect) -> crate::Result<Self> {
        let cells = pattern.crop(area).shift(-area.x(), -area.y())?;
        Ok(Self { cells, width: area.width().clone(), height: area.height().clone() })
    }

    pub fn trimmed(pattern: &Pattern) -> Outcome<Self> {
        Ok(Self::cut(pattern, &pattern.bounds().ok_or("There are no live cells in that.")?)?)
    }

    pub fn turned(&self, turn: Turn, hexagonal: bool) -> Outcome<Self> {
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
    fn turned_hexagons(&self, turn: Turn) -> Outcome<Pattern> {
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
