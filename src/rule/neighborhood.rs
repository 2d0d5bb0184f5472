//! Which of the eight surrounding cells a rule looks at.

/// The bit of the centre cell in a 3x3 arrangement, whose bits from high to low are NW N NE W C E SW S SE.
pub(crate) const CENTER: u16 = 0b000_010_000;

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
            Self::Moore => &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)],
            Self::Hexagonal => &[(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)],
            Self::VonNeumann => &[(0, -1), (-1, 0), (1, 0), (0, 1)],
        }
    }

    /// The neighbours' bits in a 3x3 arrangement.
    pub(crate) fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// How many neighbours a cell has.
    pub(crate) fn size(self) -> u32 {
        self.mask().count_ones()
    }

    /// The letter that ends a rule string.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}
