//! The field on which one soup runs: 1024 by 1024 bits, stepped only where something happens.
//!
//! Each step is 8 generations. A block of 8 by 8 cells *changed* if it differs from two generations before, and a
//! block with no changed block around it will be the same after the step, so still lifes and blinkers cost nothing.
//! The other blocks are covered with *windows* of 6 by 6 blocks. A window is read with a border of one block, as 64 by
//! 64 cells that fit in registers, and after 8 generations just the border is spoilt. Windows go wherever the activity
//! is, not on a fixed grid, so one of them holds most soups for most of their lives.
//!
//! The bits lie in strips, 64 columns wide. The rows of a strip are dealt out as those of the kernel's square are, so
//! that each vector of a window is one unaligned load from each of two strips, wherever the window lies.

use super::blocks::{BLOCK, BLOCKS, BlockMap, Patch, set_bits, span_of};
use crate::analysis::objects::Cell;
use crate::kernel::{Circuit, Kernel, RuleTask, Vector, row_slot, square_vectors, step_square};

/// The generations in a step.
pub(super) const STEP: u64 = BLOCK as u64;
/// The side of the field in cells.
pub(super) const SIDE: usize = BLOCK * BLOCKS;
/// The side of a window in blocks, without its border.
const INNER: usize = 6;
/// Changes must keep out of so many blocks at each edge, which leaves room for windows and for ships that land.
const MARGIN: usize = 12;
/// Words between the runs of rows in a strip, so that the runs do not fall on the same cache sets.
const PADDING: usize = 8;
/// The most vectors in a square.
const MAX_VECTORS: usize = 32;
const STRIP_WORDS: usize = SIDE + MAX_VECTORS * PADDING;
/// The bits of a window's row that are not border.
const INNER_CELLS: u64 = 0x00ff_ffff_ffff_ff00;

/// 64 rows, in the order of the kernel's square.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Square([u64; 64]);

/// Where a window's border starts, in blocks, and what its last step found.
#[derive(Clone, Copy)]
pub(super) struct Window {
    column: usize,
    row: usize,
    /// A byte for each row of blocks, with a bit for each block that changed.
    changed: u64,
    occupied: u64,
}

impl Window {
    /// The bounds of its blocks that changed.
    pub fn activity(&self) -> Option<Patch> {
        let columns = (self.changed != 0).then(|| span_of(columns_of(self.changed)))?;
        let rows = span_of(self.changed.into());
        Some(Patch {
            columns: self.column + columns.start..self.column + columns.end,
            rows: self.row + rows.start / 8..self.row + rows.end.div_ceil(8),
        })
    }
}

#[inline(always)]
fn columns_of(blocks: u64) -> u128 {
    let halves = blocks | blocks >> 32;
    let quarters = halves | halves >> 16;
    u128::from((quarters | quarters >> 8) as u8)
}

pub(super) struct Field {
    words: Vec<u64>,
    /// The vectors in a square, which is a power of two.
    vectors: usize,
    inner_mask: Square,
    pub occupied: BlockMap,
    pub changed: BlockMap,
    /// The blocks still to be covered. It is empty between steps.
    needed: [u128; BLOCKS],
    pub windows: Vec<Window>,
    results: Vec<Square>,
    /// A digest of where the last step changed cells.
    pub fingerprint: u64,
}

/// Where a row lies in its strip.
#[inline(always)]
fn slot(y: usize, vectors: usize) -> usize {
    let shift = vectors.trailing_zeros();
    (y & (vectors - 1)) * ((SIDE >> shift) + PADDING) + (y >> shift)
}

impl Field {
    pub fn new(kernel: &Kernel) -> Self {
        let vectors = 64 / kernel.isa().lanes();
        let mut inner_mask = Square([0; 64]);
        (BLOCK..64 - BLOCK).for_each(|y| inner_mask.0[row_slot(y, 64, vectors)] = INNER_CELLS);
        Self {
            words: vec![0; (SIDE / 64 + 1) * STRIP_WORDS],
            vectors,
            inner_mask,
            occupied: BlockMap::new(),
            changed: BlockMap::new(),
            needed: [0; BLOCKS],
            windows: Vec::new(),
            results: Vec::new(),
            fingerprint: 0,
        }
    }

    /// The 64 cells from (`x`, `y`) rightwards, the first in the lowest bit.
    #[inline(always)]
    pub fn word(&self, x: usize, y: usize) -> u64 {
        let at = x / 64 * STRIP_WORDS + slot(y, self.vectors);
        ((u128::from(self.words[at + STRIP_WORDS]) << 64 | u128::from(self.words[at])) >> (x % 64)) as u64
    }

    /// Inverts cells, given as for [`Self::word`]. The maps stay as they are.
    #[inline(always)]
    pub fn flip(&mut self, x: usize, y: usize, cells: u64) {
        let (at, cells) = (x / 64 * STRIP_WORDS + slot(y, self.vectors), u128::from(cells) << (x % 64));
        self.words[at] ^= cells as u64;
        self.words[at + STRIP_WORDS] ^= (cells >> 64) as u64;
    }

    /// Brings dead cells to life, given as for [`Self::word`]. They lie within 56 columns.
    pub fn add(&mut self, x: usize, y: usize, cells: u64) {
        self.flip(x, y, cells);
        let blocks = u128::from(nonzero_bytes(cells << (x % BLOCK))) << (x / BLOCK);
        self.occupied.add(y / BLOCK, blocks);
        self.changed.add(y / BLOCK, blocks);
    }

    /// The left end of each strip in which a row of blocks may have cells.
    pub fn strips(&self, block_row: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let blocks = self.occupied.rows[block_row];
        let strips = nonzero_bytes(blocks as u64) | nonzero_bytes((blocks >> 64) as u64) << 8;
        set_bits(strips.into()).map(|strip| 64 * strip)
    }

    /// The place of each word that may have cells, in reading order.
    fn used_words(&self) -> impl Iterator<Item = (usize, usize)> {
        let rows = set_bits(self.occupied.used_rows).flat_map(|row| row * BLOCK..(row + 1) * BLOCK);
        rows.flat_map(|y| self.strips(y / BLOCK).map(move |x| (x, y)))
    }

    pub fn cells(&self) -> Vec<Cell> {
        let cells_at = |(x, y)| {
            set_bits(self.word(x, y).into()).map(move |bit| Cell { x: (x + bit) as i64, y: y as i64, state: 1 })
        };
        self.used_words().flat_map(cells_at).collect()
    }

    pub fn clear(&mut self) {
        for (x, y) in self.used_words().collect::<Vec<_>>() {
            self.flip(x, y, self.word(x, y));
        }
        self.occupied.clear();
        self.changed.clear();
        self.windows.clear();
    }

    /// Whether every change is far enough from the edges for another step.
    pub fn has_room(&self) -> bool {
        (self.changed.used_rows | self.changed.used_columns) & !(u128::MAX << MARGIN & u128::MAX >> MARGIN) == 0
    }

    /// Moves on by [`STEP`] generations, from an even one.
    pub fn step(&mut self, kernel: &Kernel) {
        kernel.run(self);
    }

    /// Covers the changed blocks and their neighbours with windows, from the top down.
    #[inline(always)]
    fn place_windows(&mut self) {
        self.windows.clear();
        if self.changed.used_rows == 0 {
            return;
        }
        let changed = span_of(self.changed.used_rows);
        let rows = changed.start - 1..changed.end + 1;
        let around = self.changed.rows[rows.start - 1..rows.end + 1].windows(3);
        for (needed, around) in self.needed[rows.clone()].iter_mut().zip(around) {
            let columns = around[0] | around[1] | around[2];
            *needed = columns | columns << 1 | columns >> 1;
        }
        self.changed.clear();
        for row in rows {
            while self.needed[row] != 0 {
                let band = &mut self.needed[row..row + INNER];
                let earliest = band[0].trailing_zeros() as usize + 1 - INNER;
                let in_band = band.iter().fold(0, |columns, row| columns | row);
                let column = earliest + ((in_band >> earliest) as u32).trailing_zeros() as usize;
                band.iter_mut().for_each(|row| *row &= !(((1 << INNER) - 1) << column));
                self.windows.push(Window { column: column - 1, row: row - 1, changed: 0, occupied: 0 });
            }
        }
    }

    #[inline(always)]
    fn step_window<V: Vector, C: Circuit>(&mut self, index: usize, circuits: &[C; 2]) {
        let count = square_vectors::<V, u64>();
        let window = &mut self.windows[index];
        let (x, y) = (window.column * BLOCK, window.row * BLOCK);
        let (strips, shift) = (&self.words[x / 64 * STRIP_WORDS..][..2 * STRIP_WORDS], x as u32 % 64);
        let mut square = [V::zero(); MAX_VECTORS];
        for (vector, cells) in square[..count].iter_mut().enumerate() {
            let at = slot(y % SIDE + vector, count);
            let (west, east) = (V::load(&strips[at..]), V::load(&strips[at + STRIP_WORDS..]));
            *cells = west.shr::<u64>(shift) | east.shl::<u64>(1).shl::<u64>(63 - shift);
        }
        let result = &mut self.results[index].0;
        for _ in 0..STEP / 2 {
            for (vector, cells) in square[..count].iter().enumerate() {
                cells.store(&mut result[vector * V::LANES..]);
            }
            for circuit in circuits {
                step_square::<V, u64, C>(circuit, &mut square);
            }
        }
        // A row of blocks is one lane of eight vectors.
        let (mut changed, mut occupied) = ([0u64; 8], [0u64; 8]);
        for group in 0..count / BLOCK {
            let (mut differences, mut all) = (V::zero(), V::zero());
            for vector in group * BLOCK..(group + 1) * BLOCK {
                differences = differences | (square[vector] ^ V::load(&result[vector * V::LANES..]));
                all = all | square[vector];
                square[vector].store(&mut result[vector * V::LANES..]);
            }
            differences.store(&mut changed[group * V::LANES..]);
            all.store(&mut occupied[group * V::LANES..]);
        }
        for row in 1..=INNER {
            let at = row_slot(row, 8, count / BLOCK);
            window.changed |= nonzero_bytes(changed[at] & INNER_CELLS) << (8 * row);
            window.occupied |= nonzero_bytes(occupied[at] & INNER_CELLS) << (8 * row);
            self.fingerprint = self.fingerprint.rotate_left(11).wrapping_add(changed[at] & INNER_CELLS);
        }
        self.fingerprint = (self.fingerprint ^ (y * SIDE + x) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline(always)]
    fn store_window<V: Vector>(&mut self, index: usize) {
        let count = square_vectors::<V, u64>();
        let window = self.windows[index];
        let (x, y) = (window.column * BLOCK, window.row * BLOCK);
        let (strips, shift) = (&mut self.words[x / 64 * STRIP_WORDS..][..2 * STRIP_WORDS], x as u32 % 64);
        for vector in 0..count {
            let at = slot(y % SIDE + vector, count);
            let cells = V::load(&self.results[index].0[vector * V::LANES..]);
            let inner = V::load(&self.inner_mask.0[vector * V::LANES..]);
            inner.shl::<u64>(shift).select(cells.shl::<u64>(shift), V::load(&strips[at..])).store(&mut strips[at..]);
            // With no shift this moves the cells by 63 and not 64, which still leaves nothing of the inner ones.
            let (back, east) = ((64 - shift).min(63), &mut strips[at + STRIP_WORDS..]);
            inner.shr::<u64>(back).select(cells.shr::<u64>(back), V::load(east)).store(east);
        }
        let place = |blocks: u64, row: usize| u128::from((blocks >> (8 * row)) as u8) << window.column;
        for row in 1..=INNER {
            let occupied = &mut self.occupied.rows[window.row + row];
            *occupied = *occupied & !place(((1 << INNER) - 1) << 1, 0) | place(window.occupied, row);
            self.changed.rows[window.row + row] |= place(window.changed, row);
        }
        for (map, blocks) in [(&mut self.occupied, window.occupied), (&mut self.changed, window.changed)] {
            map.used_rows |= u128::from(nonzero_bytes(blocks)) << window.row;
            map.used_columns |= columns_of(blocks) << window.column;
        }
    }
}

impl RuleTask for &mut Field {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        self.place_windows();
        if self.results.len() < self.windows.len() {
            self.results.resize(self.windows.len(), Square([0; 64]));
        }
        self.fingerprint = 0;
        // Windows read each other's cells, so none is stored until all are stepped.
        for index in 0..self.windows.len() {
            self.step_window::<V, C>(index, circuits);
        }
        for index in 0..self.windows.len() {
            self.store_window::<V>(index);
        }
    }
}

/// One bit for each byte: whether it is not 0.
#[inline(always)]
fn nonzero_bytes(word: u64) -> u64 {
    const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let top_bits = (((word & LOW_SEVEN) + LOW_SEVEN) | word) & !LOW_SEVEN;
    top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56
}
