//! Comparing rules: each runs on many soups, and the boards are measured as they evolve.

mod lanes;
mod plan;
mod plot;
mod rows;
mod tally;
#[cfg(test)]
mod tests;
mod worker;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::{ControlFlow, Range};
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use plan::SweepPlan;
pub use rows::SweepRow;
pub use tally::Statistic;
use tally::Tally;
use worker::Bench;

use super::batches::run_batches;
use super::shard::Coverage;
use super::stored;
use crate::limits::check_memory;
use crate::{Error, Options, Result};

const VERSION: u64 = 1;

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

/// The finished runs of one rule from one density.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Group {
    runs: u64,
    /// One for each generation of the plan.
    tallies: Vec<Tally>,
}

#[derive(Serialize, Deserialize)]
struct Stored<P, D, G> {
    version: u64,
    plan: P,
    done: D,
    groups: G,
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

    /// How many boards the plan has: rules times densities times runs.
    pub fn boards(&self) -> u64 {
        self.plan.groups() * self.plan.runs
    }

    /// How many of them have been run.
    pub fn boards_done(&self) -> u64 {
        self.done.count()
    }

    /// The numbers of the boards that have not.
    pub fn missing(&self) -> Vec<Range<u64>> {
        self.done.missing(0..self.boards())
    }

    /// Runs every board that is not done yet.
    pub fn run(&mut self, options: &Options) -> Result<()> {
        self.run_with(0..self.boards(), options, |_| ControlFlow::Continue(()))
    }

    /// Runs those of the numbered boards that are not done yet. [`Shard::range`](crate::Shard::range) splits them up.
    ///
    /// `progress` sees the sweep as it grows, and may save it or stop the work. After a stop or an error, the finished
    /// boards are kept.
    pub fn run_with(
        &mut self,
        boards: Range<u64>,
        options: &Options,
        mut progress: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<()> {
        if boards.end > self.boards() {
            return Err(Error::invalid(format!(
                "board {} is not among the {} of this sweep",
                boards.end - 1,
                self.boards()
            )));
        }
        let plan = self.plan.clone();
        let rows =
            u128::from(boards.end.saturating_sub(boards.start).div_ceil(plan.runs)) * plan.generations.len() as u128;
        let results = rows * size_of::<Tally>() as u128;
        check_memory(|| format!("a sweep with {rows} rows of results"), results, options.memory)?;

        let missing = self.done.missing(boards);
        let boards: u64 = missing.iter().map(|range| range.end - range.start).sum();
        let bench = Bench::new(&plan, boards, options, options.memory - results as u64)?;
        let collect = |finished: Option<(_, Vec<(u64, Group)>)>| {
            if let Some((numbers, groups)) = finished {
                self.done.add(numbers).expect("only missing boards are run");
                groups.into_iter().for_each(|(number, group)| self.add(number, group));
            }
            progress(self)
        };
        run_batches(&missing, bench.batch_length(), bench.workers(), || bench.worker(), collect)
    }

    fn add(&mut self, number: u64, more: Group) {
        match self.groups.entry(number) {
            Entry::Vacant(place) => _ = place.insert(more),
            Entry::Occupied(place) => {
                let group = place.into_mut();
                group.runs += more.runs;
                group.tallies.iter_mut().zip(&more.tallies).for_each(|(tally, more)| tally.add(more));
            }
        }
    }

    /// Adds the results of another part of the same plan. If the plans differ or the parts overlap, nothing changes.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if let Some(field) = self.plan.difference(&other.plan) {
            return Err(Error::invalid(format!("the two sweeps differ in their {field}")));
        }
        self.done = self.done.joined(&other.done).map_err(|shared| {
            Error::invalid(format!("boards {} to {} would be counted twice", shared.start, shared.end - 1))
        })?;
        other.groups.iter().for_each(|(&number, group)| self.add(number, group.clone()));
        Ok(())
    }

    /// Takes over the work of a checkpoint, which must be of the same plan and hold only some of `boards`.
    pub fn resume(&mut self, checkpoint: &Self, boards: Range<u64>) -> Result<()> {
        let is_outside = |done: &Range<u64>| done.start < boards.start || done.end > boards.end;
        match checkpoint.done.ranges().find(is_outside).filter(|_| self.plan == checkpoint.plan) {
            Some(Range { start, end }) => {
                Err(Error::invalid(format!("it holds boards {start} to {}, and not all are of this run", end - 1)))
            }
            None => self.merge(checkpoint),
        }
    }

    /// The whole sweep as JSON, from which [`Sweep::from_json`] makes an equal one.
    pub fn to_json(&self) -> String {
        let stored = Stored { version: VERSION, plan: &self.plan, done: &self.done, groups: &self.groups };
        serde_json::to_string(&stored).expect("a sweep holds only numbers and text")
    }

    /// Reads what [`Sweep::to_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self> {
        let Stored { plan, done, groups, .. } = stored::from_json(text, "sweep", VERSION)?;
        let sweep = Self { done, groups, ..Self::new(plan)? };
        if !sweep.is_consistent() {
            return Err(Error::invalid("this sweep file is damaged: its sums do not fit its plan"));
        }
        Ok(sweep)
    }

    fn is_consistent(&self) -> bool {
        let runs = self.plan.runs;
        let fits = |(&number, group): (&u64, &Group)| {
            let missing = || self.done.missing(number * runs..(number + 1) * runs).into_iter();
            number < self.plan.groups()
                && group.runs > 0
                && group.runs == runs - missing().map(|range| range.end - range.start).sum::<u64>()
                && group.tallies.len() == self.plan.generations.len()
                && group.tallies.iter().all(|tally| tally.is_possible(group.runs))
        };
        self.groups.iter().all(fits) && self.groups.values().map(|group| group.runs).sum::<u64>() == self.done.count()
    }

    /// Writes [`Sweep::to_json`] to a file, which is replaced in one step.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        stored::save(path.as_ref(), &self.to_json())
    }

    /// Reads what [`Sweep::save`] wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        stored::load(path.as_ref(), Self::from_json)
    }
}
