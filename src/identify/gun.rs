//! Telling a gun from other steady growth.
//!
//! A gun and its streams look the same a period later, but for the ships at the far ends. So the cells gained must
//! all be spaceships, and so must any cells lost, which are strays that have flown on.

use super::observation::Observation;
use super::scenes::MAX_LIST_WORK;
use super::trend::Trend;
use super::verdict::Verdict;
use crate::objects::{Area, Cell, Motion, Part, Scene, Track, list_cells};
use crate::{Pattern, Result};

/// The longest period of a ship that is recognised in a stream.
const SHIP_WINDOW: u64 = 100;
/// The ships of a slow gun are followed for up to this long, as a Cordership takes its time to sweep up its own debris.
const SLOW_SHIP_WINDOW: u64 = 400;
/// The most cells of a gun with its streams, and of the ships that it adds while it is watched.
const MAX_CELLS: u64 = MAX_LIST_WORK / SLOW_SHIP_WINDOW;

impl Observation<'_, '_> {
    pub(super) async fn find_gun(&mut self, trend: Trend) -> Result<Option<Verdict>> {
        if self.population() > MAX_CELLS {
            return Ok(None);
        }
        let span = trend.span_of_cells();
        let before = self.universe.pattern();
        let window = trend.period.clamp(SHIP_WINDOW, SLOW_SHIP_WINDOW);
        let after = self.advance_copy(&mut self.universe_with(before.clone())?, span).await?.pattern();
        let gained = changed(&after, &before);
        let lost = changed(&before, &after);
        let standing = before.difference(&lost);
        let Some(gained) = self.ships(&gained, window).await? else { return Ok(None) };
        let Some(lost) = self.ships(&lost, window).await? else { return Ok(None) };
        let Some(obstacles) = list_cells(&standing, &self.origin) else { return Ok(None) };
        if standing.is_empty() || !gained.is_settled() || !self.paths_are_clear(&gained, &obstacles).await? {
            return Ok(None);
        }
        let mut copy = self.universe_with(before)?;
        let mut period = 0;
        for divisor in (1..=span).filter(|&divisor| span.is_multiple_of(divisor)) {
            let later = self.advance_copy(&mut copy, divisor - period).await?.pattern();
            period = divisor;
            if changed(&standing, &later).is_empty() && copy.background_alive() == self.universe.background_alive() {
                break;
            }
        }
        let mut fires: Vec<Part> = gained.parts().collect();
        fires.sort_by(|a, b| a.apgcode.cmp(&b.apgcode));
        for stray in lost.parts() {
            let Some(index) = fires.iter().position(|ship| ship.apgcode == stray.apgcode) else { return Ok(None) };
            fires.remove(index);
        }
        let fires: Vec<Part> = fires.into_iter().step_by((span / period) as usize).collect();
        Ok((!fires.is_empty()).then_some(Verdict::Gun { period, fires }))
    }

    /// The pattern as a scene, if it is nothing but spaceships.
    async fn ships(&mut self, pattern: &Pattern, window: u64) -> Result<Option<Scene>> {
        let listed = if pattern.population() <= MAX_CELLS.into() { self.list(pattern)? } else { None };
        let Some(phase) = listed else { return Ok(None) };
        let scene = self.scene_of(&phase, window).await?;
        Ok(scene.filter(|scene| scene.aperiodic.is_empty() && scene.clusters.iter().all(|it| it.motion().moves())))
    }

    /// Whether the leading ships will miss all that stands, and no two streams will cross.
    async fn paths_are_clear(&mut self, ships: &Scene, obstacles: &[Cell]) -> Result<bool> {
        let tracks: Vec<Track> = ships.clusters.iter().map(|ship| ship.track()).collect();
        let obstacles = obstacles.iter().map(|&cell| Track::new(Area::of(&[cell]), 0, Motion::STILL));
        for ship in &tracks {
            self.progress.report(&self.age()).await?;
            // The ships behind only follow, and the box of a long one may take in a corner of the next.
            let leads = !tracks.iter().any(|other| ship.follows(other));
            let hits = |obstacle| ship.meets(&obstacle, SHIP_WINDOW);
            if leads && (obstacles.clone().any(hits) || tracks.iter().any(|other| ship.crosses_ahead(other))) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The cells of `pattern` that are in another state in `other`.
fn changed(pattern: &Pattern, other: &Pattern) -> Pattern {
    let same = (1..=pattern.max_state()).map(|state| pattern.in_state(state).intersection(&other.in_state(state)));
    same.fold(pattern.clone(), |rest, same| rest.difference(&same))
}
