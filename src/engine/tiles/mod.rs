//! The tile engine: the plane as tiles of 24 by 24 cells, which exist only near cells and sleep while nothing changes.
//!
//! A visit joins a tile with a border of eight cells from three neighbours, which makes a square of 32 that fits in
//! registers. After up to four generations the middle 24 are still right. They lie four cells right of and below where
//! the tile began, and are stored as its second phase. The next visit takes its border from the other three sides, and
//! so comes back to the first. A tile thus has three neighbours at a time, not eight, and a pass never writes what it
//! reads.
//!
//! A visit would repeat itself unless one of its inputs has changed since the last one from that phase. So a tile is
//! woken only by a change within its square, and whatever has a period that divides eight costs nothing.

mod geometry;
mod grid;
mod map;
mod visit;

use std::sync::Mutex;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use geometry::{STAGGER, Square};
use grid::TileGrid;
use map::TileMap;
use visit::{CollectWoken, Visit, Woken};

use super::{Resources, Slice, Stepper, World};
use crate::kernel::Kernel;
use crate::pattern::layers_for_states;
use crate::platform::{Instant, WorkerPool, for_each_in_parallel, usable_threads};
use crate::{Pattern, Rect, Result};

/// Threads pay from this many awake tiles. They take tiles in shares of this many words of the bitmap.
const THREADED_TILES: usize = if cfg!(test) { 40 } else { 3000 };
const SHARE_WORDS: usize = if cfg!(test) { 1 } else { 8 };

/// Unused tiles are dropped whenever the map has grown by half, and by this many.
const LEAST_GROWTH: usize = if cfg!(test) { 4 } else { 256 };

pub(crate) struct Tiles {
    kernel: Kernel,
    grid: TileGrid,
    /// One bit for each tile that the next pass visits.
    awake: Vec<u64>,
    /// What the last pass woke, for each thread.
    woken: Vec<Woken>,
    /// The generations and the parity of the last pass from each phase. Tiles sleep only while these stay the same.
    last_passes: [Option<(usize, bool)>; 2],
    prune_at: usize,
    workers: WorkerPool,
}

impl Tiles {
    /// The generations in a pass. A change in their number wakes every tile. So a short advance, which is likely to be
    /// repeated, takes a number that divides it.
    fn stride_for(generations: u64) -> usize {
        let suits = |&stride: &usize| generations > 16 || generations.is_multiple_of(stride as u64);
        (1..=STAGGER as usize).rfind(suits).unwrap_or(1)
    }

    fn count_awake(&self) -> usize {
        self.awake.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    /// A tile that wakes another also wakes itself, so the missing ones need no check.
    fn is_asleep(&self) -> bool {
        self.awake.iter().all(|&word| word == 0)
    }

    /// Returns the number of tiles visited. After an error, the cells are as they were.
    fn pass(&mut self, generations: usize, odd: bool, threaded: bool) -> Result<usize> {
        if self.add_missing().is_err() || self.grid.map.len() >= self.prune_at {
            self.prune();
            self.add_missing()?;
        }
        if self.last_passes[self.grid.phase].replace((generations, odd)) != Some((generations, odd)) {
            (1..self.grid.map.len()).for_each(|tile| wake(&mut self.awake, tile));
        }
        let visited = self.count_awake();
        let threads = if threaded && visited >= THREADED_TILES / 2 { self.woken.len() } else { 1 };
        self.visit_awake(generations, odd, threads);

        self.awake.clear();
        self.awake.resize(self.grid.map.len().div_ceil(64), 0);
        for woken in &mut self.woken[..threads] {
            self.kernel.isa().run(CollectWoken { woken, awake: &mut self.awake });
        }
        self.grid.phase = 1 - self.grid.phase;
        Ok(visited)
    }

    fn visit_awake(&mut self, generations: usize, odd: bool, threads: usize) {
        let kernel = &self.kernel;
        let phase = self.grid.phase;
        let words = self.grid.map.len().div_ceil(64);
        let links = &self.grid.map.links[..];
        let masks = &self.grid.geometry.masks;
        let [source, target] = self.grid.map.squares.get_disjoint_mut([phase, 1 - phase]).expect("two phases");
        let source = &source[..];
        let visit = |first, awake: &[u64], target: &mut [Square], woken: &mut Woken| {
            kernel.isa().run(Visit {
                phase,
                generations,
                odd,
                kernel,
                masks,
                links,
                source,
                first,
                awake,
                target,
                woken,
            });
        };
        for woken in &mut self.woken[..threads] {
            woken.tiles.resize(64 * words, 0);
        }
        if threads == 1 {
            return visit(0, &self.awake, target, &mut self.woken[0]);
        }
        let share_words = SHARE_WORDS.max(words / (16 * threads));
        let shares = self.awake.chunks(share_words).zip(target.chunks_mut(64 * share_words * kernel.planes()));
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
                wake(&mut self.awake, self.grid.map.neighbor(tile as usize, 1 - self.grid.phase, side.into())?);
                woken.missing.pop();
            }
        }
        Ok(())
    }

    fn prune(&mut self) {
        let awake = std::mem::take(&mut self.awake);
        let is_awake = |tile: usize| awake.get(tile / 64).is_some_and(|word| word >> (tile % 64) & 1 == 1);
        let numbers = self.grid.map.drop_unused(is_awake);
        (0..numbers.len())
            .filter(|&tile| is_awake(tile))
            .for_each(|tile| wake(&mut self.awake, numbers[tile] as usize));
        for (tile, _) in self.woken.iter_mut().flat_map(|woken| &mut woken.missing) {
            *tile = numbers[*tile as usize];
        }
        self.prune_at = self.grid.map.len() * 3 / 2 + LEAST_GROWTH;
    }
}

impl Stepper for Tiles {
    fn can_run(world: &World) -> bool {
        Kernel::can_run(&world.rule) && world.topology.is_plane()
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
        let grid = TileGrid::new(pattern, &kernel, resources)?;
        let threads = usable_threads(resources.threads);
        Ok(Self {
            kernel,
            prune_at: grid.map.len() * 3 / 2 + LEAST_GROWTH,
            grid,
            awake: Vec::new(),
            woken: (0..threads).map(|_| Woken::default()).collect(),
            last_passes: [None; 2],
            workers: WorkerPool::new(threads),
        })
    }

    fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        let stride = Self::stride_for(slice.remaining_up_to(u64::MAX));
        let repeats = self.last_passes[self.grid.phase] == Some((stride, slice.odd))
            && self.last_passes[1 - self.grid.phase] == Some((stride, slice.odd ^ (stride % 2 == 1)))
            && self.is_asleep();
        let rest = if repeats { &(slice.remaining % (2 * stride)) } else { slice.remaining };
        let wanted = rest.to_u64().unwrap_or(u64::MAX);
        let skipped = if repeats { slice.remaining - wanted } else { BigInt::ZERO };
        let done = self.workers.clone().run(self.count_awake() >= THREADED_TILES, |threads| {
            let mut done = 0;
            let mut work = 0;
            while done < wanted {
                let generations = (wanted - done).min(stride as u64);
                match self.pass(generations as usize, slice.odd ^ (done % 2 == 1), threads > 1) {
                    Ok(visited) => work += visited + 4,
                    Err(error) if done == 0 && !repeats => return Err(error),
                    // The next slice meets the same error, once this one's progress is on record.
                    Err(_) => break,
                }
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
        self.grid.pattern()
    }

    fn population(&self) -> BigInt {
        self.grid.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.grid.bounds()
    }
}

fn wake(awake: &mut Vec<u64>, tile: usize) {
    if awake.len() <= tile / 64 {
        awake.resize(tile / 64 + 1, 0);
    }
    awake[tile / 64] |= 1 << (tile % 64);
}
