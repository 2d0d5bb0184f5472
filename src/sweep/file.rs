//! A sweep as JSON, which is the form of its shards and checkpoints.

use std::io::{Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Group, Sweep, SweepPlan};
use crate::platform::default_memory;
use crate::work::{ShardedJob, Version, read_json, write_json};
use crate::{Error, Result, RuleSet};

/// The results are borrowed to be written, as they can be large.
#[derive(Serialize, Deserialize)]
struct File<Done, Groups> {
    version: Version<1>,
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
        ShardedJob::to_json(self)
    }

    /// Reads what [`Sweep::to_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self> {
        ShardedJob::from_json(text)
    }

    pub(super) fn write_file(&self, out: &mut dyn Write) -> Result<()> {
        let SweepPlan { rules, topology, densities, generations, runs, seed } = self.plan.clone();
        let plan = Plan { rules: rules.items(), grid: topology.to_string(), densities, generations, runs, seed };
        write_json(out, &File { version: Version::CURRENT, plan, done: &self.done, groups: &self.groups })
    }

    pub(super) fn read_file(input: &mut dyn Read) -> Result<Self> {
        let File { plan, done, groups, .. } = read_json(input, Self::NAME)?;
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
        ShardedJob::load(path.as_ref(), 0, default_memory())
    }
}
