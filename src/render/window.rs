//! The part of the plane that a picture shows, and how finely.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use crate::limits::WORLD_LEVEL;
use crate::{Error, Rect, Result};

const MOST_SAMPLES: u64 = 1 << 28;

/// A grid of square samples, each 2^level cells wide. The sample at (x, y) starts at the cell (x, y) times 2^level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Window {
    pub(super) x: BigInt,
    pub(super) y: BigInt,
    pub(super) level: u32,
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Window {
    /// The window whose top-left sample is (`x`, `y`). It may hold up to 2^28 samples.
    pub fn new(x: impl Into<BigInt>, y: impl Into<BigInt>, level: u32, columns: u32, rows: u32) -> Result<Self> {
        if level > WORLD_LEVEL || u64::from(columns.max(1)) * u64::from(rows.max(1)) > MOST_SAMPLES {
            return Err(Error::limit(format!(
                "a window may hold 2^28 samples of level {WORLD_LEVEL} or less, not {columns}x{rows} of level {level}"
            )));
        }
        Ok(Self { x: x.into(), y: y.into(), level, columns: columns as usize, rows: rows as usize })
    }

    /// The finest window that shows all of an area in no more than the given columns and rows.
    ///
    /// Where samples are larger than cells, it has one to spare on each side, and so at least four each way.
    pub fn covering(area: &Rect, columns: u16, rows: u16) -> Self {
        let limits = [columns, rows].map(|limit| usize::from(limit).clamp(4, 1 << 14));
        let longest = area.width().max(area.height()).bits() as u32;
        (longest.saturating_sub(15)..)
            .filter_map(|level| Self::at_level(area, level))
            .find(|window| window.columns <= limits[0] && window.rows <= limits[1])
            .expect("some level is coarse enough")
    }

    pub(super) fn at_level(area: &Rect, level: u32) -> Option<Self> {
        let spare = u8::from(level > 0);
        let axis = |start: &BigInt, length: &BigInt| {
            let first = (start >> level) - spare;
            let last: BigInt = ((start + length - 1) >> level) + spare;
            let count = if length.is_zero() { 0 } else { (last - &first + 1u8).to_u32()? };
            Some((first, count as usize))
        };
        let (x, columns) = axis(area.x(), area.width())?;
        let (y, rows) = axis(area.y(), area.height())?;
        Some(Self { x, y, level, columns, rows })
    }

    /// The leftmost column, in samples.
    pub fn x(&self) -> &BigInt {
        &self.x
    }

    /// The top row, in samples.
    pub fn y(&self) -> &BigInt {
        &self.y
    }

    /// The binary logarithm of a sample's side, in cells.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The number of samples across.
    pub fn columns(&self) -> u32 {
        self.columns as u32
    }

    /// The number of samples down.
    pub fn rows(&self) -> u32 {
        self.rows as u32
    }
}
