//! Censuses and sweeps. Both are numbered pieces of work whose results merge exactly, so Python drives them alike.

use std::path::PathBuf;

use gliderlab::work::Checkpoint;
use gliderlab::{Census, RuleSet, Sweep, SweepPlan, Topology};
use pyo3::prelude::*;

use crate::call::{Budget, Outcome, Report, invalid, long_call};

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
    fn new(job: Job) -> Self {
        Self { job, checkpoint: Checkpoint::new(None) }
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
    fn census(rule: &str, root: &str, soups: u64) -> Outcome<Self> {
        Ok(Self::new(Job::Census(Census::new(rule.parse()?, root, soups)?)))
    }

    #[staticmethod]
    fn sweep(
        rules: Vec<String>,
        board: (String, u64, u64),
        densities: Vec<f64>,
        generations: Vec<u64>,
        runs: u64,
        seed: u64,
    ) -> Outcome<Self> {
        let mut plan =
            SweepPlan::new(RuleSet::parse(rules)?, Topology::with_edges(board.0.parse()?, board.1, board.2)?);
        plan.densities = densities;
        plan.generations = generations;
        plan.runs = runs;
        plan.seed = seed;
        Ok(Self::new(Job::Sweep(Sweep::new(plan)?)))
    }

    #[staticmethod]
    fn from_json(is_census: bool, text: &str) -> Outcome<Self> {
        let job = if is_census { Job::Census(Census::from_json(text)?) } else { Job::Sweep(Sweep::from_json(text)?) };
        Ok(Self::new(job))
    }

    #[staticmethod]
    fn load(is_census: bool, path: PathBuf) -> Outcome<Self> {
        Ok(Self::new(if is_census { Job::Census(Census::load(path)?) } else { Job::Sweep(Sweep::load(path)?) }))
    }

    fn is_census(&self) -> bool {
        matches!(self.job, Job::Census(_))
    }

    fn to_json(&self) -> String {
        with_job!(&self.job, job => job.to_json())
    }

    fn save(&self, py: Python, path: PathBuf) -> Outcome<()> {
        Ok(py.detach(|| with_job!(&self.job, job => job.save(path)))?)
    }

    /// From now on, `run` and `merge` save the work at `path` now and then.
    fn set_checkpoint(&mut self, path: PathBuf) {
        self.checkpoint = Checkpoint::new(Some(&path));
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
        let mut csv = Vec::new();
        self.as_sweep()?.write_csv(&mut csv)?;
        Ok(csv)
    }

    fn plot(&self) -> Outcome<String> {
        Ok(self.as_sweep()?.plot())
    }
}
