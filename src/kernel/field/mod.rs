//! The field on which one soup of a census runs: 1024 by 1024 bits, stepped only where something happens.
//!
//! Each step is 8 generations. A block of 8 by 8 cells *changed* if it differs from two generations before, and then it
//! and its neighbours are *awake*. Others will be the same after the step, so still lifes and blinkers cost nothing.
//! The awake blocks are covered with *windows* of 6 by 6 blocks. A window is read with a border of one block, as 64 by
//! 64 cells that fit in registers, and after 8 generations just the border is spoilt. Windows go wherever the activity
//! is, not on a fixed grid, so one of them holds most soups for most of their lives.
//!
//! The bits lie in strips, 64 columns wide. The rows of a strip are interleaved as those of the kernel's square are, so
//! that each vector of a window is one unaligned load from each of two strips, wherever the window lies.

mod blocks;

use std::hash::BuildHasher;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use rustc_hash::FxBuildHasher;

pub(crate) use self::blocks::{BLOCK, BLOCKS, BlockRect, span_of};
use self::blocks::{BlockMap, BlockMask};
use crate::kernel::{
    CacheLine, Circuit, Kernel, MAX_VECTORS, RuleTask, Vector, advance_square, is_inlined, nonzero_bytes, row_slot,
    square_vectors,
};
use crate::pattern::set_bits;

/// The generations in a step.
pub(crate) const STEP: u64 = BLOCK as u64;
/// The side of the field in cells.
pub(crate) const SIDE: usize = BLOCK * BLOCKS;
/// The side of a window in blocks, without its border.
const INNER: usize = 6;
/// The rows and columns of blocks that may be awake. The rest is room for windows, and for reading around a cell.
const ROOM: u128 = u128::MAX << 10 & u128::MAX >> 10;
/// Words between the runs of rows in a strip, so that the runs do not fall on the same cache sets.
const PADDING: usize = 8;
const STRIP_WORDS: usize = SIDE + MAX_VECTORS * PADDING;
/// The bits of a window's row that are not border.
const INNER_CELLS: u64 = 0x00ff_ffff_ffff_ff00;
/// The blocks of a window that are not border.
const INNER_BLOCKS: u64 = 0x007e_7e7e_7e7e_7e00;

/// 64 rows, in the order of the kernel's square.
#[derive(Clone, Copy, Hash, Pod, Zeroable)]
#[repr(C, align(64))]
struct Square([u64; 64]);

pub(crate) struct Field {
    /// Since the field was last cleared. It is always even.
    pub generation: u64,
    words: Vec<u64>,
    /// The vectors in a square, which is a power of two.
    vectors: usize,
    inner_mask: Square,
    pub occupied: BlockMap,
    pub awake: BlockMap,
    /// The windows of the last step, each with its blocks that changed.
    pub windows: Vec<BlockMask>,
    results: Vec<Square>,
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
            generation: 0,
            words: vec![0; (SIDE / 64 + 1) * STRIP_WORDS],
            vectors,
            inner_mask,
            occupied: BlockMap::new(),
            awake: BlockMap::new(),
            windows: Vec::new(),
            results: Vec::new(),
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
        let at = x / 64 * STRIP_WORDS + slot(y, self.vectors);
        let cells = u128::from(cells) << (x % 64);
        self.words[at] ^= cells as u64;
        self.words[at + STRIP_WORDS] ^= (cells >> 64) as u64;
    }

    /// Brings dead cells to life, given as for [`Self::word`]. They lie within 40 columns, and [`Self::holds`] them.
    pub fn add(&mut self, x: usize, y: usize, cells: u64) {
        self.flip(x, y, cells);
        let mask =
            BlockMask { column: x / BLOCK - 1, row: y / BLOCK - 1, blocks: nonzero_bytes(cells << (x % BLOCK)) << 9 };
        self.occupied.replace(0, mask);
        self.awake.replace(0, mask.spread());
    }

    pub fn holds(x: i64, y: i64) -> bool {
        [x, y].iter().all(|at| (BLOCK as i64..(SIDE - BLOCK) as i64).contains(at))
    }

    /// The left end of each strip in which a row of blocks may have cells.
    pub fn strips(&self, block_row: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let blocks = self.occupied.row(block_row);
        let strips = nonzero_bytes(blocks as u64) | nonzero_bytes((blocks >> 64) as u64) << 8;
        set_bits(strips.into()).map(|strip| 64 * strip)
    }

    /// The place of each word that may have cells, in reading order.
    fn used_words(&self) -> impl Iterator<Item = (usize, usize)> {
        let rows = set_bits(self.occupied.used_rows).flat_map(|row| row * BLOCK..(row + 1) * BLOCK);
        rows.flat_map(|y| self.strips(y / BLOCK).map(move |x| (x, y)))
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.used_words().flat_map(|(x, y)| set_bits(self.word(x, y).into()).map(move |bit| (x + bit, y)))
    }

    pub fn clear(&mut self) {
        for (x, y) in self.used_words().collect::<Vec<_>>() {
            self.flip(x, y, self.word(x, y));
        }
        self.generation = 0;
        self.occupied.clear();
        self.awake.clear();
        self.windows.clear();
    }

    /// An awake block that is too near an edge for another step.
    pub fn overflow(&self) -> Option<BlockRect> {
        if (self.awake.used_rows | self.awake.used_columns) & !ROOM == 0 {
            return None;
        }
        set_bits(self.awake.used_rows).find_map(|row| {
            let outside = if ROOM >> row & 1 == 1 { !ROOM } else { u128::MAX };
            let column = set_bits(self.awake.row(row) & outside).next()?;
            Some(BlockRect { columns: column..column + 1, rows: row..row + 1 })
        })
    }

    /// A hash of the blocks that the last step changed.
    pub fn rough_digest(&self) -> u64 {
        self.windows.iter().fold(0, |digest, window| digest.rotate_left(9) ^ window.blocks)
    }

    /// A hash of the windows of the last step, and of their cells.
    pub fn digest(&self) -> u64 {
        let windows = self.windows.iter().zip(&self.results);
        windows.fold(0, |digest, (window, cells)| FxBuildHasher.hash_one((digest, window.column, window.row, cells)))
    }

    /// Moves on by [`STEP`] generations.
    pub fn step(&mut self, kernel: &Kernel) {
        self.generation += STEP;
        kernel.run_large(Step { field: self, kernel });
    }

    /// Covers the awake blocks with windows, from the top down, and takes them off the map.
    #[inline(always)]
    fn place_windows(&mut self) {
        self.windows.clear();
        let mut rows = std::mem::take(&mut self.awake.used_rows);
        self.awake.used_columns = 0;
        while rows != 0 {
            let row = rows.trailing_zeros() as usize % BLOCKS;
            let first = self.awake.row(row);
            if first == 0 {
                rows &= rows - 1;
                continue;
            }
            let earliest = first.trailing_zeros() as usize + 1 - INNER;
            let column =
                earliest + ((self.awake.columns_in(row..row + INNER) >> earliest) as u32).trailing_zeros() as usize;
            self.awake.remove(&BlockRect { columns: column..column + INNER, rows: row..row + INNER });
            self.windows.push(BlockMask { column: column - 1, row: row - 1, blocks: 0 });
            // Most rows are finished by now. Dropping them at once spares a branch that is hard to predict.
            let mut finished = 0u8;
            for below in 0..INNER {
                finished |= u8::from(self.awake.row(row + below) == 0) << below;
            }
            rows &= !(u128::from(finished) << row);
        }
    }

    #[inline(always)]
    fn step_window<V: Vector, C: Circuit>(&mut self, index: usize, kernel: &Kernel, circuits: &[C; 2]) {
        let count = square_vectors::<V, u64>();
        let window = &mut self.windows[index];
        let (strips, y, shift) = strips_under(&mut self.words, window);
        let mut square = [V::zero(); MAX_VECTORS];
        for (vector, cells) in square[..count].iter_mut().enumerate() {
            let at = slot(y + vector, count);
            let west = V::load(&strips[at..]);
            let east = V::load(&strips[at + STRIP_WORDS..]);
            *cells = west.shr::<u64>(shift) | east.shl::<u64>(1).shl::<u64>(63 - shift);
        }
        // `result` first takes the cells of two generations before the end.
        if const { is_inlined::<V, C>() } {
            for _ in 0..STEP / 2 {
                for (vector, cells) in square[..count].iter().enumerate() {
                    cells.store(&mut self.results[index].0[vector * V::LANES..]);
                }
                advance_square::<V, u64, C>(circuits, &mut square, 0..2);
            }
        } else {
            let last = step_through_memory(kernel, cast_slice(&square[..count]), &mut self.results[index]);
            square[..count].copy_from_slice(cast_slice(&[last]));
        }
        let result = &mut self.results[index].0;
        // A row of blocks is one lane of a group of eight vectors.
        let groups = count / BLOCK;
        let mut changed = 0;
        let mut occupied = 0;
        for group in 0..groups {
            let mut differences = V::zero();
            let mut all = V::zero();
            for vector in group * BLOCK..(group + 1) * BLOCK {
                differences = differences | (square[vector] ^ V::load(&result[vector * V::LANES..]));
                all = all | square[vector];
                square[vector].store(&mut result[vector * V::LANES..]);
            }
            let differences = differences.nonzero_bytes();
            let all = all.nonzero_bytes();
            for lane in 0..V::LANES {
                changed |= (differences >> (8 * lane) & 0xff) << (8 * (lane * groups + group));
                occupied |= (all >> (8 * lane) & 0xff) << (8 * (lane * groups + group));
            }
        }
        window.blocks = changed & INNER_BLOCKS;
        self.awake.replace(0, window.spread());
        self.occupied.replace(INNER_BLOCKS, BlockMask { blocks: occupied & INNER_BLOCKS, ..*window });
    }

    #[inline(always)]
    fn store_window<V: Vector>(&mut self, index: usize) {
        let count = square_vectors::<V, u64>();
        let (strips, y, shift) = strips_under(&mut self.words, &self.windows[index]);
        // With no shift this moves cells by 63 and not 64, which still leaves nothing of the inner ones.
        let back = (64 - shift).min(63);
        let result = &self.results[index].0;
        for vector in 0..count {
            let west = slot(y + vector, count);
            let east = west + STRIP_WORDS;
            let cells = V::load(&result[vector * V::LANES..]);
            // Eight vectors in a row have the same lanes in the border.
            let inner = V::load(&self.inner_mask.0[vector / BLOCK * BLOCK * V::LANES..]);
            let merged = inner.shl::<u64>(shift).select(cells.shl::<u64>(shift), V::load(&strips[west..]));
            merged.store(&mut strips[west..]);
            inner.shr::<u64>(back).select(cells.shr::<u64>(back), V::load(&strips[east..])).store(&mut strips[east..]);
        }
    }
}

/// The two strips that a window lies on, its first row, and its first column within the first strip.
#[inline(always)]
fn strips_under<'a>(words: &'a mut [u64], window: &BlockMask) -> (&'a mut [u64], usize, u32) {
    let x = window.column * BLOCK;
    let y = window.row % BLOCKS * BLOCK;
    (&mut words[x / 64 * STRIP_WORDS..][..2 * STRIP_WORDS], y, x as u32 % 64)
}

/// Gives a square after a step, and sets `earlier` to what it was two generations before that.
fn step_through_memory(kernel: &Kernel, rows: &[u64], earlier: &mut Square) -> Square {
    let mut squares = [Square::zeroed(); 2];
    squares[0].0.copy_from_slice(rows);
    // After an even number of generations, the cells are back in the first buffer.
    for generations in [STEP as usize - 2, 2] {
        *earlier = squares[0];
        let (square, spare) = cast_slice_mut::<_, CacheLine>(&mut squares).split_at_mut(size_of::<Square>() / 64);
        kernel.advance_squares::<u64>(square, spare, generations, false);
    }
    squares[0]
}

struct Step<'a> {
    field: &'a mut Field,
    kernel: &'a Kernel,
}

impl RuleTask for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let Self { field, kernel } = self;
        field.place_windows();
        if field.results.len() < field.windows.len() {
            field.results.resize(field.windows.len(), Square([0; 64]));
        }
        // Windows read each other's cells, so none is stored until all are stepped.
        for index in 0..field.windows.len() {
            field.step_window::<V, C>(index, kernel, circuits);
        }
        for index in 0..field.windows.len() {
            field.store_window::<V>(index);
        }
    }
}
