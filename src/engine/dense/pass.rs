//! One pass over one band: several generations for a single read and write of its memory.

use std::{array, mem};

use bytemuck::{cast_slice, cast_slice_mut};

use super::halo::Halo;
use super::layout::{Layout, MAX_DEPTH};
use crate::kernel::{Circuit, CompiledLine, Decay, Kernel, LineStep, Next, RuleTask, Vector};

/// The columns that a stage takes in a row, so that it fetches the two that it kept less often. A short pipeline
/// fits the cache whole, and does better with one.
const BATCH: usize = 8;

pub struct Pass<'a> {
    pub layout: &'a Layout,
    pub halo: &'a Halo,
    pub kernel: &'a Kernel,
    pub decay: Decay,
    pub compiled: [Option<CompiledLine<'a>>; 2],
    pub generations: usize,
    pub odd: bool,
    pub band: usize,
    /// The whole board.
    pub source: &'a [u64],
    /// This band only.
    pub target: &'a mut [u64],
    pub scratch: &'a mut [u64],
}

pub fn scratch_words(layout: &Layout) -> usize {
    let slots = if layout.is_resident() { layout.columns + 2 } else { 2 * layout.depth + BATCH };
    slots * layout.planes * (layout.band_rows + 2 * layout.depth) * layout.lanes
}

/// The generations form a pipeline. Each stage keeps the last two columns that it was given; with a third it makes one
/// column of the next generation, two rows shorter, and hands that on. Only those few columns are live at a time, so
/// they stay in the nearest cache.
pub struct Banded<'a>(pub Pass<'a>);

impl RuleTask for Banded<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let Pass { layout, halo, kernel, decay, compiled, generations, odd, band, source, target, scratch } = self.0;
        let Layout { columns, planes, band_rows, .. } = *layout;
        let source: &[V] = cast_slice(source);
        let target: &mut [V] = cast_slice_mut(target);
        let stride = band_rows + 2 * generations;
        let mut slots = cast_slice_mut::<u64, V>(scratch).chunks_exact_mut(planes * stride);
        let mut batch: [&mut [V]; BATCH] = array::from_fn(|_| slots.next().unwrap_or_default());
        let mut kept: [[&mut [V]; 2]; MAX_DEPTH] =
            array::from_fn(|_| array::from_fn(|_| slots.next().unwrap_or_default()));

        let batch_size = if generations > 3 { BATCH } else { 1 };
        let loads = columns + 2 * generations;
        let column_vectors = planes * band_rows;
        let band_starts = [source[band * columns * column_vectors..].as_ptr(), target.as_ptr()];
        for first in (0..loads).step_by(batch_size) {
            let batch = &mut batch[..batch_size.min(loads - first)];
            for (loaded, slot) in (first..).zip(batch.iter_mut()) {
                for (plane, line) in slot.chunks_exact_mut(stride).enumerate() {
                    halo.load(source, band, loaded as isize - generations as isize, plane, line);
                }
            }
            for (stage, [west, center]) in kept[..generations].iter_mut().enumerate() {
                let parity = (stage + usize::from(odd)) % 2;
                let line_step = LineStep { kernel, parity, circuit: &circuits[parity], compiled: compiled[parity] };
                let halo_rows = generations - stage - 1;
                let rows = band_rows + 2 * halo_rows;
                for (loaded, east) in (first..).zip(batch.iter_mut()) {
                    if loaded >= 2 * stage + 2 {
                        let column = loaded as isize - (generations + stage + 1) as isize;
                        // The last four stages each fetch half of a column that the next batch reads or writes.
                        let wanted = match halo_rows {
                            0..4 => {
                                let ahead = (loaded + batch_size).wrapping_sub(generations * (1 + halo_rows / 2));
                                let offset =
                                    ahead.wrapping_mul(column_vectors).wrapping_add(halo_rows % 2 * band_rows / 2);
                                band_starts[halo_rows / 2].wrapping_add(offset)
                            }
                            _ => east.as_ptr(),
                        };
                        let (target, next_stride) = match halo_rows {
                            0 => (Next::Apart(&mut target[column as usize * column_vectors..]), band_rows),
                            _ => (Next::InWest { from: 0 }, stride),
                        };
                        let next = line_step.step((west, center, east), rows, target, wanted);
                        if planes > 1 {
                            decay.step(&center[1..], next, [stride, next_stride], rows);
                        }
                        halo.clear_walls(column, (band * band_rows) as isize - halo_rows as isize, &mut next[..rows]);
                    }
                    mem::swap(west, center);
                    mem::swap(center, east);
                }
            }
        }
    }
}

/// For a board that fits in the cache. Nothing is computed twice: the halo is renewed after each generation.
///
/// The columns lie in a ring of slots, with a column of halo at each end. A column's successor takes the slot of its
/// western neighbour, so the board moves round the ring by one slot in each generation.
pub struct Resident<'a>(pub Pass<'a>);

impl RuleTask for Resident<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let Pass { layout, halo, kernel, decay, compiled, generations, odd, source, target, scratch, .. } = self.0;
        let Layout { columns, planes, band_rows: rows, .. } = *layout;
        let source: &[V] = cast_slice(source);
        let target: &mut [V] = cast_slice_mut(target);
        let stride = rows + 2;
        let mut ring: Vec<&mut [V]> = cast_slice_mut(scratch).chunks_exact_mut(planes * stride).collect();
        for (column, slot) in (-1..).zip(&mut ring) {
            for (plane, line) in slot.chunks_exact_mut(stride).enumerate() {
                halo.load(source, 0, column, plane, line);
            }
        }
        for generation in 0..generations {
            let parity = (generation + usize::from(odd)) % 2;
            let line_step = LineStep { kernel, parity, circuit: &circuits[parity], compiled: compiled[parity] };
            let is_last = generation + 1 == generations;
            for column in 0..columns {
                let [west, center, east, ..] = &mut ring[column..] else { unreachable!("the ring has a halo") };
                let (next, next_stride) = match is_last {
                    true => (Next::Apart(&mut target[column * planes * rows..]), rows),
                    false => (Next::InWest { from: 1 }, stride),
                };
                let next = line_step.step((west, center, east), rows, next, east.as_ptr());
                if planes > 1 {
                    decay.step(&center[1..], next, [stride, next_stride], rows);
                }
                halo.clear_walls(column as isize, 0, &mut next[..rows]);
                if !is_last {
                    halo.renew_rows(&mut west[..stride]);
                }
            }
            if !is_last {
                ring.rotate_right(1);
                halo.renew_columns(&mut ring, stride);
            }
        }
    }
}
