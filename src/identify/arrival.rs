//! Whether spaceships on a collision course could have come from far away, as those of a synthesis must.

use super::observation::Observation;
use super::scenes::LIGHT_LIST_WORK;
use crate::objects::{Area, Cluster, Part, Phase, pattern_of};
use crate::{Result, Universe};

/// The longest period of a ship or a target.
const LONGEST_PERIOD: u64 = 48;

impl Observation<'_, '_> {
    /// The objects at the start, if that is all there is and their velocities differ; and whether they could have come
    /// from far away. `universe` is at age 0, and `start` has its cells.
    pub(super) async fn arrival(&mut self, universe: &Universe, start: &Phase) -> Result<Option<(Vec<Part>, bool)>> {
        let age = self.age();
        let applies = universe.topology().is_plane()
            && !universe.rule().births_from_nothing()
            && (1..=LIGHT_LIST_WORK / LONGEST_PERIOD).contains(&(start.cells.len() as u64));
        let Some(recognizer) = self.recognizer.as_mut().filter(|_| applies) else { return Ok(None) };
        let objects =
            recognizer.lone_objects(start, LONGEST_PERIOD, &mut self.progress.part(&age)).await?.unwrap_or_default();
        let Some(slowest) = slowest_parting(&objects) else { return Ok(None) };
        // So long ago, every two that do not keep pace were apart, and they were further apart ever before.
        let area = Area::of(&start.cells);
        let generations = ((area.width().max(area.height()) + LONGEST_PERIOD as i64) as f64 / slowest) as u64;
        let earlier = pattern_of(&recognizer.cells_before(&objects, generations, &mut self.progress.part(&age)).await?);
        let mut copy = self.universe_with(earlier.moved(&self.origin.0, &self.origin.1))?;
        let arrives = self.advance_copy(&mut copy, generations).await?.pattern() == universe.pattern();
        Ok(Some((objects.iter().flat_map(Cluster::parts).collect(), arrives)))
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
