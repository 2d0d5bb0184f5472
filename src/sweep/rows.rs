//! A sweep's results as rows and as CSV.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::plan::Setting;
use super::{Statistic, Sweep};
use crate::Result;
use crate::words::csv_text;

/// The measures of one rule, from one density, at one synchrony, noise and generation. See [`Measures`](crate::Measures).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepRow {
    /// The rule, in its canonical spelling.
    pub rule: String,
    /// The density of the starting soups.
    pub start_density: f64,
    /// When the boards were measured.
    pub generation: u64,
    /// How many runs are behind the figures. It is less than planned until every shard is in.
    pub runs: u64,
    /// The share of cells that live.
    pub density: Statistic,
    /// Mean information gain, in bits.
    pub gain: Statistic,
    /// Complexity, in bits.
    pub complexity: Statistic,
    /// The share of cells that were born or died in the step to this generation. It is 0 at generation 0.
    pub activity: Statistic,
    /// The probability that a cell was updated.
    pub synchrony: f64,
    /// The probability that a cell was flipped.
    pub noise: f64,
    /// The share of cells that differ from the twin's, under [`SweepPlan::damage`](crate::SweepPlan::damage).
    pub damage: Option<Statistic>,
    /// How far the furthest of those is from the flipped cell, along either axis.
    pub damage_radius: Option<Statistic>,
    /// Which run this is, from 0, under [`SweepPlan::per_run`](crate::SweepPlan::per_run). Each mean is then its own value.
    pub run: Option<u64>,
}

impl Sweep {
    /// The results so far, by rule, then density, synchrony, noise, run and generation.
    pub fn rows(&self) -> impl Iterator<Item = SweepRow> + '_ {
        self.groups.keys().flat_map(|&number| self.group_rows(number))
    }

    pub(super) fn group_rows(&self, number: u64) -> impl DoubleEndedIterator<Item = SweepRow> {
        let group = &self.groups[&number];
        let Setting { rule, density: start_density, synchrony, noise } = self.plan.setting(number);
        let run = self.plan.per_run.then_some(number % self.plan.runs);
        self.plan.generations.iter().enumerate().map(move |(sample, &generation)| {
            let runs = group.runs;
            let [density, gain, complexity, activity] = group.tallies[sample].statistics(runs);
            let (damage, damage_radius) = group.damage.get(sample).map(|sums| sums.statistics(runs).into()).unzip();
            let rule = self.plan.rules.spelling(rule);
            SweepRow {
                rule,
                start_density,
                generation,
                runs,
                density,
                gain,
                complexity,
                activity,
                synchrony,
                noise,
                damage,
                damage_radius,
                run,
            }
        })
    }

    fn csv_header(&self) -> String {
        let per_run = self.plan.per_run;
        let measure = |name: &str| if per_run { format!(",{name}") } else { format!(",{name}_mean,{name}_sd") };
        let mut header = format!("rule,start_density,generation,{}", if per_run { "run" } else { "runs" });
        header.extend(["density", "gain", "complexity", "activity"].map(measure));
        header.extend(self.plan.varies_updating().then_some(",synchrony,noise"));
        header.extend(["damage", "damage_radius"].map(measure).into_iter().filter(|_| self.plan.damage));
        header
    }

    /// Writes [`Sweep::rows`] as CSV, under a line of column names. Those of random updating and damage come last, if
    /// the plan has them.
    pub fn write_csv(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        writeln!(out, "{}", self.csv_header())?;
        let write_measure = |out: &mut BufWriter<_>, statistic: Statistic| {
            write_field(out, statistic.mean)?;
            if self.plan.per_run { Ok(()) } else { write_field(out, statistic.sd) }
        };
        for row in self.rows() {
            out.write_all(csv_text(&row.rule).as_bytes())?;
            write_field(&mut out, row.start_density)?;
            write_field(&mut out, row.generation)?;
            write_field(&mut out, row.run.unwrap_or(row.runs))?;
            for statistic in [row.density, row.gain, row.complexity, row.activity] {
                write_measure(&mut out, statistic)?;
            }
            if self.plan.varies_updating() {
                write_field(&mut out, row.synchrony)?;
                write_field(&mut out, row.noise)?;
            }
            for statistic in row.damage.into_iter().chain(row.damage_radius) {
                write_measure(&mut out, statistic)?;
            }
            out.write_all(b"\n")?;
        }
        Ok(out.flush()?)
    }
}

/// JSON's numbers are the shortest that read back exactly, and its writer is several times quicker than `write!`.
fn write_field(out: &mut impl Write, number: impl Serialize) -> io::Result<()> {
    out.write_all(b",")?;
    Ok(serde_json::to_writer(out, &number)?)
}
