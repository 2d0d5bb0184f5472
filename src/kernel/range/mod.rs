//! The step for Larger than Life and HROT, on cells that are bytes.
//!
//! The loops work on arrays of a fixed length, which the compiler turns into the instruction set's vectors. Sums wrap
//! round, so the running sums may be far larger than their type, and are exact all the same.

mod filter;
mod trim;

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use num_traits::{AsPrimitive, WrappingAdd, WrappingMul, WrappingSub};

use super::{Isa, Task, Vector};
use crate::Rule;
use crate::rule::{Capabilities, RangeRule};
pub(crate) use filter::CHUNK;
use filter::{Filter, RIGHT, SPILL};
use trim::Trim;

trait Sum: Pod + Ord + From<u8> + WrappingAdd + WrappingSub + WrappingMul {}

impl Sum for u16 {}
impl Sum for u32 {}

#[derive(Clone)]
pub(crate) struct RangeKernel {
    isa: Isa,
    rule: Rule,
    /// For even cells, and for odd ones if they differ.
    filters: Arc<[Filter]>,
    /// For birth and for survival: the first sum of each run, and how much greater its last is.
    runs: [Vec<(i64, i64)>; 2],
    /// The source as the weights of its states, with a chunk of zeros on each side of each row.
    weights: Vec<u8>,
    sums: Vec<u32>,
    counts: [Vec<u16>; 2],
}

/// One rectangle to step. The source has a border as wide as the rule's range, and [`CHUNK`] bytes after its end.
pub(crate) struct RangeStep<'a> {
    pub source: &'a [u8],
    pub source_stride: usize,
    /// Its rows are padded.
    pub next: &'a mut [u8],
    pub size: [usize; 2],
    pub starts_on_odd_cell: bool,
}

impl RangeKernel {
    pub fn can_run(rule: &Rule) -> bool {
        rule.as_range().is_some()
    }

    pub fn new(isa: Isa, rule: &Rule) -> Option<Self> {
        let range_rule = rule.as_range()?;
        let ways = [false, true].into_iter().take(1 + usize::from(range_rule.flips_on_odd_cells()));
        let filters = ways.map(|is_upside_down| Filter::new(range_rule, is_upside_down)).collect();
        let possible = range_rule.possible_sums();
        let runs = [false, true].map(|is_alive| {
            let runs = range_rule.sums_to_live(is_alive);
            let runs = runs.map(|run| (*run.start().max(possible.start()), *run.end().min(possible.end())));
            runs.filter(|(first, last)| first <= last).map(|(first, last)| (first, last - first)).collect()
        });
        Some(Self {
            isa,
            rule: rule.clone(),
            filters,
            runs,
            weights: Vec::new(),
            sums: Vec::new(),
            counts: Default::default(),
        })
    }

    /// About how many times as long a cell takes as under a square neighbourhood.
    pub fn cost_per_cell(&self) -> usize {
        1 + self.filters.iter().map(|filter| filter.taps.len()).sum::<usize>() / CHUNK
    }

    /// The columns and the rows of a rectangle outside which all cells are dead, and stay so.
    pub fn busy_part(&mut self, source: &[u8], size: [usize; 2]) -> Option<[Range<usize>; 2]> {
        let rule = self.rule.as_range()?;
        let range = rule.range() as usize;
        self.isa.run(Trim { source, size, range, fewest_parents: rule.fewest_parents(), counts: &mut self.counts })
    }

    pub fn step(&mut self, step: RangeStep) {
        self.isa.run((self, step));
    }
}

impl Task for (&mut RangeKernel, RangeStep<'_>) {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (RangeKernel { rule, filters, runs, weights, sums, .. }, step) = self;
        let rule = rule.as_range().expect("the kernel was made for it");
        let layout = Layout::new(rule.range() as usize, step.size, &filters[0]);
        weigh(rule, &step, &layout, weights);
        let possible = rule.possible_sums();
        let is_narrow = possible.end() - possible.start() <= u16::MAX.into();
        sums.clear();
        sums.resize(filters.len() * layout.sums_per_filter(&filters[0]) / if is_narrow { 2 } else { 1 }, 0);
        let rows = Rows { layout, filters, runs, weights, last_state: (rule.states() - 1) as u8 };
        if is_narrow { rows.step::<u16>(step, cast_slice_mut(sums)) } else { rows.step::<u32>(step, sums) }
    }
}

/// The running sums start where the taps first reach the source, which is some way before the first cell that counts.
struct Layout {
    range: usize,
    source_size: [usize; 2],
    weights_stride: usize,
    left_margin: usize,
    top_margin: usize,
    /// Of a row of sums, with its margins.
    width: usize,
    height: usize,
}

impl Layout {
    #[inline(always)]
    fn new(range: usize, [width, height]: [usize; 2], filter: &Filter) -> Self {
        let margin = |sign| if filter.directions.iter().any(|&(dx, _)| dx == sign) { 2 * range + SPILL } else { 0 };
        let source_size = [width + 2 * range, height + 2 * range];
        Self {
            range,
            source_size,
            weights_stride: source_size[0].next_multiple_of(CHUNK) + 2 * CHUNK,
            left_margin: margin(1),
            top_margin: 2 * range,
            width: (margin(1) + width + margin(-1)).next_multiple_of(CHUNK),
            height: 2 * range + height,
        }
    }

    /// The length of a list of sums. A diagonal one is a window that slides by one for each row.
    #[inline(always)]
    fn list_length(&self) -> usize {
        self.width + self.height.next_multiple_of(CHUNK)
    }

    #[inline(always)]
    fn sums_per_filter(&self, filter: &Filter) -> usize {
        (1 + filter.directions.len()) * self.list_length()
    }
}

#[inline(always)]
fn weigh(rule: &RangeRule, step: &RangeStep, layout: &Layout, weights: &mut Vec<u8>) {
    let [width, height] = layout.source_size;
    weights.resize(layout.weights_stride * height, 0);
    for (y, row) in weights.chunks_exact_mut(layout.weights_stride).enumerate() {
        let chunks = row[CHUNK..].as_chunks_mut::<CHUNK>().0;
        let cells = &step.source[y * step.source_stride..][..width.next_multiple_of(CHUNK)];
        for (weights, &states) in chunks.iter_mut().zip(cells.as_chunks::<CHUNK>().0) {
            match rule.state_weights() {
                None => {
                    let mut chunk = states;
                    (0..CHUNK).for_each(|at| chunk[at] = u8::from(chunk[at] == 1));
                    *weights = chunk;
                }
                Some(known) => {
                    (0..CHUNK).for_each(|at| weights[at] = *known.get(usize::from(states[at])).unwrap_or(&0))
                }
            }
        }
        row[..CHUNK].fill(0);
        row[CHUNK + width..][..CHUNK].fill(0);
    }
}

struct Rows<'a> {
    layout: Layout,
    filters: &'a [Filter],
    runs: &'a [Vec<(i64, i64)>; 2],
    weights: &'a [u8],
    last_state: u8,
}

impl Rows<'_> {
    #[inline(always)]
    fn step<S: Sum>(&self, step: RangeStep, sums: &mut [S])
    where
        i64: AsPrimitive<S>,
    {
        let Layout { range, left_margin, top_margin, height, .. } = self.layout;
        let padded = step.size[0].next_multiple_of(CHUNK);
        let per_filter = self.layout.sums_per_filter(&self.filters[0]);
        for row in 0..height {
            for (filter, sums) in self.filters.iter().zip(sums.chunks_exact_mut(per_filter)) {
                self.add_up(filter, row, sums);
            }
            let Some(y) = row.checked_sub(top_margin) else { continue };
            let (totals, flipped) = sums.split_at_mut(per_filter);
            if !flipped.is_empty() {
                let first_odd = left_margin + (y + usize::from(!step.starts_on_odd_cell)) % 2;
                (first_odd..left_margin + step.size[0]).step_by(2).for_each(|x| totals[x] = flipped[x]);
            }
            let states = &step.source[(y + range) * step.source_stride + range..][..padded];
            self.decide(states, &totals[left_margin..][..padded], &mut step.next[y * padded..][..padded]);
        }
    }

    /// Leaves the sums of a row at the start of `sums`. The running sums follow.
    #[inline(always)]
    fn add_up<S: Sum>(&self, filter: &Filter, row: usize, sums: &mut [S])
    where
        i64: AsPrimitive<S>,
    {
        let Layout { range, source_size, weights_stride, left_margin, top_margin, width, height } = self.layout;
        let (totals, running) = sums.split_at_mut(self.layout.list_length());
        let totals = totals[..width].as_chunks_mut::<CHUNK>().0;
        let y = (row + range) as isize - top_margin as isize;
        // The taps are in order from the bottom up.
        let first = filter.taps.partition_point(|tap| y + tap.dy >= source_size[1] as isize);
        let taps = &filter.taps[first..filter.taps.partition_point(|tap| y + tap.dy >= 0)];
        for (index, totals) in totals.iter_mut().enumerate() {
            let x = (CHUNK * (index + 1) + range) as isize - left_margin as isize;
            let mut chunk = [S::zeroed(); CHUNK];
            for tap in taps {
                let column = (x + tap.dx) as usize;
                if column <= CHUNK + source_size[0] {
                    let cells = &self.weights[(y + tap.dy) as usize * weights_stride + column..][..CHUNK];
                    let weight: S = i64::from(tap.weight).as_();
                    for at in 0..CHUNK {
                        chunk[at] = chunk[at].wrapping_add(&S::from(cells[at]).wrapping_mul(&weight));
                    }
                }
            }
            *totals = chunk;
        }
        for (&direction, running) in filter.directions.iter().zip(running.chunks_exact_mut(self.layout.list_length())) {
            if direction != RIGHT {
                let start = [row, 0, height - row][(direction.0 + 1) as usize];
                for (totals, running) in totals.iter_mut().zip(running[start..].as_chunks_mut::<CHUNK>().0) {
                    let mut chunk = *running;
                    (0..CHUNK).for_each(|at| chunk[at] = chunk[at].wrapping_add(&totals[at]));
                    *running = chunk;
                    *totals = chunk;
                }
            } else if row >= top_margin {
                add_along_row(totals);
            }
        }
    }

    #[inline(always)]
    fn decide<S: Sum>(&self, states: &[u8], sums: &[S], next: &mut [u8])
    where
        i64: AsPrimitive<S>,
    {
        let chunks = cast_slice::<_, [u8; CHUNK]>(states).iter().zip(sums.as_chunks::<CHUNK>().0);
        for ((&states, &sums), next) in chunks.zip(next.as_chunks_mut::<CHUNK>().0) {
            let mut lives = [0u8; CHUNK];
            for (state, runs) in (0..2).zip(self.runs) {
                for &(first, length) in runs {
                    let [first, length]: [S; 2] = [first.as_(), length.as_()];
                    for at in 0..CHUNK {
                        lives[at] |= u8::from(sums[at].wrapping_sub(&first) <= length) & u8::from(states[at] == state);
                    }
                }
            }
            for at in 0..CHUNK {
                let is_gone = (states[at] == 0) | (states[at] == self.last_state);
                let faded = if is_gone { 0 } else { states[at].wrapping_add(1) };
                next[at] = if lives[at] != 0 { 1 } else { faded };
            }
        }
    }
}

#[inline(always)]
fn add_along_row<S: Sum>(chunks: &mut [[S; CHUNK]]) {
    let mut sum = S::zeroed();
    for chunk in chunks {
        for total in chunk {
            sum = sum.wrapping_add(total);
            *total = sum;
        }
    }
}
