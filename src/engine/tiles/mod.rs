//! The tile engine: the world as tiles of 24 by 24 cells, which exist only near cells and sleep while nothing changes.
//!
//! A visit joins a tile with a border of eight cells from three neighbours, which makes a square of 32 that fits in
//! registers. After up to four generations the middle 24 are still right. They lie four cells right of and below where
//! the tile began, and are stored as its second phase. The next visit takes its border from the other three sides, and
//! so comes back to the first. A tile thus has three neighbours at a time, not eight, and a pass never writes what it
//! reads.
//!
//! A visit would repeat itself unless one of its inputs has changed since the last one from that phase. So a tile is
//! woken only by a change within its square, and whatever has a period that divides twice the generations of a visit
//! costs nothing.

mod edges;
mod escapes;
mod geometry;
mod grid;
mod map;
mod ship;
mod snapshot;
mod visit;

use std::ops::RangeInclusive;
use std::sync::Mutex;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use edges::GridEdges;
use escapes::EscapedShips;
use geometry::{Place, STAGGER, around_both};
use grid::TileGrid;
use map::{TileMap, tiles_in};
use snapshot::Snapshot;
use visit::{CollectWoken, Visit, VisitEdges, Woken};

use super::cycle::Cycle;
use super::{Cell, Resources, Slice, Stepper, World};
use crate::kernel::{Kernel, Square};
use crate::pattern::layers_for_states;
use crate::platform::{Instant, WorkerPool, for_each_in_parallel, usable_threads};
use crate::{Pattern, Rect, Result};

/// Threads pay from this many awake tiles. They take tiles in shares of this many words of the bitmap.
const THREADED_TILES: usize = if cfg!(test) { 40 } else { 3000 };
const SHARE_WORDS: usize = if cfg!(test) { 1 } else { 8 };

/// Unused tiles are dropped whenever the map has grown by half, and by this many.
const LEAST_GROWTH: usize = if cfg!(test) { 4 } else { 256 };

/// They are also dropped, and escaped ships are looked for, once the visits since the last time reach a multiple of what
/// that cost. The multiple doubles whenever no ship is found. Costs are counted in visits.
const VISITS_BETWEEN_SWEEPS: RangeInclusive<usize> = if cfg!(test) { 0..=0 } else { 8..=128 };
const SWEEP_COST_PER_TILE: usize = 6;
const SWEEP_COST_PER_CELL_STEPPED: usize = 30;

pub(crate) struct Tiles {
    kernel: Kernel,
    grid: TileGrid,
    /// Only the plane has room for them.
    ships: Option<EscapedShips>,
    /// The images whose cells have changed in the last pass.
    stale_images: Vec<Place>,
    /// Up to this size, a far jump looks for a cycle. It is 0 unless the board is bounded.
    most_bytes_for_cycle: u64,
    cycle: Option<Cycle<Snapshot>>,
    /// What the last pass woke, for each thread.
    woken: Vec<Woken>,
    /// The generations and the parity of the last pass from each phase. Tiles sleep only while these stay the same.
    last_passes: [Option<(usize, bool)>; 2],
    prune_at: usize,
    visits_until_sweep: usize,
    sweep_multiple: usize,
    workers: WorkerPool,
}

impl Tiles {
    /// The generations in a pass. A change in their number wakes every tile. So a short advance, which is likely to be
    /// repeated, takes a number that divides it.
    fn stride_for(&self, generations: u64) -> usize {
        if self.is_at_joined_edge() {
            return 1;
        }
        let suits = |&stride: &usize| generations > 16 || generations.is_multiple_of(stride as u64);
        (1..=STAGGER as usize).rfind(suits).unwrap_or(1)
    }

    fn is_at_joined_edge(&self) -> bool {
        !self.grid.map.at_edge.is_empty() && self.grid.edges.as_ref().is_some_and(GridEdges::are_joined)
    }

    fn count_awake(&self) -> usize {
        self.grid.awake.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    /// A tile that wakes another also wakes itself, so the missing ones need no check.
    fn is_asleep(&self) -> bool {
        self.grid.awake.iter().all(|&word| word == 0)
    }

    /// Makes the tiles that the next pass needs. After an error, the cells are as they were.
    fn prepare(&mut self, odd: bool) -> Result<()> {
        if self.add_missing().is_err() || self.grid.map.len() >= self.prune_at {
            self.prune();
            self.add_missing()?;
        }
        if self.visits_until_sweep == 0 {
            self.sweep(odd);
        }
        Ok(())
    }

    /// Returns the number of tiles visited.
    fn pass(&mut self, generations: usize, odd: bool, threaded: bool) -> usize {
        if self.last_passes[self.grid.phase].replace((generations, odd)) != Some((generations, odd)) {
            (1..self.grid.map.len()).for_each(|tile| self.grid.wake(tile));
        }
        let visited = self.count_awake();
        let threads = if threaded && visited >= THREADED_TILES / 2 { self.woken.len() } else { 1 };
        self.visit_awake(generations, odd, threads);

        self.grid.awake.resize(self.grid.map.len().div_ceil(64), 0);
        for (thread, woken) in self.woken[..threads].iter_mut().enumerate() {
            self.kernel.isa().run(CollectWoken { woken, awake: &mut self.grid.awake, replaces: thread == 0 });
        }
        self.grid.phase = 1 - self.grid.phase;
        self.visits_until_sweep = self.visits_until_sweep.saturating_sub(visited);
        self.ships.iter_mut().for_each(|ships| ships.advance(generations as u64));
        if let Some(cycle) = &mut self.cycle {
            cycle.record(generations as u64, |snapshot| snapshot.equals(&self.grid), || Snapshot::of(&self.grid));
        }
        visited
    }

    fn visit_awake(&mut self, generations: usize, odd: bool, threads: usize) {
        let kernel = &self.kernel;
        let TileGrid { phase, ref edges, ref geometry, ref mut map, ref mut awake, .. } = self.grid;
        let words = map.len().div_ceil(64);
        let links = &map.links[..];
        let masks = &geometry.masks;
        let [source, target] = map.squares.get_disjoint_mut([phase, 1 - phase]).expect("two phases");
        let source = &source[..];
        for woken in &mut self.woken[..threads] {
            woken.tiles.resize(64 * words, 0);
        }
        if let Some(edges) = edges.as_ref().filter(|_| !map.at_edge.is_empty()) {
            let at_edge = Vec::from_iter(awake.iter().zip(&map.at_edge).map(|(awake, at_edge)| awake & at_edge));
            awake.iter_mut().zip(&at_edge).for_each(|(awake, at_edge)| *awake ^= at_edge);
            let woken = &mut self.woken[0];
            let visit = Visit {
                phase,
                generations,
                odd,
                kernel,
                masks,
                links,
                source,
                first: 0,
                awake: &at_edge,
                target,
                woken,
            };
            kernel.isa().run(VisitEdges {
                visit,
                edges,
                geometry,
                places: &map.places,
                stale_images: &mut self.stale_images,
            });
        }
        let visit = |first, awake: &[u64], target: &mut [Square], woken: &mut Woken| {
            Visit { phase, generations, odd, kernel, masks, links, source, first, awake, target, woken }.dispatch();
        };
        if threads == 1 {
            return visit(0, awake, target, &mut self.woken[0]);
        }
        let share_words = SHARE_WORDS.max(words / (16 * threads));
        let shares = awake.chunks(share_words).zip(target.chunks_mut(64 * share_words * kernel.planes()));
        let shares = Mutex::new(shares.enumerate());
        for_each_in_parallel(&mut self.woken, &|thread, woken| {
            // Working from both ends keeps most tiles in the cache of the core that had them last.
            let next =
                || shares.lock().ok().and_then(|mut all| if thread % 2 == 0 { all.next() } else { all.next_back() });
            while let Some((share, (awake, target))) = next() {
                visit(64 * share_words * share, awake, target, woken);
            }
        });
    }

    fn add_missing(&mut self) -> Result<()> {
        for woken in &mut self.woken {
            while let Some(&(tile, side)) = woken.missing.last() {
                let missing = self.grid.map.neighbor(tile as usize, 1 - self.grid.phase, side.into())?;
                self.grid.wake(missing);
                woken.missing.pop();
            }
        }
        if !self.stale_images.is_empty() {
            self.grid.flip_cells(self.stale_images.iter().map(|&(x, y)| Cell { x, y, state: 1 }))?;
            self.stale_images.clear();
        }
        let Some(ships) = &mut self.ships else { return Ok(()) };
        let count = ships.count();
        let outcome = ships.recall_overtaken(&mut self.grid);
        if ships.count() < count {
            // No visit made those cells, so none would clear them, unless all tiles wake in both phases.
            self.last_passes = [None; 2];
        }
        outcome
    }

    /// No tile is missing.
    fn sweep(&mut self, odd: bool) {
        self.prune();
        let mut cells_stepped = 0;
        let has_found = self.ships.as_mut().is_some_and(|ships| ships.collect(&mut self.grid, odd, &mut cells_stepped));
        if has_found {
            self.prune();
        }
        let (least, most) = VISITS_BETWEEN_SWEEPS.into_inner();
        // Near a joined edge, the sweep is what ends the slow passes.
        let is_of_use = has_found || self.is_at_joined_edge();
        self.sweep_multiple = if is_of_use { least } else { most.min(2 * self.sweep_multiple) };
        let cost = SWEEP_COST_PER_TILE * self.grid.map.len() + SWEEP_COST_PER_CELL_STEPPED * cells_stepped;
        self.visits_until_sweep = self.sweep_multiple * cost + 50;
    }

    /// Takes at once as many of the remaining generations as leave the tiles as they are.
    fn skip_repeats(&mut self, slice: &Slice) -> BigInt {
        let stride = self.stride_for(slice.remaining_up_to(u64::MAX));
        let is_settled = self.last_passes[self.grid.phase] == Some((stride, slice.is_odd()))
            && self.last_passes[1 - self.grid.phase] == Some((stride, slice.is_odd() ^ (stride % 2 == 1)))
            && self.is_asleep()
            && self.ships.as_ref().is_none_or(|ships| ships.can_advance(slice.remaining_up_to(u64::MAX)));
        let period = if is_settled { Some(2 * stride as u64) } else { self.period() };
        let skipped = period.map_or(BigInt::ZERO, |period| slice.remaining / period * period);
        if skipped != BigInt::ZERO {
            self.ships.iter_mut().for_each(|ships| ships.advance(skipped.to_u64().unwrap_or(0)));
            self.cycle.take_if(|cycle| cycle.period.is_none());
        }
        skipped
    }

    fn period(&self) -> Option<u64> {
        self.cycle.as_ref()?.period
    }

    #[cfg(test)]
    pub fn escaped_ships(&self) -> usize {
        self.ships.as_ref().map_or(0, EscapedShips::count)
    }

    fn ship_cells(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = Cell>> {
        self.ships.iter().flat_map(EscapedShips::cells)
    }

    fn prune(&mut self) {
        let numbers = self.grid.prune();
        for (tile, _) in self.woken.iter_mut().flat_map(|woken| &mut woken.missing) {
            *tile = numbers[*tile as usize];
        }
        self.prune_at = self.grid.map.len() * 3 / 2 + LEAST_GROWTH;
    }
}

impl Stepper for Tiles {
    fn can_run(world: &World) -> bool {
        Kernel::can_run(&world.rule) && world.keeps_empty_space()
    }

    fn check_fits(pattern: &Pattern, world: &World, resources: &Resources) -> Result<()> {
        // A block is seven tiles in area, and a lone cell takes one with its three readers.
        let tiles = 4 * u128::from(pattern.block_count());
        let bytes = tiles * u128::from(TileMap::bytes_per_tile(layers_for_states(world.rule.states())));
        resources.check_memory(|| "this pattern, on the tile engine,".into(), bytes)
    }

    fn start(pattern: &Pattern, world: &World, resources: &Resources) -> Result<Self> {
        Self::check_fits(pattern, world, resources)?;
        let kernel = world.kernel(resources.isa)?;
        let grid = TileGrid::new(pattern, world.topology, &kernel, resources)?;
        let mut stale_images = Vec::new();
        if let Some(edges) = &grid.edges {
            for tile in tiles_in(&grid.map.at_edge) {
                edges.add_images(
                    &grid.geometry,
                    grid.map.places[tile],
                    0,
                    &grid.map.planes(tile, 0)[0],
                    &mut stale_images,
                );
            }
        }
        let sweep_multiple = *VISITS_BETWEEN_SWEEPS.start();
        let threads = usable_threads(resources.threads);
        Ok(Self {
            kernel,
            prune_at: grid.map.len() * 3 / 2 + LEAST_GROWTH,
            visits_until_sweep: sweep_multiple * SWEEP_COST_PER_TILE * grid.map.len(),
            sweep_multiple,
            grid,
            ships: world.topology.is_plane().then(|| EscapedShips::new(world, resources)),
            stale_images,
            most_bytes_for_cycle: if world.topology.is_bounded() { resources.engine_memory() / 2 } else { 0 },
            cycle: None,
            woken: (0..threads).map(|_| Woken::default()).collect(),
            last_passes: [None; 2],
            workers: WorkerPool::new(threads),
        })
    }

    fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        let length = slice.remaining_up_to(u64::MAX);
        if self.bytes() >= self.most_bytes_for_cycle {
            self.cycle.take_if(|cycle| cycle.period.is_none());
        } else if slice.is_far_jump() {
            // The interval is a round of both phases.
            self.cycle.get_or_insert(Cycle::new(2 * STAGGER as u64));
        }
        let skipped = self.skip_repeats(slice);
        let wanted = (slice.remaining - &skipped).to_u64().unwrap_or(u64::MAX);
        let period = self.period();
        let done = self.workers.clone().run(self.count_awake() >= THREADED_TILES, |threads| {
            let mut done = 0;
            let mut work = 0;
            while done < wanted && self.period() == period {
                let odd = slice.is_odd() ^ (done % 2 == 1);
                match self.prepare(odd) {
                    Ok(()) => {}
                    Err(error) if done == 0 && skipped == BigInt::ZERO => return Err(error),
                    // The next slice meets the same error, once this one's progress is on record.
                    Err(_) => break,
                }
                let longest = self.cycle.as_ref().map_or(u64::MAX, Cycle::until_next_comparison);
                let generations = (wanted - done).min(self.stride_for(length) as u64).min(longest);
                work += self.pass(generations as usize, odd, threads > 1) + 4;
                done += generations;
                if work >= 1000 {
                    work = 0;
                    if self.is_asleep() || Instant::now() >= slice.deadline {
                        break;
                    }
                }
            }
            Ok(done)
        })?;
        Ok(skipped + done)
    }

    fn bytes(&self) -> u64 {
        self.grid.map.len() as u64 * TileMap::bytes_per_tile(self.kernel.planes())
    }

    fn pattern(&self) -> Pattern {
        let mut cells = self.grid.cells();
        self.ship_cells().flatten().for_each(|Cell { x, y, state }| cells.set(x, y, state));
        cells.finish().moved(&self.grid.anchor.0, &self.grid.anchor.1)
    }

    fn population(&self) -> BigInt {
        (self.grid.population() + self.ship_cells().map(|cells| cells.len() as u64).sum::<u64>()).into()
    }

    fn bounds(&self) -> Option<Rect> {
        let ships = self.ship_cells().flatten().map(|Cell { x, y, .. }| [x..x + 1, y..y + 1]);
        let [columns, rows] = ships.chain(self.grid.bounds()).reduce(around_both)?;
        let (x, y) = &self.grid.anchor;
        Some(Rect::new(
            x + columns.start,
            y + rows.start,
            columns.end.abs_diff(columns.start),
            rows.end.abs_diff(rows.start),
        ))
    }
}
