//! Censuses and sweeps. Both are numbered pieces of work whose results merge exactly, so Python drives them alike.

use std::path::PathBuf;

use gliderlab::{Census, RuleSet, Sweep, SweepPlan, Topology};
use pyo3::prelude::*;

use crate::call::{Budget, Outcome, Watch, invalid};

enum Kind {
    Census(Census),
    Sweep(Sweep),
}

#[pyclass(module = "gliderlab._core")]
pub struct Work(Kind);

impl Work {
    fn as_sweep(&self) -> Outcome<&Sweep> {
        match &self.0 {
            Kind::Sweep(sweep) => Ok(sweep),
            Kind::Census(_) => Err(invalid("this is a census, not a sweep")),
        }
    }
}

#[pymethods]
impl Work {
    #[staticmethod]
    fn census(rule: &str, root: &str, soups: u64) -> Outcome<Self> {
        Ok(Self(Kind::Census(Census::new(rule.parse()?, root, soups)?)))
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
        Ok(Self(Kind::Sweep(Sweep::new(plan)?)))
    }

    #[staticmethod]
    fn from_json(is_census: bool, text: &str) -> Outcome<Self> {
        Ok(Self(if is_census { Kind::Census(Census::from_json(text)?) } else { Kind::Sweep(Sweep::from_json(text)?) }))
    }

    #[staticmethod]
    fn load(is_census: bool, path: PathBuf) -> Outcome<Self> {
        Ok(Self(if is_census { Kind::Census(Census::load(path)?) } else { Kind::Sweep(Sweep::load(path)?) }))
    }

    fn is_census(&self) -> bool {
        matches!(self.0, Kind::Census(_))
    }

    fn to_json(&self) -> String {
        match &self.0 {
            Kind::Census(census) => census.to_json(),
            Kind::Sweep(sweep) => sweep.to_json(),
        }
    }

    fn save(&self, py: Python, path: PathBuf) -> Outcome<()> {
        Ok(py.detach(|| match &self.0 {
            Kind::Census(census) => census.save(path),
            Kind::Sweep(sweep) => sweep.save(path),
        })?)
    }

    /// How many soups or boards are done, and how many there are.
    fn status(&self) -> (u64, u64) {
        match &self.0 {
            Kind::Census(census) => (census.done(), census.total()),
            Kind::Sweep(sweep) => (sweep.done(), sweep.total()),
        }
    }

    fn missing(&self) -> Vec<(u64, u64)> {
        let ranges = match &self.0 {
            Kind::Census(census) => census.missing(),
            Kind::Sweep(sweep) => sweep.missing(),
        };
        ranges.into_iter().map(|range| (range.start, range.end)).collect()
    }

    /// Adds a shard's results, or a checkpoint's, which may be of a smaller census.
    fn merge(&mut self, other: &Self) -> Outcome<()> {
        let all = 0..self.status().1;
        match &mut self.0 {
            Kind::Sweep(sweep) => Ok(sweep.resume(other.as_sweep()?, all)?),
            Kind::Census(census) => match &other.0 {
                Kind::Census(other) => Ok(census.resume(other, all)?),
                Kind::Sweep(_) => Err(invalid("this is a sweep, not a census")),
            },
        }
    }

    /// The work so far is saved at `checkpoint` whenever `report` returns true.
    fn run(
        &mut self,
        py: Python,
        shard: (u64, u64),
        budget: Budget,
        report: Option<Py<PyAny>>,
        checkpoint: Option<PathBuf>,
    ) -> Outcome<()> {
        let numbers = shard.0..shard.1;
        let options = budget.options();
        let path = checkpoint.as_ref();
        Watch::run(py, report, |watch| {
            Ok(match &mut self.0 {
                Kind::Census(census) => census.run_with(numbers, &options, |census| {
                    watch.progress_or_save(census.done(), || path.map_or(Ok(()), |path| census.save(path)))
                }),
                Kind::Sweep(sweep) => sweep.run_with(numbers, &options, |sweep| {
                    watch.progress_or_save(sweep.done(), || path.map_or(Ok(()), |path| sweep.save(path)))
                }),
            }?)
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
