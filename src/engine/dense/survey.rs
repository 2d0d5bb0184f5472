//! The population and the bounds of a dense board, read where it lies.

use std::ops::Range;

use super::layout::Layout;
use crate::kernel::{Task, Vector};

pub struct Survey<'a> {
    pub layout: &'a Layout,
    pub cells: &'a [u64],
    /// The x and the y of the cells that count. The rest is padding.
    pub within: [Range<usize>; 2],
}

impl Task for Survey<'_> {
    /// The population, and the least and the greatest x and y if there is any.
    type Output = (u64, [(usize, usize); 2]);

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Layout { columns, lanes, band_rows, .. } = *self.layout;
        let line_words = self.layout.line_words();
        let mut population = 0;
        let mut extents = [(usize::MAX, 0); 2];
        let mut include = |axis: usize, at: usize| extents[axis] = (at.min(extents[axis].0), at.max(extents[axis].1));
        let mut merged = vec![0; line_words];
        for (band, cells) in self.cells.chunks_exact(self.layout.band_words()).enumerate() {
            let y_of = |word: usize| word % V::LANES * self.layout.rows() + band * band_rows + word / V::LANES;
            let counted = |word| u64::from(self.within[1].contains(&y_of(word))).wrapping_neg();
            let rows_counted: Vec<u64> = (0..band_rows * lanes).map(counted).collect();
            let mut rows_seen = vec![0; line_words];
            for (column, planes) in cells.chunks_exact(self.layout.column_words()).enumerate() {
                // Most columns of a sparse board are empty.
                if planes.iter().fold(0, |any, word| any | word) == 0 {
                    continue;
                }
                let bits_counted = self.layout.bits_within(column, &self.within[0]);
                let mut bits_seen = 0;
                merged.copy_from_slice(&planes[..line_words]);
                for plane in planes.chunks_exact(line_words).skip(1) {
                    merged.iter_mut().zip(plane).for_each(|(merged, word)| *merged |= word);
                }
                for ((word, row_counted), row_seen) in merged.iter().zip(&rows_counted).zip(&mut rows_seen) {
                    let word = word & row_counted & bits_counted;
                    population += u64::from(word.count_ones());
                    bits_seen |= word;
                    *row_seen |= word;
                }
                if bits_seen != 0 {
                    include(0, bits_seen.trailing_zeros() as usize * columns + column);
                    include(0, bits_seen.ilog2() as usize * columns + column);
                }
            }
            (0..line_words).filter(|&word| rows_seen[word] != 0).for_each(|word| include(1, y_of(word)));
        }
        (population, extents)
    }
}
