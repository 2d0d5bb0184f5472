//! HashLife: a quadtree in which each distinct square is stored once, with what its middle becomes.
//!
//! A node of level `k` is 20 bytes: four quadrants, and its middle half after 2^(k-2) generations. Leaves are 16 by 16
//! bits or 4 by 4 bytes, and four of them are stepped directly by the kernel, which is quicker than the look-ups that it replaces.
//! The result of a shorter step is held by a stand-in node, keyed by the square and the step's length, so a jump of
//! any length is one descent and a change of length forgets nothing.
//!
//! A jump that meets its deadline or a full table simply unwinds. What it has found is in the store, so after a report,
//! a larger table or a collection, it starts again from the root and is back where it was within microseconds.

mod atomics;
mod base;
mod byte_base;
mod collect;
mod convert;
mod grid;
mod jump;
mod leaf;
mod plan;
mod step;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod writer;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use num_bigint::BigInt;
use num_traits::One;
use rustc_hash::FxHashMap;

use collect::Collection;
use convert::{Import, Square};
use grid::Grid;
use jump::Jump;
use leaf::LeafKernel;
use plan::Plan;
use store::{EMPTY, Id, LEAST_LEVEL, Pause, Store};
use threads::JumpThreads;
use writer::level_for_jump;

use super::{Resources, Slice, Stepper, World};
use crate::bytes::format_bytes;
use crate::kernel::{Kernel, Lookup};
use crate::limits::UNCOUNTED_BYTES;
use crate::pattern::{LEAF_LEVEL, Tree, layers_for_states, quadtree_bounds};
use crate::platform::{Instant, WorkerPool, usable_threads};
use crate::{Error, Pattern, Rect, Result};

/// Threads pay once the store has room for this many nodes, in jumps that take this long.
const THREADED_NODES: usize = if cfg!(test) { 1 << 10 } else { 1 << 16 };
const THREADED_TIME: Duration = Duration::from_micros(500);

const FIRST_JUMP_BITS: u64 = 6;

/// The squares in a batch, unless memory is short: a longer one holds more at a time.
const BATCH: usize = 128;

/// A collection that leaves more than this share in use is tried again without the results.
const KEEP_RESULTS_UP_TO: f64 = 0.7;

/// A collection that leaves more than this share in use has failed.
const USEFUL_UP_TO: f64 = 0.9;

/// A long jump with so many collections is mostly finding again what it has forgotten. Short ones are let be, as the
/// chaos of a young soup ends by itself.
const THRASHING_COLLECTIONS: u32 = 64;
const THRASHING_JUMP_BITS: u64 = 16;

/// An advance is given up if it would take about two to the power of these collections, or of jumps that were cut short.
const HOPELESS_COLLECTION_BITS: u64 = 24;
const HOPELESS_JUMP_BITS: u64 = 32;

pub(crate) struct HashLife {
    resources: Resources,
    kernel: LeafKernel,
    alternates: bool,
    grid: Option<Grid>,
    store: Store,
    root: Id,
    level: u32,
    /// The first cell of the root's south-east quadrant. It never moves, so old squares line up with new ones.
    center: (BigInt, BigInt),
    /// Jumps double in length, which gives progress to report at little cost. This is their sum so far.
    elapsed: BigInt,
    /// The longest jump that memory allows, once one has failed.
    longest: Option<BigInt>,
    batch: usize,
    plan: Plan,
    threads: JumpThreads,
    /// What a jump that has paused needs, to go on where it was.
    pinned: Vec<Id>,
    workers: WorkerPool,
    /// Whether jumps take long enough for threads to pay.
    wants_threads: bool,
    collection: Option<Collection>,
    /// How often the store has filled up in the jump under way.
    collections: u32,
    /// Whether nothing has been found since the last collection, and nothing has been changed to help.
    is_stuck: bool,
    populations: Mutex<FxHashMap<Id, u64>>,
}

impl HashLife {
    /// Replaces the cells, and keeps the results that have been found. After an error the cells are undefined.
    pub fn load(&mut self, pattern: &Pattern) -> Result<()> {
        self.elapsed = BigInt::ZERO;
        self.longest = None;
        self.batch = BATCH;
        let Some(grid) = &mut self.grid else { return self.import(pattern, self.level_around(pattern.bounds())) };
        grid.set_pattern(pattern.clone());
        self.root = EMPTY;
        self.pinned.clear();
        Ok(())
    }

    /// The level of a root that holds a rectangle.
    fn level_around(&self, bounds: Option<Rect>) -> u32 {
        let (x, y) = &self.center;
        let reach = |bounds: Rect| [x - bounds.x(), y - bounds.y(), bounds.right() - x, bounds.bottom() - y];
        bounds.into_iter().flat_map(reach).map(|reach| reach.bits() as u32 + 1).fold(LEAST_LEVEL, u32::max)
    }

    /// The square that a root of this level covers.
    fn square_of_level(&self, level: u32) -> Rect {
        let half = BigInt::one() << (level - 1);
        Rect::new(&self.center.0 - &half, &self.center.1 - &half, &half * 2, &half * 2)
    }

    /// On a grid, makes the root that a jump starts from. Says whether that is ready by the deadline.
    fn unfold(&mut self, generations: &BigInt, deadline: Instant) -> Result<bool> {
        let Some(mut grid) = self.grid.take_if(|grid| grid.unfolded_for.as_ref() != Some(generations)) else {
            return Ok(true);
        };
        let level = level_for_jump(self.level_around(grid.area()), generations);
        let unfolded = grid.unfolded(&self.square_of_level(level), self.resources.memory, deadline);
        let outcome =
            unfolded.and_then(|cells| cells.map_or(Ok(false), |cells| self.import(&cells, level).map(|()| true)));
        grid.unfolded_for = (outcome == Ok(true)).then(|| generations.clone());
        self.grid = Some(grid);
        outcome
    }

    /// Makes a root of this level, from the part of a pattern that lies within it.
    fn import(&mut self, pattern: &Pattern, level: u32) -> Result<()> {
        let square = self.square_of_level(level);
        let layers = pattern.window(square.x(), square.y(), level);
        let layers: Vec<&Tree> =
            (0..self.store.planes).map(|index| layers.get(index).unwrap_or(&Tree::Empty)).collect();

        // The pattern is held while it is copied in, and will be wanted again.
        let copies = self.resources.extra_copies + 1;
        let known_size = (pattern.memory() * 5 / 4).saturating_mul(copies).saturating_sub(UNCOUNTED_BYTES);
        self.store.set_aside(known_size.max(self.resources.memory_for_copies(copies)));

        self.root = EMPTY;
        self.level = level;
        self.collections = 0;
        self.is_stuck = false;
        self.pinned.clear();
        self.maintain(None)?;
        let mut import = Import { known: FxHashMap::default() };
        let mut collected = false;
        self.root = loop {
            if let Ok(root) = self.store.write(|writer| import.node(writer, &layers, level)) {
                break root;
            }
            if !self.store.grow()? {
                if std::mem::replace(&mut collected, true) {
                    return Err(self.store.outgrown());
                }
                import.known.clear();
                self.collect(false);
            }
            self.maintain(None)?;
        };
        Ok(())
    }

    fn next_jump(&self, remaining: &BigInt, odd: bool) -> BigInt {
        let longest = match &self.longest {
            _ if self.grid.as_ref().map_or(self.root == EMPTY, |grid| grid.pattern().is_empty()) => remaining.clone(),
            _ if odd => BigInt::one(),
            Some(longest) => longest.clone(),
            None => {
                // A grid is unfolded for each jump, so it takes fewer.
                let bits =
                    if self.grid.is_some() { self.elapsed.bits() + 2 } else { self.elapsed.bits().saturating_sub(1) };
                let doubled = BigInt::one() << bits.max(FIRST_JUMP_BITS);
                // Powers of two are cheapest, so the odd bits are seen to early, while jumps are short.
                let ragged: BigInt = remaining % &doubled;
                doubled + (&ragged - u8::from(self.alternates && ragged.bit(0)))
            }
        };
        longest.min(remaining.clone())
    }

    fn jump(&mut self, generations: &BigInt, odd: bool, deadline: Instant) -> Result<(), Pause> {
        self.pinned.clear();
        let (root, top) = match self.grid {
            Some(_) => (self.root, self.level),
            None => self.store.write(|writer| writer.with_border(self.root, self.level, generations))?,
        };
        self.plan.set(generations, odd, top);
        let start = Instant::now();
        let Self { ref store, ref kernel, ref plan, ref mut threads, batch, .. } = *self;
        let (shared, outcome) = self.workers.run(self.wants_threads, |count| {
            threads.begin(count);
            (count > 1, Jump { store, kernel, plan, threads, deadline, batch }.middle(root, top))
        });
        self.is_stuck &= !self.threads.end(&mut self.store, &mut self.pinned);
        if shared && matches!(outcome, Err(Pause::Full)) {
            // Other threads may have held the last free numbers. One alone uses them up.
            self.wants_threads = false;
            return self.jump(generations, odd, deadline);
        }
        self.wants_threads =
            self.store.nodes.capacity() >= THREADED_NODES && (outcome.is_err() || start.elapsed() >= THREADED_TIME);
        self.root = outcome?;
        self.level = top - 1;
        if let Some(mut grid) = self.grid.take() {
            grid.fold(&self.export());
            self.grid = Some(grid);
        }
        Ok(())
    }

    /// Refuses to crawl through an advance that more memory may well make short work of.
    fn check_pace(&self, jump: &BigInt, remaining: &BigInt) -> Result<()> {
        let jumps_bits = remaining.bits().saturating_sub(jump.bits());
        let is_thrashing = self.collections >= THRASHING_COLLECTIONS
            && jump.bits() > THRASHING_JUMP_BITS
            && jumps_bits + u64::from(self.collections.ilog2()) >= HOPELESS_COLLECTION_BITS;
        if is_thrashing || self.longest.is_some() && jumps_bits >= HOPELESS_JUMP_BITS {
            let budget = format_bytes(self.resources.memory.into());
            return Err(Error::limit(format!("going so far needs more than the memory budget of {budget}")));
        }
        Ok(())
    }

    fn collect(&mut self, keeps_results: bool) {
        self.collection =
            Some(Collection::new(&self.store, self.pinned.iter().copied().chain([self.root]), keeps_results));
    }

    /// Goes on with any collection and rebuilding of indexes, and says whether the store is ready for use.
    fn maintain(&mut self, deadline: Option<Instant>) -> Result<bool> {
        while let Some(mut collection) = self.collection.take() {
            if !collection.mark(&self.store, deadline) {
                self.collection = Some(collection);
                return Ok(false);
            }
            let fullness = collection.fullness();
            if collection.keeps_results && fullness > KEEP_RESULTS_UP_TO {
                self.collect(false);
            } else if (fullness <= USEFUL_UP_TO && !self.is_stuck) || self.root == EMPTY {
                *self.populations.get_mut().unwrap_or_else(PoisonError::into_inner) = FxHashMap::default();
                collection.sweep(&mut self.store);
                self.is_stuck = self.root != EMPTY;
            } else {
                self.hold_less()?;
                self.collect(false);
            }
        }
        Ok(self.store.reindex(deadline))
    }

    /// Gives up the jump under way, for one in shorter batches or else a shorter one.
    fn hold_less(&mut self) -> Result<()> {
        let bits = self.plan.generations.bits();
        if std::mem::take(&mut self.pinned).is_empty() || (self.batch == 1 && bits <= 1) {
            return Err(self.store.outgrown());
        }
        if self.batch == 1 {
            self.longest = Some(BigInt::one() << (bits - 2));
        }
        self.batch = self.batch.div_ceil(16);
        self.is_stuck = false;
        Ok(())
    }

    fn square(&self) -> Square<'_> {
        Square { store: &self.store, id: self.root }
    }

    fn export(&self) -> Pattern {
        let square = self.square_of_level(self.level);
        let layers = self.square().layers(self.level, &mut FxHashMap::default());
        Pattern::from_layers(square.x().clone(), square.y().clone(), self.level, layers)
    }
}

impl Stepper for HashLife {
    fn can_run(world: &World) -> bool {
        (Kernel::can_run(&world.rule) || Lookup::can_run(&world.rule) && !world.rule.births_from_nothing())
            && world.keeps_empty_space()
            && (world.topology.is_plane() || Grid::can_unfold(world))
    }

    fn start(pattern: &Pattern, world: &World, resources: &Resources) -> Result<Self> {
        let (x, y) = pattern.origin();
        let half = if pattern.level() > LEAF_LEVEL { BigInt::one() << (pattern.level() - 1) } else { BigInt::ZERO };
        let grid = Grid::of(world);
        let wall = grid.as_ref().and_then(|grid| grid.wall_state);
        let kernel = LeafKernel::new(world, resources.isa, wall)?;
        let planes = layers_for_states(wall.map_or(world.rule.states(), |wall| u16::from(wall) + 1));
        let mut hashlife = Self {
            resources: resources.clone(),
            alternates: world.alternates(),
            store: Store::new(planes, kernel.layout(), resources.memory)?,
            grid,
            root: EMPTY,
            level: LEAST_LEVEL,
            center: (x + &half, y + half),
            elapsed: BigInt::ZERO,
            longest: None,
            batch: BATCH,
            plan: Plan::default(),
            threads: JumpThreads::default(),
            pinned: Vec::new(),
            workers: WorkerPool::new(usable_threads(resources.threads)),
            wants_threads: false,
            collection: None,
            collections: 0,
            is_stuck: false,
            populations: Mutex::default(),
            kernel,
        };
        hashlife.load(pattern)?;
        Ok(hashlife)
    }

    fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        // Full steps are cached for one parity only. From the other, a single generation leads back to it.
        let odd = self.alternates && slice.is_odd();
        while self.maintain(Some(slice.deadline))? {
            let generations = self.next_jump(slice.remaining, odd);
            self.check_pace(&generations, slice.remaining)?;
            match self.unfold(&generations, slice.deadline) {
                // A shorter jump needs fewer copies of a tube.
                Err(_) if generations.bits() > FIRST_JUMP_BITS && self.longest.is_none() => {
                    self.longest = Some(BigInt::one() << (generations.bits() - 4));
                    continue;
                }
                Ok(false) => break,
                outcome => outcome?,
            };
            match self.jump(&generations, odd, slice.deadline) {
                Ok(()) => {
                    self.elapsed += &generations;
                    self.is_stuck = false;
                    self.collections = 0;
                    return Ok(generations);
                }
                Err(Pause::Deadline) => break,
                Err(Pause::Full) if self.store.grow()? => {}
                Err(Pause::Full) if self.resources.collections_left == 0 => return Err(self.store.outgrown()),
                Err(Pause::Full) => {
                    self.resources.collections_left -= 1;
                    self.collections = self.collections.saturating_add(1);
                    self.collect(true);
                }
            }
        }
        Ok(BigInt::ZERO)
    }

    fn bytes(&self) -> u64 {
        self.store.bytes() as u64
    }

    fn pattern(&self) -> Pattern {
        self.grid.as_ref().map_or_else(|| self.export(), |grid| grid.pattern().clone())
    }

    fn jump_under_way(&self) -> Option<&BigInt> {
        (!self.pinned.is_empty()).then_some(&self.plan.generations)
    }

    fn population(&self) -> BigInt {
        if let Some(grid) = &self.grid {
            return grid.pattern().population();
        }
        let mut known = self.populations.lock().unwrap_or_else(PoisonError::into_inner);
        let population = self.square().population(self.level, &mut known, &mut FxHashMap::default());
        // The memo spares a recount after a short step, but must stay small beside the store.
        if known.len() as u64 > self.bytes() / 256 {
            *known = FxHashMap::default();
        }
        population
    }

    fn bounds(&self) -> Option<Rect> {
        if let Some(grid) = &self.grid {
            return grid.pattern().bounds();
        }
        let square = self.square_of_level(self.level);
        (self.root != EMPTY).then(|| quadtree_bounds(self.square(), self.level, square.x(), square.y()))
    }
}
