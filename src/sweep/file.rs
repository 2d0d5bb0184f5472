//! A sweep as JSON, which is the form of its shards and checkpoints.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Group, Sweep, SweepPlan};
use crate::work::{ShardedJob, parse_json};
use crate::{Error, Result, RuleSet};

const VERSION: u64 = 1;

/// The results are borrowed to be written, as they can be large.
#[derive(Serialize, Deserialize)]
struct File<Done, Groups> {
    version: u64,
    plan: Plan,
    done: Done,
    groups: Groups,
}

#[derive(Serialize, Deserialize)]
struct Plan {
    rules: Vec<String>,
    grid: String,
    densities: Vec<f64>,
    generations: Vec<u64>,
    runs: u64,
    seed: u64,
}

impl Sweep {
    /// The whole sweep as JSON, from which [`Sweep::from_json`] makes an equal one.
    pub fn to_json(&self) -> String {
        let SweepPlan { rules, topology, densities, generations, runs, seed } = self.plan.clone();
        let plan = Plan { rules: rules.items(), grid: topology.to_string(), densities, generations, runs, seed };
        let stored = File { version: VERSION, plan, done: &self.done, groups: &self.groups };
        serde_json::to_string(&stored).expect("a sweep holds only numbers and text")
    }

    /// Reads what [`Sweep::to_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self> {
        let File { plan, done, groups, .. } = parse_json(text, Self::NAME, VERSION)?;
        let Plan { rules, grid, densities, generations, runs, seed } = plan;
        let plan =
            SweepPlan { rules: RuleSet::parse(rules)?, topology: grid.parse()?, densities, generations, runs, seed };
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
                && group.tallies.iter().all(|sums| sums.is_possible(group.runs))
        };
        self.groups.iter().all(fits) && self.groups.values().map(|group| group.runs).sum::<u64>() == self.done.count()
    }

    /// Writes [`Sweep::to_json`] to a file, which is replaced in one step.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        ShardedJob::save(self, path.as_ref())
    }

    /// Reads what [`Sweep::save`] wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        ShardedJob::load(path.as_ref())
    }
}
