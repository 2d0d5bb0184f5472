//! One thread's share of a sweep: runs a batch of boards, and sums their measures.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::plan::{Board, SweepPlan};
use super::sums::Group;
use crate::kernel::Isa;
use crate::kernel::lanes::{Lanes, Shape, Start};
use crate::limits::UNCOUNTED_BYTES;
use crate::pattern::soup::Soup;
use crate::platform::usable_threads;
use crate::work::Progress;
use crate::{Engine, Meter, Options, Pattern, Rect, Result, Turnover, Universe};

/// Larger boards overflow the cache when they share vectors, and fill vectors well enough on their own.
const LARGEST_SHARED_BOARD: u64 = 1 << 15;
/// Longer runs go one at a time, because the dense engine skips ahead once a board repeats.
const LONGEST_SHARED_RUN: u64 = 1 << 20;
/// Below this many boards, most of a vector would idle.
const FEWEST_SHARING: usize = 24;
/// How many vectors are stepped between chances to report: a few milliseconds' worth.
const SLICE: u64 = 1 << 20;

/// Runs batches of one plan. All the workers share it.
pub(super) struct BatchRunner {
    plan: SweepPlan,
    meter: Meter,
    isa: Isa,
    pub workers: usize,
    /// The threads and memory of one worker.
    options: Options,
    /// The shape of the boards, if they are to share vectors.
    shared_shape: Option<Shape>,
}

impl BatchRunner {
    /// Divides the threads and the `memory` among as many workers as `boards` can keep busy.
    pub fn new(plan: SweepPlan, boards: u64, options: &Options, memory: u64) -> Result<Self> {
        let isa = Isa::chosen()?;
        let meter = Meter::new(plan.topology)?;
        let threads = usable_threads(options.threads);
        // A worker holds its board and a few copies to measure, which a byte for each cell covers.
        let workers = boards.min(threads as u64).min(memory / meter.cells() / (1 + u64::from(plan.damage))).max(1);
        let threads = (threads / workers as usize).max(1);
        let options = Options { threads, memory: memory / workers, ..options.clone() };

        // One thread runs a whole batch, so batches are long only if their boards can share vectors.
        let shares = options.engine == Engine::Auto
            && !plan.damage
            && !plan.varies_updating()
            && boards >= FEWEST_SHARING as u64
            && meter.cells() <= LARGEST_SHARED_BOARD
            && plan.generations.last() <= Some(&LONGEST_SHARED_RUN)
            && (0..plan.rules.len()).any(|rule| plan.rules.life_like(rule).is_some());
        let shared_shape = Shape::of(plan.topology).filter(|shape| shares && shape.bytes(isa) <= options.memory);
        Ok(Self { plan, meter, isa, workers: workers as usize, options, shared_shape })
    }

    /// How many boards a worker should take at a time.
    pub fn batch_length(&self) -> u64 {
        self.shared_shape.map_or(1, |_| Lanes::capacity(self.isa) as u64)
    }

    /// The memory of the batches that have yet to be added to the results of earlier ones, among so many `boards`.
    pub fn bytes_under_way(&self, boards: u64) -> u128 {
        let length = self.batch_length();
        let batches = boards.div_ceil(length).saturating_sub(1).min(2 * self.workers as u64 - 1);
        let groups =
            batches * (length.div_ceil(self.plan.group_size()) + u64::from(length > 1)).min(self.plan.groups());
        (groups * Group::bytes(&self.plan)).saturating_sub(UNCOUNTED_BYTES).into()
    }

    pub async fn run_batch(
        &self,
        numbers: Range<u64>,
        lanes: &mut Option<Lanes>,
        progress: &mut Progress<'_>,
    ) -> Result<Vec<(u64, Group)>> {
        let runs = self.plan.group_size();
        let first_group = numbers.start / runs;
        let new_group = |number: u64| {
            Group::new(&self.plan, numbers.end.min((number + 1) * runs) - numbers.start.max(number * runs))
        };
        let mut groups: Vec<_> = (first_group..numbers.end.div_ceil(runs)).map(|it| (it, new_group(it))).collect();

        let boards = numbers.map(|number| self.plan.board(number));
        let (mut sharing, mut alone): (Vec<_>, Vec<_>) = boards.partition(|board| board.life_like.is_some());
        match self.shared_shape.filter(|_| sharing.len() >= FEWEST_SHARING) {
            Some(shape) => {
                let lanes = match lanes {
                    Some(lanes) => lanes,
                    none => none.insert(Lanes::new(self.isa, shape)?),
                };
                self.run_together(&sharing, lanes, &mut groups, progress).await?;
            }
            None => alone.append(&mut sharing),
        }
        for board in alone {
            self.run_alone(&board, &mut groups[(board.group - first_group) as usize].1, progress).await?;
        }
        Ok(groups)
    }

    async fn run_together(
        &self,
        boards: &[Board],
        lanes: &mut Lanes,
        groups: &mut [(u64, Group)],
        progress: &mut Progress<'_>,
    ) -> Result<()> {
        let mut first_lanes = FxHashMap::default();
        let start = |(lane, board): (usize, &Board)| {
            let (birth, survival) = board.life_like.unwrap_or_default();
            let first_with_soup = *first_lanes.entry((board.density.to_bits(), board.soup_seed)).or_insert(lane);
            Ok(Start { birth, survival, soup: Soup::new(board.density, board.soup_seed)?, first_with_soup })
        };
        lanes.load(&boards.iter().enumerate().map(start).collect::<Result<Vec<_>>>()?);

        let first_group = groups[0].0;
        let mut reached = 0;
        for (sample, &generation) in self.plan.generations.iter().enumerate() {
            while reached < generation {
                progress.report(&()).await?;
                let steps = (generation - reached).min(SLICE / self.meter.cells());
                lanes.advance(steps);
                reached += steps;
            }
            for (board, (counts, changed)) in boards.iter().zip(lanes.count()) {
                let activity = if generation == 0 { 0.0 } else { changed as f64 / self.meter.cells() as f64 };
                let (_, group) = &mut groups[(board.group - first_group) as usize];
                group.tallies[sample].record(self.meter.read(&counts), activity);
            }
        }
        Ok(())
    }

    async fn run_alone(&self, board: &Board, group: &mut Group, progress: &mut Progress<'_>) -> Result<()> {
        let soup = self.meter.soup(board.density, board.soup_seed, self.options.memory)?;
        let flipped = self.plan.damage.then(|| soup.with_cell(0, 0, u8::from(soup.get(0, 0) == 0))).transpose()?;
        let mut twin = flipped.map(|flipped| self.universe(board, flipped)).transpose()?;
        let mut universe = self.universe(board, soup)?;
        let share = |count: BigInt| count.to_f64().unwrap_or_default() / self.meter.cells() as f64;
        for (sample, &generation) in self.plan.generations.iter().enumerate() {
            let before = cells_at(&mut universe, generation.saturating_sub(1), progress).await?;
            let cells = cells_at(&mut universe, generation, progress).await?;
            let Turnover { births, deaths } = Turnover::between(&before, &cells);
            drop(before);
            group.tallies[sample].record(self.meter.measure(&cells), share(births + deaths));
            if let Some(twin) = &mut twin {
                let damaged = cells_at(twin, generation, progress).await?.differing_cells(&cells);
                group.damage[sample].record(share(damaged.population()), radius(&damaged));
            }
        }
        Ok(())
    }

    fn universe(&self, board: &Board, soup: Pattern) -> Result<Universe> {
        let mut universe = Universe::new(soup, self.plan.rules.rule(board.rule), self.plan.topology)?;
        universe.set_random_update(board.update)?;
        let memory = self.options.memory / if self.plan.damage { 2 } else { 1 };
        // The generation before, the present one, and the cells in which they differ.
        universe.set_options_with_copies(Options { memory, ..self.options.clone() }, 3)?;
        Ok(universe)
    }
}

async fn cells_at(universe: &mut Universe, generation: u64, progress: &mut Progress<'_>) -> Result<Pattern> {
    progress.report(&()).await?;
    universe.advance_in_slices(generation - universe.generation(), progress, |_| ()).await?;
    Ok(universe.pattern())
}

/// How far the furthest cell is from (0, 0) along either axis. That is the middle of a grid, so no edge is a short cut.
fn radius(cells: &Pattern) -> i64 {
    let reach = |bounds: Rect| [-bounds.x(), -bounds.y(), bounds.right() - 1, bounds.bottom() - 1].into_iter().max();
    cells.bounds().and_then(reach).and_then(|reach| reach.to_i64()).unwrap_or(0)
}
