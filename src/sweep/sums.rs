//! Sums of measures over runs. They are whole numbers, so neither their order nor the shards change anything.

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

/// The sum of a measure, and the sum of its squares. Packing saves a quarter of a sweep's memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(Rust, packed(8))]
struct Moments(i64, u128);

/// The moments of density, gain, complexity and activity at one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sums([Moments; 4]);

impl Sums {
    pub fn record(&mut self, measures: Measures, activity: f64) {
        let values = [measures.density, measures.gain, measures.complexity, activity];
        for (moments, value) in self.0.iter_mut().zip(values) {
            let scaled = nearest(value * SCALE as f64);
            *moments = Moments(moments.0 + scaled, moments.1 + scaled.pow(2) as u128);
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
            let unscaled = |value| nearest(value) as f64 / SCALE as f64;
            Statistic { mean: unscaled(sum as f64 / runs as f64), sd: unscaled(variance.sqrt()) }
        })
    }
}

/// The finished runs of one rule from one density.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Group {
    pub runs: u64,
    /// One for each generation of the plan.
    pub tallies: Box<[Sums]>,
}

impl Group {
    /// What a group takes besides its tallies, with its place in a map.
    const OWN_BYTES: u64 = 96;

    /// The memory of a group with so many tallies.
    pub fn bytes(tallies: usize) -> u64 {
        Self::OWN_BYTES + tallies as u64 * size_of::<Sums>() as u64
    }

    /// The memory of the groups in a piece of JSON. Each is an object with a list, and a tally is a list of four lists.
    pub fn bytes_once_read(json: &[u8]) -> u64 {
        let count = |bracket| memchr::memchr_iter(bracket, json).count() as u64;
        let list = size_of::<Sums>() as u64 / 5;
        count(b'[') * list + count(b'{') * (Self::OWN_BYTES - list)
    }

    pub fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        let more = other.tallies.iter().flat_map(|sums| sums.0);
        for (moments, more) in self.tallies.iter_mut().flat_map(|sums| &mut sums.0).zip(more) {
            *moments = Moments(moments.0 + more.0, moments.1 + more.1);
        }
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
        let mut sums = Sums::default();
        for value in [0.1, 0.3, 0.5] {
            sums.record(Measures { density: value, gain: 1.0, complexity: -value }, 0.0);
        }
        let found = sums.statistics(3).map(|statistic| (statistic.mean, statistic.sd));
        assert_eq!(found, [(0.3, 0.2), (1.0, 0.0), (-0.3, 0.2), (0.0, 0.0)]);
        assert!(sums.is_possible(3) && !sums.is_possible(2));
    }
}
