//! Sums of measures over runs. They are whole numbers, so neither their order nor the shards change anything.

use serde::{Deserialize, Serialize};

use super::plan::SweepPlan;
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

impl Moments {
    fn record(&mut self, value: i64) {
        *self = Self(self.0 + value, self.1 + value.pow(2) as u128);
    }

    /// Whether some `runs` values could have these sums, which rules out overflow in everything that follows.
    fn is_possible(self, runs: u64) -> bool {
        let Self(sum, squares) = self;
        let runs = u128::from(runs);
        squares <= runs * SCALE.pow(2) as u128 && u128::from(sum.unsigned_abs()).pow(2) <= runs * squares
    }

    /// In the unit that the values were recorded in.
    fn statistic(self, runs: u64) -> Statistic {
        let Self(sum, squares) = self;
        let spread = u128::from(runs) * squares - u128::from(sum.unsigned_abs()).pow(2);
        let variance = spread as f64 / (runs * (runs - 1)).max(1) as f64;
        Statistic { mean: sum as f64 / runs as f64, sd: variance.sqrt() }
    }

    /// For values that were recorded in billionths, and rounded to those.
    fn unscaled_statistic(self, runs: u64) -> Statistic {
        let Statistic { mean, sd } = self.statistic(runs);
        let unscaled = |value| nearest(value) as f64 / SCALE as f64;
        Statistic { mean: unscaled(mean), sd: unscaled(sd) }
    }
}

/// The moments of damage and of its radius at one generation. The radius is in cells, and no grid has one above `SCALE`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct DamageSums([Moments; 2]);

impl DamageSums {
    pub fn record(&mut self, share: f64, radius: i64) {
        self.0[0].record(nearest(share * SCALE as f64));
        self.0[1].record(radius);
    }

    pub fn statistics(&self, runs: u64) -> [Statistic; 2] {
        [self.0[0].unscaled_statistic(runs), self.0[1].statistic(runs)]
    }
}

/// The moments of density, gain, complexity and activity at one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sums([Moments; 4]);

impl Sums {
    pub fn record(&mut self, measures: Measures, activity: f64) {
        let values = [measures.density, measures.gain, measures.complexity, activity];
        for (moments, value) in self.0.iter_mut().zip(values) {
            moments.record(nearest(value * SCALE as f64));
        }
    }

    /// Density, gain, complexity and activity, rounded to billionths.
    pub fn statistics(&self, runs: u64) -> [Statistic; 4] {
        self.0.map(|moments| moments.unscaled_statistic(runs))
    }
}

/// The finished runs of one group of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Group {
    pub runs: u64,
    /// One for each generation of the plan.
    pub tallies: Box<[Sums]>,
    /// The same, if the plan measures damage.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub damage: Box<[DamageSums]>,
}

impl Group {
    /// What a group takes besides its tallies, with its place in a map.
    const OWN_BYTES: u64 = 128;

    /// A group of so many runs, with nothing recorded yet.
    pub fn new(plan: &SweepPlan, runs: u64) -> Self {
        let [tallies, damage] = Self::lengths(plan);
        Self {
            runs,
            tallies: vec![Sums::default(); tallies].into(),
            damage: vec![DamageSums::default(); damage].into(),
        }
    }

    fn lengths(plan: &SweepPlan) -> [usize; 2] {
        [plan.generations.len(), if plan.damage { plan.generations.len() } else { 0 }]
    }

    /// The memory of a group of this plan.
    pub fn bytes(plan: &SweepPlan) -> u64 {
        let [tallies, damage] = Self::lengths(plan).map(|length| length as u64);
        Self::OWN_BYTES + tallies * size_of::<Sums>() as u64 + damage * size_of::<DamageSums>() as u64
    }

    /// Whether runs of this plan could have given these sums.
    pub fn is_possible(&self, plan: &SweepPlan) -> bool {
        [self.tallies.len(), self.damage.len()] == Self::lengths(plan)
            && self.moments().all(|moments| moments.is_possible(self.runs))
    }

    fn moments(&self) -> impl Iterator<Item = Moments> {
        self.tallies.iter().flat_map(|sums| sums.0).chain(self.damage.iter().flat_map(|sums| sums.0))
    }

    /// The memory of the groups in a piece of JSON. Each is an object with a list, and a tally is a list of four lists.
    pub fn bytes_once_read(json: &[u8]) -> u64 {
        let count = |bracket| memchr::memchr_iter(bracket, json).count() as u64;
        let list = size_of::<Sums>() as u64 / 5;
        count(b'[') * list + count(b'{') * (Self::OWN_BYTES - list)
    }

    pub fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        let damage = self.damage.iter_mut().flat_map(|sums| &mut sums.0);
        for (moments, more) in self.tallies.iter_mut().flat_map(|sums| &mut sums.0).chain(damage).zip(other.moments()) {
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
        assert_eq!([3, 2].map(|runs| sums.0.iter().all(|moments| moments.is_possible(runs))), [true, false]);
    }
}
