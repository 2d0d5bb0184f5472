//! From a verdict to all that is reported.

use super::classify::Budget;
use super::in_library::entry_of;
use super::kind::{Growth, Kind};
use super::lifespan::Ending;
use super::names::Names;
use super::object::{Object, Tally};
use super::observation::Observation;
use super::report::Identification;
use super::scenes::{LIGHT_LIST_WORK, MAX_LIST_WORK};
use super::statistics::Statistics;
use super::trend::Trend;
use super::verdict::Verdict;
use crate::engine::World;
use crate::objects::{Area, Motion, Part, Phase, Scene, unwrapped};
use crate::platform::yield_in_inner_loop;
use crate::work::BoxedWork;
use crate::{Error, ErrorKind, Result, Topology, Universe};

/// Runs `run`, which has just begun with a copy of `universe`, until there is an answer.
pub(super) async fn build_identification<'a>(
    universe: &'a Universe,
    names: &'a Names,
    run: Observation<'a, '_>,
    budget: Budget,
) -> Result<Identification> {
    // Cells that outnumber the budget may yet thin out, so they are not refused now.
    let start = run.list(&universe.pattern()).ok().flatten().unwrap_or_default();
    let mut builder = Builder { universe, names, start, run, found: Identification::unknown(universe) };
    match builder.build(budget).await {
        Err(error) if error.kind() == ErrorKind::Cancelled => {
            Err(Error::new(ErrorKind::Cancelled, format!("stopped after {} generations", builder.run.age())))
        }
        built => built.map(|()| builder.found),
    }
}

/// Fills in an [`Identification`].
struct Builder<'a, 'p> {
    run: Observation<'a, 'p>,
    /// It stays at the start.
    universe: &'a Universe,
    names: &'a Names,
    /// The cells at the start, or none if they are too many to list.
    start: Phase,
    found: Identification,
}

impl Builder<'_, '_> {
    fn build(&mut self, budget: Budget) -> BoxedWork<'_, ()> {
        Box::pin(async move {
            let verdict = self.run.classify(budget).await?;
            let age = self.run.age();
            self.found.generations = age;
            self.found.population = self.run.universe.population();
            match &verdict {
                Verdict::Dies => {
                    self.found.kind = if age == 0 { Kind::Empty } else { Kind::Dies };
                    self.found.lifespan = Some(age);
                    self.found.apgcode = (age == 0).then(|| "xs0_0".to_owned());
                }
                Verdict::Settled(scene) => self.settled(scene).await?,
                Verdict::Repeats { motion, from_start, scene } => self.repeats(*motion, *from_start, scene).await?,
                Verdict::Gun { period, fires } => {
                    self.found.kind = Kind::Gun;
                    self.found.growth = Some(Growth::Gun);
                    self.found.period = Some(*period);
                    self.found.tally = self.tally(fires.iter().cloned());
                }
                Verdict::GrowsSteadily { trend, until } => self.grows_steadily(*trend, *until).await?,
                Verdict::Grows(outlook) => {
                    self.found.kind = Kind::Growth;
                    self.found.growth = Some(if outlook.is_quadratic { Growth::Quadratic } else { Growth::Other });
                    self.found.period = outlook.acceleration.map(|trend| trend.period);
                    self.found.outlook = outlook.clone();
                }
                Verdict::Unknown => self.found.growth_ends_by = Some(self.run.growth_ends_by).filter(|&end| end > 0),
            }
            if matches!(verdict, Verdict::Gun { .. } | Verdict::GrowsSteadily { .. }) {
                let (apgcode, _) = self.run.unsettled(&verdict).await?;
                self.found.apgcode = apgcode.starts_with("yl").then_some(apgcode).or_else(|| self.run.code_of_trend());
            }
            if self.found.present.is_empty() {
                self.found.present = self.objects_at_start().await?;
            }
            self.found.name = self.name()?;
            if self.found.lifespan.is_some_and(|lifespan| lifespan > 0) || self.found.growth.is_some() {
                let holds_ship = self.found.present.iter().any(|object| object.kind() == Kind::Spaceship);
                let arrival = self.run.arrival(&self.start, holds_ship).await?;
                // A gun may contain a ship as a working part, so it is no fault if that could not have arrived.
                let arrival = arrival.filter(|&(_, arrives)| arrives || self.found.kind != Kind::Gun);
                self.found.arrival = arrival.map(|(parts, arrives)| (self.tally(parts.into_iter()), arrives));
            }
            Ok(())
        })
    }

    /// What repeats is named by its apgcode. Anything else is first looked up by its cells, as many patterns grow alike
    /// and so share a code.
    fn name(&self) -> Result<Option<&'static str>> {
        let Identification { rule, kind, .. } = &self.found;
        let stands_apart = |object: &Object| matches!(object.kind(), Kind::StillLife | Kind::Oscillator);
        let is_more_than_gun = *kind == Kind::Gun && self.found.present.iter().any(stands_apart);
        let by_code = self.found.apgcode().filter(|_| !is_more_than_gun).and_then(|code| self.names.get(code, rule));
        if self.start.cells.is_empty() || by_code.is_some() && kind.repeats() {
            return Ok(by_code);
        }
        if let Some(name) = self.names.of_shape(&self.start.cells, rule) {
            return Ok(Some(name));
        }
        let entry = entry_of(&self.start.cells, &self.found)?;
        // Where both give the same name, the code's is preferred: it has no capital at the start.
        Ok(entry
            .map(|entry| by_code.filter(|name| name.eq_ignore_ascii_case(entry.name())).unwrap_or(entry.name()))
            .or(by_code))
    }

    async fn grows_steadily(&mut self, trend: Trend, until: u64) -> Result<()> {
        self.found.kind = Kind::Growth;
        self.found.growth = Some(Growth::Other);
        self.found.period = Some(trend.period);
        self.found.steady_growth = Some((trend, until));
        if !self.start.cells.is_empty()
            && let Some(puffer) = self.run.find_puffer(trend, Area::of(&self.start.cells)).await?
        {
            self.found.growth = Some(puffer.growth);
            self.found.period = Some(puffer.motion.period);
            self.found.motion = Some(puffer.motion);
            self.found.tally = self.tally(puffer.output.into_iter());
        }
        Ok(())
    }

    async fn settled(&mut self, scene: &Scene) -> Result<()> {
        let lifespan = self.run.lifespan(self.universe, Ending::Scene(scene)).await?;
        self.found.kind = Kind::Settles;
        self.found.lifespan = Some(lifespan);
        self.found.period = scene.period();
        self.found.motion = scene.motion();
        self.found.tally = self.tally(scene.parts());
        if lifespan == 0
            && let Some(start) = self.start_scene(scene.window, MAX_LIST_WORK).await?.filter(Scene::is_settled)
        {
            self.found.present = start.parts().map(|part| self.object(&part)).collect();
            if let Some(motion) = start.motion() {
                self.periodic(motion).await?;
            }
        }
        Ok(())
    }

    async fn repeats(&mut self, motion: Motion, from_start: bool, scene: &Option<Scene>) -> Result<()> {
        let parts = || scene.iter().flat_map(Scene::parts);
        self.found.tally = self.tally(parts());
        self.found.kind = Kind::Settles;
        self.found.period = Some(motion.period);
        self.found.motion = Some(motion);
        self.found.lifespan = Some(self.run.lifespan(self.universe, Ending::Cycle(motion)).await?);
        if from_start {
            let at_start = |part: Part| Part { area: part.area.moved(-motion.dx, -motion.dy), ..part };
            self.found.present = parts().map(|part| self.object(&at_start(part))).collect();
            self.periodic(motion).await?;
        }
        Ok(())
    }

    /// The pattern repeats as a whole from the start.
    async fn periodic(&mut self, motion: Motion) -> Result<()> {
        self.found.kind = Kind::of(motion);
        let age = self.run.age();
        self.found.apgcode = match (self.found.tally.as_slice(), &self.run.recognizer) {
            ([only], _) if only.count() == 1 => only.apgcode().map(str::to_owned),
            (_, Some(recognizer)) if self.can_follow(motion.period, LIGHT_LIST_WORK) => {
                recognizer.apgcode(&self.start, motion, &mut self.run.progress.part(&age)).await?
            }
            _ => None,
        };
        self.found.statistics = self.statistics(motion).await?;
        Ok(())
    }

    async fn statistics(&mut self, motion: Motion) -> Result<Option<Statistics>> {
        let Identification { rule, topology, tally, .. } = &self.found;
        let work_of_cell = rule.capabilities().offsets().len().div_ceil(8) as u64;
        if !self.can_follow(motion.period, MAX_LIST_WORK / work_of_cell.pow(2).max(1))
            || topology.is_bounded() && rule.births_from_nothing()
        {
            return Ok(None);
        }
        // Objects that ignore the edges are measured in one piece.
        if !tally.is_empty() && tally.iter().all(|row| row.apgcode().is_some()) {
            let whole = Phase { cells: unwrapped(*topology, &self.start.cells), odd: self.start.odd };
            let found = self.run.measure(&whole, motion, World::new(rule.clone(), Topology::plane())).await?;
            if found.is_some() || topology.is_plane() {
                return Ok(found);
            }
        }
        self.run.measure(&self.start, motion, World::new(rule.clone(), *topology)).await
    }

    fn can_follow(&self, generations: u64, work: u64) -> bool {
        (1..=work).contains(&generations.saturating_mul(self.start.cells.len() as u64))
    }

    async fn start_scene(&mut self, window: u64, work: u64) -> Result<Option<Scene>> {
        if self.can_follow(window, work) { self.run.scene_of(&self.start, window).await } else { Ok(None) }
    }

    /// The objects at the start of a pattern that is not settled then: whatever lasts a while, and any guns.
    async fn objects_at_start(&mut self) -> Result<Vec<Object>> {
        /// Long enough for the queen bee and the twin bees.
        const USUAL_WINDOW: u64 = 48;
        /// Long enough for a glider that is about to crash.
        const SHORT_WINDOW: u64 = 4;
        let gun_period = self.found.period.filter(|_| self.found.kind == Kind::Gun);
        let age = self.run.age();
        let mut objects = Vec::new();
        let mut rest = self.start.clone();
        if let Some(mut scene) = self.start_scene(gun_period.unwrap_or(0).max(USUAL_WINDOW), LIGHT_LIST_WORK).await? {
            objects.extend(scene.parts().map(|part| self.object(&part)));
            if let Some((period, recognizer)) = gun_period.zip(self.run.recognizer.as_ref()) {
                for cells in std::mem::take(&mut scene.aperiodic) {
                    let start = Phase { cells: cells.clone(), odd: rest.odd };
                    let later = recognizer.advance(start, period, &mut self.run.progress.part(&age)).await?;
                    if later.len() > cells.len() && cells.iter().all(|cell| later.binary_search(cell).is_ok()) {
                        let motion = Motion { period, ..Motion::STILL };
                        objects.push(self.object(&Part { apgcode: None, motion, area: Area::of(&cells) }).into_gun());
                    } else {
                        scene.aperiodic.push(cells);
                    }
                }
            }
            rest.cells = scene.aperiodic_cells();
        }
        if self.can_follow(SHORT_WINDOW, LIGHT_LIST_WORK)
            && let Some(scene) = self.run.scene_of(&rest, SHORT_WINDOW).await?
        {
            objects.extend(scene.parts().map(|part| self.object(&part)));
        }
        Ok(objects)
    }

    fn object(&self, part: &Part) -> Object {
        yield_in_inner_loop();
        Object::new(part, &self.run.origin, &self.found.rule, self.names)
    }

    fn tally(&self, parts: impl Iterator<Item = Part>) -> Vec<Tally> {
        Tally::of(&parts.map(|part| self.object(&part)).collect::<Vec<_>>())
    }
}
