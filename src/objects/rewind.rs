//! Running objects backwards, each by its own period and motion.

use super::cells::too_large;
use super::disjoint_sets::DisjointSets;
use super::{Cell, Cluster, Contact, Phase, Recognizer, list_cells, origin_of, pattern_of};
use crate::engine::World;
use crate::work::{Progress, run_to_end};
use crate::{Error, Pattern, Result, Rule, Topology, Universe};

/// The most cells times generations for which objects are followed.
const MAX_WORK: u64 = 20_000_000;
/// The longest period of an object that is run backwards.
const MAX_PERIOD: u64 = 1024;

impl Recognizer {
    /// The cells as objects that would each repeat alone within `longest_period`, although they may be about to collide.
    pub async fn lone_objects(
        &mut self,
        start: &Phase,
        longest_period: u64,
        progress: &mut Progress<'_>,
    ) -> Result<Option<Vec<Cluster>>> {
        let mut objects = Vec::new();
        let mut rest = start.clone();
        // The shorter windows are for objects that something is about to hit.
        let halved = std::iter::successors(Some(longest_period), |&window| (window > 32).then_some(window / 2));
        for (contact, window) in
            halved.map(|window| (Contact::SharedNeighbor, window)).chain([(Contact::Close, 16), (Contact::Close, 4)])
        {
            let scene = self.scene_by(contact, &rest, window, progress).await?;
            rest.cells = scene.aperiodic_cells();
            objects.extend(scene.clusters);
        }
        for cells in self.touching_groups(&rest.cells) {
            let Some(object) = self.cluster(&Phase { cells, odd: rest.odd }, 16, progress).await? else {
                return Ok(None);
            };
            objects.push(object);
        }
        Ok(Some(objects))
    }

    fn touching_groups(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut groups = DisjointSets::new(cells.len());
        self.grid.step_with(cells, false, |sight, _| {
            if sight.center.is_some() {
                groups.join(sight.cells().map(|index| index as u32));
            }
        });
        groups.partition(cells)
    }
}

impl Pattern {
    /// The still lifes, oscillators and spaceships of this pattern as they were so many generations earlier, on the
    /// endless plane. It fails if there is anything else, or if they would have met on their way here.
    ///
    /// ```
    /// use gliderlab::{Pattern, Rule};
    ///
    /// let glider: Pattern = "bo$2bo$3o!".parse()?;
    /// assert_eq!(glider.rewind(41, &Rule::life())?.advance(41)?, glider);
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    pub fn rewind(&self, generations: u32, rule: &Rule) -> Result<Self> {
        World::new(rule.clone(), Topology::plane()).check(self)?;
        if self.is_empty() || generations == 0 {
            return Ok(self.clone());
        }
        let mut recognizer = Recognizer::new(rule, Topology::plane()).filter(|_| !rule.births_from_nothing());
        let Some(recognizer) = &mut recognizer else {
            return Err(Error::unsupported(format!(
                "objects cannot be told apart in {rule}, and so cannot be rewound"
            )));
        };
        let origin = origin_of(self.bounds(), rule);
        let cells = list_cells(self, &origin).ok_or_else(|| too_large("rewind"))?;
        let longest_period = (MAX_WORK / cells.len() as u64).min(MAX_PERIOD);
        let start = Phase { cells, odd: false };
        let progress = &mut Progress::none();
        let mut objects = None;
        // Most periods are short, and quick to find.
        for limit in [longest_period.min(64), longest_period] {
            if objects.is_none() {
                objects = run_to_end(recognizer.lone_objects(&start, limit, progress))?;
            }
        }
        let objects = objects.ok_or_else(|| {
            Error::invalid(format!(
                "only still lifes, oscillators and spaceships can be rewound, and some of these cells do not come back \
                 within {longest_period} generations"
            ))
        })?;
        let earlier = pattern_of(&run_to_end(recognizer.cells_before(&objects, generations.into(), progress))?);
        let earlier = earlier.shift(origin.0, origin.1)?;
        let mut universe = Universe::new(earlier.clone(), rule.clone(), Topology::plane())?;
        universe.advance(generations)?;
        if universe.pattern() != *self {
            return Err(Error::invalid("the objects cannot be rewound so far: they would have met on their way here"));
        }
        Ok(earlier)
    }
}
