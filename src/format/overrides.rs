//! Applying the user's choice of rule, edges and size, and where cells go on a grid.

use num_bigint::BigInt;

use super::file::{PatternFile, Placement};
use super::read_options::ReadOptions;
use super::strings::without_grid;
use crate::rule::{RuleSearch, is_built_in, with_grid};
use crate::words::counted;
use crate::{Edges, Error, NamedRule, Pattern, Rect, Result, Rule, Topology};

/// [`ReadOptions`], parsed and checked.
#[derive(Default)]
pub(crate) struct Overrides {
    pub rule: Option<Rule>,
    pub memory: u64,
    pub pixels_per_cell: Option<u32>,
    pub search: RuleSearch,
    pub keeps_marks: bool,
    /// The name of a rule that was not found, with the error. The pattern's own file may yet define it.
    pub(super) unknown_rule: Option<(String, Error)>,
    /// What the user should know of the name that they gave the rule.
    rule_note: Option<String>,
    grid: Option<Topology>,
    edges: Option<Edges>,
    size: Option<(u64, u64)>,
}

impl Overrides {
    pub fn new(options: &ReadOptions) -> Result<Self> {
        let mut overrides = Self::for_file(options, options.rule_search())?;
        overrides.check_rule_is_known(None)?;
        Ok(overrides)
    }

    /// An unknown rule is not refused yet: see [`Self::check_rule_is_known`].
    pub(super) fn for_file(options: &ReadOptions, search: RuleSearch) -> Result<Self> {
        let &ReadOptions { edges, size, pixels_per_cell, memory, .. } = options;
        let (rule, grid, unknown_rule) = match options.rule.as_deref().map(|text| (text, search.open(text))) {
            None => (None, None, None),
            Some((_, Ok((rule, grid)))) => (Some(rule), grid, None),
            Some((text, Err(error))) => match with_grid(text, |_| Ok(Rule::life())) {
                Ok((_, grid)) if !is_built_in(text) && !search.has_file_for(without_grid(text)) => {
                    (None, grid, Some((without_grid(text).into(), error)))
                }
                _ => return Err(error),
            },
        };
        if grid.is_some() && (edges.is_some() || size.is_some()) {
            return Err(Error::invalid("the rule already ends in a grid; give either that or the edges and size"));
        }
        if edges == Some(Edges::None) && size.is_some() {
            return Err(Error::invalid("a world with no edges has no size"));
        }
        if options.symmetry.is_some() {
            return Err(Error::invalid("a symmetry is only for the soups of a census, such as soup:check_0"));
        }
        if pixels_per_cell == Some(0) {
            return Err(Error::invalid("a cell is at least 1 pixel wide"));
        }
        let rule_note = options.rule.as_deref().and_then(NamedRule::note_on);
        Ok(Self {
            rule,
            memory,
            pixels_per_cell,
            search,
            keeps_marks: options.keep_marks,
            unknown_rule,
            rule_note,
            grid,
            edges,
            size,
        })
    }

    /// Refuses a rule that was not found, unless the file names it too. It is then read as the file's own.
    pub(super) fn check_rule_is_known(&mut self, files_rule: Option<&str>) -> Result<()> {
        self.unknown_rule.take_if(|(name, _)| files_rule.map(without_grid) == Some(name.as_str()));
        self.unknown_rule.clone().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Exactly this rule and grid.
    #[cfg(feature = "lab")]
    pub fn to(rule: &Rule, grid: Topology, memory: u64) -> Self {
        Self { rule: Some(rule.clone()), grid: Some(grid), memory, ..Self::default() }
    }

    /// See [`PatternFile::soup`].
    pub fn soup(&self, width: u64, height: u64, density: f64, seed: u64) -> Result<PatternFile> {
        let pattern = Pattern::soup(width, height, density, seed, self.memory)?;
        let file = PatternFile::new(pattern, Rule::life(), Topology::plane());
        self.apply(file, Placement { frame: Some((width, height)), has_position: false })
    }

    /// See [`PatternFile::apply`].
    pub fn convert(&self, file: PatternFile) -> Result<PatternFile> {
        self.apply(file, Placement { frame: None, has_position: true })
    }

    pub(super) fn apply(&self, mut file: PatternFile, placement: Placement) -> Result<PatternFile> {
        file.placement = placement;
        if let Some(rule) = &self.rule {
            let marked = std::mem::replace(&mut file.rule, rule.clone());
            if let Some((live, _)) = file.pattern.without_marks(&marked).filter(|_| rule.without_marks().is_none()) {
                file.notes.extend((live != file.pattern).then(|| "kept the live cells, without their marks".into()));
                file.pattern = live;
            }
            file.notes.extend(self.rule_note.clone());
            file.drop_states_from(rule.states(), "the rule does not have");
        }
        let chosen = self.grid.map_or_else(|| self.grid_from_edges_and_size(&mut file, placement), Ok)?;
        let changed = chosen != file.topology;
        file.topology = chosen;
        if !chosen.is_plane() {
            if changed {
                centre(&mut file, placement)?;
            } else if !placement.has_position {
                let (x, y) = golly_corner(chosen, placement.frame);
                file.pattern = file.pattern.shift(x, y)?;
            }
            clip(&mut file);
            let least = file.rule.capabilities().least_side_in_golly();
            if [chosen.width(), chosen.height()].iter().any(|side| side.unwrap_or(0) < least) {
                file.notes.push(format!(
                    "in this rule Golly would give the grid sides of at least {least}, and none without end"
                ));
            }
        }
        Ok(file)
    }

    fn grid_from_edges_and_size(&self, file: &mut PatternFile, placement: Placement) -> Result<Topology> {
        let own = file.topology;
        let edges = match (self.edges, self.size) {
            (None, None) => return Ok(own),
            (Some(edges), _) => edges,
            (None, Some(_)) if own.is_plane() => {
                file.notes.push("a size was given but no edges, so they are dead".into());
                Edges::Dead
            }
            (None, Some(_)) => own.edges(),
        };
        if edges == Edges::None {
            return Ok(Topology::plane());
        }
        let (width, height) = match self.size {
            Some(size) => size,
            None if !own.is_plane() => (own.width().unwrap_or(0), own.height().unwrap_or(0)),
            None => extent(&file.pattern, placement)
                .ok_or_else(|| Error::invalid("an empty pattern has no size of its own; give one"))?
                .saturating_size(),
        };
        Topology::with_edges(edges, width, height)
    }
}

impl PatternFile {
    /// A random rectangle of cells, as [`Pattern::soup`] makes it. It is Life on the plane unless the options say
    /// otherwise, and lies in the middle of a grid.
    pub fn soup(width: u64, height: u64, density: f64, seed: u64, options: &ReadOptions) -> Result<Self> {
        Overrides::new(options)?.soup(width, height, density, seed)
    }

    /// This file under another rule or on another grid.
    ///
    /// Cells stay where they are if they all fit. If not they are centred, and those that are still outside are
    /// dropped, as are states that the rule lacks. Each such change adds a note.
    pub fn apply(self, options: &ReadOptions) -> Result<Self> {
        Overrides::new(options)?.convert(self)
    }

    /// Kills the cells whose state is `first` or more. `reason` ends the note, after "in states that".
    pub(super) fn drop_states_from(&mut self, first: u16, reason: &str) {
        let last = self.pattern.max_state();
        if u16::from(last) >= first {
            let dropped = (first as u8..=last).map(|state| self.pattern.in_state(state));
            let kept = dropped.fold(self.pattern.clone(), |kept, dropped| kept.difference(&dropped));
            let cells = counted(self.pattern.population() - kept.population(), "cell");
            self.notes.push(format!("dropped {cells} in states that {reason}"));
            self.pattern = kept;
        }
    }
}

/// The input's own rectangle: its frame if that holds all the cells, or else their bounds.
fn extent(pattern: &Pattern, placement: Placement) -> Option<Rect> {
    let bounds = pattern.bounds();
    let corner = bounds.as_ref().filter(|_| placement.has_position).map(|it| (it.x().clone(), it.y().clone()));
    let (x, y) = corner.unwrap_or_default();
    let size = placement.frame.filter(|&(width, height)| width > 0 && height > 0);
    let frame = size.map(|(width, height)| Rect::new(x, y, width, height));
    frame.filter(|frame| bounds.as_ref().is_none_or(|bounds| frame.contains(bounds))).or(bounds)
}

/// Where Golly puts the corner of a file that names a grid but no position.
fn golly_corner(grid: Topology, frame: Option<(u64, u64)>) -> (i64, i64) {
    let fits = |length: u64, side: Option<u64>| length > 0 && side.is_none_or(|side| length <= side);
    let fitting = frame.filter(|&(width, height)| fits(width, grid.width()) && fits(height, grid.height()));
    fitting.map_or(grid.top_left(), |(width, height)| (-((width / 2) as i64), -((height / 2) as i64)))
}

fn centre(file: &mut PatternFile, placement: Placement) -> Result<()> {
    let (Some(bounds), Some(extent)) = (file.pattern.bounds(), extent(&file.pattern, placement)) else { return Ok(()) };
    let grid = Rect::of_grid(file.topology, &extent);
    if placement.has_position {
        if grid.contains(&bounds) {
            return Ok(());
        }
        file.notes.push("moved the pattern to the middle of the grid".into());
    }
    let has_room = grid.width() >= extent.width() && grid.height() >= extent.height();
    let centred = if has_room { extent } else { bounds };
    let offset = |start: &BigInt, length: &BigInt| -(start + length / 2u32);
    file.pattern = file.pattern.shift(offset(centred.x(), centred.width()), offset(centred.y(), centred.height()))?;
    Ok(())
}

fn clip(file: &mut PatternFile) {
    let Some(bounds) = file.pattern.bounds() else { return };
    let grid = Rect::of_grid(file.topology, &bounds);
    if !grid.contains(&bounds) {
        let kept = file.pattern.crop(&grid);
        let cells = counted(file.pattern.population() - kept.population(), "cell");
        file.notes.push(format!("dropped {cells} outside the grid, which is {}", file.topology.describe()));
        file.pattern = kept;
    }
}
