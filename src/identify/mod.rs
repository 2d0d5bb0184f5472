//! Saying what a pattern is.

mod object;
mod report;
pub(crate) mod watch;

use std::ops::ControlFlow;

use num_integer::Integer;

pub use object::{Kind, Object, Tally};
pub use report::Identification;

use self::watch::{Budget, LIGHT_LIST_WORK, MAX_LIST_WORK, Reporter, Verdict, Watch, universe_like};
use crate::objects::{Area, Catalog, Cell, Motion, Part, Scene, name_of};
use crate::{Error, Result, Universe};

/// A population is kept for each generation, so there is a limit to them.
const MAX_GENERATIONS: u64 = 100_000_000;
/// Without a stated number of generations, the run also ends when the populations add up to this.
const DEFAULT_WORK: u64 = 4_000_000_000;

/// How hard [`identify_with`] tries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct IdentifyOptions {
    /// The most generations to follow one by one, up to 10^8. By default it is [`Self::DEFAULT_GENERATIONS`], and fewer for a
    /// pattern of more than 40,000 cells. Steady growth is also checked by jumps, which go further.
    pub max_generations: Option<u64>,
}

impl IdentifyOptions {
    /// The most generations that are run unless more are asked for.
    pub const DEFAULT_GENERATIONS: u64 = 100_000;

    fn budget(&self) -> Result<Budget> {
        match self.max_generations {
            None => Ok(Budget { generations: Self::DEFAULT_GENERATIONS, work: DEFAULT_WORK, is_hasty: false }),
            Some(generations @ ..=MAX_GENERATIONS) => Ok(Budget { generations, work: u64::MAX, is_hasty: false }),
            Some(_) => Err(Error::limit("a pattern is identified within at most 100,000,000 generations")),
        }
    }
}

/// Runs a copy of the universe until it is clear what the pattern is.
///
/// ```
/// use gliderlab::{Kind, Pattern, Rule, Topology, Universe, identify};
///
/// let cells = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
/// let found = identify(&Universe::new(cells, Rule::life(), Topology::plane())?)?;
/// assert_eq!((found.kind(), found.name()), (Kind::Spaceship, Some("glider")));
/// assert_eq!(found.speed().unwrap(), "c/4 diagonal");
/// # Ok::<(), gliderlab::Error>(())
/// ```
pub fn identify(universe: &Universe) -> Result<Identification> {
    identify_with(universe, &IdentifyOptions::default(), |_| ControlFlow::Continue(()))
}

/// Like [`identify`], with options. `progress` is told the generations run, some fifty times a second, and may stop
/// the work.
pub fn identify_with(
    universe: &Universe,
    options: &IdentifyOptions,
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<Identification> {
    let budget = options.budget()?;
    let mut catalog = Catalog::new(universe.rule(), universe.topology());
    let mut reporter = Reporter::new(&mut progress);
    let mut watch = Watch::new(universe_like(universe, universe.pattern())?, catalog.as_mut(), &mut reporter);
    watch.scene_memory = universe.options().memory;
    // Cells that outnumber the budget may yet thin out, so they are not refused now.
    let start = watch.list(&universe.pattern()).ok().flatten().unwrap_or_default();
    Inquiry { watch, start, odd: universe.generation().is_odd(), found: Identification::unknown(universe) }.run(budget)
}

/// An identification in the making.
struct Inquiry<'a, 'r> {
    watch: Watch<'a, 'r>,
    /// The cells at the start, or none if they are too many to list.
    start: Vec<Cell>,
    odd: bool,
    found: Identification,
}

impl Inquiry<'_, '_> {
    fn run(mut self, budget: Budget) -> Result<Identification> {
        let verdict = self.watch.run(budget)?;
        let age = self.watch.age();
        self.found.generations = age;
        self.found.population = self.watch.universe().population();
        match &verdict {
            Verdict::Dies => {
                self.found.kind = if age == 0 { Kind::Empty } else { Kind::Dies };
                self.found.lifespan = Some(age);
                self.found.apgcode = (age == 0).then(|| "xs0_0".to_owned());
            }
            Verdict::Settled(scene) => self.settled(scene)?,
            Verdict::Repeats { motion, from_start, scene } => self.repeats(*motion, *from_start, scene.as_ref())?,
            Verdict::Gun(gun) => {
                self.found.kind = Kind::Gun;
                self.found.period = Some(gun.period);
                self.found.tally = self.tally(gun.fires.iter().cloned());
                self.name_growth(&verdict)?;
            }
            Verdict::GrowsSteadily { trend, until } => {
                self.found.kind = Kind::Growth;
                self.found.period = Some(trend.period);
                self.found.steady_growth = Some((trend.gain as u64, *until));
                self.name_growth(&verdict)?;
            }
            Verdict::Grows => {
                (self.found.kind, self.found.population) = (Kind::Growth, self.watch.peak_population().into())
            }
            Verdict::Unknown => {}
        }
        if self.found.present.is_empty() {
            self.found.present = self.survey()?;
        }
        self.found.name = self.found.apgcode.as_ref().and_then(|code| name_of(code, &self.found.rule));
        Ok(self.found)
    }

    fn settled(&mut self, scene: &Scene) -> Result<()> {
        let lifespan = self.watch.lifespan_of_scene(scene);
        let found = &mut self.found;
        found.kind = Kind::Settles;
        found.lifespan = Some(lifespan);
        found.period = scene.period();
        found.motion = scene.motion();
        self.found.tally = self.tally(scene.parts());
        if lifespan == 0
            && let Some(start) = self.start_scene(scene.window(), MAX_LIST_WORK)?.filter(Scene::is_settled)
        {
            self.found.present = start.parts().map(|part| self.object(&part)).collect();
            if let Some(motion) = start.motion() {
                self.periodic(motion)?;
            }
        }
        Ok(())
    }

    fn repeats(&mut self, motion: Motion, from_start: bool, scene: Option<&Scene>) -> Result<()> {
        let parts = || scene.into_iter().flat_map(Scene::parts);
        self.found.tally = self.tally(parts());
        let found = &mut self.found;
        found.kind = Kind::Settles;
        found.period = Some(motion.period);
        found.motion = Some(motion);
        found.lifespan = Some(self.watch.lifespan_of_period(motion.period));
        if from_start {
            let at_start = |part: Part| Part { area: part.area.moved(-motion.dx, -motion.dy), ..part };
            self.found.present = parts().map(|part| self.object(&at_start(part))).collect();
            self.periodic(motion)?;
        }
        Ok(())
    }

    /// The pattern repeats as a whole from the start.
    fn periodic(&mut self, motion: Motion) -> Result<()> {
        self.found.kind = Kind::of(motion);
        self.found.apgcode = match (self.found.tally.as_slice(), &self.watch.catalog) {
            ([only], _) if only.count() == 1 => only.apgcode().map(str::to_owned),
            (_, Some(catalog)) if self.can_follow(motion.period, LIGHT_LIST_WORK) => {
                catalog.apgcode(&self.start, self.odd, motion, &mut || self.watch.reporter.pulse())?
            }
            _ => None,
        };
        Ok(())
    }

    fn name_growth(&mut self, verdict: &Verdict) -> Result<()> {
        self.found.apgcode = Some(self.watch.unsettled(verdict)?.apgcode).filter(|code| code.starts_with("yl"));
        Ok(())
    }

    fn can_follow(&self, generations: u64, work: u64) -> bool {
        (1..=work).contains(&generations.saturating_mul(self.start.len() as u64))
    }

    fn start_scene(&mut self, window: u64, work: u64) -> Result<Option<Scene>> {
        if self.can_follow(window, work) { self.watch.scene_of(&self.start, self.odd, window) } else { Ok(None) }
    }

    /// The objects at the start of a pattern that is not settled then: whatever lasts a while, and any guns.
    fn survey(&mut self) -> Result<Vec<Object>> {
        /// Long enough for the queen bee and the twin bees.
        const USUAL_WINDOW: u64 = 48;
        /// Long enough for a glider that is about to crash.
        const SHORT_WINDOW: u64 = 4;
        let gun_period = self.found.period.filter(|_| self.found.kind == Kind::Gun);
        let mut objects = Vec::new();
        let mut rest = self.start.clone();
        if let Some(mut scene) = self.start_scene(gun_period.unwrap_or(0).max(USUAL_WINDOW), LIGHT_LIST_WORK)? {
            objects.extend(scene.parts().map(|part| self.object(&part)));
            if let Some((period, catalog)) = gun_period.zip(self.watch.catalog.as_ref()) {
                let renews_itself = |cells: &mut Vec<Cell>| {
                    let later = catalog.advanced(cells.clone(), self.odd, period);
                    later.len() > cells.len() && cells.iter().all(|cell| later.binary_search(cell).is_ok())
                };
                objects.extend(scene.restless.extract_if(.., renews_itself).map(|cells| {
                    let motion = Motion { period, ..Motion::STILL };
                    self.object(&Part { apgcode: None, motion, area: Area::of(&cells) }).into_gun()
                }));
            }
            rest = scene.restless_cells();
        }
        if self.can_follow(SHORT_WINDOW, LIGHT_LIST_WORK)
            && let Some(scene) = self.watch.scene_of(&rest, self.odd, SHORT_WINDOW)?
        {
            objects.extend(scene.parts().map(|part| self.object(&part)));
        }
        Ok(objects)
    }

    fn object(&self, part: &Part) -> Object {
        Object::new(part, &self.watch.origin, &self.found.rule)
    }

    fn tally(&self, parts: impl Iterator<Item = Part>) -> Vec<Tally> {
        Tally::of(&parts.map(|part| self.object(&part)).collect::<Vec<_>>())
    }
}
