//! Patterns that do not settle: whether they grow, and what Catagolue calls them.

use crate::platform::Instant;
use std::ops::ControlFlow;
use std::time::Duration;

use num_bigint::BigInt;

use super::{Trend, Verdict, Watch, universe_like};
use crate::Result;
use crate::objects::{Area, Scene, pattern_of};

/// Catagolue looks for steady growth with periods up to this.
const MAX_GROWTH_PERIOD: u64 = 4800;
/// Periods up to this are looked for even if the whole pattern shows none. It takes in the switch engines.
const USUAL_GROWTH_PERIOD: u64 = 400;
/// The longest period of an object that is told apart from the growth.
const USUAL_WINDOW: u64 = 64;
/// The [`power`] above which a population counts as rising.
const GROWING: f64 = 1.3;

/// The power of time with which the sum of the populations rose, over the last seven eighths of the run.
///
/// It is 1 for a steady population, 2 for a gun and 3 for something that fills the plane.
fn power(populations: &[u64]) -> f64 {
    let least = populations.iter().min().unwrap_or(&0);
    let sum = |part: &[u64]| part.iter().map(|population| (population - least) as f64 + 1.0).sum::<f64>();
    (sum(populations) / sum(&populations[..populations.len().div_ceil(8)])).log(8.0)
}

/// Whether the later half of the run is far above the start and above `floor`, and still rising.
fn has_grown(populations: &[u64], floor: u64) -> bool {
    let (earlier, later) = populations.split_at(populations.len() / 2);
    let peak = |part: &[u64]| part.iter().copied().max().unwrap_or(0);
    peak(later) >= populations[0].saturating_mul(8).max(floor)
        && peak(later) > peak(earlier)
        && power(populations) > GROWING
}

/// Far more than any small pattern reaches on its way to settling.
pub(super) fn has_kept_growing(populations: &[u64]) -> bool {
    has_grown(populations, 10_000)
}

/// So much that there is no point in running on.
pub(super) fn has_exploded(populations: &[u64]) -> bool {
    has_grown(populations, 100_000) && power(populations) > 2.1
}

/// What is known of a pattern that did not settle.
pub(crate) struct Unsettled {
    /// `yl...` for steady growth, `zz_...` for other growth, or else `PATHOLOGICAL`.
    pub apgcode: String,
    /// The objects that stand apart from the growth, unless there is too much to look through.
    pub scene: Option<Scene>,
}

impl Watch<'_, '_> {
    /// Whether something that is no spaceship has gone much further than the turmoil of a small soup ever does.
    pub(super) fn is_spreading(&mut self) -> Result<bool> {
        const EARLIEST: u64 = 8192;
        const FAR: i64 = 1000;
        if self.age() < EARLIEST || power(&self.populations) <= GROWING {
            return Ok(false);
        }
        let restless = self.scene(USUAL_WINDOW)?.map_or(Vec::new(), |scene| scene.restless);
        let mut areas = restless.iter().map(|cells| Area::of(cells));
        Ok(areas.any(|area| [area.left, area.top, area.right, area.bottom].iter().any(|at| at.abs() > FAR)))
    }

    /// Jumps a copy far ahead, and gives the last generation looked at if the population has kept to the trend.
    ///
    /// A sawtooth rises as steadily as a puffer, for a hundred times its age and more, before it falls.
    pub(super) fn look_ahead(&mut self, trend: Trend) -> Result<Option<u64>> {
        /// Steady growth is regular, and so jumps in milliseconds. This ends the wait for any that is not.
        const PATIENCE: Duration = Duration::from_secs(10);
        // Off the plane, a jump is no quicker than its steps.
        let doublings = if self.universe.topology().is_plane() { 12 } else { 2 };
        let mut copy = universe_like(&self.universe, self.universe.pattern())?;
        let started = Instant::now();
        let mut until = self.age();
        let mut is_steady = true;
        for _ in 0..doublings {
            let generations = until.next_multiple_of(trend.period);
            let before = copy.population();
            let jumped = copy.advance_with(generations, |_| {
                if started.elapsed() > PATIENCE { ControlFlow::Break(()) } else { self.reporter.flow() }
            });
            // The caller's request to stop is an error. Want of time or memory only leaves the claim smaller.
            self.reporter.pulse()?;
            if jumped.is_err() {
                break;
            }
            until += generations;
            let gain = copy.population() - before;
            if gain <= BigInt::ZERO {
                self.setback = Some(until);
                return Ok(None);
            }
            is_steady &= gain == BigInt::from(generations / trend.period) * trend.gain;
        }
        Ok(is_steady.then_some(until))
    }

    /// Names what did not settle, given the verdict of the run.
    pub fn unsettled(&mut self, verdict: &Verdict) -> Result<Unsettled> {
        let period = match verdict {
            Verdict::GrowsSteadily { trend: Trend { period, .. }, .. } | Verdict::Gun(super::Gun { period, .. }) => {
                *period
            }
            _ => 0,
        };
        let scene = if has_exploded(&self.populations) { None } else { self.scene(USUAL_WINDOW.max(2 * period))? };
        let steady = match &scene {
            Some(scene) => self.steady_growth_code(scene, period)?,
            None => None,
        };
        let irregular = match power(&self.populations) {
            ..GROWING => "PATHOLOGICAL",
            ..1.65 => "zz_REPLICATOR",
            ..2.1 => "zz_LINEAR",
            ..2.9 => "zz_EXPLOSIVE",
            _ => "zz_QUADRATIC",
        };
        Ok(Unsettled { apgcode: steady.unwrap_or_else(|| irregular.to_owned()), scene })
    }

    /// Runs the restless cells alone, so that oscillators elsewhere do not change the code.
    fn steady_growth_code(&mut self, scene: &Scene, likely_period: u64) -> Result<Option<String>> {
        let alone = universe_like(&self.universe, pattern_of(&scene.restless_cells()))?;
        let mut alone = Watch::new(alone, None, self.reporter);
        let span = 3 * likely_period.clamp(USUAL_GROWTH_PERIOD, MAX_GROWTH_PERIOD);
        while alone.age() < span + span / 4 && alone.work < super::MAX_LIST_WORK {
            alone.step()?;
        }
        let recent = &alone.populations[alone.populations.len() / 5..];
        Ok(Trend::of(recent).filter(|trend| trend.gain > 0).map(|trend| trend.apgcode(recent)))
    }
}
