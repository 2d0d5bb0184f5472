//! Telling puffers, rakes and wickstretchers apart by their cells.
//!
//! The *front* is the furthest cell that belongs to no object. The period is the first after which all cells within a
//! long way of it are back, further on; the front alone may repeat sooner. What is gained in a period gives the class.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::kind::Growth;
use super::observation::Observation;
use super::scenes::MAX_LIST_WORK;
use super::trend::Trend;
use crate::objects::{Area, Cell, Contact, Motion, Part, Scene, list_cells};
use crate::{Rect, Result, Universe};

/// At least so much of the trail must come back.
const SHORTEST_TRAIL: i64 = 300;
/// The longest period of an object that is recognised in the trail.
const WINDOW: u64 = 64;
/// A front that has gone less far than this from where the pattern started may not be moving at all.
const LEAST_DISTANCE: i64 = 32;

/// Steady growth that moves.
pub(super) struct Puffer {
    pub growth: Growth,
    pub motion: Motion,
    /// The objects gained in a period. There are none if anything else is gained too.
    pub output: Vec<Part>,
}

/// One generation, taken apart.
struct Trail {
    scene: Scene,
    front: Cell,
    /// How far the front is from the box in which the pattern started.
    distance: i64,
    /// How far back the cells reach that are joined to the front.
    joined: i64,
}

impl Trail {
    fn unrecognised_cells(&self) -> usize {
        self.scene.aperiodic.iter().map(Vec::len).sum()
    }

    /// The objects that `later` has besides these, if it has lost none.
    fn gain_until(&self, later: &Self) -> Option<Vec<Part>> {
        let mut by_code = BTreeMap::<_, Vec<Part>>::new();
        later.scene.parts().for_each(|part| by_code.entry(part.apgcode.clone()).or_default().push(part));
        self.scene.parts().try_for_each(|part| by_code.get_mut(&part.apgcode)?.pop().map(drop))?;
        Some(by_code.into_values().flatten().collect())
    }
}

fn distance_from(area: Area, cell: Cell) -> i64 {
    (area.left - cell.x).max(cell.x - area.right).max(area.top - cell.y).max(cell.y - area.bottom)
}

impl Observation<'_, '_> {
    /// `start` is the box of the pattern at age 0.
    pub(super) async fn find_puffer(&mut self, trend: Trend, start: Area) -> Result<Option<Puffer>> {
        let mut copy = self.universe.clone();
        let mut age = self.age();
        let Some(mut first) = self.trail(&copy, start).await?.filter(|it| it.distance >= LEAST_DISTANCE) else {
            return Ok(None);
        };
        // Whatever is laid only now and then shows in the period of the population.
        let length = SHORTEST_TRAIL.max((2 * trend.period * first.distance as u64 / age) as i64);
        if first.distance < 2 * length {
            let generations = age * (2 * length) as u64 / first.distance as u64;
            self.advance_copy(&mut copy, generations - age).await?;
            age = generations;
            let Some(further) = self.trail(&copy, start).await? else { return Ok(None) };
            first = further;
        }
        let Some(motion) = self.motion_of_front(copy.clone(), age, start, first.front, length, trend).await? else {
            return Ok(None);
        };

        self.advance_copy(&mut copy, motion.period).await?;
        let Some(second) = self.trail(&copy, start).await? else { return Ok(None) };
        self.advance_copy(&mut copy, motion.period).await?;
        let Some(third) = self.trail(&copy, start).await? else { return Ok(None) };
        // With a second engine of another period, the gains differ.
        let Some((mut output, next)) = first.gain_until(&second).zip(second.gain_until(&third)) else {
            return Ok(None);
        };
        if !output.iter().map(|part| &part.apgcode).eq(next.iter().map(|part| &part.apgcode)) {
            return Ok(None);
        }
        let gains_only_objects = first.unrecognised_cells() == second.unrecognised_cells();
        let growth = match output.is_empty() {
            true if first.joined + LEAST_DISTANCE >= first.distance => Growth::Wickstretcher,
            // A ship whose tail lags behind.
            true if third.joined > first.joined || gains_only_objects => return Ok(None),
            false if gains_only_objects && output.iter().all(|part| part.motion.moves()) => Growth::Rake,
            _ => Growth::Puffer,
        };
        if !gains_only_objects {
            output.clear();
        }
        Ok(Some(Puffer { growth, motion, output }))
    }

    async fn trail(&mut self, universe: &Universe, start: Area) -> Result<Option<Trail>> {
        let age = self.age();
        let listed =
            if universe.population() * WINDOW <= MAX_LIST_WORK.into() { self.list(&universe.pattern())? } else { None };
        let Some((mut phase, recognizer)) = listed.zip(self.recognizer.as_mut()) else { return Ok(None) };
        phase.odd = universe.generation().bit(0);
        let scene = recognizer.scene_by(Contact::Close, &phase, WINDOW, &mut self.progress.part(&age)).await?;
        let members = scene.aperiodic.iter().flat_map(|group| group.iter().map(move |&cell| (cell, group)));
        let Some((front, group)) = members.max_by_key(|&(cell, _)| distance_from(start, cell)) else { return Ok(None) };
        let joined = group.iter().map(|&cell| distance_from(Area::of(&[front]), cell)).max().unwrap_or(0);
        Ok(Some(Trail { front, distance: distance_from(start, front), joined, scene }))
    }

    /// The first return of all cells within `length` of the front, which is in `copy` at this `age`.
    async fn motion_of_front(
        &mut self,
        mut copy: Universe,
        age: u64,
        start: Area,
        front: Cell,
        length: i64,
        trend: Trend,
    ) -> Result<Option<Motion>> {
        let Some(first) = self.cells_around(&copy, front, length) else { return Ok(None) };
        let background = copy.background_alive();
        let span = trend.span_of_cells();
        let mut elapsed = 0;
        for period in (1..=span).filter(|&period| span.is_multiple_of(period)) {
            self.advance_copy(&mut copy, period - elapsed).await?;
            elapsed = period;
            // The front set out from somewhere near the first box, which bounds its velocity.
            let moves = |now: i64, low: i64, high: i64| {
                let scaled = |distance: i64| (distance as f64 * period as f64 / age as f64) as i64;
                scaled(now - high - 4 * LEAST_DISTANCE) - 1..=scaled(now - low + 4 * LEAST_DISTANCE) + 1
            };
            let [across, down] = [moves(front.x, start.left, start.right), moves(front.y, start.top, start.bottom)];
            let leeway = (across.end() - across.start()).max(down.end() - down.start());
            let around = self.cells_around(&copy, front.moved(*across.start(), *down.start()), length + leeway);
            let Some(later) = around.filter(|_| copy.background_alive() == background) else { continue };
            let later: FxHashSet<Cell> = later.into_iter().collect();
            let is_return = |&&cell: &&Cell| {
                let (dx, dy) = (cell.x - front.x, cell.y - front.y);
                let is_near = |other: &&Cell| distance_from(Area::of(&[cell]), **other) <= length;
                across.contains(&dx)
                    && down.contains(&dy)
                    && first.iter().all(|cell| later.contains(&cell.moved(dx, dy)))
                    && later.iter().filter(is_near).count() == first.len()
            };
            if let Some(cell) = later.iter().find(is_return) {
                return Ok(Some(Motion { period, dx: cell.x - front.x, dy: cell.y - front.y }).filter(|it| it.moves()));
            }
        }
        Ok(None)
    }

    fn cells_around(&self, universe: &Universe, center: Cell, radius: i64) -> Option<Vec<Cell>> {
        let (x, y) = &self.origin;
        let square = Rect::new(x + center.x - radius, y + center.y - radius, 2 * radius + 1, 2 * radius + 1);
        list_cells(&universe.pattern().crop(&square), &self.origin)
    }
}
