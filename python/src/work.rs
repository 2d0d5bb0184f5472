//! Censuses and sweeps. Both are numbered pieces of work whose results merge exactly, so Python drives them alike.

use std::path::PathBuf;

use gliderlab::work::{Checkpoint, ShardedJob};
use gliderlab::{Census, ReadOptions, RuleSet, Sweep, SweepPlan, Topology, replace_file};
use pyo3::prelude::*;

use crate::call::{Budget, LimitedBytes, Outcome, Report, invalid, long_call};

/// The synchronies, noises, update seed, damage and per-run rows of a [`SweepPlan`].
#[derive(FromPyObject)]
struct Variations(Vec<f64>, Vec<f64>, u64, bool, bool);

enum Job {
    Census(Census),
    Sweep(Sweep),
}

/// Evaluates `$body` with `$job` as the census or the sweep. A Python class cannot be generic.
macro_rules! with_job {
    ($either:expr, $job:ident => $body:expr) => {
        match $either {
            Job::Census($job) => $body,
            Job::Sweep($job) => $body,
        }
    };
}

#[pyclass(module = "gliderlab._core")]
pub struct Work {
    job: Job,
    checkpoint: Checkpoint,
}

impl Work {
    fn new(job: Job) -> Outcome<Self> {
        Ok(Self { job, checkpoint: Checkpoint::new(None)? })
    }

    fn as_sweep(&self) -> Outcome<&Sweep> {
        match &self.job {
            Job::Sweep(sweep) => Ok(sweep),
            Job::Census(_) => Err(invalid("this is a census, not a sweep")),
        }
    }
}

#[pymethods]
impl Work {
    #[staticmethod]
    fn census(rule: &str, root: &str, soups: u64, symmetry: &str) -> Outcome<Self> {
        let rule = match ReadOptions::default().find_rule(rule)? {
            (rule, None) => rule,
            // This refuses the grid.
            _ => rule.parse()?,
        };
        Self::new(Job::Census(Census::new(rule, root, soups)?.with_symmetry(symmetry)?))
    }

    #[staticmethod]
    fn sweep(
        rules: Vec<String>,
        board: (String, u64, u64),
        densities: Vec<f64>,
        generations: Vec<u64>,
        runs: u64,
        seed: u64,
        variations: Variations,
    ) -> Outcome<Self> {
        let mut set = RuleSet::default();
        for item in &rules {
            ReadOptions::default().add_rules(&mut set, item)?;
        }
        let (edges, width, height) = board;
        let Variations(synchronies, noises, update_seed, damage, per_run) = variations;
        let mut plan = SweepPlan::new(set, Topology::with_edges(edges.parse()?, width, height)?);
        plan.densities = densities;
        plan.generations = generations;
        plan.runs = runs;
        plan.seed = seed;
        plan.synchronies = synchronies;
        plan.noises = noises;
        plan.update_seed = update_seed;
        plan.damage = damage;
        plan.per_run = per_run;
        Self::new(Job::Sweep(Sweep::new(plan)?))
    }

    #[staticmethod]
    fn from_json(is_census: bool, text: &str) -> Outcome<Self> {
        let job = if is_census { Job::Census(Census::from_json(text)?) } else { Job::Sweep(Sweep::from_json(text)?) };
        Self::new(job)
    }

    #[staticmethod]
    fn load(is_census: bool, path: PathBuf) -> Outcome<Self> {
        Self::new(if is_census { Job::Census(Census::load(path)?) } else { Job::Sweep(Sweep::load(path)?) })
    }

    fn is_census(&self) -> bool {
        matches!(self.job, Job::Census(_))
    }

    fn to_json(&self) -> Outcome<String> {
        let (json, ()) = LimitedBytes::gather(|out| with_job!(&self.job, job => job.write_json(out)))?;
        Ok(String::from_utf8(json).expect("JSON is UTF-8"))
    }

    fn save(&self, py: Python, path: PathBuf) -> Outcome<()> {
        Ok(py.detach(|| with_job!(&self.job, job => job.save(&path)))?)
    }

    /// From now on, `run` and `merge` save the work at `path` now and then. It is locked until this is given `None`.
    fn set_checkpoint(&mut self, path: Option<PathBuf>) -> Outcome<()> {
        self.checkpoint = Checkpoint::new(path.as_deref())?;
        Ok(())
    }

    /// How many soups or boards are done, and how many there are.
    fn status(&self) -> (u64, u64) {
        with_job!(&self.job, job => (job.done(), job.total()))
    }

    fn missing(&self) -> Vec<(u64, u64)> {
        with_job!(&self.job, job => job.missing()).into_iter().map(|range| (range.start, range.end)).collect()
    }

    /// Adds a shard's results, or a checkpoint's, which may be of a smaller census.
    fn merge(&mut self, py: Python, other: &Self) -> Outcome<()> {
        let all = 0..self.status().1;
        match (&mut self.job, &other.job) {
            (Job::Census(census), Job::Census(other)) => census.resume(other, all)?,
            (Job::Sweep(sweep), Job::Sweep(other)) => sweep.resume(other, all)?,
            _ => return Err(invalid("a census and a sweep do not merge")),
        }
        _ = py.detach(|| self.checkpoint.keep(|path| with_job!(&self.job, job => job.save(path))));
        Ok(self.checkpoint.check()?)
    }

    fn run(&mut self, py: Python, shard: (u64, u64), budget: Budget, report: Report) -> Outcome<()> {
        let Self { job, checkpoint } = self;
        long_call(py, report, |progress| {
            let ran = with_job!(job, job => job.run_with(shard.0..shard.1, &budget.options(), |job| {
                progress.flow(job.done())?;
                checkpoint.keep(|path| job.save(path))
            }));
            Ok(checkpoint.check().and(ran)?)
        })
    }

    fn csv(&self) -> Outcome<Vec<u8>> {
        let sweep = self.as_sweep()?;
        Ok(LimitedBytes::gather(|out| sweep.write_csv(out))?.0)
    }

    fn save_csv(&self, py: Python, path: PathBuf) -> Outcome<()> {
        let sweep = self.as_sweep()?;
        Ok(py.detach(|| replace_file(path, |out| sweep.write_csv(out)))?)
    }

    fn plot(&self) -> Outcome<String> {
        Ok(self.as_sweep()?.plot())
    }
}
