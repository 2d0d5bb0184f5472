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
    version: Version<2>,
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
    /// Version 2 adds this. A sweep that has no use for it is still written as version 1.
    #[serde(default, skip_serializing_if = "Variations::is_default")]
    variations: Variations,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Variations {
    synchronies: Vec<f64>,
    noises: Vec<f64>,
    update_seed: u64,
    damage: bool,
    per_run: bool,
}

impl Default for Variations {
    fn default() -> Self {
        Self { synchronies: vec![1.0], noises: vec![0.0], update_seed: 0, damage: false, per_run: false }
    }
}

impl Variations {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }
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
        let SweepPlan { rules, topology, densities, generations, runs, seed, .. } = self.plan.clone();
        let SweepPlan { synchronies, noises, update_seed, damage, per_run, .. } = self.plan.clone();
        let variations = Variations { synchronies, noises, update_seed, damage, per_run };
        let version = if variations.is_default() { Version::FIRST } else { Version::CURRENT };
        let plan =
            Plan { rules: rules.items(), grid: topology.to_string(), densities, generations, runs, seed, variations };
        write_json(out, &File { version, plan, done: &self.done, groups: &self.groups })
    }

    pub(super) fn read_file(input: &mut dyn Read) -> Result<Self> {
        let File { plan, done, groups, .. } = read_json(input, Self::NAME)?;
        let Plan { rules, grid, densities, generations, runs, seed, variations } = plan;
        let Variations { synchronies, noises, update_seed, damage, per_run } = variations;
        let plan = SweepPlan {
            rules: RuleSet::parse(rules)?,
            topology: grid.parse()?,
            densities,
            generations,
            runs,
            seed,
            synchronies,
            noises,
            update_seed,
            damage,
            per_run,
        };
        let sweep = Self { done, groups, ..Self::new(plan)? };
        if !sweep.is_consistent() {
            return Err(Error::invalid("this sweep file is damaged: its sums do not fit its plan"));
        }
        Ok(sweep)
    }

    fn is_consistent(&self) -> bool {
        let runs = self.plan.group_size();
        let fits = |(&number, group): (&u64, &Group)| {
            let missing = || self.done.missing(number * runs..(number + 1) * runs).into_iter();
            number < self.plan.groups()
                && group.runs > 0
                && group.runs == runs - missing().map(|range| range.end - range.start).sum::<u64>()
                && group.is_possible(&self.plan)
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
