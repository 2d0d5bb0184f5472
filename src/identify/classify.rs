//! Running a pattern until it is clear what becomes of it.
//!
//! The population is cheap to follow, so it is what suggests an answer: a period, or steady growth. The cells then
//! have to confirm it, either by the whole pattern coming back or by a [`Scene`](crate::objects::Scene) that is settled.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::growth;
use super::observation::Observation;
use super::scenes::LIGHT_LIST_WORK;
use super::trend::Trend;
use super::verdict::{Outlook, Verdict};
use crate::objects::Motion;
use crate::work::BoxedWork;
use crate::{Pattern, Rect, Result, Universe};

/// About how many times slower a list of cells is stepped than a universe.
const LIST_SLOWDOWN: u64 = 50;

/// When to give up.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub generations: u64,
    /// The sum of the populations.
    pub work: u64,
    /// Whether to stop at the first clear sign of growth, without waiting for it to become steady.
    pub stops_at_first_growth: bool,
}

impl Observation<'_, '_> {
    pub fn classify(&mut self, budget: Budget) -> BoxedWork<'_, Verdict> {
        Box::pin(async move {
            /// Even a vast pattern gets this long to show a short period.
            const MIN_GENERATIONS: u64 = 64;
            let start = Snapshot::of(&self.universe, 0);
            let side = start.bounds.as_ref().map_or(Some(0), |bounds| bounds.width().max(bounds.height()).to_u64());
            // On a bounded board under B0, cells are born again from nothing.
            let can_die = !(self.universe.topology().is_bounded() && self.universe.rule().births_from_nothing());
            let mut recent = start.clone();
            let mut next_check = 16;
            if can_die && start.pattern.is_empty() {
                return Ok(Verdict::Dies);
            }
            while self.age() < budget.generations && (self.work < budget.work || self.age() < MIN_GENERATIONS) {
                if self.step().await? == BigInt::ZERO && can_die {
                    return Ok(Verdict::Dies);
                }
                let age = self.age();
                for snapshot in [&start, &recent].into_iter().take(if recent.age == 0 { 1 } else { 2 }) {
                    if self.populations[snapshot.age as usize] == self.population()
                        && let Some((dx, dy)) = snapshot.found_in(&self.universe)
                    {
                        let motion = Motion { period: age - snapshot.age, dx, dy };
                        return self.repeating(motion, snapshot.age == 0).await;
                    }
                }
                if age.is_power_of_two() {
                    recent = Snapshot::of(&self.universe, age);
                    if budget.stops_at_first_growth && self.is_spreading().await? {
                        let rising = self.trend().filter(|trend| trend.gain > 0);
                        return Ok(rising.map_or(Verdict::Grows(Outlook::default()), |trend| Verdict::GrowsSteadily {
                            trend,
                            until: age,
                        }));
                    }
                }
                if age == next_check {
                    next_check += (age / 8).max(8);
                    if let Some(verdict) =
                        self.check_trend(side.unwrap_or(u64::MAX), budget.stops_at_first_growth).await?
                    {
                        return Ok(verdict);
                    }
                }
            }
            let affordable = (LIGHT_LIST_WORK / self.population().max(1)).min(64);
            Ok(match self.settled_scene(&[affordable]).await? {
                Some(scene) => Verdict::Settled(scene),
                None if self.can_grow() && growth::has_kept_growing(&self.populations) => {
                    self.rising(budget.stops_at_first_growth).await?.unwrap_or(Verdict::Unknown)
                }
                None => Verdict::Unknown,
            })
        })
    }

    /// The verdict on a population that has risen far, unless a look ahead shows that it stops.
    async fn rising(&mut self, stops_at_first_growth: bool) -> Result<Option<Verdict>> {
        let outlook = if stops_at_first_growth { Some(Outlook::default()) } else { self.outlook().await? };
        Ok(outlook.map(Verdict::Grows))
    }

    fn can_grow(&self) -> bool {
        !self.universe.topology().is_bounded() && self.growth_ends_by <= self.age()
    }

    /// The populations of the last quarter of the run.
    fn recent_populations(&self) -> &[u64] {
        &self.populations[(self.age() - (self.age() / 4).max(12)) as usize..]
    }

    fn trend(&self) -> Option<Trend> {
        Trend::of(self.recent_populations())
    }

    /// The `yl` code of the whole pattern, for an engine that takes long to settle when its trail is taken away.
    pub(super) fn code_of_trend(&self) -> Option<String> {
        self.trend().map(|trend| trend.apgcode(self.recent_populations()))
    }

    /// Follows up what the population suggests. `side` is the size of the pattern at the start.
    async fn check_trend(&mut self, side: u64, stops_at_first_growth: bool) -> Result<Option<Verdict>> {
        let age = self.age();
        let Some(trend) = self.trend() else {
            let has_exploded = self.can_grow() && growth::has_exploded(&self.populations);
            return if has_exploded { self.rising(stops_at_first_growth).await } else { Ok(None) };
        };
        if trend.gain == 0 {
            // The period of the cells may be a multiple of the period of their number.
            let affordable = LIGHT_LIST_WORK.max(self.work / LIST_SLOWDOWN) / self.population().max(1);
            let longer = ((8 * trend.period + 56) << self.aperiodic_scenes.min(16)).min(age.max(64)).min(affordable);
            return Ok(self.settled_scene(&[(2 * trend.period).max(8), longer]).await?.map(Verdict::Settled));
        }
        if trend.gain < 0 || !self.can_grow() {
            return Ok(None);
        }
        if let Some(gun) = self.find_gun(trend).await? {
            return Ok(Some(gun));
        }
        // By then, whatever grows at c/8 or faster has passed all that it could have run into.
        if age < side.saturating_mul(8).max(2000) {
            return Ok(None);
        }
        let until = if stops_at_first_growth { Some(age) } else { self.steady_until(trend).await? };
        Ok(until.map(|until| Verdict::GrowsSteadily { trend, until }))
    }
}

/// An earlier generation, to compare with.
#[derive(Clone)]
struct Snapshot {
    age: u64,
    pattern: Pattern,
    bounds: Option<Rect>,
    background_alive: bool,
}

impl Snapshot {
    fn of(universe: &Universe, age: u64) -> Self {
        let pattern = universe.pattern();
        Self { age, bounds: pattern.bounds(), pattern, background_alive: universe.background_alive() }
    }

    /// How far it has moved, if the universe holds it again, cell for cell.
    fn found_in(&self, universe: &Universe) -> Option<(i64, i64)> {
        if universe.background_alive() != self.background_alive {
            return None;
        }
        let Some(then) = self.bounds.as_ref().filter(|_| universe.topology().is_plane()) else {
            // The bounds are known already, and the cells of a large board take long to gather.
            return (universe.bounds() == self.bounds && universe.pattern() == self.pattern).then_some((0, 0));
        };
        let now = universe.bounds().filter(|now| (now.width(), now.height()) == (then.width(), then.height()))?;
        let dx = now.x() - then.x();
        let dy = now.y() - then.y();
        let shift = dx.to_i64().zip(dy.to_i64()).filter(|&shift| universe.rule().capabilities().allows_shift(shift))?;
        (self.pattern.moved(&dx, &dy) == universe.pattern()).then_some(shift)
    }
}
