//! All that is on the board at one generation, and where it came from.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::budget::Budget;
use crate::engine::World;
use crate::{
    BigInt, Metadata, Neighborhood, Pattern, PatternFile, RandomUpdate, Rect, Result, Rule, Topology, Universe,
};

const MOST_NAME_CHARS: usize = 200;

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
    pub update: RandomUpdate,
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
    /// Whether the cells come from the user's own drawing or file, and so could not simply be made again.
    pub is_handmade: bool,
    /// The rule and the grid that computed these cells, if they were then given others.
    pub made_under: Option<(Rule, Topology)>,
}

/// A way to make an origin's cells without listing them.
#[derive(Clone, Copy)]
pub enum Recipe {
    Soup(Soup),
    Library(&'static str),
}

#[derive(Clone, Copy)]
pub struct Soup {
    pub width: u64,
    pub height: u64,
    pub density: f64,
    pub seed: u64,
}

impl Origin {
    fn new(pattern: &Pattern, generation: &BigInt, recipe: Option<Recipe>) -> Self {
        let generation = generation.clone();
        let is_handmade = recipe.is_none() && !pattern.is_empty();
        Self { serial: next_serial(), pattern: pattern.clone(), generation, recipe, is_handmade, made_under: None }
    }
}

impl Board {
    pub fn from_file(file: &PatternFile, recipe: Option<Recipe>) -> Self {
        Self {
            pattern: file.pattern().clone(),
            rule: file.rule().clone(),
            topology: file.topology(),
            update: RandomUpdate::default(),
            generation: file.generation().clone(),
            metadata: Arc::new(file.metadata().clone()),
            origin: Arc::new(Origin::new(file.pattern(), file.generation(), recipe)),
        }
    }

    /// A board of a snapshot, whose file does not say who made its cells.
    pub fn restored(file: &PatternFile, is_handmade: bool) -> Self {
        let origin = Arc::new(Origin { is_handmade, ..Origin::new(file.pattern(), file.generation(), None) });
        Self { origin, ..Self::from_file(file, None) }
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
        let mut universe = self.file_of(&self.pattern, &self.generation).into_universe()?;
        universe.set_random_update(self.update)?;
        Ok(universe)
    }

    /// An empty board of the same kind.
    pub fn blank(&self) -> Self {
        Self { update: self.update, ..Self::from_file(&self.file_of(&Pattern::default(), &BigInt::ZERO), None) }
    }

    /// Those of some cells that are on the grid.
    pub fn on_grid(&self, pattern: &Pattern) -> Pattern {
        let bounds = pattern.bounds().filter(|_| !self.topology.is_plane());
        bounds.map_or_else(|| pattern.clone(), |all| pattern.crop(&Rect::of_grid(self.topology, &all)))
    }

    /// The board with other cells, less any that are off the grid.
    pub fn edited(&self, pattern: &Pattern) -> Self {
        let pattern = self.on_grid(pattern);
        Self { origin: Arc::new(Origin::new(&pattern, &self.generation, None)), pattern, ..self.clone() }
    }

    /// The board in another world, and notes on what that did to its cells.
    pub fn converted(&self, world: &World, budget: &Budget) -> Result<(Self, Vec<String>)> {
        let World { ref rule, topology: grid, update } = *world;
        let file = budget.for_converting_to(rule, grid).convert(self.file_of(&self.pattern, &self.generation))?;
        let is_untouched = self.is_origin() && grid == self.topology;
        let recipe = self.origin.recipe.filter(|_| is_untouched && file.notes().is_empty());
        let origin = Arc::new(Origin {
            is_handmade: self.origin.is_handmade,
            made_under: self.made_under(),
            ..Origin::new(file.pattern(), file.generation(), recipe)
        });
        let board = Self { metadata: self.metadata.clone(), origin, update, ..Self::from_file(&file, None) };
        Ok((board, file.notes().to_vec()))
    }

    /// Whether the user opened or edited it at this generation, so that it cannot be computed again from an earlier generation.
    pub fn is_origin(&self) -> bool {
        self.generation == self.origin.generation
    }

    /// The rule and the grid that computed these cells, unless they were opened or drawn.
    pub fn made_under(&self) -> Option<(Rule, Topology)> {
        if self.is_origin() { self.origin.made_under.clone() } else { Some((self.rule.clone(), self.topology)) }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.world() == other.world()
            && (&self.generation, self.name(), &self.metadata.author, &self.metadata.comments)
                == (&other.generation, other.name(), &other.metadata.author, &other.metadata.comments)
            && self.pattern == other.pattern
    }

    pub fn name(&self) -> Option<String> {
        self.metadata.name.as_ref().map(|name| name.chars().take(MOST_NAME_CHARS).collect())
    }

    /// All that decides the next generation, besides the cells and their generation.
    pub fn world(&self) -> World {
        World { rule: self.rule.clone(), topology: self.topology, update: self.update }
    }

    pub fn is_hexagonal(&self) -> bool {
        self.rule.neighborhood() == Neighborhood::Hexagonal
    }
}
