//! One pass over a board that fits in the cache. Nothing is computed twice: the halo is renewed after each generation.
//!
//! The columns lie in a ring of slots, with a column of halo at each end. A column's successor takes the slot of its
//! western neighbour, so the board moves round the ring by one slot in each generation.

use bytemuck::{cast_slice, cast_slice_mut};

use super::halo::Halo;
use super::layout::Layout;
use crate::kernel::{Circuit, Decay, Next, RuleTask, Vector, step_line};

pub struct Resident<'a> {
    pub layout: &'a Layout,
    pub halo: &'a Halo,
    pub decay: Decay,
    pub generations: usize,
    pub odd: bool,
    pub source: &'a [u64],
    pub target: &'a mut [u64],
    pub scratch: &'a mut [u64],
}

pub fn scratch_words(layout: &Layout) -> usize {
    (layout.columns + 2) * layout.planes * (layout.band_rows + 2) * layout.lanes
}

impl RuleTask for Resident<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) {
        let halo = self.halo;
        let Layout { columns, planes, band_rows: rows, .. } = *self.layout;
        let source: &[V] = cast_slice(self.source);
        let target: &mut [V] = cast_slice_mut(self.target);
        let stride = rows + 2;
        let mut ring: Vec<&mut [V]> = cast_slice_mut(self.scratch).chunks_exact_mut(planes * stride).collect();
        for (column, slot) in (-1..).zip(&mut ring) {
            for (plane, line) in slot.chunks_exact_mut(stride).enumerate() {
                halo.load(source, 0, column, plane, line);
            }
        }
        for generation in 0..self.generations {
            let circuit = &circuits[(generation + usize::from(self.odd)) % 2];
            let is_last = generation + 1 == self.generations;
            for column in 0..columns {
                let [west, center, east, ..] = &mut ring[column..] else { unreachable!("the ring has a halo") };
                let (next, next_stride) = match is_last {
                    true => (Next::Apart(&mut target[column * planes * rows..]), rows),
                    false => (Next::InWest { from: 1 }, stride),
                };
                let next = step_line(circuit, (west, center, east), rows, next, east.as_ptr());
                if planes > 1 {
                    self.decay.step(&center[1..], next, [stride, next_stride], rows);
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
