//! All that is on the board at one generation, and where it came from.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::Deserialize;

use super::budget::Budget;
use crate::{BigInt, Metadata, Neighborhood, Pattern, PatternFile, Rect, Result, Rule, Topology, Universe};

/// A number that has not been given out before.
pub fn next_serial() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

#[derive(Clone)]
pub struct Board {
    pub pattern: Pattern,
    pub rule: Rule,
    pub topology: Topology,
    pub generation: BigInt,
    pub metadata: Arc<Metadata>,
    pub origin: Arc<Origin>,
}

/// The cells as they were when last opened or edited. Running the rule on them gives the board.
pub struct Origin {
    pub serial: u64,
    pub pattern: Pattern,
    pub generation: BigInt,
    pub recipe: Option<Recipe>,
}

/// A way to make an origin's cells without listing them.
#[derive(Clone, Copy)]
pub enum Recipe {
    Soup(Soup),
    Library(&'static str),
}

#[derive(Clone, Copy, Deserialize)]
pub struct Soup {
    pub width: u64,
    pub height: u64,
    pub density: f64,
    pub seed: u64,
}

impl Origin {
    fn new(pattern: &Pattern, generation: &BigInt, recipe: Option<Recipe>) -> Arc<Self> {
        Arc::new(Self { serial: next_serial(), pattern: pattern.clone(), generation: generation.clone(), recipe })
    }
}

impl Board {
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
        self.file_of(&self.pattern, &self.generation).with_metadata(Metadata::clone(&self.metadata))
    }

    pub fn origin_file(&self) -> PatternFile {
        self.file_of(&self.origin.pattern, &self.origin.generation)
    }

    fn file_of(&self, pattern: &Pattern, generation: &BigInt) -> PatternFile {
        PatternFile::new(pattern.clone(), self.rule.clone(), self.topology).with_generation(generation.clone())
    }

    pub fn universe(&self) -> Result<Universe> {
        self.file_of(&self.pattern, &self.generation).into_universe()
    }

    /// An empty board of the same kind.
    pub fn blank(&self) -> Self {
        Self::from_file(&self.file_of(&Pattern::default(), &BigInt::ZERO), None)
    }

    /// The board with other cells, less any that are off the grid.
    pub fn edited(&self, pattern: &Pattern) -> Self {
        let bounds = pattern.bounds().filter(|_| !self.topology.is_plane());
        let pattern = bounds.map_or_else(|| pattern.clone(), |all| pattern.crop(&Rect::of_grid(self.topology, &all)));
        Self { origin: Origin::new(&pattern, &self.generation, None), pattern, ..self.clone() }
    }

    /// The board under another rule or on another grid, and notes on what that did to its cells.
    pub fn converted(&self, rule: &Rule, grid: Topology, budget: &Budget) -> Result<(Self, Vec<String>)> {
        let file = budget.for_converting_to(rule, grid).convert(self.file_of(&self.pattern, &self.generation))?;
        let is_untouched = self.generation == self.origin.generation && grid == self.topology;
        let recipe = self.origin.recipe.filter(|_| is_untouched && file.notes().is_empty());
        Ok((Self { metadata: self.metadata.clone(), ..Self::from_file(&file, recipe) }, file.notes().to_vec()))
    }

    pub fn has_rule_and_grid_of(&self, other: &Self) -> bool {
        self.rule == other.rule && self.topology == other.topology
    }

    pub fn is_hexagonal(&self) -> bool {
        self.rule.neighborhood() == Neighborhood::Hexagonal
    }
}
