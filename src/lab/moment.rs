//! One generation of one world, as the history keeps it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{BigInt, Edges, Metadata, Neighborhood, Pattern, PatternFile, ReadOptions, Rect, Rule, Topology, Universe};

use super::graph::Point;

/// What a moment takes besides its cells, with its point on the graph.
const OVERHEAD: u64 = 600;

fn next_serial() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

/// All that is on the board.
#[derive(Clone)]
pub struct Scene {
    pub pattern: Pattern,
    pub rule: Rule,
    pub topology: Topology,
    pub generation: BigInt,
    pub metadata: Arc<Metadata>,
    pub origin: Arc<Origin>,
}

/// The last time that anything but the rule itself changed the board. A scene is its origin, run on.
pub struct Origin {
    pub serial: u64,
    pub pattern: Pattern,
    pub generation: BigInt,
    pub recipe: Option<Recipe>,
}

/// A way to make an origin's cells without listing them.
#[derive(Clone)]
pub enum Recipe {
    Soup { width: u64, height: u64, density: f64, seed: u64 },
    Library(&'static str),
}

impl Origin {
    fn new(pattern: &Pattern, generation: &BigInt, recipe: Option<Recipe>) -> Arc<Self> {
        Arc::new(Self { serial: next_serial(), pattern: pattern.clone(), generation: generation.clone(), recipe })
    }
}

impl Scene {
    pub fn from_file(file: &PatternFile, recipe: Option<Recipe>) -> Self {
        Self {
            pattern: file.pattern().clone(),
            rule: file.rule().clone(),
            topology: file.topology(),
            generation: file.generation().clone(),
            metadata: Arc::new(file.metadata().clone()),
            origin: Origin::new(file.pattern(), file.generation(), recipe),
        }
    }

    pub fn to_file(&self) -> PatternFile {
        self.bare_file().with_metadata(Metadata::clone(&self.metadata))
    }

    fn bare_file(&self) -> PatternFile {
        PatternFile::new(self.pattern.clone(), self.rule.clone(), self.topology)
            .with_generation(self.generation.clone())
    }

    /// The cells from which the scene has grown.
    pub fn origin_file(&self) -> PatternFile {
        PatternFile::new(self.origin.pattern.clone(), self.rule.clone(), self.topology)
            .with_generation(self.origin.generation.clone())
    }

    pub fn universe(&self) -> crate::Result<Universe> {
        self.bare_file().into_universe()
    }

    /// An empty board of the same kind.
    pub fn blank(&self) -> Self {
        Self::from_file(&PatternFile::new(Pattern::default(), self.rule.clone(), self.topology), None)
    }

    /// The scene with other cells, less any that are off the board.
    pub fn edited(&self, pattern: &Pattern) -> Self {
        let grid = pattern.bounds().filter(|_| !self.topology.is_plane()).map(|bounds| self.grid_along(&bounds));
        let pattern = grid.map_or_else(|| pattern.clone(), |grid| pattern.crop(&grid));
        Self { origin: Origin::new(&pattern, &self.generation, None), pattern, ..self.clone() }
    }

    /// The scene under another rule or on another grid, and notes on what that did to its cells.
    pub fn reformed(&self, options: &ReadOptions) -> crate::Result<(Self, Vec<String>)> {
        let file = self.bare_file().apply(options)?;
        let untouched = self.generation == self.origin.generation && file.topology() == self.topology;
        let recipe = self.origin.recipe.clone().filter(|_| untouched && file.notes().is_empty());
        Ok((Self { metadata: self.metadata.clone(), ..Self::from_file(&file, recipe) }, file.notes().to_vec()))
    }

    /// The scene under exactly this rule and grid.
    pub fn moved_to(
        &self,
        rule: &Rule,
        topology: Topology,
        mut options: ReadOptions,
    ) -> crate::Result<(Self, Vec<String>)> {
        options.rule = Some(format!("{rule}{topology}"));
        options.edges = topology.is_plane().then_some(Edges::None);
        self.reformed(&options)
    }

    pub fn has_world_of(&self, other: &Self) -> bool {
        self.rule == other.rule && self.topology == other.topology
    }

    /// The rule with its grid, as `--rule` takes it.
    pub fn world(&self) -> String {
        format!("{}{}", self.rule, self.topology)
    }

    pub fn is_hexagonal(&self) -> bool {
        self.rule.neighborhood() == Neighborhood::Hexagonal
    }

    /// The board. Along an infinite axis, it goes as far as `reach` does.
    pub fn grid_along(&self, reach: &Rect) -> Rect {
        let (left, top) = self.topology.top_left();
        let axis = |side: Option<u64>, first: i64, start: &BigInt, length: &BigInt| match side {
            Some(side) => (first.into(), side.into()),
            None => (start.clone(), length.clone()),
        };
        let (x, width) = axis(self.topology.width(), left, reach.x(), reach.width());
        let (y, height) = axis(self.topology.height(), top, reach.y(), reach.height());
        Rect::new(x, y, width, height)
    }
}

/// The bytes that a history's moments hold. Each counts itself in when it is made, and out when it is dropped.
#[derive(Clone, Default)]
pub struct Ledger(Arc<AtomicU64>);

impl Ledger {
    pub fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// A scene and what has been measured of it.
pub struct Moment {
    pub serial: u64,
    pub scene: Scene,
    pub bounds: Option<Rect>,
    pub point: Arc<Point>,
    bytes: u64,
    ledger: Ledger,
}

impl Moment {
    pub fn new(scene: Scene, point: Point, ledger: &Ledger) -> Arc<Self> {
        let bounds = scene.pattern.bounds();
        let bytes = scene.pattern.memory() + OVERHEAD;
        ledger.0.fetch_add(bytes, Ordering::Relaxed);
        Arc::new(Self { serial: next_serial(), scene, bounds, point: Arc::new(point), bytes, ledger: ledger.clone() })
    }

    pub fn generation(&self) -> &BigInt {
        &self.scene.generation
    }

    /// Whether the user made it, so that it cannot be computed again from the one before.
    pub fn is_origin(&self) -> bool {
        self.scene.generation == self.scene.origin.generation
    }
}

impl Drop for Moment {
    fn drop(&mut self) {
        self.ledger.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
