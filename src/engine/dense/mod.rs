//! The dense engine: every cell of a board, as one bit for each plane.
//!
//! The board is folded so that a step needs no shifts. With `K` columns of words, cell `x` is bit `x / K` of column
//! `x % K`; with `R` rows of vectors, cell `y` is lane `y / R` of row `y % R`. All eight neighbours of a cell are then
//! the same bit of the vectors around its own. Only the halo, one step outside that array, is a shifted copy of the
//! opposite side.
//!
//! The rows are cut into bands, each stored column by column. A pass takes every band several generations on, from one
//! buffer into a second, so bands need nothing from each other and can go to different threads. A board that fits in
//! the cache is a single band, and is stepped in place.
//!
//! A strip or a tube, which is infinite one way, is a board whose ends move out before a cell can reach them.

mod border;
mod convert;
mod halo;
mod layout;
mod pass;
mod survey;

use std::ops::Range;
use std::sync::{Mutex, OnceLock};
use std::{array, mem};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

pub(super) use border::Border;
pub(super) use convert::add_bits_at;
use convert::{Gather, Spread, bits_at};
use halo::Halo;
use layout::Layout;
use pass::{Banded, Pass, Resident, scratch_words};
use survey::Survey;

use super::bit_planes::{for_each_word, layers_from_planes};
use super::cycle::Cycle;
use super::{Resources, Slice, Stepper, World};
use crate::kernel::Kernel;
use crate::limits::UNCOUNTED_BYTES;
use crate::pattern::{LEAF_LEVEL, Rows, Tree};
use crate::platform::{Buffer, Instant, WorkerPool, for_each_in_parallel, usable_threads, yield_to_host};
use crate::{Edges, Error, Pattern, Rect, Result, Topology};

/// A pass over a huge board can pause between bands, once it has done this many words.
const PAUSABLE_WORDS: usize = if cfg!(test) { 1 } else { 1 << 20 };

/// A longer side is refused. It is cut to this first, so that the memory that it needs can be told without overflow.
const MAX_SIDE: usize = 1 << (usize::BITS * 3 / 4);

/// A far jump looks for a cycle on a board of up to this many bytes.
const CYCLES_UP_TO: u128 = 32 << 20;

/// The empty cells that a strip is given at each end, at the least.
const LEAST_MARGIN: u64 = 64;

pub(crate) struct Dense {
    world: World,
    resources: Resources,
    layout: Layout,
    kernel: Kernel,
    halo: Halo,
    border: Option<Border>,
    /// The grid, cut off along an infinite axis. The border of a twisted grid lies around it.
    area: Rect,
    /// How many generations are sure to pass before a cell reaches such a cut.
    safe_generations: u64,
    cells: Buffer<u64>,
    spare: Buffer<u64>,
    /// One for each thread.
    scratches: Vec<Buffer<u64>>,
    workers: WorkerPool,
    /// A pass that met its deadline: its generations and parity, and the bands that are ready in `spare`.
    paused: Option<((usize, bool), usize)>,
    cycle: Option<Cycle<Vec<u64>>>,
    has_room_for_cycle: bool,
    /// The population and the bounds, once they have been asked for.
    survey: OnceLock<(BigInt, Option<Rect>)>,
}

impl Dense {
    /// The x and the y of the stored cells that belong to the area.
    fn inner(&self) -> [Range<usize>; 2] {
        let border = usize::from(self.border.is_some());
        [border..self.layout.width - border, border..self.layout.height - border]
    }

    fn fill(&mut self, pattern: &Pattern, wraps: [bool; 2]) -> Result<()> {
        let Layout { columns, planes, .. } = self.layout;
        let border = self.inner()[0].start;
        for_each_word(
            pattern,
            (&(self.area.x() - border), &(self.area.y() - border)),
            planes,
            |plane, [x, y], word| {
                add_bits_at(&mut self.spare[(y * planes + plane) * columns..][..columns], x, word);
            },
        )?;
        self.kernel.isa().run(Spread { layout: &self.layout, wraps, rows: &mut self.spare, cells: &mut self.cells });
        Ok(())
    }

    /// The period with which the board repeats for ever, if that is known.
    fn period(&self) -> Option<u64> {
        self.cycle.as_ref()?.period
    }

    /// The empty cells between the pattern and the nearer end of a strip.
    fn margin(&self) -> u64 {
        let Some(bounds) = self.bounds() else { return u64::MAX };
        let margin = match self.world.topology.width() {
            None => (bounds.x() - self.area.x()).min(self.area.right() - bounds.right()),
            Some(_) => (bounds.y() - self.area.y()).min(self.area.bottom() - bounds.bottom()),
        };
        margin.to_u64().unwrap_or(0)
    }

    /// Says whether the pass is complete. If it is not, the board is as it was.
    fn pass(&mut self, generations: usize, odd: bool, threaded: bool, deadline: Instant) -> bool {
        if let Some(border) = &self.border {
            border.refresh(&mut self.cells);
        }
        let Self { layout, halo, kernel, .. } = self;
        let source = &*self.cells;
        let decay = kernel.decay();
        let compiled = kernel.compiled_lines(size_of_val(source).saturating_mul(generations));
        let step_band = |(band, target): (usize, &mut [u64]), scratch: &mut [u64]| {
            let pass = Pass { layout, halo, kernel, decay, compiled, generations, odd, band, source, target, scratch };
            if layout.is_resident() { kernel.run_large(Resident(pass)) } else { kernel.run_large(Banded(pass)) }
        };
        let first = self.paused.take().filter(|(pass, _)| *pass == (generations, odd)).map_or(0, |(_, ready)| ready);
        let mut ready = first;
        let least = PAUSABLE_WORDS.div_ceil(layout.band_words()).max(self.scratches.len());
        let bands = self.spare.chunks_exact_mut(layout.band_words()).enumerate().skip(first);
        let bands =
            bands.take_while(|&(band, _)| band < first + least || Instant::now() < deadline).inspect(|_| ready += 1);
        if threaded {
            let bands = Mutex::new(bands);
            for_each_in_parallel(&mut self.scratches, &|_, scratch| {
                while let Some(band) = bands.lock().ok().and_then(|mut bands| bands.next()) {
                    step_band(band, scratch);
                }
            });
        } else {
            for band in bands {
                step_band(band, &mut self.scratches[0]);
                if layout.bands > 1 {
                    yield_to_host();
                }
            }
        }
        if ready < layout.bands {
            self.paused = Some(((generations, odd), ready));
            return false;
        }
        mem::swap(&mut self.cells, &mut self.spare);
        if let Some(cycle) = &mut self.cycle {
            cycle.record(generations as u64, |snapshot| **snapshot == *self.cells, || self.cells.to_vec());
        }
        true
    }

    /// The population and the bounds.
    fn take_survey(&self) -> (BigInt, Option<Rect>) {
        let border = self.inner()[0].start;
        let (population, [(left, right), (top, bottom)]) =
            self.kernel.isa().run(Survey { layout: &self.layout, cells: &self.cells, within: self.inner() });
        let bounds = || {
            Rect::new(self.area.x() + left - border, self.area.y() + top - border, right - left + 1, bottom - top + 1)
        };
        (population.into(), (population > 0).then(bounds))
    }
}

impl Stepper for Dense {
    fn can_run(world: &World) -> bool {
        Kernel::can_run(&world.rule) && !world.topology.is_plane()
    }

    fn start(pattern: &Pattern, world: &World, resources: &Resources) -> Result<Self> {
        let topology = world.topology;
        let (area, safe_generations) = area_for(pattern, topology);
        let kernel = world.kernel(resources.isa)?;
        let twisted = topology.edges() == Edges::Twisted;
        let stored =
            |side: &BigInt| side.to_usize().map_or(MAX_SIDE, |side| side.min(MAX_SIDE)) + 2 * usize::from(twisted);
        let [width, height] = [area.width(), area.height()].map(stored);
        let threads = usable_threads(resources.threads);
        let mut layout = Layout::new(width, height, kernel.planes(), resources.isa.lanes(), threads);
        if twisted {
            layout.depth = 1;
            layout.pass = 1;
        }
        // Two buffers, and the pattern that goes in or comes out. That is a little larger than they are, and a strip
        // has its old buffers too while it moves its ends.
        let more = layout.bytes() * 3 / 16 + if topology.is_bounded() { 0 } else { 2 * layout.bytes() };
        let border = if twisted { Border::bytes(width, height) } else { 0 };
        let bytes = 3 * layout.bytes() + border + more.saturating_sub(UNCOUNTED_BYTES.into());
        resources.check_memory(|| format!("a board of {}x{} cells", area.width(), area.height()), bytes)?;
        if area.width().max(area.height()) > &BigInt::from(MAX_SIDE) {
            return Err(Error::limit(format!("a board can have at most {MAX_SIDE} cells on a side here")));
        }

        let words = layout.bands * layout.band_words();
        let mut dense = Self {
            world: world.clone(),
            resources: resources.clone(),
            layout,
            kernel,
            halo: Halo::new(layout, topology.wraps()),
            border: twisted.then(|| Border::new(topology, |x, y| layout.bit(x, y))),
            area,
            safe_generations,
            cells: Buffer::zeroed(words)?,
            spare: Buffer::zeroed(words)?,
            scratches: (0..layout.threads).map(|_| Buffer::zeroed(scratch_words(&layout))).collect::<Result<_>>()?,
            workers: WorkerPool::new(layout.threads),
            paused: None,
            survey: OnceLock::new(),
            cycle: None,
            has_room_for_cycle: layout.bytes() <= CYCLES_UP_TO
                && bytes + layout.bytes() <= resources.engine_memory().into(),
        };
        dense.fill(pattern, topology.wraps())?;
        Ok(dense)
    }

    fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        let period = self.period();
        if self.safe_generations == 0 && period.is_none() {
            self.safe_generations = self.margin();
            if self.safe_generations < LEAST_MARGIN / 2 {
                *self = Self::start(&self.pattern(), &self.world, &self.resources)?;
            }
        }
        let (skipped, wanted) = match period {
            Some(period) => (slice.remaining / period * period, (slice.remaining % period).to_u64().unwrap_or(0)),
            None => (BigInt::ZERO, slice.remaining_up_to(self.safe_generations)),
        };
        if self.has_room_for_cycle && slice.is_far_jump() {
            self.cycle.get_or_insert(Cycle::new(2));
        }
        self.survey.take();
        let done = self.workers.clone().run(true, |threads| {
            let mut done = 0;
            let mut work = 0;
            while done < wanted && self.period() == period {
                let generations = (wanted - done).min(self.layout.pass as u64);
                if !self.pass(generations as usize, slice.is_odd() ^ (done % 2 == 1), threads > 1, slice.deadline) {
                    break;
                }
                done += generations;
                // Reading the clock would show in the time of a tiny board.
                work += self.cells.len() * generations as usize / 2 + 256;
                if work >= 1 << 14 {
                    work = 0;
                    if Instant::now() >= slice.deadline {
                        break;
                    }
                }
            }
            done
        });
        self.safe_generations = self.safe_generations.saturating_sub(done);
        Ok(skipped + done)
    }

    fn bytes(&self) -> u64 {
        (2 + u64::from(self.cycle.is_some())) * size_of_val(&*self.cells) as u64
    }

    fn population(&self) -> BigInt {
        self.survey.get_or_init(|| self.take_survey()).0.clone()
    }

    fn bounds(&self) -> Option<Rect> {
        self.survey.get_or_init(|| self.take_survey()).1.clone()
    }

    fn pattern(&self) -> Pattern {
        let layout = &self.layout;
        let [xs, ys] = self.inner();
        let row_words = layout.columns + 1;
        let mut strips = vec![vec![0; ys.len().min(64) * row_words]; layout.planes];
        let mut leaves = vec![Vec::new(); layout.planes];
        for (leaf_row, top) in (0..).zip(ys.clone().step_by(64)) {
            for (plane, rows) in strips.iter_mut().enumerate() {
                let ys = top..ys.end.min(top + 64);
                self.kernel.isa().run(Gather { layout, cells: &self.cells, plane, ys, rows });
            }
            for (leaf_column, left) in (0..).zip(xs.clone().step_by(64)) {
                let within = u64::MAX >> (64 - (xs.end - left).min(64));
                let cut = |strip: &Vec<u64>| -> Rows {
                    let mut rows = strip.chunks_exact(row_words);
                    array::from_fn(|_| rows.next().map_or(0, |row| bits_at(row, left) & within))
                };
                for (leaves, layer) in leaves.iter_mut().zip(layers_from_planes(strips.iter().map(cut))) {
                    if !layer.is_empty() {
                        leaves.push((leaf_column, leaf_row, layer));
                    }
                }
            }
        }
        let level = LEAF_LEVEL.max(xs.len().max(ys.len()).next_power_of_two().ilog2());
        let layers = leaves.iter_mut().map(|leaves| Tree::from_leaves(level, leaves)).collect();
        Pattern::from_layers(self.area.x().clone(), self.area.y().clone(), level, layers)
    }
}

/// The part of the world to hold, and the generations for which that is sure to be enough.
fn area_for(pattern: &Pattern, topology: Topology) -> (Rect, u64) {
    let nothing = Rect::new(0, 0, 0, 0);
    if topology.is_bounded() {
        return (Rect::of_grid(topology, &nothing), u64::MAX);
    }
    let bounds = pattern.bounds().unwrap_or(nothing);
    let length = if topology.width().is_none() { bounds.width() } else { bounds.height() };
    let margin = LEAST_MARGIN + length.to_u64().unwrap_or(0) / 8;
    let [width, height] = [bounds.width(), bounds.height()].map(|side| side + 2 * margin);
    (Rect::of_grid(topology, &Rect::new(bounds.x() - margin, bounds.y() - margin, width, height)), margin)
}
