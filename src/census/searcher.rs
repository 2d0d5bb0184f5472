//! From one soup to the objects that it leaves.
//!
//! Nearly every soup runs on the [`Field`] until it sleeps. One that leaves a longer period is proved settled as a
//! [`Scene`]. The few that outgrow the field, and all with fading states, run in a universe and are classified by the
//! code of `identify`.

use super::ash::take_objects;
use super::longest_lived::LongestLived;
use super::shapes::{CodeId, ShapeCache};
use super::ships::DetachedShips;
use crate::format::soup::NamedSoup;
use crate::identify::{Budget, LIGHT_LIST_WORK, Observation, Verdict};
use crate::kernel::Kernel;
use crate::kernel::field::{Field, SIDE, STEP};
use crate::objects::{Phase, Scene};
use crate::work::Progress;
use crate::{Options, Result, Rule, Topology, Universe};

/// How long a soup is given, on the field and again in a universe. The longest-lived of Life take about half of it.
const BUDGET: Budget = Budget { generations: 100_000, work: 1_000_000_000, stops_at_first_growth: true };
/// Long enough for gliders, and for pulsars beside blinkers.
const SHORT_WINDOW: u64 = 6;
/// Where a soup starts on the field: on whole blocks, in the middle.
const START: i64 = SIDE as i64 / 2 - 8;

/// Why a run on the field paused.
#[derive(Clone, Copy, PartialEq)]
enum Pause {
    /// The field repeats every two generations, and the ships have left.
    Asleep,
    /// The changes seem to repeat with a period that divides this.
    Repeating(u64),
    OutOfRoomOrTime,
}

/// Runs soups under one rule. Each thread has its own.
pub(super) struct Searcher {
    pub rule: Rule,
    options: Options,
    kernel: Kernel,
    field: Field,
    ships: DetachedShips,
    pub shapes: ShapeCache,
    /// The objects that the latest soup left.
    pub found: Vec<CodeId>,
    /// About when it settled, if it did.
    settled_at: Option<u64>,
    /// When ships that fly together last reached the edge of the field, and were taken off it.
    flotilla_left_at: Option<u64>,
    /// Among all the soups of this thread.
    pub longest_lived: LongestLived,
    /// The field's rough digest after each step at which it was awake.
    history: Vec<u64>,
}

impl Searcher {
    /// `options` are for the soups that need a universe.
    pub fn new(rule: &Rule, kernel: &Kernel, options: &Options) -> Self {
        Self {
            rule: rule.clone(),
            options: options.clone(),
            kernel: kernel.clone(),
            field: Field::new(kernel),
            ships: DetachedShips::default(),
            shapes: ShapeCache::new(rule),
            found: Vec::new(),
            settled_at: None,
            flotilla_left_at: None,
            longest_lived: LongestLived::default(),
            history: Vec::new(),
        }
    }

    /// Puts the objects that a soup leaves in `found`.
    pub async fn search(&mut self, soup: NamedSoup, progress: &mut Progress<'_>) -> Result<()> {
        let mut pause = self.start(soup);
        if pause == Pause::Asleep {
            if take_objects(&mut self.field, &mut self.shapes, &mut self.found).is_some() {
                self.found.extend(self.ships.codes());
                return Ok(());
            }
            // Some cells are gone by now.
            pause = self.start(soup);
        }
        loop {
            let period = match pause {
                Pause::Asleep => 4 * STEP,
                Pause::Repeating(period) => period,
                Pause::OutOfRoomOrTime => break,
            };
            // Most periods are far shorter than the cycle of steps that they make.
            for window in [SHORT_WINDOW, period] {
                if let Some(scene) = self.settled_scene(window, progress).await? {
                    self.found.extend(scene.parts().map(|part| self.shapes.code_of_part(&part)));
                    return Ok(());
                }
            }
            if pause == Pause::Asleep {
                break;
            }
            pause = self.run();
        }
        Box::pin(self.search_in_universe(soup, progress)).await
    }

    /// Ranks the latest soup by its lifespan. It may overwrite `found`.
    pub async fn rank(&mut self, soup: NamedSoup, number: u64, progress: &mut Progress<'_>) -> Result<()> {
        let Some(at_most) = self.settled_at.filter(|&at_most| self.longest_lived.would_keep(number, at_most)) else {
            return Ok(());
        };
        // A flotilla keeps the field awake for as long as it takes to cross it, although all else may have settled.
        if self.flotilla_left_at.is_some_and(|left| left + 8 * STEP >= at_most) {
            Box::pin(self.search_in_universe(soup, progress)).await?;
        }
        self.longest_lived.add(number, self.settled_at.unwrap_or(0).min(at_most));
        Ok(())
    }

    /// Runs a soup from its start to the first pause.
    fn start(&mut self, soup: NamedSoup) -> Pause {
        if self.rule.states() > 2 {
            return Pause::OutOfRoomOrTime;
        }
        self.field.clear();
        self.history.clear();
        self.settled_at = Some(0);
        self.flotilla_left_at = None;
        self.ships.clear();
        self.found.clear();
        for (x, y, cells) in soup.words() {
            self.field.add((START + x) as usize, (START + y) as usize, cells.into());
        }
        self.run()
    }

    fn run(&mut self) -> Pause {
        let Self { field, ships, shapes, history, settled_at, flotilla_left_at, .. } = self;
        // Brent's search for a cycle. After a false alarm it starts later, so that false alarms stay rare.
        let mut mark: Option<(u64, u64, u64)> = None;
        let mut next_mark = 2 * field.generation + 32 * STEP;
        while field.generation < BUDGET.generations {
            while let Some(block) = field.overflow()
                && ships.detach_flotilla(field, block, shapes).is_some()
            {
                *flotilla_left_at = Some(field.generation);
            }
            if !ships.reattach(field, shapes) || field.overflow().is_some() {
                break;
            }
            field.step(&self.kernel);
            if field.awake.used_rows == 0 {
                if ships.have_escaped(field) {
                    return Pause::Asleep;
                }
                continue;
            }
            let rough_digest = field.rough_digest();
            history.push(rough_digest);
            *settled_at = Some(field.generation);
            match mark {
                Some((rough, digest, then)) if rough == rough_digest && digest == field.digest() => {
                    let a_period_before = history.iter().rev().skip(((field.generation - then) / STEP) as usize);
                    let repeats = history.iter().rev().zip(a_period_before).take_while(|(now, before)| now == before);
                    *settled_at = Some(then.saturating_sub(repeats.count() as u64 * STEP));
                    return Pause::Repeating(field.generation - then);
                }
                _ if field.generation >= next_mark => {
                    mark = Some((rough_digest, field.digest(), field.generation));
                    next_mark = field.generation + field.generation / 2;
                }
                _ => {}
            }
            // Most ships are small, and cheap to look for. The others can wait.
            let largest = match (field.generation / STEP).trailing_zeros() {
                0 => continue,
                1..4 => 2,
                _ => usize::MAX,
            };
            for index in 0..field.windows.len() {
                let activity = field.windows[index].bounds();
                if let Some(rect) = activity.filter(|rect| rect.columns.len().max(rect.rows.len()) <= largest) {
                    ships.detach(field, &rect, shapes);
                }
            }
        }
        Pause::OutOfRoomOrTime
    }

    async fn settled_scene(&mut self, window: u64, progress: &mut Progress<'_>) -> Result<Option<Scene>> {
        let cells = self.ships.cells_with(&self.field, &self.shapes);
        if cells.len() as u64 * window > LIGHT_LIST_WORK {
            return Ok(None);
        }
        let scene = self.shapes.recognizer.scene(&Phase { cells, odd: false }, window, progress).await?;
        Ok(Some(scene).filter(Scene::is_settled))
    }

    /// Whether a soup comes to rest, or seems to, before it outgrows the field.
    pub fn stays_on_field(&mut self, soup: NamedSoup) -> bool {
        self.start(soup) != Pause::OutOfRoomOrTime
    }

    pub fn universe(&self, soup: NamedSoup) -> Result<Universe> {
        let mut universe = Universe::new(soup.pattern(), self.rule.clone(), Topology::plane())?;
        universe.set_options(self.options.clone())?;
        Ok(universe)
    }

    /// The slow way, which works for any soup.
    pub async fn search_in_universe(&mut self, soup: NamedSoup, progress: &mut Progress<'_>) -> Result<()> {
        self.found.clear();
        self.flotilla_left_at = None;
        let universe = self.universe(soup)?;
        let progress = &mut progress.part(&());
        let mut run = Observation::new(universe, Some(&mut self.shapes.recognizer), progress);
        let verdict = run.classify(BUDGET).await?;
        self.settled_at = run.population_settled_at(&verdict);
        let (scene, rest) = match verdict {
            Verdict::Dies => (None, None),
            Verdict::Settled(scene) | Verdict::Repeats { scene: Some(scene), .. } => (Some(scene), None),
            verdict => run.unsettled(&verdict).await.map(|(apgcode, scene)| (scene, Some(apgcode)))?,
        };
        self.found.extend(scene.iter().flat_map(Scene::parts).map(|part| self.shapes.code_of_part(&part)));
        self.found.extend(rest.map(|apgcode| self.shapes.code_of(&apgcode)));
        Ok(())
    }
}
