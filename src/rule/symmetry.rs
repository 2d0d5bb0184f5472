//! Turns and reflections of the grid.

/// The matrix `[a, b, c, d]` takes (x, y) to (ax + by, cx + dy).
pub(crate) type Symmetry = [i64; 4];

pub(crate) const IDENTITY: Symmetry = [1, 0, 0, 1];
pub(crate) const FLIP_X: Symmetry = [-1, 0, 0, 1];
pub(crate) const FLIP_Y: Symmetry = [1, 0, 0, -1];
pub(crate) const FLIP_DIAGONAL: Symmetry = [0, 1, 1, 0];
pub(crate) const FLIP_ANTIDIAGONAL: Symmetry = [0, -1, -1, 0];
/// Clockwise, as y grows downwards.
pub(crate) const QUARTER_TURN: Symmetry = [0, -1, 1, 0];
pub(crate) const QUARTER_TURN_BACK: Symmetry = [0, 1, -1, 0];
pub(crate) const HALF_TURN: Symmetry = [-1, 0, 0, -1];

pub(crate) const OF_SQUARE: [Symmetry; 8] =
    [IDENTITY, FLIP_X, FLIP_Y, FLIP_DIAGONAL, FLIP_ANTIDIAGONAL, QUARTER_TURN, QUARTER_TURN_BACK, HALF_TURN];
