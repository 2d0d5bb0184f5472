//! The inner loop: takes each awake tile from one phase to the other, and wakes those that will see a change.

use bytemuck::{cast_slice, cast_slice_mut};

use super::geometry::{EDGE_COLUMNS, Masks, STAGGER, Square};
use super::map::Links;
use crate::kernel::{Circuit, Decay, RuleTask, Vector, square_vectors, step_planes, step_square};
use crate::pattern::MAX_LAYERS;

/// The most vectors in a [`Square`].
const MAX_VECTORS: usize = 8;

/// The tiles that a thread has woken.
#[derive(Default)]
pub struct Woken {
    /// One bit for each tile.
    pub tiles: Vec<u64>,
    /// Tiles that do not exist yet: the tile that needs one, and which of its neighbours it is.
    pub missing: Vec<(u32, u8)>,
}

pub struct Visit<'a> {
    pub phase: usize,
    pub generations: usize,
    pub odd: bool,
    pub decay: Decay,
    pub masks: &'a [[Masks; 4]; 2],
    pub links: &'a [Links],
    /// All tiles, in the present phase.
    pub source: &'a [Square],
    /// The number of the tile at which `awake` and `target` start.
    pub first: usize,
    pub awake: &'a [u64],
    pub target: &'a mut [Square],
    pub woken: &'a mut Woken,
}

impl RuleTask for Visit<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(mut self, circuits: &[C; 2]) {
        // Constant arguments give the commonest cases loops of their own, with the whole tile in registers.
        match (self.decay.planes(), self.phase) {
            (1, 0) => self.visit_all::<V, C>(circuits, 1, 0),
            (1, _) => self.visit_all::<V, C>(circuits, 1, 1),
            (planes, phase) => self.visit_all::<V, C>(circuits, planes.max(2), phase),
        }
    }
}

impl Visit<'_> {
    #[inline(always)]
    fn visit_all<V: Vector, C: Circuit>(&mut self, circuits: &[C; 2], planes: usize, phase: usize) {
        let count = square_vectors::<V, u32>();
        let (source, target): (&[V], &mut [V]) = (cast_slice(self.source), cast_slice_mut(self.target));
        let (all_links, masks, generations, odd) = (self.links, self.masks, self.generations, usize::from(self.odd));
        let (woken, missing) = (&mut self.woken.tiles[..], &mut self.woken.missing);
        let edge_columns = V::splat(u64::from(EDGE_COLUMNS[1 - phase]) * 0x1_0000_0001);
        let mut stacks = [[V::zero(); MAX_VECTORS * MAX_LAYERS]; 2];

        for (word, &awake) in self.awake.iter().enumerate() {
            let mut rest = awake;
            while rest != 0 {
                let offset = 64 * word + rest.trailing_zeros() as usize;
                rest &= rest - 1;
                let tile = self.first + offset;
                let links = &all_links[tile];
                let [beside, vertical, diagonal] = links.neighbors[phase];
                let inputs = [tile, beside as usize, vertical as usize, diagonal as usize];
                let (before, after) = (&masks[phase][links.turn()], &masks[1 - phase][links.turn()]);
                let target = &mut target[offset * planes * count..][..planes * count];

                let mut changes = [V::zero(); 2];
                if planes == 1 {
                    let mut square = [V::zero(); MAX_VECTORS];
                    gather(source, inputs, count, before, phase, &mut square);
                    for generation in odd..odd + generations {
                        step_square::<V, u32, C>(&circuits[generation % 2], &mut square);
                    }
                    commit(&square, after, phase, target, &mut changes);
                } else {
                    let [old, new] = &mut stacks;
                    let (mut old, mut new) = (old, new);
                    for at in (0..planes).map(|plane| plane * count) {
                        gather(&source[at..], inputs, planes * count, before, phase, &mut old[at..]);
                    }
                    for generation in odd..odd + generations {
                        step_planes::<V, u32, C>(&circuits[generation % 2], self.decay, old, new);
                        (old, new) = (new, old);
                    }
                    for at in (0..planes).map(|plane| plane * count) {
                        commit(&old[at..], after, phase, &mut target[at..], &mut changes);
                    }
                }

                let [anywhere, edge_rows] = changes;
                let seen =
                    [anywhere.overlaps(edge_columns), edge_rows.overlaps(edge_rows), edge_rows.overlaps(edge_columns)];
                woken[tile / 64] |= u64::from(anywhere.overlaps(anywhere)) << (tile % 64);
                for side in 0..3 {
                    woken[inputs[side + 1] / 64] |= u64::from(seen[side]) << (inputs[side + 1] % 64);
                }
                // Tile 0 stands in for all that are missing.
                if woken[0] & 1 == 1 {
                    woken[0] &= !1;
                    for side in 0..3 {
                        if seen[side] && inputs[side + 1] == 0 {
                            missing.push((tile as u32, side as u8));
                        }
                    }
                }
            }
        }
    }
}

/// Fills a square with one plane of a tile, and the near eight columns and rows of its three neighbours.
#[inline(always)]
fn gather<V: Vector>(source: &[V], tiles: [usize; 4], stride: usize, masks: &Masks, phase: usize, square: &mut [V]) {
    let count = square_vectors::<V, u32>();
    let (own, beside) = (&source[tiles[0] * stride..][..count], &source[tiles[1] * stride..][..count]);
    let (vertical, diagonal) = (&source[tiles[2] * stride..][..count], &source[tiles[3] * stride..][..count]);
    let own_rows: &[V] = cast_slice(std::slice::from_ref(&masks.cells));
    for at in 0..count {
        let (near, far) = (own_rows[at].select(own[at], vertical[at]), own_rows[at].select(beside[at], diagonal[at]));
        square[at] = near | if phase == 0 { far.shl::<u32>(24) } else { far.shr::<u32>(24) };
    }
}

/// Stores the middle of a square, and adds what changed to `changes`: in any row, and in the edge rows.
#[inline(always)]
fn commit<V: Vector>(square: &[V], masks: &Masks, phase: usize, target: &mut [V], changes: &mut [V; 2]) {
    let own: &[V] = cast_slice(std::slice::from_ref(&masks.cells));
    let edge_rows: &[V] = cast_slice(std::slice::from_ref(&masks.edge_rows));
    for at in 0..square_vectors::<V, u32>() {
        let moved =
            if phase == 0 { square[at].shl::<u32>(STAGGER as u32) } else { square[at].shr::<u32>(STAGGER as u32) };
        let cells = moved & own[at];
        let changed = cells ^ std::mem::replace(&mut target[at], cells);
        *changes = [changes[0] | changed, changes[1] | (changed & edge_rows[at])];
    }
}
