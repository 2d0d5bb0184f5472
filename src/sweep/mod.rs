//! Comparing rules: each runs on many soups, and the boards are measured as they evolve.

mod batch;
mod file;
mod measures;
mod plan;
mod plot;
mod rows;
mod sums;
#[cfg(test)]
mod tests;
mod turnover;

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use batch::BatchRunner;
pub use measures::{Measures, Meter};
pub use plan::SweepPlan;
pub use rows::SweepRow;
use sums::Group;
pub use sums::Statistic;
pub use turnover::Turnover;

use crate::limits::check_memory;
use crate::work::{Coverage, Progress, ShardedJob, run_batches};
use crate::{Error, Options, Result};

/// A [`SweepPlan`] and the results of the part of it that has been run.
///
/// The results do not depend on threads, instruction sets or shards. A saved sweep serves as a shard to merge and as a
/// checkpoint to resume.
///
/// ```
/// use gliderlab::{Options, RuleSet, Sweep, SweepPlan, Topology};
///
/// let plan = SweepPlan::new(RuleSet::parse(["Life", "Maze"])?, Topology::torus(50, 50)?);
/// let mut sweep = Sweep::new(plan)?;
/// sweep.run(&Options::default())?;
/// let rows: Vec<_> = sweep.rows().collect();
/// assert!(rows[0].density.mean < 0.15 && rows[1].density.mean > 0.5);
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    plan: SweepPlan,
    /// The numbers of the boards that are in `groups`.
    done: Coverage,
    groups: BTreeMap<u64, Group>,
}

impl Sweep {
    /// A sweep of which nothing has been run. It fails if the plan makes no sense.
    pub fn new(plan: SweepPlan) -> Result<Self> {
        Ok(Self { plan: plan.checked()?, done: Coverage::default(), groups: BTreeMap::new() })
    }

    /// The plan, with its generations in order.
    pub fn plan(&self) -> &SweepPlan {
        &self.plan
    }

    /// How many boards the plan has: rules times densities times synchronies times noises times runs.
    pub fn total(&self) -> u64 {
        self.plan.boards()
    }

    /// How many of them have been run.
    pub fn done(&self) -> u64 {
        self.done.count()
    }

    /// The numbers of the boards that have not.
    pub fn missing(&self) -> Vec<Range<u64>> {
        self.done.missing(0..self.total())
    }

    /// Runs every board that is not done yet.
    pub fn run(&mut self, options: &Options) -> Result<()> {
        self.run_with(0..self.total(), options, |_| ControlFlow::Continue(()))
    }

    /// Runs those of the numbered boards that are not done yet. [`Shard::range`](crate::Shard::range) splits them up.
    ///
    /// `progress` sees the sweep as it grows, and may save it or stop the work. After a stop or an error, the finished
    /// boards are kept.
    pub fn run_with(
        &mut self,
        boards: Range<u64>,
        options: &Options,
        progress: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<()> {
        ShardedJob::run_with(self, boards, options, progress)
    }

    fn add(&mut self, number: u64, more: Group) {
        self.groups.entry(number).and_modify(|group| group.add(&more)).or_insert(more);
    }

    /// Adds the results of another part of the same plan. If the plans differ or the parts overlap, nothing changes.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        ShardedJob::merge(self, other.clone())
    }

    /// Takes over the work of a checkpoint, which must be of the same plan and hold only some of `boards`.
    pub fn resume(&mut self, checkpoint: &Self, boards: Range<u64>) -> Result<()> {
        ShardedJob::resume(self, checkpoint.clone(), boards)
    }
}

impl ShardedJob for Sweep {
    const NAME: &'static str = "sweep";
    const UNIT: &'static str = "boards";
    type Options = Options;

    fn total(&self) -> u64 {
        self.total()
    }

    fn coverage(&self) -> &Coverage {
        &self.done
    }

    fn check_same_work(&self, other: &Self) -> Result<()> {
        let field = self.plan.difference(&other.plan);
        field.map_or(Ok(()), |field| Err(Error::invalid(format!("the two sweeps differ in their {field}"))))
    }

    fn add_results(&mut self, other: Self, both: Coverage) {
        self.done = both;
        other.groups.into_iter().for_each(|(number, group)| self.add(number, group));
    }

    fn bytes(&self) -> u64 {
        self.groups.len() as u64 * Group::bytes(&self.plan)
    }

    fn bytes_once_read(json: &[u8]) -> u64 {
        Group::bytes_once_read(json)
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        self.write_file(out)
    }

    fn read_json(input: &mut dyn Read) -> Result<Self> {
        Self::read_file(input)
    }

    async fn run_in_slices(
        &mut self,
        boards: Range<u64>,
        options: &Options,
        progress: &mut Progress<'_, Self>,
    ) -> Result<()> {
        let missing = self.missing_among(boards.clone())?;
        let plan = self.plan.clone();
        let groups = boards.end.saturating_sub(boards.start).div_ceil(plan.group_size());
        let rows = u128::from(groups) * plan.generations.len() as u128;
        let check_room = |bytes| check_memory(|| format!("a sweep with {rows} rows of results"), bytes, options.memory);
        let results = u128::from(groups) * u128::from(Group::bytes(&plan));
        check_room(results)?;

        let boards: u64 = missing.iter().map(|range| range.end - range.start).sum();
        let runner = Arc::new(BatchRunner::new(plan, boards, options, options.memory - results as u64)?);
        check_room(results + runner.bytes_under_way(boards))?;
        let length = runner.batch_length();
        let workers = runner.workers;
        let new_worker = move || {
            let runner = runner.clone();
            let mut lanes = None;
            async move |batch, progress: &mut Progress| runner.run_batch(batch, &mut lanes, progress).await
        };
        let collect = |sweep: &mut Self, numbers, groups: Vec<(u64, Group)>| {
            sweep.done.add(numbers).expect("only missing boards are run");
            groups.into_iter().for_each(|(number, group)| sweep.add(number, group));
        };
        run_batches(self, missing, length, workers, new_worker, collect, progress).await
    }
}
