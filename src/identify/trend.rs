//! Regularity in a series of populations.

use md5::{Digest, Md5};

/// Populations whose change over `period` generations comes back every `period` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trend {
    pub period: u64,
    /// The latest change over one period.
    pub gain: i64,
}

fn change(populations: &[u64], from: usize, generations: usize) -> i64 {
    populations[from + generations].wrapping_sub(populations[from]) as i64
}

impl Trend {
    /// The trend of least period that all of `populations` follow, at least three times over.
    pub fn of(populations: &[u64]) -> Option<Self> {
        let count = populations.len();
        let holds = |&period: &usize| {
            (0..count - 2 * period)
                .all(|at| change(populations, at, period) == change(populations, at + period, period))
        };
        let period = (1..=count / 3).find(holds)?;
        Some(Self { period: period as u64, gain: change(populations, count - 1 - period, period) })
    }

    /// A number of generations that the period of the cells is likely to divide. That of their number may be a fraction
    /// or a multiple of it.
    pub fn span_of_cells(self) -> u64 {
        self.period * if self.period < 20 { 120 } else { 12 }
    }

    /// The least period over which the population rises by the same amount more each time, and that amount.
    pub fn of_gains(populations: &[u64]) -> Option<Self> {
        let count = populations.len();
        let rise =
            |at: usize, period| change(populations, at + period, period).wrapping_sub(change(populations, at, period));
        let period =
            (1..=count / 4).find(|&period| (1..count - 2 * period).all(|at| rise(at, period) == rise(0, period)))?;
        Some(Self { period: period as u64, gain: rise(0, period) }).filter(|trend| trend.gain > 0)
    }

    /// Catagolue's name for steady growth, from the populations that gave this trend.
    pub fn apgcode(self, populations: &[u64]) -> String {
        let period = self.period as usize;
        let gains: Vec<i64> = (0..2 * period).map(|at| change(populations, at, period)).collect();
        let lag = (1..period).find(|&lag| gains[..period] == gains[lag..lag + period]).unwrap_or(period);
        let moment = |power| (0..period).map(|at| i128::from(change(populations, at, lag)).pow(power)).sum::<i128>();
        let digest = Md5::digest(format!("{}#{}", moment(2), moment(3)));
        format!("yl{period}_{lag}_{}_{:032x}", moment(1), u128::from_be_bytes(digest.into()))
    }
}
