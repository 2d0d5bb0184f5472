//! Maps of the field with one bit for each block of 8 by 8 cells.

use std::ops::Range;

use crate::kernel::nonzero_bytes;

/// The side of a block in cells.
pub(crate) const BLOCK: usize = 8;
/// The side of the field in blocks.
pub(crate) const BLOCKS: usize = 128;

/// From a word's lowest set bit to its highest. The word is not 0.
#[inline(always)]
pub(crate) fn span_of(word: u128) -> Range<usize> {
    word.trailing_zeros() as usize..BLOCKS - word.leading_zeros() as usize
}

/// A rectangle of blocks.
#[derive(Clone, Debug)]
pub(crate) struct BlockRect {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl BlockRect {
    #[inline(always)]
    pub fn column_mask(&self) -> u128 {
        u128::MAX.unbounded_shr((BLOCKS - self.columns.len()) as u32).unbounded_shl(self.columns.start as u32)
    }

    /// With one more block on each side, as far as the field goes.
    pub fn grown(&self) -> Self {
        let grow = |range: &Range<usize>| range.start.saturating_sub(1)..(range.end + 1).min(BLOCKS);
        Self { columns: grow(&self.columns), rows: grow(&self.rows) }
    }
}

/// Some of 8 by 8 blocks: a byte for each row, with the leftmost block in its lowest bit.
#[derive(Clone, Copy)]
pub(crate) struct BlockMask {
    pub column: usize,
    pub row: usize,
    pub blocks: u64,
}

impl BlockMask {
    /// With the neighbours of its blocks, none of which lies on its border.
    #[inline(always)]
    pub fn spread(self) -> Self {
        let wide = self.blocks | self.blocks << 1 | self.blocks >> 1;
        Self { blocks: wide | wide << 8 | wide >> 8, ..self }
    }

    #[inline(always)]
    fn columns(self) -> u128 {
        let halves = self.blocks | self.blocks >> 32;
        let quarters = halves | halves >> 16;
        u128::from((quarters | quarters >> 8) as u8) << self.column
    }

    #[inline(always)]
    fn rows(self) -> u128 {
        u128::from(nonzero_bytes(self.blocks)) << self.row
    }

    pub fn bounds(self) -> Option<BlockRect> {
        (self.blocks != 0).then(|| BlockRect { columns: span_of(self.columns()), rows: span_of(self.rows()) })
    }

    /// Each row's share of the word that holds the mask's first column, and of the next word.
    #[inline(always)]
    fn words(self) -> [[u64; 8]; 2] {
        let rows = self.blocks.to_le_bytes().map(u64::from);
        let shift = self.column % 64;
        [rows.map(|row| row << shift), rows.map(|row| row >> 1 >> (63 - shift))]
    }
}

/// A set of blocks.
pub(crate) struct BlockMap {
    /// The left and right halves of the rows lie apart, so that a mask is two vectors. The spare words take the part
    /// of a mask that hangs over the field's edge.
    halves: [[u64; BLOCKS + 8]; 3],
    /// Every row that has a block, and perhaps some that had one.
    pub used_rows: u128,
    /// The same for columns.
    pub used_columns: u128,
}

impl BlockMap {
    pub fn new() -> Self {
        Self { halves: [[0; BLOCKS + 8]; 3], used_rows: 0, used_columns: 0 }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> u128 {
        u128::from(self.halves[0][row]) | u128::from(self.halves[1][row]) << 64
    }

    /// The columns that have a block in some rows.
    #[inline(always)]
    pub fn columns_in(&self, rows: Range<usize>) -> u128 {
        rows.fold(0, |columns, row| columns | self.row(row))
    }

    /// Takes out the blocks of `old`, and puts in those of `new`. Both masks are in one place.
    #[inline(always)]
    pub fn replace(&mut self, old: u64, new: BlockMask) {
        let old_words = BlockMask { blocks: old, ..new }.words();
        let new_words = new.words();
        for side in 0..2 {
            let rows = &mut self.halves[new.column % BLOCKS / 64 + side][new.row % BLOCKS..][..8];
            for row in 0..8 {
                rows[row] = rows[row] & !old_words[side][row] | new_words[side][row];
            }
        }
        self.used_rows |= new.rows();
        self.used_columns |= new.columns();
    }

    #[inline(always)]
    pub fn remove(&mut self, rect: &BlockRect) {
        let columns = rect.column_mask();
        for row in rect.rows.clone() {
            self.halves[0][row] &= !columns as u64;
            self.halves[1][row] &= (!columns >> 64) as u64;
        }
    }

    pub fn clear(&mut self) {
        if self.used_rows != 0 {
            self.halves[..2].iter_mut().for_each(|half| half[span_of(self.used_rows)].fill(0));
        }
        self.used_rows = 0;
        self.used_columns = 0;
    }

    pub fn touches(&self, rect: &BlockRect) -> bool {
        self.columns_in(rect.rows.clone()) & rect.column_mask() != 0
    }

    /// Whether it has no block in the ring around a rectangle.
    pub fn is_clear_around(&self, rect: &BlockRect) -> bool {
        let BlockRect { rows, .. } = rect;
        let outer = rect.grown();
        let beside = self.columns_in(rows.clone()) & !rect.column_mask();
        let ends = self.columns_in(outer.rows.start..rows.start) | self.columns_in(rows.end..outer.rows.end);
        (beside | ends) & outer.column_mask() == 0
    }
}
