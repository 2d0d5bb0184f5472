//! Where each cell of a dense board lies in memory.

use std::ops::Range;

/// The most generations in one pass.
pub const MAX_DEPTH: usize = 8;

/// A taller band computes less of its halo twice, but the columns of all its stages must fit the second-level cache.
/// Bands are cut shorter, within this range, to give each thread one.
const BAND_ROWS: Range<usize> = if cfg!(test) { 128..128 } else { 128..384 };

/// Threads pay from this many words times generations in a pass.
const THREADED_WORK: u128 = 1 << 18;

/// A board stays in the second-level cache up to this size, and three of its columns in the first up to this height.
const RESIDENT_WORDS: u128 = if cfg!(test) { 64 } else { 1 << 17 };
const RESIDENT_HEIGHT: usize = 2048;
const RESIDENT_PASS: usize = 16;

#[derive(Clone, Copy)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub planes: usize,
    /// The 64-bit lanes of a vector.
    pub lanes: usize,
    /// Cell x is bit `x / columns` of column `x % columns`.
    pub columns: usize,
    pub bands: usize,
    /// The rows of vectors in each band: an even number, because circuits step two at a time.
    pub band_rows: usize,
    /// How far the halo reaches.
    pub depth: usize,
    /// The generations in a full pass. They are as many as the depth, unless the board stays in the cache throughout.
    pub pass: usize,
    pub threads: usize,
}

impl Layout {
    pub fn new(width: usize, height: usize, planes: usize, lanes: usize, threads: usize) -> Self {
        let columns = width.div_ceil(64);
        let rows = height.div_ceil(lanes);
        let bands = rows.div_ceil(BAND_ROWS.end).max(threads.min(rows.div_ceil(BAND_ROWS.start)));
        // Threads finish together if each has as many bands.
        let bands = if bands > threads { bands.next_multiple_of(threads) } else { bands };
        let band_rows = rows.div_ceil(bands).next_multiple_of(2);
        // Each further generation in a pass saves a trip through memory, and widens the halo that is computed twice.
        let depth = (columns.min(band_rows) / 5).clamp(1, MAX_DEPTH);
        let words = columns as u128 * rows as u128 * (planes * lanes) as u128;
        let threads = if words * depth as u128 >= THREADED_WORK { threads.min(bands) } else { 1 };
        let banded = Self { width, height, planes, lanes, columns, bands, band_rows, depth, pass: depth, threads };
        if threads == 1 && words <= RESIDENT_WORDS && height <= RESIDENT_HEIGHT {
            return Self { bands: 1, band_rows: rows.next_multiple_of(2), depth: 1, pass: RESIDENT_PASS, ..banded };
        }
        banded
    }

    pub fn is_resident(&self) -> bool {
        self.pass > self.depth
    }

    /// Cell y is lane `y / rows` of row `y % rows`.
    pub fn rows(&self) -> usize {
        self.bands * self.band_rows
    }

    /// The words of one plane of one column of a band.
    pub fn line_words(&self) -> usize {
        self.band_rows * self.lanes
    }

    /// The words from one column of a band to the next.
    pub fn column_words(&self) -> usize {
        self.planes * self.line_words()
    }

    pub fn band_words(&self) -> usize {
        self.columns * self.column_words()
    }

    pub fn bytes(&self) -> u128 {
        8 * self.bands as u128 * self.columns as u128 * self.column_words() as u128
    }

    /// The word that holds row `y` of plane 0 of column 0.
    pub fn row_word(&self, y: usize) -> usize {
        let lane = y / self.rows();
        let row = y % self.rows();
        row / self.band_rows * self.band_words() + row % self.band_rows * self.lanes + lane
    }

    /// The number of a cell's bit in plane 0, counted through all words.
    pub fn bit(&self, x: usize, y: usize) -> usize {
        64 * (self.row_word(y) + x % self.columns * self.column_words()) + x / self.columns
    }

    /// The bits of a column that hold cells with x in a range.
    pub fn bits_within(&self, column: usize, range: &Range<usize>) -> u64 {
        let before = |x: usize| !u64::MAX.unbounded_shl(x.saturating_sub(column).div_ceil(self.columns) as u32);
        before(range.end) & !before(range.start)
    }
}
