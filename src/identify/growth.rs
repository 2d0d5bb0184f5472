//! Patterns that do not settle: whether they grow, and what Catagolue calls them.

use super::observation::Observation;
use super::scenes::MAX_LIST_WORK;
use super::trend::Trend;
use super::verdict::Verdict;
use crate::Result;
use crate::objects::{Area, Scene, pattern_of};
use crate::pattern::low_bits;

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

/// Whether it has grown far beyond what any small pattern reaches on its way to settling.
pub(super) fn has_kept_growing(populations: &[u64]) -> bool {
    has_grown(populations, 10_000)
}

/// Whether it has grown so far and so fast that there is no point in running on.
pub(super) fn has_exploded(populations: &[u64]) -> bool {
    has_grown(populations, 100_000) && power(populations) > 2.1
}

impl Observation<'_, '_> {
    /// Whether something that is no spaceship has gone much further than the activity of a small soup ever does.
    pub(super) async fn is_spreading(&mut self) -> Result<bool> {
        const EARLIEST: u64 = 8192;
        const FAR: i64 = 1000;
        if self.age() < EARLIEST || power(&self.populations) <= GROWING {
            return Ok(false);
        }
        let aperiodic = self.scene(USUAL_WINDOW).await?.map_or(Vec::new(), |scene| scene.aperiodic);
        let mut areas = aperiodic.iter().map(|cells| Area::of(cells));
        Ok(areas.any(|area| [area.left, area.top, area.right, area.bottom].iter().any(|at| at.abs() > FAR)))
    }

    /// Names what did not settle: `yl...` for steady growth, `zz_...` for other growth, or else `PATHOLOGICAL`.
    /// The scene has the objects that stand apart from it, unless there is too much to look through.
    pub async fn unsettled(&mut self, verdict: &Verdict) -> Result<(String, Option<Scene>)> {
        let period = match verdict {
            Verdict::GrowsSteadily { trend: Trend { period, .. }, .. } | Verdict::Gun { period, .. } => *period,
            _ => 0,
        };
        let scene =
            if has_exploded(&self.populations) { None } else { self.scene(USUAL_WINDOW.max(2 * period)).await? };
        let steady = match &scene {
            Some(scene) => self.steady_growth_code(scene, period).await?,
            None => None,
        };
        let irregular = match power(&self.populations) {
            ..GROWING => "PATHOLOGICAL",
            ..1.65 => "zz_REPLICATOR",
            ..2.1 => "zz_LINEAR",
            ..2.9 => "zz_EXPLOSIVE",
            _ => "zz_QUADRATIC",
        };
        Ok((steady.unwrap_or_else(|| irregular.to_owned()), scene))
    }

    /// Runs the aperiodic cells alone, so that oscillators elsewhere do not change the code.
    async fn steady_growth_code(&mut self, scene: &Scene, likely_period: u64) -> Result<Option<String>> {
        let mut alone = self.universe_with(pattern_of(&scene.aperiodic_cells()))?;
        let mut populations = vec![low_bits(&alone.population())];
        let mut work = 0;
        let span = 3 * likely_period.clamp(USUAL_GROWTH_PERIOD, MAX_GROWTH_PERIOD);
        while populations.len() as u64 <= span + span / 4 && work < MAX_LIST_WORK {
            let population = low_bits(&self.advance_copy(&mut alone, 1).await?.population());
            populations.push(population);
            work += population;
        }
        let recent = &populations[populations.len() / 5..];
        Ok(Trend::of(recent).filter(|trend| trend.gain > 0).map(|trend| trend.apgcode(recent)))
    }
}
