//! Taking the observed cells apart, to confirm what the population suggests.

use num_integer::Integer;
use num_traits::ToPrimitive;

use super::observation::Observation;
use super::verdict::Verdict;
use crate::objects::{MAX_CELLS, Motion, Phase, Scene, list_cells};
use crate::{Pattern, Result};

/// The most cells times generations for which a list of cells is followed.
pub(crate) const MAX_LIST_WORK: u64 = 100_000_000;
/// Up to this much of that work is cheap enough to do at any time.
pub(crate) const LIGHT_LIST_WORK: u64 = 4_000_000;
/// About what a scene takes for each cell, while it is made.
const SCENE_BYTES: u128 = 200;

impl Observation<'_, '_> {
    /// The verdict on a pattern that has just come back as a whole.
    pub(super) async fn repeating(&mut self, motion: Motion, from_start: bool) -> Result<Verdict> {
        let age = self.age();
        let topology = self.universe.topology();
        let apart = match self.scene(motion.period).await? {
            Some(scene) if scene.is_settled() => return Ok(Verdict::Settled(scene)),
            _ if topology.is_plane() => None,
            // On a grid, a long period is mostly that of ships going round it.
            None => self.scene(motion.period.min(64)).await?,
            scene => scene,
        };
        let mut scene = apart.filter(|scene| scene.aperiodic.is_empty());
        if scene.is_none()
            && let Some(phase) = self.phase(motion.period)?.filter(|phase| !phase.cells.is_empty())
            && let Some(recognizer) = &mut self.recognizer
        {
            let cluster = recognizer.cluster(&phase, motion.period, &mut self.progress.part(&age)).await?;
            scene = cluster.map(|cluster| Scene::whole(cluster, motion.period, topology));
        }
        Ok(Verdict::Repeats { motion, from_start, scene })
    }

    /// The present cells, unless they are too many to follow for so many generations.
    fn phase(&self, generations: u64) -> Result<Option<Phase>> {
        let is_affordable = generations > 0 && self.universe.population() * generations <= MAX_LIST_WORK.into();
        if is_affordable && self.recognizer.is_some() { self.list(&self.universe.pattern()) } else { Ok(None) }
    }

    /// The cells to make a scene of, unless they are too many for any. It fails if they are too many for the budget.
    pub fn list(&self, pattern: &Pattern) -> Result<Option<Phase>> {
        let Some(count) = pattern.population().to_u64().filter(|&count| count <= MAX_CELLS) else { return Ok(None) };
        self.check_room(|| format!("taking {count} cells apart"), u128::from(count) * SCENE_BYTES)?;
        Ok(list_cells(pattern, &self.origin).map(|cells| Phase { cells, odd: self.universe.generation().is_odd() }))
    }

    pub(super) async fn scene(&mut self, window: u64) -> Result<Option<Scene>> {
        let Some(phase) = self.phase(window)? else { return Ok(None) };
        self.scene_of(&phase, window).await
    }

    pub async fn scene_of(&mut self, start: &Phase, window: u64) -> Result<Option<Scene>> {
        let age = self.age();
        let Some(recognizer) = &mut self.recognizer else { return Ok(None) };
        recognizer.scene(start, window, &mut self.progress.part(&age)).await.map(Some)
    }

    /// Tries longer windows for as long as something does not repeat.
    pub(super) async fn settled_scene(&mut self, windows: &[u64]) -> Result<Option<Scene>> {
        let mut longest = 0;
        for &window in windows {
            if window > longest {
                longest = window;
                let Some(scene) = self.scene(window).await? else { return Ok(None) };
                if scene.is_settled() {
                    return Ok(Some(scene));
                }
                if scene.aperiodic.is_empty() && scene.period().is_some_and(|period| period <= window) {
                    return Ok(None);
                }
            }
        }
        self.aperiodic_scenes += 1;
        Ok(None)
    }
}
