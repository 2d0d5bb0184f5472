//! Density, mean information gain and complexity of a bounded board, after Peña and Sayama, "Life Worth Mentioning".
//!
//! All three follow from seven counts, which are cheap to take from a pattern and from bit-sliced boards alike.

use num_traits::ToPrimitive;

use crate::kernel::lanes::{AxisCounts, Counts};
use crate::pattern::soup::split_mix;
use crate::{Error, Pattern, Rect, Result, Topology};

/// The shuffles that set the baseline of complexity hold this many cells in all. On a larger board their mean differs
/// from the entropy of the density by less than 3e-6, so that stands in.
const SHUFFLED_CELLS: u64 = 1 << 18;

/// What a [`Meter`] reads from one board. Cells in any state but 0 count as live, fading ones too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measures {
    /// The share of cells that live.
    pub density: f64,
    /// Mean information gain: how many bits a cell tells, once the cell beside it is known.
    pub gain: f64,
    /// How much lower the gain is than that of the same cells shuffled, in bits.
    pub complexity: f64,
}

/// Measures boards of one size. Making one takes a few milliseconds, so keep it for the next board.
///
/// ```
/// use gliderlab::{Meter, Pattern, Topology};
///
/// let stripes = Pattern::from_cells((-4..4).flat_map(|y| [(-4, y), (-2, y), (0, y), (2, y)]));
/// let measures = Meter::new(Topology::torus(8, 8)?)?.measure(&stripes);
/// assert_eq!((measures.density, measures.gain), (0.5, 0.0));
/// assert!(measures.complexity > 0.9);
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Meter {
    top_left: (i64, i64),
    width: u64,
    height: u64,
    /// n log2 n for every count, on a small board.
    weighted_logs: Vec<f64>,
    /// The mean gain of shuffled boards, by population, on a small board.
    shuffled_gains: Vec<f64>,
}

impl Meter {
    /// A meter for a grid that is finite both ways.
    pub fn new(topology: Topology) -> Result<Self> {
        let (width, height) = bounded_size(topology)?;
        let top_left = topology.top_left();
        let mut meter = Self { top_left, width, height, weighted_logs: Vec::new(), shuffled_gains: Vec::new() };
        if meter.cells() <= SHUFFLED_CELLS {
            meter.weighted_logs = (0..=meter.cells()).map(weighted_log).collect();
            meter.shuffled_gains = meter.mean_shuffled_gains();
        }
        Ok(meter)
    }

    /// Measures the cells of `pattern` that lie on the grid.
    pub fn measure(&self, pattern: &Pattern) -> Measures {
        let (left, top) = self.top_left;
        let width = self.width as i64;
        let height = self.height as i64;
        let board = pattern.crop(&Rect::new(left, top, width, height));
        let count = |part: &Pattern| part.population().to_u64().expect("a grid has fewer than 2^64 cells");
        let pairs = |dx: i32, dy: i32| count(&board.intersection(&board.moved(&dx.into(), &dy.into())));
        let column = |x| count(&board.crop(&Rect::new(x, top, 1, height)));
        let row = |y| count(&board.crop(&Rect::new(left, y, width, 1)));
        let axes = [
            AxisCounts { pairs: pairs(1, 0), ends: [left, left + width - 1].map(column) },
            AxisCounts { pairs: pairs(0, 1), ends: [top, top + height - 1].map(row) },
        ];
        self.read(&Counts { population: count(&board), axes })
    }

    /// A soup that fills the grid.
    pub(super) fn soup(&self, density: f64, seed: u64, memory: u64) -> Result<Pattern> {
        Pattern::soup(self.width, self.height, density, seed, memory)?.shift(self.top_left.0, self.top_left.1)
    }

    pub(super) fn cells(&self) -> u64 {
        self.width * self.height
    }

    pub(super) fn read(&self, counts: &Counts) -> Measures {
        let cells = self.cells();
        let live = counts.population;
        let gain = self.gain(counts);
        let shuffled = self.shuffled_gains.get(live as usize).copied();
        let shuffled = shuffled.unwrap_or_else(|| self.information(cells, [live]) / cells as f64);
        Measures { density: live as f64 / cells as f64, gain, complexity: shuffled - gain }
    }

    /// H(b | a) = H(a, b) - H(a) for adjacent cells a and b, averaged over the directions that have any.
    fn gain(&self, counts: &Counts) -> f64 {
        let mut sum = 0.0;
        let mut directions = 0.0;
        for (axis, line) in counts.axes.iter().zip([self.height, self.width]) {
            let pairs = self.cells() - line;
            if pairs > 0 {
                let [seconds, firsts] = axis.ends.map(|end| counts.population - end);
                let joint = self.information(pairs, [axis.pairs, firsts - axis.pairs, seconds - axis.pairs]);
                let one_way = |known| joint - self.information(pairs, [known]);
                sum += (one_way(firsts) + one_way(seconds)) / pairs as f64;
                directions += 2.0;
            }
        }
        if sum > 0.0 { sum / directions } else { 0.0 }
    }

    /// `total` times the entropy of its split into `parts` and the rest.
    fn information<const N: usize>(&self, total: u64, parts: [u64; N]) -> f64 {
        let term = |count: u64| self.weighted_logs.get(count as usize).copied().unwrap_or_else(|| weighted_log(count));
        term(total) - term(total - parts.iter().sum::<u64>()) - parts.map(term).iter().sum::<f64>()
    }

    /// Fills boards in random orders. After k cells, each is a shuffle of any board with population k.
    fn mean_shuffled_gains(&self) -> Vec<f64> {
        let width = self.width as usize;
        let height = self.height as usize;
        let cells = self.cells() as usize;
        let shuffles = SHUFFLED_CELLS / self.cells();
        let mut gains = vec![0.0; cells + 1];
        let mut order: Vec<_> = (0..height).flat_map(|y| (0..width).map(move |x| [x, y])).collect();
        for shuffle in 0..shuffles {
            let mut live = vec![false; cells];
            let mut counts = Counts::default();
            for filled in 0..cells {
                let pick = split_mix(shuffle, filled as u64) % (cells - filled) as u64;
                order.swap(filled, filled + pick as usize);
                let [x, y] = order[filled];
                let cell = y * width + x;
                live[cell] = true;
                counts.population += 1;
                for (axis, (at, side, stride)) in counts.axes.iter_mut().zip([(x, width, 1), (y, height, width)]) {
                    let first = at == 0;
                    let last = at == side - 1;
                    axis.pairs += u64::from(!first && live[cell - stride]) + u64::from(!last && live[cell + stride]);
                    axis.ends = [axis.ends[0] + u64::from(first), axis.ends[1] + u64::from(last)];
                }
                gains[filled + 1] += self.gain(&counts) / shuffles as f64;
            }
        }
        gains
    }
}

pub(super) fn bounded_size(grid: Topology) -> Result<(u64, u64)> {
    let unbounded =
        || Error::invalid(format!("measures need a board that is finite both ways, not {}", grid.describe()));
    grid.width().zip(grid.height()).ok_or_else(unbounded)
}

fn weighted_log(count: u64) -> f64 {
    count as f64 * (count.max(1) as f64).log2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_and_full_boards_of_any_shape_have_no_gain_and_no_complexity() {
        for (width, height) in [(1, 1), (1, 9), (9, 1), (50, 50), (1000, 300)] {
            let meter = Meter::new(Topology::walls(width, height).unwrap()).unwrap();
            for density in [0.0, 1.0] {
                let measures = meter.measure(&meter.soup(density, 0, u64::MAX).unwrap());
                assert_eq!(measures, Measures { density, gain: 0.0, complexity: 0.0 });
            }
        }
    }

    #[test]
    fn noise_has_no_complexity_on_average() {
        // The entropy of the density, as a baseline, would leave 0.007 on the small board.
        for (side, boards, tolerance) in [(10, 2000, 0.001), (600, 1, 0.0001)] {
            let meter = Meter::new(Topology::torus(side, side).unwrap()).unwrap();
            let complexity = |seed| meter.measure(&meter.soup(0.3, seed, u64::MAX).unwrap()).complexity;
            let total: f64 = (0..boards).map(complexity).sum();
            assert!((total / boards as f64).abs() < tolerance, "{total}");
        }
    }
}
