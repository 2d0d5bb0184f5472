//! Finding the copies of a pattern, in any phase and orientation, and replacing them.

use num_bigint::BigInt;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::too_large;
use super::{Cell, MAX_CELLS, anchored, list_cells, offset, origin_of, pattern_of, turned};
use crate::engine::{CellStepper, World};
use crate::platform::yield_in_inner_loop;
use crate::rule::Symmetry;
use crate::{Error, Pattern, Result, Rule, Topology, Universe};

/// The most cells times generations for which the wanted pattern is followed, to see whether it repeats.
const MAX_WORK: usize = 1_000_000;
const MAX_PERIOD: usize = 1024;

type Origin = (BigInt, BigInt);

/// The wanted pattern in one phase and orientation.
struct Variant {
    cells: Vec<Cell>,
    phase: usize,
    symmetry: Symmetry,
}

/// One of the variants, and how far it has moved.
struct Occurrence {
    variant: usize,
    dx: i64,
    dy: i64,
}

struct Search {
    /// Where the searched cells are counted from, and where the wanted ones are.
    origins: [Origin; 2],
    variants: Vec<Variant>,
    found: Vec<Occurrence>,
}

impl Search {
    fn run(pattern: &Pattern, wanted: &Pattern, rule: &Rule) -> Result<Self> {
        let world = World::new(rule.clone(), Topology::plane());
        world.check(wanted)?;
        if wanted.is_empty() {
            return Err(Error::invalid("the pattern to find has no cells"));
        }
        let origins = [pattern, wanted].map(|cells| origin_of(cells.bounds(), rule));
        let list = |pattern, origin| list_cells(pattern, origin).ok_or_else(|| too_large("search"));
        let variants = variants(list(wanted, &origins[1])?, world);
        let found = occurrences(&list(pattern, &origins[0])?, &variants, rule);
        Ok(Self { origins, variants, found })
    }

    /// Some cells, given for each variant, in the place of each occurrence.
    fn placed<'a>(&self, found: &[Occurrence], cells: impl Fn(usize) -> &'a [Cell]) -> Result<Pattern> {
        let all = found.iter().flat_map(|it| cells(it.variant).iter().map(|cell| cell.moved(it.dx, it.dy)));
        let (x, y) = self.origins[0].clone();
        pattern_of(&all.collect::<Vec<_>>()).shift(x, y)
    }
}

/// Each different phase and orientation of some cells, the earliest phase first. Cells that do not repeat have one phase.
fn variants(start: Vec<Cell>, world: World) -> Vec<Variant> {
    let stepper = CellStepper::new(world);
    let rule = stepper.world.rule.capabilities();
    let symmetries = rule.symmetries();
    let mut work_left = MAX_WORK * 8 / rule.offsets().len().max(8);
    let mut phases = vec![start];
    loop {
        let last = &phases[phases.len() - 1];
        if last.is_empty() || last.len() > work_left || phases.len() > MAX_PERIOD {
            phases.truncate(1);
            break;
        }
        work_left -= last.len();
        let next = stepper.step(last, phases.len() % 2 == 0);
        if offset(&phases[0], &next).is_some_and(|shift| rule.allows_shift(shift)) {
            break;
        }
        phases.push(next);
    }
    let mut seen = FxHashSet::default();
    let all = phases.iter().enumerate().flat_map(|(phase, cells)| {
        symmetries.iter().map(move |&symmetry| Variant { cells: turned(cells, symmetry), phase, symmetry })
    });
    let key = |cells: &[Cell]| (anchored(cells), rule.allows_shift((cells[0].x, cells[0].y)));
    all.filter(|variant| seen.insert(key(&variant.cells))).collect()
}

/// Where a variant lies with no other cell touching it. No cell is in two occurrences.
fn occurrences(cells: &[Cell], variants: &[Variant], rule: &Rule) -> Vec<Occurrence> {
    let offsets = rule.neighborhood().offsets();
    // The neighbours of a variant's first cell tell which variants are worth trying at a cell.
    let neighbors_of = |cell: Cell, has: &dyn Fn(i64, i64) -> bool| -> u8 {
        offsets
            .iter()
            .fold(0, |bits, &(dx, dy)| bits << 1 | u8::from(has(cell.x + i64::from(dx), cell.y + i64::from(dy))))
    };
    let neighbors_in =
        |own: &[Cell], cell| neighbors_of(cell, &|x, y| own.binary_search_by_key(&(y, x), |it| (it.y, it.x)).is_ok());
    let mut by_first_neighbors = vec![Vec::new(); 256];
    for (index, Variant { cells, .. }) in variants.iter().enumerate() {
        by_first_neighbors[usize::from(neighbors_in(cells, cells[0]))].push(index);
    }
    let mut left: FxHashMap<(i64, i64), u8> = cells.iter().map(|cell| ((cell.x, cell.y), cell.state)).collect();
    let mut found = Vec::new();
    for &first in cells {
        yield_in_inner_loop();
        let has = |x, y| left.contains_key(&(x, y));
        let lies_here = |&variant: &usize| {
            let own = &variants[variant].cells;
            let (dx, dy) = (first.x - own[0].x, first.y - own[0].y);
            let is_there = own.iter().all(|cell| left.get(&(cell.x + dx, cell.y + dy)) == Some(&cell.state));
            let is_clear = || own.iter().all(|&cell| neighbors_of(cell.moved(dx, dy), &has) == neighbors_in(own, cell));
            (is_there && rule.capabilities().allows_shift((dx, dy)) && is_clear()).then_some(Occurrence {
                variant,
                dx,
                dy,
            })
        };
        // One phase may be a part of another.
        let here = by_first_neighbors[usize::from(neighbors_of(first, &has))].iter().filter_map(lies_here);
        if let Some(occurrence) = here.max_by_key(|it| variants[it.variant].cells.len()) {
            for cell in &variants[occurrence.variant].cells {
                left.remove(&(cell.x + occurrence.dx, cell.y + occurrence.dy));
            }
            found.push(occurrence);
        }
    }
    found
}

impl Pattern {
    /// The copies of `wanted` that no other cell touches, from the top down. They may be in any orientation that the
    /// rule allows and, if `wanted` repeats within 1,024 generations, in any phase. Under a rule that is no table of 3x3 blocks,
    /// only copies in the orientation of `wanted` are found.
    ///
    /// ```
    /// use gliderlab::{Pattern, Rule};
    ///
    /// let ash = "b2o$2o$bo!".parse::<Pattern>()?.advance(1103)?;
    /// assert_eq!(ash.find(&"bo$2bo$3o!".parse()?, &Rule::life())?.len(), 6);
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    pub fn find(&self, wanted: &Self, rule: &Rule) -> Result<Vec<Self>> {
        let search = Search::run(self, wanted, rule)?;
        search.found.chunks(1).map(|one| search.placed(one, |variant| &search.variants[variant].cells)).collect()
    }

    /// This pattern with `replacement` in place of all that [`Pattern::find`] finds. Whatever advances, turns and moves
    /// `wanted` into one of its copies is done to `replacement` too.
    ///
    /// ```
    /// use gliderlab::{Pattern, Rule};
    ///
    /// let blocks: Pattern = "2o3b2o$2o3b2o!".parse()?;
    /// let tubs = blocks.replace(&"2o$2o!".parse()?, &"bo$obo$bo!".parse()?, &Rule::life())?;
    /// assert_eq!(tubs.to_string(), ".O....O.\nO.O..O.O\n.O....O.");
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    pub fn replace(&self, wanted: &Self, replacement: &Self, rule: &Rule) -> Result<Self> {
        Ok(self.replace_and_count(wanted, replacement, rule)?.0)
    }

    pub(crate) fn replace_and_count(&self, wanted: &Self, replacement: &Self, rule: &Rule) -> Result<(Self, usize)> {
        let search = Search::run(self, wanted, rule)?;
        let mut universe = Universe::new(replacement.clone(), rule.clone(), Topology::plane())?;
        let mut replacements = vec![Vec::new(); search.variants.len()];
        let mut counts = vec![0u64; search.variants.len()];
        search.found.iter().for_each(|occurrence| counts[occurrence.variant] += 1);
        let mut added = BigInt::ZERO;
        for (index, variant) in search.variants.iter().enumerate().filter(|&(index, _)| counts[index] > 0) {
            universe.advance(variant.phase - universe.generation())?;
            added += universe.population() * counts[index];
            let cells =
                (added <= MAX_CELLS.into()).then(|| list_cells(&universe.pattern(), &search.origins[1])).flatten();
            replacements[index] = turned(&cells.ok_or_else(|| too_large("make by replacing"))?, variant.symmetry);
        }
        let old = search.placed(&search.found, |variant| &search.variants[variant].cells)?;
        let new = search.placed(&search.found, |variant| &replacements[variant])?;
        Ok((self.difference(&old).union(&new), search.found.len()))
    }
}
