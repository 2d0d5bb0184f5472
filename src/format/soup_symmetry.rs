//! Catagolue's symmetries and shapes of soups: how the 256 bits of a hash are laid out.

use std::fmt;
use std::str::FromStr;

use crate::error::quoted;
use crate::rule::Symmetry;
use crate::rule::symmetry::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, HALF_TURN, QUARTER_TURN};
use crate::{Error, Result, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
    /// No symmetry, in rows of so many cells.
    Rows(i64),
    C2,
    C4,
    D2Orthogonal,
    D2Diagonal,
    D4Orthogonal,
    D4Diagonal,
    D8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SoupSymmetry {
    name: &'static str,
    layout: Layout,
    /// Twice the place of the centre, which is in the cell (0, 0) or just before it.
    center: (i64, i64),
}

const ALL: [SoupSymmetry; 20] = {
    use Layout::*;
    const fn named(name: &'static str, layout: Layout, center: (i64, i64)) -> SoupSymmetry {
        SoupSymmetry { name, layout, center }
    }
    [
        named("C1", Rows(16), (0, 0)),
        named("C2_1", C2, (0, 0)),
        named("C2_2", C2, (-1, 0)),
        named("C2_4", C2, (-1, -1)),
        named("C4_1", C4, (0, 0)),
        named("C4_4", C4, (-1, -1)),
        named("D2_+1", D2Orthogonal, (0, 0)),
        named("D2_+2", D2Orthogonal, (0, -1)),
        named("D2_x", D2Diagonal, (0, 0)),
        named("D4_+1", D4Orthogonal, (0, 0)),
        named("D4_+2", D4Orthogonal, (-1, 0)),
        named("D4_+4", D4Orthogonal, (-1, -1)),
        named("D4_x1", D4Diagonal, (0, 0)),
        named("D4_x4", D4Diagonal, (-1, -1)),
        named("D8_1", D8, (0, 0)),
        named("D8_4", D8, (-1, -1)),
        named("8x32", Rows(32), (0, 0)),
        named("4x64", Rows(64), (0, 0)),
        named("2x128", Rows(128), (0, 0)),
        named("1x256", Rows(256), (0, 0)),
    ]
};

impl SoupSymmetry {
    pub const C1: Self = ALL[0];

    /// The cells in a row of the hash.
    pub fn columns(self) -> i64 {
        if let Layout::Rows(columns) = self.layout { columns } else { 16 }
    }

    /// Whether the soup is just the hash, row by row.
    pub fn is_plain(self) -> bool {
        matches!(self.layout, Layout::Rows(_))
    }

    /// Visits the cells that one bit of the hash gives, some perhaps twice. Those of a symmetric soup lie from -16 to 15.
    pub fn images(self, (x, y): (i64, i64), soup_name: &str, mut visit: impl FnMut(i64, i64)) {
        let (a, b) = self.center;
        let mut with_half_turn = |cells: &[(i64, i64)]| {
            for &(x, y) in cells {
                visit(x, y);
                visit(a - x, b - y);
            }
        };
        match self.layout {
            // apgsearch keeps an older layout for the roots of one of its versions.
            Layout::C2 if a != b && !soup_name.starts_with("l_") => with_half_turn(&[(y, x)]),
            Layout::C2 => with_half_turn(&[(x, y)]),
            Layout::C4 => with_half_turn(&[(x, y), (a - y, x)]),
            Layout::D4Orthogonal => with_half_turn(&[(x, y), (a - x, y)]),
            Layout::D4Diagonal if x > y => with_half_turn(&[(x, y), (y, x)]),
            Layout::D4Diagonal if x < y => with_half_turn(&[(a - x, y), (a - y, x)]),
            Layout::D4Diagonal | Layout::D8 if x >= y => with_half_turn(&[(x, y), (y, x), (a - x, y), (a - y, x)]),
            Layout::Rows(_) => visit(x, y),
            Layout::D2Orthogonal => [y, b - y].into_iter().for_each(|y| visit(x, y)),
            Layout::D2Diagonal if x >= y => [(x, y), (y, x)].into_iter().for_each(|(x, y)| visit(x, y)),
            Layout::D2Diagonal | Layout::D4Diagonal | Layout::D8 => {}
        }
    }

    /// Refuses a symmetry that a soup would lose in its first generations.
    pub fn check_kept_by(self, rule: &Rule) -> Result<()> {
        let own = rule.capabilities().symmetries();
        let is_kept = |symmetry: &Self| symmetry.generators().iter().all(|generator| own.contains(generator));
        if is_kept(&self) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{rule} lacks the symmetry {self}; it has {}",
            names(ALL.into_iter().filter(is_kept))
        )))
    }

    fn generators(self) -> &'static [Symmetry] {
        match self.layout {
            Layout::Rows(_) => &[],
            Layout::C2 => &[HALF_TURN],
            Layout::C4 => &[QUARTER_TURN],
            Layout::D2Orthogonal => &[FLIP_Y],
            Layout::D2Diagonal => &[FLIP_DIAGONAL],
            Layout::D4Orthogonal => &[FLIP_X, FLIP_Y],
            Layout::D4Diagonal => &[FLIP_DIAGONAL, HALF_TURN],
            Layout::D8 => &[FLIP_X, FLIP_DIAGONAL],
        }
    }

    pub fn name(self) -> &'static str {
        self.name
    }
}

fn names(symmetries: impl Iterator<Item = SoupSymmetry>) -> String {
    symmetries.map(SoupSymmetry::name).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for SoupSymmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        ALL.into_iter().find(|symmetry| symmetry.name.eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            Error::invalid(format!(
                "there is no symmetry called {}: choose from {}",
                quoted(text),
                names(ALL.into_iter())
            ))
        })
    }
}
