//! The tile engine for rules that have no bit-sliced kernel: tables, and rules of a longer range. A cell is a byte.
//!
//! Only cells within range of a change are *awake*, and each tile knows a rectangle around its own. A generation copies
//! each such rectangle out with a border, steps the copy, and keeps the part that differs. No tile is written until all
//! have been read, so the work can go to threads, and can pause.

mod area;
mod cells;
mod worker;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use area::{Area, Place};
use cells::{Cells, Snapshot};
use worker::{Generation, Worker};

use super::cycle::Cycle;
use super::{Resources, Slice, Stepper, World};
use crate::kernel::{CHUNK, Kernel, Lookup, RangeKernel};
use crate::platform::{Instant, WorkerPool, for_each_in_parallel, usable_threads, yield_in_inner_loop};
use crate::{Pattern, Result};

/// Threads pay from this many awake cells.
const THREADED_CELLS: usize = if cfg!(test) { 100 } else { 1 << 16 };

/// The clock is read after this many cells. Each area counts for some more than it has.
const CLOCK_EVERY: usize = if cfg!(test) { 1 } else { 1 << 16 };
const CELLS_PER_AREA: usize = 64;

/// The step of an area cannot pause, and could take minutes under a large, irregular neighbourhood. So an area is cut
/// into strips whose rows cost about this many plain cells. Their width is a multiple of what the kernel takes at once.
const STRIP_COST: usize = if cfg!(test) { 16 } else { 1 << 18 };
const STRIP_UNIT: usize = if cfg!(test) { 4 } else { CHUNK };

pub(crate) struct ByteTiles {
    world: World,
    resources: Resources,
    range: i64,
    /// The state of empty space, in an even and in an odd generation.
    backgrounds: [u8; 2],
    /// The world's cell from which cells are counted. It is 0 along a finite axis.
    anchor: (BigInt, BigInt),
    cells: Cells,
    /// The awake cells of the next generation to begin, by tile.
    awake: FxHashMap<Place, Area>,
    /// Those of the generation under way, and how many of them have been taken.
    areas: Vec<Area>,
    taken: AtomicUsize,
    workers: Vec<Worker>,
    pool: WorkerPool,
    /// Empty tiles are dropped once there are this many in all.
    prune_at: usize,
    cycle: Option<Cycle<Snapshot>>,
}

/// With sides of four ranges, the border is a fixed share of the work.
fn tile_level(range: i64) -> u32 {
    match range {
        _ if cfg!(test) => 4,
        ..=1 => 5,
        _ => (4 * range as u64).next_power_of_two().ilog2().clamp(6, 11),
    }
}

fn cell_count(areas: &[Area]) -> usize {
    areas.iter().map(|area| area.size().iter().product::<usize>()).sum()
}

impl ByteTiles {
    /// An awake tile may become a new one, and its changes are held until then. The pattern's copy is a little larger.
    fn bytes_for(&self, tiles: u128, awake: u128) -> u128 {
        let copied = ((1 << self.cells.level) + 2 * self.range as u128 + 64).pow(2);
        ((1 << (2 * self.cells.level)) + 64) * (tiles * 9 / 4 + 2 * awake) + 3 * copied * self.workers.len() as u128
    }

    fn bytes_needed(&self) -> u128 {
        self.bytes_for(self.cells.tile_count() as u128, self.awake.len().max(self.areas.len()) as u128)
    }

    fn check_room(&self, bytes: u128) -> Result<()> {
        self.resources.check_memory(|| format!("this pattern in {}", self.world.rule), bytes)
    }

    fn wake_around(&mut self, change: Area) {
        change.grown(self.range).for_each_source(self.world.topology, |source, _| {
            source.for_each_tile(self.cells.level, |place, part| {
                self.awake.entry(place).and_modify(|awake| *awake = awake.around(part)).or_insert(part);
            });
        });
    }

    fn fill(&mut self, pattern: &Pattern) -> Result<()> {
        let (x, y) = self.anchor.clone();
        let grid = Area::of_grid(self.world.topology);
        for block in pattern.blocks(&x, &y)? {
            let rows: [[u8; 64]; 64] = std::array::from_fn(|row| block.row_states(row));
            let columns = block.layers[0].iter().fold(0, |columns, row| columns | row);
            let area = Area::square((block.x, block.y), 64);
            let [left, right] =
                [columns.trailing_zeros(), columns.ilog2() + 1].map(|column| block.x + i64::from(column));
            self.cells.write(area, rows.as_flattened());
            self.wake_around(Area { left, right, ..area });
            self.check_room(self.bytes_needed())?;
        }
        if !self.world.keeps_empty_space() {
            let [columns, rows] = grid.size().map(|side| (side >> self.cells.level) as u128 + 2);
            self.check_room(self.bytes_for(columns * rows, columns * rows))?;
            self.wake_around(grid);
        }
        Ok(())
    }

    /// After an error, the cells are as they were.
    fn begin_generation(&mut self) -> Result<()> {
        if self.cells.tile_count() >= self.prune_at || self.check_room(self.bytes_needed()).is_err() {
            self.cells.drop_empty_tiles();
            self.prune_at = self.cells.tile_count() * 5 / 4 + 4;
            self.check_room(self.bytes_needed())?;
        }
        if self.cycle.is_some() && self.check_room(2 * self.bytes_needed()).is_err() {
            self.cycle = None;
        }
        let width = STRIP_COST.div_ceil(self.workers[0].cost_per_cell()).next_multiple_of(STRIP_UNIT);
        for (_, area) in self.awake.drain() {
            if area.size()[0] <= width { self.areas.push(area) } else { self.areas.extend(area.strips(width)) }
        }
        // Going through a map takes as long as it has room.
        self.awake.shrink_to(4 * self.areas.len() + 16);
        *self.taken.get_mut() = 0;
        Ok(())
    }

    /// Says whether all the areas have been stepped.
    fn step_areas(&mut self, odd: bool, threaded: bool, deadline: Instant) -> bool {
        let generation = Generation {
            cells: &self.cells,
            world: &self.world,
            range: self.range,
            backgrounds: [odd, !odd].map(|odd| self.backgrounds[usize::from(odd)]),
        };
        let work = |worker: &mut Worker| {
            let cost = worker.cost_per_cell();
            let mut cells = 0;
            while let Some(&area) = self.areas.get(self.taken.fetch_add(1, Relaxed)) {
                yield_in_inner_loop();
                worker.step(area, &generation);
                cells += cost * cell_count(&[area]) + CELLS_PER_AREA;
                if cells >= CLOCK_EVERY && Instant::now() >= deadline {
                    break;
                }
                cells %= CLOCK_EVERY;
            }
        };
        match threaded && cell_count(&self.areas) >= THREADED_CELLS / 2 {
            true => for_each_in_parallel(&mut self.workers, &|_, worker| work(worker)),
            false => work(&mut self.workers[0]),
        }
        *self.taken.get_mut() >= self.areas.len()
    }

    fn end_generation(&mut self) {
        let mut workers = std::mem::take(&mut self.workers);
        for worker in &mut workers {
            let mut rows = &worker.changed_cells[..];
            for change in worker.changes.drain(..) {
                self.cells.write(change, rows);
                self.wake_around(change);
                rows = &rows[cell_count(&[change])..];
            }
            worker.changed_cells.clear();
        }
        self.workers = workers;
        self.areas.clear();
        if let Some(cycle) = &mut self.cycle {
            cycle.record(1, |snapshot| snapshot.equals(&self.cells), || Snapshot::of(&self.cells));
        }
    }

    /// The period with which the cells repeat for ever, if that is known.
    fn period(&self) -> Option<u64> {
        if self.awake.is_empty() && self.areas.is_empty() { Some(1) } else { self.cycle.as_ref()?.period }
    }
}

impl Stepper for ByteTiles {
    fn can_run(world: &World) -> bool {
        !Kernel::can_run(&world.rule) && (Lookup::can_run(&world.rule) || RangeKernel::can_run(&world.rule))
    }

    fn check_fits(pattern: &Pattern, world: &World, resources: &Resources) -> Result<()> {
        let bytes = u128::from(pattern.block_count()) * 64 * 64 * 2;
        resources.check_memory(|| format!("this pattern in {}", world.rule), bytes)
    }

    fn start(pattern: &Pattern, world: &World, resources: &Resources) -> Result<Self> {
        Self::check_fits(pattern, world, resources)?;
        let range = world.rule.capabilities().range().max(1);
        let threads = usable_threads(resources.threads);
        let mut engine = Self {
            world: world.clone(),
            resources: resources.clone(),
            range,
            backgrounds: [false, true].map(|odd| world.background_alive(odd).into()),
            anchor: world.anchor_for(pattern),
            cells: Cells::new(tile_level(range)),
            awake: FxHashMap::default(),
            areas: Vec::new(),
            taken: AtomicUsize::new(0),
            workers: Worker::one_for_each(threads, world, resources.isa),
            pool: WorkerPool::new(threads),
            prune_at: 0,
            cycle: None,
        };
        engine.fill(pattern)?;
        Ok(engine)
    }

    fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        if self.cycle.is_none() && slice.is_far_jump() && self.check_room(3 * self.bytes_needed()).is_ok() {
            self.cycle = Some(Cycle::new(2));
        }
        let period = self.period();
        let skipped = period.map_or(BigInt::ZERO, |period| slice.remaining / period * period);
        let wanted = (slice.remaining - &skipped).to_u64().unwrap_or(u64::MAX);
        let awake = self.awake.values().chain(&self.areas).map(|&area| cell_count(&[area])).sum::<usize>();
        let done = self.pool.clone().run(awake >= THREADED_CELLS, |threads| {
            let mut done = 0;
            let mut cells = 0;
            while done < wanted && self.period() == period {
                match if self.areas.is_empty() { self.begin_generation() } else { Ok(()) } {
                    Ok(()) => {}
                    Err(error) if done == 0 && skipped == BigInt::ZERO => return Err(error),
                    // The next slice meets the same error, once this one's progress is on record.
                    Err(_) => break,
                }
                if !self.step_areas(slice.is_odd() ^ (done % 2 == 1), threads > 1, slice.deadline) {
                    break;
                }
                let stepped = cell_count(&self.areas).saturating_mul(self.workers[0].cost_per_cell());
                cells = stepped.saturating_add(cells + CELLS_PER_AREA * self.areas.len());
                self.end_generation();
                done += 1;
                if cells >= CLOCK_EVERY && Instant::now() >= slice.deadline {
                    break;
                }
                cells %= CLOCK_EVERY;
            }
            Ok(done)
        })?;
        Ok(skipped + done)
    }

    fn pattern(&self) -> Pattern {
        self.cells.pattern().moved(&self.anchor.0, &self.anchor.1)
    }

    fn bytes(&self) -> u64 {
        (self.cells.tile_count() as u64 * (1 + u64::from(self.cycle.is_some()))) << (2 * self.cells.level)
    }

    fn population(&self) -> BigInt {
        self.cells.population().into()
    }
}
