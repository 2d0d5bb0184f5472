//! The first generation from which a pattern is its final objects, cell for cell.
//!
//! The populations give a lower bound at no cost. It falls short where a last predecessor has the final number of cells.

use super::observation::Observation;
use super::verdict::Verdict;
use crate::objects::{Motion, Scene, pattern_of};
use crate::{Edges, Result, Universe};

/// What the present generation is known to do for ever.
#[derive(Clone, Copy)]
pub(super) enum Ending<'a> {
    Scene(&'a Scene),
    Cycle(Motion),
}

impl Observation<'_, '_> {
    /// `start` is the universe at age 0.
    pub(super) async fn lifespan(&mut self, start: &Universe, ending: Ending<'_>) -> Result<u64> {
        let (mut too_early, mut late_enough) = match ending {
            Ending::Scene(scene) => (self.population_follows_from(scene), self.age()),
            Ending::Cycle(motion) => (self.population_repeats_from(motion.period), self.age() - motion.period),
        };
        if too_early >= late_enough {
            return Ok(late_enough);
        }
        let mut earlier = start.clone();
        self.advance_copy(&mut earlier, too_early).await?;
        if self.has_ended(&earlier, too_early, ending).await? {
            return Ok(too_early);
        }
        let mut stride = 1;
        while late_enough - too_early > 1 {
            let age = (too_early + stride).min(too_early.midpoint(late_enough));
            let mut later = earlier.clone();
            self.advance_copy(&mut later, age - too_early).await?;
            if self.has_ended(&later, age, ending).await? {
                late_enough = age;
            } else {
                too_early = age;
                earlier = later;
                stride *= 2;
            }
        }
        Ok(late_enough)
    }

    async fn has_ended(&mut self, then: &Universe, age: u64, ending: Ending<'_>) -> Result<bool> {
        let topology = then.topology();
        let motion = match (ending, &self.recognizer) {
            (Ending::Scene(scene), Some(recognizer)) if topology.edges() != Edges::Twisted => {
                let now = self.age();
                let mut cells =
                    recognizer.cells_before(&scene.clusters, now - age, &mut self.progress.part(&now)).await?;
                for cell in &mut cells {
                    (cell.x, cell.y) = topology.locate(cell.x, cell.y).unwrap_or((cell.x, cell.y));
                }
                return Ok(pattern_of(&cells).moved(&self.origin.0, &self.origin.1) == then.pattern());
            }
            // Where edges are twisted, nothing moves in a settled scene.
            (Ending::Scene(scene), _) => scene.motion().unwrap_or(Motion::STILL),
            (Ending::Cycle(motion), _) => motion,
        };
        let later = self.advance_copy(&mut then.clone(), motion.period).await?.pattern();
        Ok(later == then.pattern().moved(&motion.dx.into(), &motion.dy.into()))
    }

    /// The lower bound alone, if the pattern has come to an end.
    pub fn population_settled_at(&self, verdict: &Verdict) -> Option<u64> {
        match verdict {
            Verdict::Dies => Some(self.age()),
            Verdict::Settled(scene) => Some(self.population_follows_from(scene)),
            Verdict::Repeats { motion, .. } => Some(self.population_repeats_from(motion.period)),
            _ => None,
        }
    }

    /// The first generation from which the population is that of `scene`, the present one, run backwards.
    fn population_follows_from(&self, scene: &Scene) -> u64 {
        let mut by_period: Vec<Vec<u64>> = Vec::new();
        for cluster in &scene.clusters {
            let phases = cluster.populations().iter().map(|&population| u64::from(population));
            match by_period.iter_mut().find(|sums| sums.len() == phases.len()) {
                Some(sums) => sums.iter_mut().zip(phases).for_each(|(sum, population)| *sum += population),
                None => by_period.push(phases.collect()),
            }
        }
        let expected = |back: usize| by_period.iter().map(|sums| sums[sums.len() - 1 - back % sums.len()]).sum::<u64>();
        let earlier = self.populations.iter().rev().skip(1).enumerate();
        self.age() - earlier.take_while(|&(back, &population)| population == expected(back)).count() as u64
    }

    /// The first generation from which the population has this period.
    fn population_repeats_from(&self, period: u64) -> u64 {
        let mut pairs = self.populations.iter().zip(&self.populations[period as usize..]);
        pairs.rposition(|(earlier, later)| earlier != later).map_or(0, |last| last as u64 + 1)
    }
}
