//! The recursion: the future of a square's middle, from the futures of nine and then four overlapping smaller ones.

use std::array;

use bytemuck::{Zeroable, cast_slice_mut};

use super::base::StepLeaves;
use super::byte_base::step_byte_leaves;
use super::jump::{Jump, Worker};
use super::leaf::{BYTE_LEAF_WORDS, LeafKernel, PLANE_WORDS};
use super::plan::StepLength;
use super::store::{Id, Pause, Store};
use crate::kernel::{Lookup, Square};

/// The squares that the kernel steps at one call.
const BASE_BATCH: usize = 64;

impl Worker<'_> {
    /// Finds and stores the results of a batch of holders.
    pub fn step(&mut self, holders: &[Id], level: u32, length: StepLength) -> Result<(), Pause> {
        let [mut nines, mut fours, mut results] = array::from_fn(|_| self.scratch.new_list());
        let outcome = if level == self.store.base_level {
            self.scratch.keys.clear();
            let store = self.store;
            self.scratch.keys.extend(holders.iter().map(|&holder| store.quadrants(square_of(store, holder, length))));
            self.step_leaves(length, &mut results)
        } else {
            self.step_halves(holders, level, length, [&mut nines, &mut fours, &mut results])
        };
        match outcome {
            Ok(()) => holders.iter().zip(&results).for_each(|(&holder, &result)| self.store.set_result(holder, result)),
            Err(_) => self.scratch.pinned.extend(nines.iter().chain(&fours)),
        }
        self.scratch.spare_lists.extend([results, fours, nines]);
        outcome
    }

    #[inline(always)]
    fn step_halves(
        &mut self,
        holders: &[Id],
        level: u32,
        length: StepLength,
        [nines, fours, results]: [&mut Vec<Id>; 3],
    ) -> Result<(), Pause> {
        let store = self.store;
        let count = holders.len();
        let below = level - 1;
        let [first, second] =
            if length == StepLength::Full { [StepLength::Full; 2] } else { self.jump.plan.halves(level) };

        // `nines` lists all the corners, and then all the squares between them.
        for &holder in holders {
            nines.extend_from_slice(&store.quadrants(square_of(store, holder, length)));
        }
        store.prefetch_nodes(nines);
        self.scratch.keys.clear();
        for corners in nines.as_chunks::<4>().0 {
            let [a, b, c, d] = array::from_fn(|at| store.quadrants(corners[at]));
            self.scratch.keys.extend_from_slice(&[
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        if first == StepLength::Still {
            self.scratch.keys.splice(..0, nines.drain(..).map(|corner| store.quadrants(corner)));
            self.present_middles(below, nines)?;
        } else {
            self.writer.append_nodes(&self.scratch.keys, nines)?;
            self.resolve(nines, below, first)?;
        }

        self.scratch.keys.clear();
        let (corners, between) = nines.split_at(4 * count);
        for (&corners, &between) in corners.as_chunks::<4>().0.iter().zip(between.as_chunks::<5>().0) {
            let [nw, ne, sw, se] = corners;
            let [north, west, middle, east, south] = between;
            let mut nine = [nw, north, ne, west, middle, east, sw, south, se];
            if first != StepLength::Still {
                for holder in &mut nine {
                    *holder = self.result(*holder, below, first)?;
                }
            }
            let around = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
            self.scratch.keys.extend_from_slice(&[around(0), around(1), around(3), around(4)]);
        }
        self.writer.append_nodes(&self.scratch.keys, fours)?;
        self.resolve(fours, below, second)?;

        self.scratch.keys.clear();
        for &(mut four) in fours.as_chunks::<4>().0 {
            for holder in &mut four {
                *holder = self.result(*holder, below, second)?;
            }
            self.scratch.keys.push(four);
        }
        self.writer.append_nodes(&self.scratch.keys, results)
    }

    /// Appends the middles, as they are now, of the squares whose quadrants are in `scratch.keys`.
    #[inline(never)]
    fn present_middles(&mut self, level: u32, middles: &mut Vec<Id>) -> Result<(), Pause> {
        if level == self.store.base_level {
            return self.step_leaves(StepLength::Still, middles);
        }
        self.store.prefetch_nodes(self.scratch.keys.as_flattened());
        for key in &mut self.scratch.keys {
            *key = array::from_fn(|at| self.store.quadrants(key[at])[3 - at]);
        }
        self.writer.append_nodes(&self.scratch.keys, middles)
    }

    /// Appends the middles of the squares whose four leaves are in `scratch.keys`.
    #[inline(never)]
    fn step_leaves(&mut self, length: StepLength, middles: &mut Vec<Id>) -> Result<(), Pause> {
        let Jump { store, kernel, plan, .. } = *self.jump;
        let generations = plan.base_generations(length, store.base_level);
        self.scratch.new_leaves.resize(BASE_BATCH * store.leaf_words, 0);
        for leaves in self.scratch.keys.chunks(BASE_BATCH) {
            store.prefetch_leaves(leaves.as_flattened());
            let words = &mut self.scratch.new_leaves[..leaves.len() * store.leaf_words];
            match kernel {
                LeafKernel::Bits(kernel) => {
                    let room = &mut self.scratch.squares;
                    room.resize(2 * BASE_BATCH * store.planes, Square::zeroed());
                    let middles = cast_slice_mut(words);
                    StepLeaves { store, kernel, generations, odd: plan.odd, leaves, room, middles }.dispatch();
                }
                LeafKernel::Bytes(rule, wall) => {
                    let lookup = self.scratch.lookup.get_or_insert_with(|| Lookup::new(rule, *wall));
                    step_byte_leaves(store, lookup, leaves, generations, words);
                }
            }
            // A constant length unrolls the hash and the comparison.
            match store.leaf_words {
                PLANE_WORDS => self.writer.append_leaves(words, PLANE_WORDS, middles)?,
                BYTE_LEAF_WORDS => self.writer.append_leaves(words, BYTE_LEAF_WORDS, middles)?,
                length => self.writer.append_leaves(words, length, middles)?,
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn square_of(store: &Store, holder: Id, length: StepLength) -> Id {
    if length == StepLength::Short { store.quadrants(holder)[0] } else { holder }
}
