//! Lists of cells. Every list here is sorted into reading order.

use num_bigint::BigInt;

use crate::engine::{Cell, CellStepper};
use crate::platform::yield_in_inner_loop;
use crate::rule::Symmetry;
use crate::{Error, Pattern, Rect, Rule};

/// The most cells that are put in a list.
pub(crate) const MAX_CELLS: u64 = 4_000_000;
/// How far from the origin a listed cell may lie, so that an `f64` holds its position with room to spare.
const MAX_COORDINATE: u64 = 1 << 44;

/// The cells of one generation.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Phase {
    pub cells: Vec<Cell>,
    /// Whether the generation is odd, which matters where empty space flashes.
    pub odd: bool,
}

impl Phase {
    pub fn next(&self, stepper: &CellStepper) -> Self {
        Self { cells: stepper.step(&self.cells, self.odd), odd: !self.odd }
    }
}

/// A rectangle, by its first and last column and row.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    /// The bounds of a list that is not empty.
    pub fn of(cells: &[Cell]) -> Self {
        let (left, right) = cells.iter().fold((i64::MAX, i64::MIN), |(l, r), cell| (l.min(cell.x), r.max(cell.x)));
        Self { left, top: cells[0].y, right, bottom: cells[cells.len() - 1].y }
    }

    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self { left: self.left + dx, top: self.top + dy, right: self.right + dx, bottom: self.bottom + dy }
    }

    /// The smallest that holds both.
    pub fn with(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn width(self) -> i64 {
        self.right - self.left + 1
    }

    pub fn height(self) -> i64 {
        self.bottom - self.top + 1
    }
}

/// How far `before` must move to become `after`, if some move does that and neither is empty.
pub(crate) fn offset(before: &[Cell], after: &[Cell]) -> Option<(i64, i64)> {
    let dx = after.first()?.x - before.first()?.x;
    let dy = after[0].y - before[0].y;
    (before.len() == after.len() && before.iter().zip(after).all(|(a, b)| a.moved(dx, dy) == *b)).then_some((dx, dy))
}

/// The cells moved so that the first is at (0, 0), which makes equal shapes equal lists.
pub(crate) fn anchored(cells: &[Cell]) -> Vec<Cell> {
    cells.iter().map(|cell| cell.moved(-cells[0].x, -cells[0].y)).collect()
}

/// The cells after a turn or a reflection about (0, 0).
pub(crate) fn turned(cells: &[Cell], [a, b, c, d]: Symmetry) -> Vec<Cell> {
    let image = |&Cell { x, y, state }| Cell { x: a * x + b * y, y: c * x + d * y, state };
    let mut images: Vec<Cell> = cells.iter().map(image).collect();
    images.sort_unstable();
    images
}

/// Whether one of `symmetries` and a move make one list of the other.
pub(crate) fn are_congruent(first: &[Cell], second: &[Cell], symmetries: &[Symmetry]) -> bool {
    first.len() == second.len() && symmetries.iter().any(|&symmetry| offset(&turned(first, symmetry), second).is_some())
}

/// Where to count cells from, given their bounds. Among triangles it is even, so that each cell keeps its parity.
pub(crate) fn origin_of(bounds: Option<Rect>, rule: &Rule) -> (BigInt, BigInt) {
    let dropped_bits = u8::from(rule.capabilities().flips_on_odd_cells());
    let round_down = |at: &BigInt| at >> dropped_bits << dropped_bits;
    bounds.map(|bounds| (round_down(bounds.x()), round_down(bounds.y()))).unwrap_or_default()
}

/// The cells of a pattern, counted from `origin`, unless they are too many or too far away.
pub(crate) fn list_cells(pattern: &Pattern, origin: &(BigInt, BigInt)) -> Option<Vec<Cell>> {
    if pattern.population() > MAX_CELLS.into() {
        return None;
    }
    let mut cells = Vec::new();
    for block in pattern.blocks(&origin.0, &origin.1).ok()? {
        if block.x.unsigned_abs().max(block.y.unsigned_abs()) > MAX_COORDINATE {
            return None;
        }
        let place = |(column, row, state)| Cell { x: block.x + column as i64, y: block.y + row as i64, state };
        cells.extend(block.cells().into_iter().map(place));
    }
    cells.sort_unstable_by(|a, b| {
        yield_in_inner_loop();
        a.cmp(b)
    });
    Some(cells)
}

/// The refusal of a pattern that [`list_cells`] cannot list.
pub(super) fn too_large(verb: &str) -> Error {
    Error::limit(format!("the pattern is too large to {verb}: the limits are {MAX_CELLS} cells, and 2^44 across"))
}

pub(crate) fn pattern_of(cells: &[Cell]) -> Pattern {
    Pattern::from_states(cells.iter().map(|cell| (cell.x, cell.y, cell.state)))
}
