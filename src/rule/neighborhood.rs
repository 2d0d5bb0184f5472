//! Which of the eight surrounding cells a rule looks at.

use std::sync::LazyLock;

use Neighborhood::{Hexagonal, Moore, VonNeumann};

/// The bit of the centre cell in a 3x3 arrangement, whose bits from high to low are NW N NE W C E SW S SE.
pub(super) const CENTER: u16 = bit_at((0, 0));

/// The bit of the cell at (dx, dy) from the centre.
pub(super) const fn bit_at((dx, dy): (i64, i64)) -> u16 {
    1 << (4 - 3 * dy - dx)
}

/// The cells that count as a cell's neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighborhood {
    /// All eight surrounding cells.
    Moore,
    /// Six cells: all but north-east and south-west. This is a hexagonal grid, sheared.
    Hexagonal,
    /// The four cells that share a side.
    VonNeumann,
}

impl Neighborhood {
    /// Where the neighbours lie, as (dx, dy) in reading order. y grows downwards.
    pub fn offsets(self) -> &'static [(i8, i8)] {
        match self {
            Moore => &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)],
            Hexagonal => &[(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)],
            VonNeumann => &[(0, -1), (-1, 0), (1, 0), (0, 1)],
        }
    }

    /// The same offsets, in the type that all families of rules use.
    pub(super) fn wide_offsets(self) -> &'static [(i64, i64)] {
        static ALL: LazyLock<[Vec<(i64, i64)>; 3]> = LazyLock::new(|| {
            let widen = |&(dx, dy): &(i8, i8)| (dx.into(), dy.into());
            [Moore, Hexagonal, VonNeumann].map(|neighborhood| neighborhood.offsets().iter().map(widen).collect())
        });
        &ALL[self as usize]
    }

    /// The bit of each neighbour in a 3x3 arrangement, in reading order.
    pub(super) fn bits(self) -> &'static [u16] {
        match self {
            Moore => &[256, 128, 64, 32, 8, 4, 2, 1],
            Hexagonal => &[256, 128, 32, 8, 2, 1],
            VonNeumann => &[128, 32, 8, 2],
        }
    }

    /// All the neighbours' bits in a 3x3 arrangement.
    pub(super) fn mask(self) -> u16 {
        self.bits().iter().sum()
    }

    /// How many neighbours a cell has.
    pub(crate) fn size(self) -> u32 {
        self.bits().len() as u32
    }

    /// The letter that ends a rule string.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Moore => "",
            Hexagonal => "H",
            VonNeumann => "V",
        }
    }
}
