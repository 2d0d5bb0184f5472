//! A bounded board as plain rows of bits, which is the quickest way to take bytes a few generations on.

use super::dense::Border;
use crate::kernel::{CompleteRows, Kernel, StepRows, Task, Vector};
use crate::platform::{Buffer, for_each_in_parallel, yield_to_host};
use crate::random_update::RandomBits;
use crate::{Edges, Result, Topology};

/// A band of about this many words stays in the cache from its circuit to its random bits.
const BAND_WORDS: usize = if cfg!(test) { 64 } else { 1 << 12 };

pub struct Packed {
    width: usize,
    height: usize,
    planes: usize,
    wraps: bool,
    border: Option<Border>,
    stride: usize,
    /// The live cells: a row of margin, the board, and two more, so that an odd height can be stepped in pairs.
    cells: Buffer<u64>,
    spare: Buffer<u64>,
    /// For each row of the board, a row for each plane after the first.
    ages: Buffer<u64>,
}

fn size(grid: Topology) -> [usize; 2] {
    [grid.width(), grid.height()].map(|side| side.unwrap_or_default() as usize)
}

impl Packed {
    pub fn bytes(grid: Topology, planes: usize) -> u128 {
        let [width, height] = size(grid);
        let border = if grid.edges() == Edges::Twisted { Border::bytes(width + 2, height + 2) } else { 0 };
        8 * (planes as u128 + 1) * StepRows::stride_for(width) as u128 * (height as u128 + 3) + border
    }

    pub fn new(grid: Topology, planes: usize) -> Result<Self> {
        let [width, height] = size(grid);
        let stride = StepRows::stride_for(width);
        Ok(Self {
            width,
            height,
            planes,
            wraps: grid.wraps() == [true; 2],
            border: (grid.edges() == Edges::Twisted).then(|| Border::new(grid, |x, y| 64 * y * stride + 63 + x)),
            stride,
            cells: Buffer::zeroed(stride * (height + 3))?,
            spare: Buffer::zeroed(stride * (height + 3))?,
            ages: Buffer::zeroed(stride * height * (planes - 1))?,
        })
    }

    /// The words of the live cells of each row. Bits past the last cell mean nothing.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut [u64]> {
        let words = self.width.div_ceil(64);
        self.cells.chunks_exact_mut(self.stride).skip(1).take(self.height).map(move |row| &mut row[1..=words])
    }

    /// Where a row of a plane lies in that plane's buffer.
    #[inline]
    fn words_of(&self, plane: usize, y: usize) -> std::ops::Range<usize> {
        let start = self.stride * if plane == 0 { y + 1 } else { y * (self.planes - 1) + plane - 1 } + 1;
        start..start + self.width.div_ceil(64)
    }

    #[inline]
    pub fn row(&self, plane: usize, y: usize) -> &[u64] {
        &(if plane == 0 { &self.cells } else { &self.ages })[self.words_of(plane, y)]
    }

    pub fn row_mut(&mut self, plane: usize, y: usize) -> &mut [u64] {
        let words = self.words_of(plane, y);
        &mut (if plane == 0 { &mut self.cells } else { &mut self.ages })[words]
    }

    /// Fills the margins with what lies across the edges.
    fn refresh_margins(&mut self) {
        if let Some(border) = &self.border {
            return border.refresh(&mut self.cells);
        }
        let Self { stride, height, .. } = *self;
        let last = self.width - 1;
        let wrapping = u64::from(self.wraps);
        for row in self.cells.chunks_exact_mut(stride).skip(1).take(height) {
            row[0] = (row[1 + last / 64] >> (last % 64) & wrapping) << 63;
            let word = 1 + self.width / 64;
            let bit = self.width % 64;
            row[word] = row[word] & !(u64::MAX << bit) | (row[1] & wrapping) << bit;
        }
        if self.wraps {
            self.cells.copy_within(height * stride..(height + 1) * stride, 0);
            self.cells.copy_within(stride..2 * stride, (height + 1) * stride);
        } else {
            self.cells[(height + 1) * stride..][..stride].fill(0);
        }
    }

    /// Several `threads` must be those of a pool that the caller runs in.
    pub fn step(&mut self, kernel: &Kernel, random: Option<RandomBits>, threads: usize) {
        self.refresh_margins();
        let Self { width, height, planes, stride, .. } = *self;
        let next = &mut self.spare[stride..][..height.next_multiple_of(2) * stride];
        let [compiled, _] = kernel.compiled_lines(size_of_val(next));
        let band_rows = BAND_WORDS.div_ceil(stride).next_multiple_of(2);
        let cells = &*self.cells;
        let step_rows = |first: usize, next: &mut [u64], ages: &mut [u64]| {
            for (top, next) in (first..).step_by(band_rows).zip(next.chunks_mut(band_rows * stride)) {
                kernel.run(StepRows { stride, cells: &cells[top * stride..], next, compiled });
                if planes > 1 || random.is_some() {
                    let old = &cells[(top + 1) * stride..(height + 1) * stride];
                    let ages = &mut ages[(top - first) * (planes - 1) * stride..];
                    let decay = kernel.decay();
                    kernel.isa().run(CompleteRows {
                        stride,
                        width,
                        top,
                        old,
                        next,
                        ages,
                        decay,
                        random: random.as_ref(),
                    });
                }
                yield_to_host();
            }
        };
        if threads > 1 {
            let rows = height.div_ceil(threads).next_multiple_of(2);
            let mut ages = self.ages.chunks_mut((rows * (planes - 1) * stride).max(1));
            let parts = next.chunks_mut(rows * stride).map(|next| (next, ages.next().unwrap_or_default()));
            for_each_in_parallel(&mut Vec::from_iter(parts), &|part, (next, ages)| step_rows(part * rows, next, ages));
        } else {
            step_rows(0, next, &mut self.ages);
        }
        std::mem::swap(&mut self.cells, &mut self.spare);
    }
}

/// Fills a board from bytes, and says whether they were all 0 or 1.
pub struct Pack<'a>(pub &'a [u8], pub &'a mut Packed);

impl Task for Pack<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        let mut seen = V::zero();
        for (bytes, words) in self.0.chunks_exact(self.1.width).zip(self.1.rows()) {
            let (whole, rest) = bytes.as_chunks::<64>();
            for (bytes, word) in whole.iter().zip(&mut *words) {
                *word = pack::<V>(bytes, &mut seen);
            }
            if !rest.is_empty() {
                let mut padded = [0; 64];
                padded[..rest.len()].copy_from_slice(rest);
                words[whole.len()] = pack::<V>(&padded, &mut seen);
            }
        }
        !seen.overlaps(V::splat(0xfefe_fefe_fefe_fefe))
    }
}

#[inline(always)]
fn pack<V: Vector>(bytes: &[u8; 64], seen: &mut V) -> u64 {
    for part in bytes.chunks_exact(size_of::<V>()) {
        *seen = *seen | bytemuck::pod_read_unaligned(part);
    }
    V::bits_from_bytes(bytes)
}

pub struct Unpack<'a>(pub &'a Packed, pub &'a mut [u8]);

impl Task for Unpack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for (y, bytes) in self.1.chunks_exact_mut(self.0.width).enumerate() {
            let words = self.0.row(0, y);
            let (whole, rest) = bytes.as_chunks_mut::<64>();
            for (bytes, &word) in whole.iter_mut().zip(words) {
                *bytes = V::bytes_from_bits(word);
            }
            if !rest.is_empty() {
                rest.copy_from_slice(&V::bytes_from_bits(words[whole.len()])[..rest.len()]);
            }
        }
    }
}
