//! Finds the part of a rectangle in which anything can happen. A birth takes many parents, so that is often far less than
//! all the cells within range of a change.

use std::ops::Range;

use super::filter::CHUNK;
use crate::kernel::{Task, Vector};

/// Gives the columns and the rows that have cells, or enough of them in range. The source is as for a step.
pub(super) struct Trim<'a> {
    pub source: &'a [u8],
    pub size: [usize; 2],
    pub range: usize,
    pub fewest_parents: u32,
    /// Room for the number of cells in each column and each row.
    pub counts: &'a mut [Vec<u16>; 2],
}

impl Task for Trim<'_> {
    type Output = Option<[Range<usize>; 2]>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let [width, height] = self.size.map(|side| side + 2 * self.range);
        let [columns, rows] = self.counts;
        columns.clear();
        columns.resize(width.next_multiple_of(CHUNK), 0);
        rows.clear();
        let mut is_inside = [0; CHUNK];
        is_inside[..=(width - 1) % CHUNK].fill(1);
        for y in 0..height {
            let chunks = self.source[y * width..][..columns.len()].as_chunks::<CHUNK>().0;
            let mut in_row = [0u8; CHUNK];
            for (index, (&states, columns)) in chunks.iter().zip(columns.as_chunks_mut::<CHUNK>().0).enumerate() {
                let most = if index + 1 == chunks.len() { is_inside } else { [1; CHUNK] };
                let mut counts = *columns;
                for at in 0..CHUNK {
                    let cell = states[at].min(most[at]);
                    counts[at] += u16::from(cell);
                    in_row[at] += cell;
                }
                *columns = counts;
            }
            rows.push(in_row.iter().map(|&count| u32::from(count)).sum::<u32>() as u16);
        }
        let busy = |counts: &[u16]| {
            let mut in_range = counts[..2 * self.range].iter().map(|&count| u32::from(count)).sum::<u32>();
            let mut places = counts.windows(2 * self.range + 1).enumerate().filter_map(|(place, window)| {
                in_range += u32::from(window[2 * self.range]);
                let is_busy = window[self.range] > 0 || in_range >= self.fewest_parents;
                in_range -= u32::from(window[0]);
                is_busy.then_some(place)
            });
            places.next().map(|first| first..places.last().unwrap_or(first) + 1)
        };
        Some([busy(&columns[..width])?, busy(rows)?])
    }
}
