//! Patterns that do not settle: whether they grow, and what Catagolue calls them.

use super::{Trend, Verdict, Watch, universe_like};
use crate::Result;
use crate::analysis::objects::{Scene, pattern_of};

/// Catagolue looks for steady growth with periods up to this.
const MAX_GROWTH_PERIOD: u64 = 4800;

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
        && power(populations) > 1.3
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
    /// Names what did not settle, given the verdict of the run.
    pub fn unsettled(&mut self, verdict: &Verdict) -> Result<Unsettled> {
        let window = match verdict {
            Verdict::GrowsSteadily(Trend { period, .. }) | Verdict::Gun(super::Gun { period, .. }) => {
                2 * period.max(&32)
            }
            _ => 64,
        };
        let scene = if has_exploded(&self.populations) { None } else { self.scene(window)? };
        let steady = match &scene {
            Some(scene) => self.steady_growth_code(scene)?,
            None => None,
        };
        let irregular = match power(&self.populations) {
            ..1.3 => "PATHOLOGICAL",
            ..1.65 => "zz_REPLICATOR",
            ..2.1 => "zz_LINEAR",
            ..2.9 => "zz_EXPLOSIVE",
            _ => "zz_QUADRATIC",
        };
        Ok(Unsettled { apgcode: steady.unwrap_or_else(|| irregular.to_owned()), scene })
    }

    /// Runs the restless cells alone, so that oscillators elsewhere do not change the code.
    fn steady_growth_code(&mut self, scene: &Scene) -> Result<Option<String>> {
        let alone = universe_like(&self.universe, pattern_of(&scene.restless_cells()))?;
        let mut alone = Watch::new(alone, None, self.reporter);
        for span in [MAX_GROWTH_PERIOD / 4, 3 * MAX_GROWTH_PERIOD] {
            while alone.age() < span + span / 4 && alone.work < super::MAX_LIST_WORK {
                alone.step()?;
            }
            let recent = &alone.populations[alone.populations.len() / 5..];
            if let Some(trend) = Trend::of(recent) {
                return Ok((trend.gain > 0).then(|| trend.apgcode(recent)));
            }
        }
        Ok(None)
    }
}
