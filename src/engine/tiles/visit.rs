//! The inner loop: takes each awake tile from one phase to the other, and wakes those that will see a change.

use super::geometry::{EDGE_COLUMNS, Masks, STAGGER, Square};
use super::map::Links;
use crate::kernel::{Circuit, CompiledStep, Decay, RuleTask, Task, Vector, square_vectors, step_planes, step_square};
use crate::pattern::MAX_LAYERS;
use crate::platform::yield_in_inner_loop;

/// The most vectors in a [`Square`].
const MAX_VECTORS: usize = 8;

const MAX_GROUP: usize = 4;

/// A loop over a group, written out, because its squares stay in registers only if every index is a constant.
macro_rules! each_of_group {
    ($member:ident in $size:expr, $body:block) => {
        each_of_group!($member in $size, $body, 0 1 2 3)
    };
    ($member:ident in $size:expr, $body:block, $($index:literal)*) => {{
        $(if $size > $index {
            let $member = $index;
            $body
        })*
    }};
}

/// The tiles that a thread has woken.
#[derive(Default)]
pub struct Woken {
    /// One byte for each tile, because bits would need shifts, and make neighbours wait for the same word.
    pub tiles: Vec<u8>,
    /// Tiles that do not exist yet: the tile that needs one, and which of its neighbours it is.
    pub missing: Vec<(u32, u8)>,
}

/// Adds the woken tiles to a bitmap, and forgets them.
pub struct CollectWoken<'a> {
    pub woken: &'a mut Woken,
    pub awake: &'a mut [u64],
}

impl Task for CollectWoken<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for (awake, bytes) in self.awake.iter_mut().zip(self.woken.tiles.as_chunks_mut::<64>().0) {
            for (at, part) in bytes.chunks_exact(size_of::<V>()).enumerate() {
                *awake |= bytemuck::pod_read_unaligned::<V>(part).nonzero_bytes() << (at * size_of::<V>());
            }
            *bytes = [0; 64];
        }
    }
}

pub struct Visit<'a> {
    pub phase: usize,
    pub generations: usize,
    pub odd: bool,
    pub decay: Decay,
    pub compiled: Option<CompiledStep>,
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
        const BATCH: usize = 256;
        let mut list = [0; BATCH + 64 + MAX_GROUP];
        let mut count = 0;
        for (word, &awake) in self.awake.iter().enumerate() {
            let mut rest = awake;
            while rest != 0 {
                list[count] = (self.first + 64 * word) as u32 + rest.trailing_zeros();
                count += 1;
                rest &= rest - 1;
            }
            if count >= BATCH || (count > 0 && word + 1 == self.awake.len()) {
                if self.decay.planes() > 1 {
                    self.visit_fading::<V, C>(circuits, &list[..count]);
                } else {
                    // A second visit to a tile changes nothing, so the last one can fill up its group.
                    let last = list[count - 1];
                    list[count..][..MAX_GROUP].fill(last);
                    let list = &list[..count.next_multiple_of(group_size::<V, C>())];
                    // With a constant phase, each loop has only its own shifts.
                    match self.phase {
                        0 => self.visit_groups::<V, C>(circuits, 0, list),
                        _ => self.visit_groups::<V, C>(circuits, 1, list),
                    }
                }
                count = 0;
                yield_in_inner_loop();
            }
        }
    }
}

/// Each gate of a tile waits for the one before, so as many tiles as fit in the registers are stepped side by side.
const fn group_size<V: Vector, C: Circuit>() -> usize {
    if V::TERNARY && C::IS_SMALL { MAX_GROUP } else { 1 }
}

impl Visit<'_> {
    #[inline(always)]
    fn visit_groups<V: Vector, C: Circuit>(&mut self, circuits: &[C; 2], phase: usize, tiles: &[u32]) {
        let size = group_size::<V, C>();
        let odd = usize::from(self.odd);
        let Self { source, links, masks, first, generations, .. } = *self;
        let target = &mut *self.target;
        let woken = &mut self.woken.tiles[..];
        let missing = &mut self.woken.missing;
        for group in tiles.chunks_exact(size) {
            let mut squares = [[V::zero(); MAX_VECTORS]; MAX_GROUP];
            each_of_group!(member in const { group_size::<V, C>() }, {
                let tile = group[member];
                let links = &links[tile as usize];
                gather(source, tile, links.neighbors[phase], 1, &masks[phase][links.mask_row()], phase, &mut squares[member]);
            });
            if let Some(compiled) = self.compiled.filter(|_| !C::IS_FIXED) {
                each_of_group!(member in const { group_size::<V, C>() }, { compiled.run(&mut squares[member], generations) });
            } else {
                for generation in odd..odd + generations {
                    each_of_group!(member in const { group_size::<V, C>() }, { step_square::<V, u32, C>(&circuits[generation % 2], &mut squares[member]) });
                }
            }
            each_of_group!(member in const { group_size::<V, C>() }, {
                let tile = group[member];
                let links = &links[tile as usize];
                let mut changes = [V::zero(); 2];
                let target = &mut target[tile as usize - first];
                commit(&squares[member], &masks[1 - phase][links.mask_row()], phase, target, &mut changes);
                wake_readers(woken, missing, tile, links.neighbors[phase], phase, changes);
            });
        }
    }

    /// For rules of more than two states.
    #[inline(always)]
    fn visit_fading<V: Vector, C: Circuit>(&mut self, circuits: &[C; 2], tiles: &[u32]) {
        let count = square_vectors::<V, u32>();
        let Self { phase, source, .. } = *self;
        let planes = self.decay.planes();
        let target = &mut *self.target;
        let mut stacks = [[V::zero(); MAX_VECTORS * MAX_LAYERS]; 2];
        let [mut old, mut new] = stacks.each_mut();
        for &tile in tiles {
            let links = &self.links[tile as usize];
            let mut changes = [V::zero(); 2];
            let before = &self.masks[phase][links.mask_row()];
            let after = &self.masks[1 - phase][links.mask_row()];
            for plane in 0..planes {
                let square = &mut old[plane * count..];
                gather(&source[plane..], tile, links.neighbors[phase], planes, before, phase, square);
            }
            for _ in 0..self.generations {
                step_planes::<V, u32, C>(&circuits[0], self.decay, old, new);
                std::mem::swap(&mut old, &mut new);
            }
            let target = &mut target[(tile as usize - self.first) * planes..][..planes];
            for (plane, target) in target.iter_mut().enumerate() {
                commit(&old[plane * count..], after, phase, target, &mut changes);
            }
            wake_readers(&mut self.woken.tiles, &mut self.woken.missing, tile, links.neighbors[phase], phase, changes);
        }
    }
}

/// Wakes a tile that has changed, and each neighbour that reads a part of it that has.
#[inline(always)]
fn wake_readers<V: Vector>(
    woken: &mut [u8],
    missing: &mut Vec<(u32, u8)>,
    tile: u32,
    neighbors: [u32; 3],
    phase: usize,
    [anywhere, edge_rows]: [V; 2],
) {
    let edge_columns = V::splat(u64::from(EDGE_COLUMNS[1 - phase]) * 0x1_0000_0001);
    let seen = [anywhere.overlaps(edge_columns), edge_rows.overlaps(edge_rows), edge_rows.overlaps(edge_columns)];
    woken[tile as usize] |= u8::from(anywhere.overlaps(anywhere));
    for side in 0..3 {
        woken[neighbors[side] as usize] |= u8::from(seen[side]);
    }
    // Tile 0 stands in for all that are missing.
    if woken[0] != 0 {
        woken[0] = 0;
        note_missing(missing, tile, neighbors, seen);
    }
}

#[cold]
fn note_missing(missing: &mut Vec<(u32, u8)>, tile: u32, neighbors: [u32; 3], seen: [bool; 3]) {
    missing.extend((0..3).filter(|&side| seen[side] && neighbors[side] == 0).map(|side| (tile, side as u8)));
}

/// Fills a square with one plane of a tile, and the near eight columns and rows of its three neighbours.
#[inline(always)]
fn gather<V: Vector>(
    source: &[Square],
    tile: u32,
    neighbors: [u32; 3],
    stride: usize,
    masks: &Masks,
    phase: usize,
    square: &mut [V],
) {
    let count = square_vectors::<V, u32>();
    let part = |tile: u32| source[tile as usize * stride].vectors::<V>();
    let own = part(tile);
    let beside = part(neighbors[0]);
    let vertical = part(neighbors[1]);
    let diagonal = part(neighbors[2]);
    let own_rows = masks.cells.vectors::<V>();
    for at in 0..count {
        let near = own_rows[at].select(own[at], vertical[at]);
        let far = own_rows[at].select(beside[at], diagonal[at]);
        square[at] = near | if phase == 0 { far.shl::<u32>(24) } else { far.shr::<u32>(24) };
    }
}

/// Stores the middle of a square, and adds what changed to `changes`: in any row, and in the edge rows.
#[inline(always)]
fn commit<V: Vector>(square: &[V], masks: &Masks, phase: usize, target: &mut Square, changes: &mut [V; 2]) {
    let own = masks.cells.vectors::<V>();
    let edge_rows = masks.edge_rows.vectors::<V>();
    let target = target.vectors_mut::<V>();
    for at in 0..square_vectors::<V, u32>() {
        let moved =
            if phase == 0 { square[at].shl::<u32>(STAGGER as u32) } else { square[at].shr::<u32>(STAGGER as u32) };
        let cells = moved & own[at];
        let changed = cells ^ std::mem::replace(&mut target[at], cells);
        *changes = [changes[0] | changed, changes[1] | (changed & edge_rows[at])];
    }
}
