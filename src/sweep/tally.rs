//! Sums of measures over runs. They are whole numbers, so the order of adding, and the split into shards, change nothing.

use serde::{Deserialize, Serialize};

use crate::Measures;

/// Measures are summed in billionths. Each lies between -1 and 1.
const SCALE: i64 = 1_000_000_000;

/// The mean of a measure over the runs, and the sample standard deviation of one run. With one run, that is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Statistic {
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub sd: f64,
}

/// The sum of a measure, and the sum of its squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Moments(i64, u128);

/// The moments of density, gain, complexity and activity at one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tally([Moments; 4]);

impl Tally {
    pub fn record(&mut self, measures: Measures, activity: f64) {
        for (moments, value) in self.0.iter_mut().zip([measures.density, measures.gain, measures.complexity, activity])
        {
            let scaled = nearest(value * SCALE as f64);
            *moments = Moments(moments.0 + scaled, moments.1 + scaled.pow(2) as u128);
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (moments, more) in self.0.iter_mut().zip(other.0) {
            *moments = Moments(moments.0 + more.0, moments.1 + more.1);
        }
    }

    /// Whether some `runs` values could have these sums, which rules out overflow in everything that follows.
    pub fn is_possible(&self, runs: u64) -> bool {
        let runs = u128::from(runs);
        self.0.iter().all(|&Moments(sum, squares)| {
            squares <= runs * SCALE.pow(2) as u128 && u128::from(sum.unsigned_abs()).pow(2) <= runs * squares
        })
    }

    /// Density, gain, complexity and activity, rounded to billionths.
    pub fn statistics(&self, runs: u64) -> [Statistic; 4] {
        self.0.map(|Moments(sum, squares)| {
            let spread = u128::from(runs) * squares - u128::from(sum.unsigned_abs()).pow(2);
            let variance = spread as f64 / (runs * (runs - 1)).max(1) as f64;
            let [mean, sd] = [sum as f64 / runs as f64, variance.sqrt()].map(|it| nearest(it) as f64 / SCALE as f64);
            Statistic { mean, sd }
        })
    }
}

/// Like `round`, which is a slow library call on baseline x86-64.
fn nearest(value: f64) -> i64 {
    (value + 0.5f64.copysign(value)) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_mean_and_the_sample_standard_deviation() {
        let mut tally = Tally::default();
        for value in [0.1, 0.3, 0.5] {
            tally.record(Measures { density: value, gain: 1.0, complexity: -value }, 0.0);
        }
        let found = tally.statistics(3).map(|statistic| (statistic.mean, statistic.sd));
        assert_eq!(found, [(0.3, 0.2), (1.0, 0.0), (-0.3, 0.2), (0.0, 0.0)]);
        assert!(tally.is_possible(3) && !tally.is_possible(2));
    }
}
