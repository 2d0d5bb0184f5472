//! Whether spaceships on a collision course could have come from far away, as those of a synthesis must.

use super::observation::Observation;
use super::scenes::LIGHT_LIST_WORK;
use crate::Result;
use crate::objects::{Area, Cluster, Part, Phase, pattern_of};

/// Most ships and targets repeat within the first of these. The second takes far longer to try.
const PERIODS: [u64; 2] = [48, 1024];

impl Observation<'_, '_> {
    /// The objects at the start, if that is all there is and their velocities differ; and whether they could have come
    /// from far away. Long periods are tried only if the start is known to hold a ship.
    pub(super) async fn arrival(&mut self, start: &Phase, holds_ship: bool) -> Result<Option<(Vec<Part>, bool)>> {
        let affordable = LIGHT_LIST_WORK.checked_div(start.cells.len() as u64).unwrap_or(0);
        if !self.universe.topology().is_plane() || self.universe.rule().births_from_nothing() || affordable < PERIODS[0]
        {
            return Ok(None);
        }
        let mut found = None;
        for period in PERIODS.into_iter().take(if holds_ship { 2 } else { 1 }) {
            if !matches!(found, Some((_, true))) {
                found = self.arrival_within(start, period.min(affordable)).await?;
            }
        }
        Ok(found)
    }

    async fn arrival_within(&mut self, start: &Phase, period: u64) -> Result<Option<(Vec<Part>, bool)>> {
        let age = self.age();
        let Some(recognizer) = &mut self.recognizer else { return Ok(None) };
        let objects = recognizer.lone_objects(start, period, &mut self.progress.part(&age)).await?.unwrap_or_default();
        let Some(slowest) = slowest_parting(&objects) else { return Ok(None) };
        // This far back, any two objects of different velocities are clear of each other, and earlier still more so.
        let area = Area::of(&start.cells);
        let generations = ((area.width().max(area.height()) as u64 + period) as f64 / slowest) as u64;
        let targets = Vec::from_iter(objects.iter().filter(|object| !object.motion().moves()).cloned());
        if !self.would_arrive(&targets, generations).await? {
            return Ok(None);
        }
        let arrives = self.would_arrive(&objects, generations).await?;
        Ok(Some((objects.iter().flat_map(Cluster::parts).collect(), arrives)))
    }

    /// Whether some objects, each rewound alone and then all run together, come back to where they are.
    async fn would_arrive(&mut self, objects: &[Cluster], generations: u64) -> Result<bool> {
        let age = self.age();
        let Some(recognizer) = &self.recognizer else { return Ok(false) };
        let earlier = pattern_of(&recognizer.cells_before(objects, generations, &mut self.progress.part(&age)).await?);
        let now = pattern_of(&recognizer.cells_before(objects, 0, &mut self.progress.part(&age)).await?);
        Ok(self.advance_copy(&mut self.universe_with(earlier)?, generations).await?.pattern() == now)
    }
}

/// The least speed along an axis at which two objects part, of those that do.
fn slowest_parting(objects: &[Cluster]) -> Option<f64> {
    let mut velocities = Vec::new();
    for velocity in objects.iter().map(|object| object.motion().velocity()) {
        if !velocities.contains(&velocity) {
            velocities.push(velocity);
        }
    }
    let speeds =
        velocities.iter().flat_map(|a| velocities.iter().map(|b| (a[0] - b[0]).abs().max((a[1] - b[1]).abs())));
    speeds.filter(|&speed| speed > 0.0).reduce(f64::min)
}
