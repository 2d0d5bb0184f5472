//! A sweep's results as rows and as CSV.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::{Statistic, Sweep};
use crate::Result;

const HEADER: &str = "rule,start_density,generation,runs,density_mean,density_sd,gain_mean,gain_sd,\
                      complexity_mean,complexity_sd,activity_mean,activity_sd";

/// The measures of one rule, from one density, at one generation. See [`Measures`](crate::Measures).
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
}

impl Sweep {
    /// The results so far, by rule, then density, then generation.
    pub fn rows(&self) -> impl Iterator<Item = SweepRow> + '_ {
        self.groups.keys().flat_map(|&number| self.group_rows(number))
    }

    pub(super) fn group_rows(&self, number: u64) -> impl DoubleEndedIterator<Item = SweepRow> {
        let group = &self.groups[&number];
        let (rule, start_density) = self.plan.group(number);
        self.plan.generations.iter().zip(&group.tallies).map(move |(&generation, sums)| {
            let [density, gain, complexity, activity] = sums.statistics(group.runs);
            let rule = self.plan.rules.spelling(rule);
            SweepRow { rule, start_density, generation, runs: group.runs, density, gain, complexity, activity }
        })
    }

    /// Writes [`Sweep::rows`] as CSV, under a line of column names.
    pub fn write_csv(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        writeln!(out, "{HEADER}")?;
        for row in self.rows() {
            out.write_all(csv_text(row.rule).as_bytes())?;
            write_field(&mut out, row.start_density)?;
            write_field(&mut out, row.generation)?;
            write_field(&mut out, row.runs)?;
            for statistic in [row.density, row.gain, row.complexity, row.activity] {
                write_field(&mut out, statistic.mean)?;
                write_field(&mut out, statistic.sd)?;
            }
            out.write_all(b"\n")?;
        }
        Ok(out.flush()?)
    }
}

fn csv_text(text: String) -> String {
    if text.contains([',', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// JSON's numbers are the shortest that read back exactly, and its writer is several times quicker than `write!`.
fn write_field(out: &mut impl Write, number: impl Serialize) -> io::Result<()> {
    out.write_all(b",")?;
    Ok(serde_json::to_writer(out, &number)?)
}

#[test]
fn a_rule_with_a_comma_is_one_field() {
    assert_eq!(["B3/S23", "R2,C0", "a\"b"].map(|text| csv_text(text.into())), ["B3/S23", "\"R2,C0\"", "\"a\"\"b\""]);
}
