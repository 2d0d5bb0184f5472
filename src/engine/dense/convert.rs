//! Between a dense board and rows of plain bits.

use std::ops::Range;

use super::layout::Layout;
use crate::kernel::{Task, Vector};
use crate::pattern::tree::transpose;

/// Fills the board from plain rows, `layout.columns` words each, with the planes one after another for each row.
pub struct Spread<'a> {
    pub layout: &'a Layout,
    pub wraps: [bool; 2],
    pub rows: &'a mut [u64],
    pub cells: &'a mut [u64],
}

impl Task for Spread<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Layout { width, height, planes, columns, lanes, .. } = *self.layout;
        let column_words = self.layout.column_words();
        let line_words = self.layout.line_words();
        // On a torus the padding repeats the board, so that it wraps without being a whole number of words or lanes.
        if self.wraps[0] {
            for row in self.rows.chunks_exact_mut(columns).take(height * planes) {
                let mut filled = width;
                while filled < 64 * columns {
                    row[columns - 1] |= row[0] << (filled % 64);
                    filled *= 2;
                }
            }
        }
        for index in 0..self.layout.rows() * lanes {
            let y = index % lanes * self.layout.rows() + index / lanes;
            if y >= height && !self.wraps[1] {
                continue;
            }
            let first = self.layout.row_word(y);
            for (plane, row) in self.rows[y % height * planes * columns..].chunks(columns).take(planes).enumerate() {
                for start in (0..columns).step_by(64) {
                    let mut square = [row[0]; 64];
                    if columns > 1 {
                        for (bit, cells) in square.iter_mut().enumerate() {
                            *cells = bits_at(row, bit * columns + start);
                        }
                        transpose(&mut square);
                    }
                    for (column, word) in (start..columns).zip(square) {
                        self.cells[first + column * column_words + plane * line_words] = word;
                    }
                }
            }
        }
    }
}

/// Copies some rows of one plane out as plain bits, `layout.columns + 1` words each, padding included.
pub struct Gather<'a> {
    pub layout: &'a Layout,
    pub cells: &'a [u64],
    pub plane: usize,
    pub ys: Range<usize>,
    pub rows: &'a mut [u64],
}

impl Task for Gather<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let columns = self.layout.columns;
        let column_words = self.layout.column_words();
        self.rows.fill(0);
        for (y, row) in self.ys.zip(self.rows.chunks_exact_mut(columns + 1)) {
            let first = self.layout.row_word(y) + self.plane * self.layout.line_words();
            if columns == 1 {
                row[0] = self.cells[first];
                continue;
            }
            for start in (0..columns).step_by(64) {
                let mut square = [0; 64];
                for (column, word) in (start..columns).zip(&mut square) {
                    *word = self.cells[first + column * column_words];
                }
                if square == [0; 64] {
                    continue;
                }
                transpose(&mut square);
                for (bit, cells) in square.into_iter().enumerate() {
                    add_bits_at(row, bit * columns + start, cells);
                }
            }
        }
    }
}

/// The 64 bits of a row from bit `x` on.
#[inline(always)]
pub fn bits_at(row: &[u64], x: usize) -> u64 {
    let word = |index: usize| u128::from(row.get(index).copied().unwrap_or(0));
    ((word(x / 64) | word(x / 64 + 1) << 64) >> (x % 64)) as u64
}

/// Sets bits of a row from bit `x` on. Those past its end are dropped.
#[inline(always)]
pub fn add_bits_at(row: &mut [u64], x: usize, bits: u64) {
    let shifted = u128::from(bits) << (x % 64);
    row[x / 64] |= shifted as u64;
    if let Some(word) = row.get_mut(x / 64 + 1) {
        *word |= (shifted >> 64) as u64;
    }
}
