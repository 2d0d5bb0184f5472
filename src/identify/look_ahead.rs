//! Jumping far ahead, to see whether growth goes on.
//!
//! A sawtooth rises as steadily as a puffer, for a hundred times its age and more, before it falls. And some patterns
//! fill hundreds of thousands of cells, and then stop.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::observation::Observation;
use super::trend::Trend;
use super::verdict::Outlook;
use crate::engine::Resources;
use crate::{Engine, Options, Result};

/// Steady growth is regular, and so jumps in a few megabytes. Any other takes some seconds to fill this much.
const MEMORY_FOR_STEADY_GROWTH: u64 = 512 << 20;
/// Other growth is mostly chaos, on which HashLife's time is wasted.
const MEMORY_FOR_OTHER_GROWTH: u64 = 128 << 20;

/// A generation and its population.
type Sample = (u64, BigInt);

impl Observation<'_, '_> {
    /// The last generation looked at, if the population has kept to the trend.
    pub(super) async fn steady_until(&mut self, trend: Trend) -> Result<Option<u64>> {
        let has_stopped = |samples: &[Sample]| matches!(samples, [.., before, after] if after.1 <= before.1);
        let jump = |age: u64| age.next_multiple_of(trend.period);
        let Some(samples) = self.look_ahead(MEMORY_FOR_STEADY_GROWTH, &jump, &has_stopped).await? else {
            return Ok(None);
        };
        let (age, population) = &samples[0];
        let is_on_trend =
            |(later, found): &Sample| found - population == BigInt::from((later - age) / trend.period) * trend.gain;
        Ok(samples.iter().all(is_on_trend).then(|| samples[samples.len() - 1].0))
    }

    /// How a population goes on rising, unless it levels off.
    pub(super) async fn outlook(&mut self) -> Result<Option<Outlook>> {
        let has_stopped =
            |samples: &[Sample]| matches!(samples, [.., before, _, after] if &after.1 * 10 < &before.1 * 11);
        // A replicator has the same population at twice any age, and more one generation later.
        let Some(samples) = self.look_ahead(MEMORY_FOR_OTHER_GROWTH, &|age| age + 1, &has_stopped).await? else {
            return Ok(None);
        };
        let ratio = |pair: &[Sample]| Some(pair[1].1.to_f64()? / pair[0].1.to_f64()?);
        let quadruplings =
            samples.windows(2).rev().take_while(|pair| ratio(pair).is_some_and(|it| (3.5..4.5).contains(&it))).count();
        let acceleration = Trend::of_gains(&self.populations[self.populations.len() / 2..]);
        let acceleration = acceleration.filter(|_| quadruplings > 0 || samples.len() == 1);
        let stepped = self.populations.iter().map(|&population| BigInt::from(population));
        Ok(Some(Outlook {
            until: samples[samples.len() - 1].0,
            population: samples.into_iter().map(|sample| sample.1).chain(stepped).max().unwrap_or_default(),
            is_quadratic: acceleration.is_some() || quadruplings >= 3,
            acceleration,
        }))
    }

    /// The present population, and that after each of several jumps, or none if the growth stops. `jump` gives a jump's
    /// length from the age reached. The jumps end once HashLife has filled `most_memory`, in several rounds if the
    /// budget is smaller than that.
    async fn look_ahead(
        &mut self,
        most_memory: u64,
        jump: &dyn Fn(u64) -> u64,
        has_stopped: &dyn Fn(&[Sample]) -> bool,
    ) -> Result<Option<Vec<Sample>>> {
        let mut copy = self.universe_with(self.universe.pattern())?;
        let memory = most_memory.min(copy.options().memory);
        let options = Resources::new(&Options { engine: Engine::HashLife, threads: 1, memory })?;
        let collections_left = most_memory / memory.max(1 << 20) - 1;
        // Without HashLife, a jump is no quicker than its steps.
        let jumps = if copy.set_resources(Resources { collections_left, ..options }).is_ok() { 12 } else { 2 };
        let age = self.age();
        let mut until = age;
        let mut samples = vec![(age, copy.population())];
        for _ in 0..jumps {
            let generations = jump(until);
            let jumped = copy.advance_in_slices(generations.into(), self.progress, |_| age).await;
            // The caller's request to stop is an error. Want of memory only leaves the claim smaller.
            self.progress.report(&age).await?;
            if jumped.is_err() {
                break;
            }
            until += generations;
            samples.push((until, copy.population()));
            if has_stopped(&samples) {
                self.growth_ends_by = until;
                return Ok(None);
            }
        }
        Ok(Some(samples))
    }
}
