//! Maps of the field with one bit for each block of 8 by 8 cells.

use std::ops::Range;

/// The side of a block in cells.
pub(super) const BLOCK: usize = 8;
/// The side of the field in blocks.
pub(super) const BLOCKS: usize = 128;

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut word: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// From a word's lowest set bit to its highest. The word is not 0.
#[inline(always)]
pub(super) fn span_of(word: u128) -> Range<usize> {
    word.trailing_zeros() as usize..BLOCKS - word.leading_zeros() as usize
}

/// A rectangle of blocks.
#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Patch {
    #[inline(always)]
    pub fn column_mask(&self) -> u128 {
        u128::MAX.unbounded_shr((BLOCKS - self.columns.len()) as u32).unbounded_shl(self.columns.start as u32)
    }

    /// With one more block on each side.
    pub fn grown(&self) -> Self {
        let grow = |range: &Range<usize>| range.start - 1..range.end + 1;
        Self { columns: grow(&self.columns), rows: grow(&self.rows) }
    }
}

/// A set of blocks.
pub(super) struct BlockMap {
    pub rows: [u128; BLOCKS],
    /// Every row that has a block, and perhaps some that had one.
    pub used_rows: u128,
    /// The same for columns.
    pub used_columns: u128,
}

impl BlockMap {
    pub fn new() -> Self {
        Self { rows: [0; BLOCKS], used_rows: 0, used_columns: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, row: usize, columns: u128) {
        self.rows[row] |= columns;
        self.used_rows |= u128::from(columns != 0) << row;
        self.used_columns |= columns;
    }

    pub fn remove(&mut self, patch: &Patch) {
        let columns = patch.column_mask();
        self.rows[patch.rows.clone()].iter_mut().for_each(|row| *row &= !columns);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        if self.used_rows != 0 {
            self.rows[span_of(self.used_rows)].fill(0);
        }
        (self.used_rows, self.used_columns) = (0, 0);
    }

    pub fn touches(&self, patch: &Patch) -> bool {
        self.rows[patch.rows.clone()].iter().fold(0, |columns, row| columns | row) & patch.column_mask() != 0
    }

    /// Whether it has no block in the ring around a patch.
    pub fn is_clear_around(&self, patch: &Patch) -> bool {
        let outer = patch.grown();
        let beside = self.rows[patch.rows.clone()].iter().fold(0, |columns, row| columns | row) & !patch.column_mask();
        (beside | self.rows[outer.rows.start] | self.rows[patch.rows.end]) & outer.column_mask() == 0
    }
}
