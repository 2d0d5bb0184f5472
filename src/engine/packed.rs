//! A two-state board as plain rows of bits, which is the quickest way to take bytes a few generations on.

use crate::Result;
use crate::kernel::{Kernel, StepRows, Task, Vector};
use crate::platform::Buffer;

pub struct Packed {
    width: usize,
    height: usize,
    wraps: bool,
    stride: usize,
    /// A row of margin, the board, and two more, so that an odd height can be stepped in pairs.
    cells: Buffer<u64>,
    spare: Buffer<u64>,
}

impl Packed {
    pub fn bytes(width: usize, height: usize) -> u128 {
        16 * StepRows::stride_for(width) as u128 * (height as u128 + 3)
    }

    pub fn new(width: usize, height: usize, wraps: bool) -> Result<Self> {
        let stride = StepRows::stride_for(width);
        let cells = Buffer::zeroed(stride * (height + 3))?;
        let spare = Buffer::zeroed(stride * (height + 3))?;
        Ok(Self { width, height, wraps, stride, cells, spare })
    }

    /// The words of each row of the board. Bits past the last cell mean nothing.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut [u64]> {
        let words = self.width.div_ceil(64);
        self.cells.chunks_exact_mut(self.stride).skip(1).take(self.height).map(move |row| &mut row[1..=words])
    }

    pub fn step(&mut self, kernel: &Kernel) {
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
        let next = &mut self.spare[stride..][..height.next_multiple_of(2) * stride];
        let [compiled, _] = kernel.compiled_lines(size_of_val(next));
        kernel.run(StepRows { stride, cells: &self.cells, next, compiled });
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

pub struct Unpack<'a>(pub &'a mut Packed, pub &'a mut [u8]);

impl Task for Unpack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for (bytes, words) in self.1.chunks_exact_mut(self.0.width).zip(self.0.rows()) {
            let (whole, rest) = bytes.as_chunks_mut::<64>();
            for (bytes, &word) in whole.iter_mut().zip(&*words) {
                *bytes = V::bytes_from_bits(word);
            }
            if !rest.is_empty() {
                rest.copy_from_slice(&V::bytes_from_bits(words[whole.len()])[..rest.len()]);
            }
        }
    }
}
