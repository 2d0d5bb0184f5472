//! The inner loop: takes each awake tile from one phase to the other, and wakes those that will see a change.

use bytemuck::{Zeroable, cast_slice_mut};

use super::edges::GridEdges;
use super::geometry::{EDGE_COLUMNS, Geometry, Masks, Place, STAGGER};
use super::map::{Links, tiles_in};
use crate::kernel::{
    BATCH, Circuit, Kernel, MAX_VECTORS, RuleTask, Square, Task, Vector, advance_sparse, advance_square, is_inlined,
    square_vectors,
};
use crate::pattern::MAX_LAYERS;
use crate::platform::yield_in_inner_loop;

/// Awake tiles are listed until there are this many.
const LISTED: usize = 8 * BATCH;

/// The tiles that a thread has woken.
#[derive(Default)]
pub struct Woken {
    /// One byte for each tile, because bits would need shifts, and make neighbours wait for the same word.
    pub tiles: Vec<u8>,
    /// Tiles that do not exist yet: the tile that needs one, and which of its neighbours it is.
    pub missing: Vec<(u32, u8)>,
    /// The squares that the thread is stepping, with all their planes, and twice as much room.
    batch: Vec<Square>,
    list: Vec<u32>,
}

/// Adds the woken tiles to a bitmap, or with `replaces` makes it of them, and forgets them.
pub struct CollectWoken<'a> {
    pub woken: &'a mut Woken,
    pub awake: &'a mut [u64],
    pub replaces: bool,
}

impl Task for CollectWoken<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for (awake, bytes) in self.awake.iter_mut().zip(self.woken.tiles.as_chunks_mut::<64>().0) {
            *awake &= u64::from(self.replaces).wrapping_sub(1);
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
    pub kernel: &'a Kernel,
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
        let planes = if const { is_inlined::<V, C>() } { 1 } else { self.kernel.planes() };
        let mut list = std::mem::take(&mut self.woken.list);
        list.resize(LISTED + 64, 0);
        let mut count = 0;
        self.woken.batch.resize(3 * BATCH, Square::zeroed());
        for (word, &awake) in self.awake.iter().enumerate() {
            let mut rest = awake;
            while rest != 0 {
                list[count] = (self.first + 64 * word) as u32 + rest.trailing_zeros();
                count += 1;
                rest &= rest - 1;
            }
            if count >= LISTED || word + 1 == self.awake.len() {
                for tiles in list[..count].chunks(BATCH / planes) {
                    // With these as constants, each loop has only its own shifts.
                    let inline = is_inlined::<V, C>().then_some(circuits);
                    match (planes, self.phase) {
                        (1, 0) => self.visit::<V, C>(inline, 1, 0, tiles),
                        (1, _) => self.visit::<V, C>(inline, 1, 1, tiles),
                        (_, phase) => self.visit::<V, C>(None, planes, phase, tiles),
                    }
                }
                count = 0;
                yield_in_inner_loop();
            }
        }
        self.woken.list = list;
    }
}

impl Visit<'_> {
    /// A circuit is inlined only for a single plane.
    pub fn dispatch(self) {
        if self.kernel.planes() == 1 { self.kernel.run_large(self) } else { self.kernel.run_not_inlined(self) }
    }

    /// The generations of an `inline` circuit are shared between the two loops. In a single one, each gate would wait for the last.
    #[inline(always)]
    fn visit<V: Vector, C: Circuit>(&mut self, inline: Option<&[C; 2]>, planes: usize, phase: usize, tiles: &[u32]) {
        let Self { source, links, masks, first, generations, .. } = *self;
        let count = square_vectors::<V, u32>();
        let [start, halfway, end] =
            [0, generations / 2, generations].map(|generation| generation + usize::from(self.odd));
        let Woken { tiles: woken, missing, batch, .. } = &mut *self.woken;
        let (squares, spare) = batch.split_at_mut(BATCH);
        let mut squares = &mut squares[..planes * tiles.len()];
        let mut cells = [V::zero(); MAX_VECTORS];
        for (plane, squares) in squares.chunks_exact_mut(tiles.len()).enumerate() {
            for (&tile, square) in tiles.iter().zip(squares) {
                let links = &links[tile as usize];
                let masks = &masks[phase][links.mask_row()];
                gather(&source[plane..], tile, links.neighbors[phase], planes, masks, phase, &mut cells);
                if let Some(circuits) = inline {
                    advance_square::<V, u32, C>(circuits, &mut cells, start..halfway);
                }
                square.vectors_mut().copy_from_slice(&cells[..count]);
            }
        }
        if inline.is_none() && planes == 1 && tiles.len() > 1 {
            advance_sparse::<V>(self.kernel, squares, spare, generations, self.odd);
        } else if inline.is_none() {
            let spare = cast_slice_mut(spare);
            squares = cast_slice_mut(self.kernel.advance_squares::<u32>(
                cast_slice_mut(squares),
                spare,
                generations,
                self.odd,
            ));
        }
        let (target, woken) = (&mut *self.target, &mut woken[..]);
        for (index, &tile) in tiles.iter().enumerate() {
            let links = &links[tile as usize];
            let masks = &masks[1 - phase][links.mask_row()];
            let mut changes = [V::zero(); 2];
            for plane in 0..planes {
                cells[..count].copy_from_slice(squares[plane * tiles.len() + index].vectors());
                if let Some(circuits) = inline {
                    advance_square::<V, u32, C>(circuits, &mut cells, halfway..end);
                }
                commit(&cells, masks, phase, &mut target[(tile as usize - first) * planes + plane], &mut changes);
            }
            wake_readers(woken, missing, tile, links.neighbors[phase], phase, changes);
        }
    }
}

/// The visit for the tiles at the edges of a grid, one at a time.
pub struct VisitEdges<'a> {
    pub visit: Visit<'a>,
    pub edges: &'a GridEdges,
    pub geometry: &'a Geometry,
    pub places: &'a [Place],
    /// Takes the images of the cells that change.
    pub stale_images: &'a mut Vec<Place>,
}

impl Task for VisitEdges<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { visit, edges, geometry, places, stale_images } = self;
        let Visit { phase, generations, odd, kernel, masks, links, source, awake, target, woken, .. } = visit;
        let planes = kernel.planes();
        let mut stacks = [[Square::zeroed(); MAX_LAYERS]; 2];
        let [squares, spare] = stacks.each_mut().map(|stack| &mut stack[..planes]);
        for tile in tiles_in(awake) {
            yield_in_inner_loop();
            let (neighbors, mask_row) = (links[tile].neighbors[phase], links[tile].mask_row());
            for (plane, square) in squares.iter_mut().enumerate() {
                gather::<V>(
                    &source[plane..],
                    tile as u32,
                    neighbors,
                    planes,
                    &masks[phase][mask_row],
                    phase,
                    square.vectors_mut(),
                );
            }
            let outside = Square(edges.inside(geometry, places[tile], phase, 0).0.map(|row| !row));
            kernel.advance_between_walls::<V>(squares, spare, &[outside], generations, odd);

            // The images are set aside, so that they do not count as changes.
            let target = &mut target[tile * planes..][..planes];
            let before = target[0].combined(&edges.inside(geometry, places[tile], 1 - phase, 0), |a, b| a & b);
            let images = std::mem::replace(&mut target[0], before).combined(&before, |a, b| a ^ b);
            let mut changes = [V::zero(); 2];
            for (square, target) in squares.iter().zip(&mut *target) {
                commit(square.vectors(), &masks[1 - phase][mask_row], phase, target, &mut changes);
            }
            wake_readers(&mut woken.tiles, &mut woken.missing, tile as u32, neighbors, phase, changes);
            edges.add_images(
                geometry,
                places[tile],
                1 - phase,
                &target[0].combined(&before, |a, b| a ^ b),
                stale_images,
            );
            target[0] = target[0].combined(&images, |a, b| a | b);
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
