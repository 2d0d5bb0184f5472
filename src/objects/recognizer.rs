//! What a cluster is made of, remembered by shape.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cells::{anchored, offset};
use super::orbit::Orbit;
use super::separate::separate;
use super::unwrap::unwrapped;
use super::{Area, Cell, Motion, Phase, Track, code};
use crate::engine::{CellStepper, World};
use crate::rule::Symmetry;
use crate::work::{BoxedWork, Progress};
use crate::{Result, Rule, Topology};

/// When the remembered shapes hold more cells than this, all are forgotten. That keeps memory flat.
const MAX_REMEMBERED_CELLS: usize = 40_000;

/// An object that cannot be cut up.
#[derive(Clone)]
pub(crate) struct Part {
    /// An object that needs the edges of its grid has none.
    pub apgcode: Option<Rc<str>>,
    pub motion: Motion,
    pub area: Area,
}

struct Shape {
    start: Phase,
    needs_edges: bool,
    motion: Motion,
    track: Track,
    populations: Vec<u32>,
    parts: Vec<Part>,
}

impl Shape {
    async fn new(orbit: &Orbit<'_>, parts: Vec<Part>, progress: &mut Progress<'_>) -> Result<Self> {
        let mut track = Track::new(Area::of(&orbit.start.cells), 0, orbit.motion);
        let mut populations = Vec::new();
        for (age, Phase { cells, .. }) in orbit.phases() {
            progress.report(&()).await?;
            track = track.with(Track::new(Area::of(&cells), age, orbit.motion));
            populations.push(cells.len() as u32);
        }
        let needs_edges = !orbit.stepper.world.topology.is_plane();
        Ok(Self { start: orbit.start.clone(), needs_edges, motion: orbit.motion, track, populations, parts })
    }
}

/// Cells in some place that repeat when they are left alone.
#[derive(Clone)]
pub(crate) struct Cluster {
    shape: Rc<Shape>,
    x: i64,
    y: i64,
}

impl Cluster {
    pub fn motion(&self) -> Motion {
        self.shape.motion
    }

    pub fn track(&self) -> Track {
        self.shape.track.moved(self.x, self.y)
    }

    /// The population of each phase, from this one on.
    pub fn populations(&self) -> &[u32] {
        &self.shape.populations
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> + '_ {
        self.shape.parts.iter().map(|part| Part { area: part.area.moved(self.x, self.y), ..part.clone() })
    }
}

/// Recognises clusters under one rule, on one grid.
pub(crate) struct Recognizer {
    pub(super) grid: CellStepper,
    plane: CellStepper,
    symmetries: Vec<Symmetry>,
    /// In each key, the first cell is at (0, 0), and the generation is even unless that matters.
    shapes: FxHashMap<Phase, Rc<Shape>>,
    remembered_cells: usize,
}

impl Recognizer {
    /// There is none for a rule without objects, nor on a bounded board under B0, which has no empty space.
    pub fn new(rule: &Rule, topology: Topology) -> Option<Self> {
        let stepper = |topology| CellStepper::new(World::new(rule.clone(), topology));
        let has_objects = rule.has_objects() && !(topology.is_bounded() && rule.births_from_nothing());
        has_objects.then(|| Self {
            grid: stepper(topology),
            plane: stepper(Topology::plane()),
            symmetries: rule.capabilities().symmetries(),
            shapes: FxHashMap::default(),
            remembered_cells: 0,
        })
    }

    /// What the cells are, if they come back alone within `limit` generations.
    pub fn cluster<'a>(
        &'a mut self,
        start: &'a Phase,
        limit: u64,
        progress: &'a mut Progress,
    ) -> BoxedWork<'a, Option<Cluster>> {
        Box::pin(async move {
            let topology = self.grid.world.topology;
            if topology.is_plane() {
                return self.on_plane(start, limit, progress).await;
            }
            let whole = Phase { cells: unwrapped(topology, &start.cells), odd: start.odd };
            if let Some(cluster) = self.on_plane(&whole, limit, progress).await?
                && self.ignores_edges(&cluster, start, progress).await?
            {
                return Ok(Some(cluster));
            }
            let Some(orbit) = Orbit::find(&self.grid, start, limit, progress).await? else { return Ok(None) };
            let part = Part { apgcode: None, motion: orbit.motion, area: Area::of(&whole.cells) };
            Ok(Some(Cluster { shape: Rc::new(Shape::new(&orbit, vec![part], progress).await?), x: 0, y: 0 }))
        })
    }

    /// The code of several clusters as one pattern on the plane, if that is small enough to have one.
    pub async fn apgcode(&self, start: &Phase, motion: Motion, progress: &mut Progress<'_>) -> Result<Option<String>> {
        if !self.grid.world.topology.is_plane() || !code::is_small_enough(&start.cells) {
            return Ok(None);
        }
        let orbit = Orbit { stepper: &self.plane, start, motion };
        Ok(Some(code::apgcode(&orbit, &self.symmetries, progress).await?).filter(|code| code.starts_with('x')))
    }

    /// Cells on the grid, after some generations.
    pub async fn advance(&self, mut phase: Phase, generations: u64, progress: &mut Progress<'_>) -> Result<Vec<Cell>> {
        for _ in 0..generations {
            progress.report(&()).await?;
            phase = phase.next(&self.grid);
        }
        Ok(phase.cells)
    }

    /// The cells of some clusters, each run backwards alone. One that ignores the edges of a grid may leave it.
    pub async fn cells_before(
        &self,
        clusters: &[Cluster],
        generations: u64,
        progress: &mut Progress<'_>,
    ) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for Cluster { shape, x, y } in clusters {
            let Motion { period, dx, dy } = shape.motion;
            let periods = generations.div_ceil(period);
            let mut phase = shape.start.clone();
            for _ in generations..periods * period {
                progress.report(&()).await?;
                phase = phase.next(if shape.needs_edges { &self.grid } else { &self.plane });
            }
            cells.extend(phase.cells.iter().map(|cell| cell.moved(x - dx * periods as i64, y - dy * periods as i64)));
        }
        Ok(cells)
    }

    /// Like [`Self::advance`] from an even generation, for work that is too short to report on.
    pub fn advanced(&self, cells: Vec<Cell>, generations: u64) -> Vec<Cell> {
        (0..generations).fold(cells, |cells, age| self.grid.step(&cells, age % 2 == 1))
    }

    /// Whether `start` goes through a period on the grid just as `cluster`, its unwrapped form, does on the plane.
    async fn ignores_edges(&self, cluster: &Cluster, start: &Phase, progress: &mut Progress<'_>) -> Result<bool> {
        let mut now = start.clone();
        for &population in cluster.populations() {
            if now.cells.len() != population as usize {
                return Ok(false);
            }
            progress.report(&()).await?;
            now = now.next(&self.grid);
        }
        let whole = |phase: &Phase| unwrapped(self.grid.world.topology, &phase.cells);
        let has_moved = || !now.cells.is_empty() && offset(&whole(start), &whole(&now)).is_some();
        Ok(if cluster.motion().moves() { has_moved() } else { now.cells == start.cells })
    }

    async fn on_plane(&mut self, start: &Phase, limit: u64, progress: &mut Progress<'_>) -> Result<Option<Cluster>> {
        let Cell { x, y, .. } = start.cells[0];
        let odd = start.odd && self.plane.world.alternates();
        let key = Phase { cells: anchored(&start.cells), odd };
        if let Some(shape) = self.shapes.get(&key) {
            return Ok((shape.motion.period <= limit).then(|| Cluster { shape: shape.clone(), x, y }));
        }
        let Some(orbit) = Orbit::find(&self.plane, &key, limit, progress).await? else { return Ok(None) };
        let motion = orbit.motion;
        let groups = separate(&orbit, progress).await?;
        let mut shape = Shape::new(&orbit, Vec::new(), progress).await?;
        if groups.len() == 1 {
            let apgcode = Some(code::apgcode(&orbit, &self.symmetries, progress).await?.into());
            shape.parts.push(Part { apgcode, motion, area: Area::of(&key.cells) });
        } else {
            for cells in groups {
                let cluster = Box::pin(self.on_plane(&Phase { cells, odd }, motion.period, progress)).await?;
                shape.parts.extend(cluster.expect("a group that stands alone repeats with the whole").parts());
            }
        }
        if self.remembered_cells > MAX_REMEMBERED_CELLS {
            self.shapes = FxHashMap::default();
            self.remembered_cells = 0;
        }
        self.remembered_cells += key.cells.len();
        let shape = Rc::new(shape);
        self.shapes.insert(key, shape.clone());
        Ok(Some(Cluster { shape, x, y }))
    }
}
