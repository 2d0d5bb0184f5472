//! Following one period, to take its [`Statistics`].

use std::collections::BTreeMap;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::observation::Observation;
use super::statistics::Statistics;
use super::symmetry::{static_symmetry, transformation};
use crate::engine::{CellStepper, World};
use crate::objects::{Area, Cell, Motion, Phase, offset};
use crate::rule::symmetry::OF_SQUARE;
use crate::rule::{BlockRule, Situations};
use crate::{Pattern, Result};

/// The generation of a cell's change, and its state after that.
type Change = (u32, u8);

/// About what a cell of a period map takes, besides its changes.
const CELL_BYTES: usize = 100;

impl Observation<'_, '_> {
    /// The figures of cells that have this motion in this world, or none if they turn out not to.
    pub(super) async fn measure(&mut self, start: &Phase, motion: Motion, world: World) -> Result<Option<Statistics>> {
        let rule = world.rule.clone();
        let symmetries = rule.capabilities().symmetries();
        let is_symmetric = OF_SQUARE.iter().all(|transform| symmetries.contains(transform));
        let block_rule = rule.as_own_block().filter(|_| !rule.births_from_nothing());
        let mut situations = block_rule.map(Situations::new);
        let stepper = CellStepper::new(world);
        let mut histories: FxHashMap<(i64, i64), Vec<Change>> = FxHashMap::default();
        let mut area = Area::of(&start.cells);
        let mut found = Statistics {
            period: motion.period,
            min_population: u64::MAX,
            max_population: 0,
            population_sum: 0,
            changes: 0,
            bounding_box: (0, 0),
            period_map: Vec::new(),
            symmetry: is_symmetric.then(|| static_symmetry(&start.cells)),
            early_return: None,
            rules: None,
            isotropic_rules: None,
        };
        let mut cells = start.cells.clone();
        for age in 0..motion.period {
            self.progress.report(&self.age()).await?;
            if cells.is_empty() {
                return Ok(None);
            }
            let population = cells.len() as u64;
            found.min_population = found.min_population.min(population);
            found.max_population = found.max_population.max(population);
            found.population_sum += population;
            area = if motion.moves() { Area::of(&cells) } else { area.with(Area::of(&cells)) };
            let (width, height) = found.bounding_box;
            found.bounding_box = (width.max(area.width() as u64), height.max(area.height() as u64));
            // A turn or a reflection comes round to the start after two or four times.
            let may_return = [2, 4].contains(&(motion.period / age.max(1))) && motion.period.is_multiple_of(age);
            if is_symmetric
                && may_return
                && found.early_return.is_none()
                && (age.is_even() || !stepper.world.alternates())
            {
                found.early_return = transformation(&start.cells, &cells).map(|how| (age, how));
            }

            let next = stepper.step_with(&cells, start.odd ^ age.is_odd(), |sight, _| {
                let state = sight.center.map_or(0, |index| cells[index].state);
                if let Some((situations, rule)) = situations.as_mut().zip(block_rule).filter(|_| state <= 1) {
                    situations.add(rule.block_of_live(state, sight.neighbors_in_state_1(&cells)));
                }
            });
            for_each_change(&cells, &next, |cell| {
                found.changes += 1;
                if !motion.moves() {
                    histories.entry((cell.x, cell.y)).or_default().push((age as u32, cell.state));
                }
            });
            if age % 64 == 0 && !motion.moves() {
                let bytes = 2 * size_of::<Change>() as u128 * u128::from(found.changes)
                    + (CELL_BYTES * histories.len()) as u128;
                if self.check_room(String::new, bytes).is_err() {
                    return Ok(None);
                }
            }
            cells = next;
        }
        if offset(&start.cells, &cells) != Some((motion.dx, motion.dy)) {
            return Ok(None);
        }
        if !motion.moves() {
            found.period_map = self.period_map(&start.cells, &histories, motion.period);
        }
        if let Some((situations, rule)) = situations.zip(block_rule) {
            let as_rules = |ends: [BlockRule; 2]| ends.map(BlockRule::into_rule).into();
            found.rules = situations.outer_totalistic_range(rule).map(as_rules);
            found.isotropic_rules = situations.isotropic_range(rule).map(as_rules);
        }
        Ok(Some(found))
    }

    fn period_map(
        &self,
        start: &[Cell],
        histories: &FxHashMap<(i64, i64), Vec<Change>>,
        period: u64,
    ) -> Vec<(u64, Pattern)> {
        let stator = start.iter().map(|cell| (cell.x, cell.y)).filter(|place| !histories.contains_key(place));
        let rotor = histories.iter().map(|(&place, changes)| (least_period(changes, period), place));
        let mut by_period = BTreeMap::<u64, Vec<_>>::new();
        stator
            .map(|place| (1, place))
            .chain(rotor)
            .for_each(|(period, place)| by_period.entry(period).or_default().push(place));
        let (x, y) = &self.origin;
        by_period.into_iter().map(|(period, places)| (period, Pattern::from_cells(places).moved(x, y))).collect()
    }
}

/// Visits each place whose state differs between two lists, with its later state.
fn for_each_change(before: &[Cell], after: &[Cell], mut visit: impl FnMut(Cell)) {
    let mut before = before.iter().peekable();
    for cell in after {
        while let Some(&gone) = before.next_if(|old| (old.y, old.x) < (cell.y, cell.x)) {
            visit(Cell { state: 0, ..gone });
        }
        if before.next_if(|old| (old.y, old.x) == (cell.y, cell.x)) != Some(cell) {
            visit(*cell);
        }
    }
    before.for_each(|&gone| visit(Cell { state: 0, ..gone }));
}

/// The least divisor of `period` after which a cell's changes repeat.
fn least_period(changes: &[Change], period: u64) -> u64 {
    let most_repeats = period.gcd(&(changes.len() as u64));
    let holds = |&repeats: &u64| {
        let later = &changes[changes.len() / repeats as usize..];
        changes.iter().zip(later).all(|(&(age, state), &later)| (age + (period / repeats) as u32, state) == later)
    };
    period / (2..=most_repeats).rev().filter(|&repeats| most_repeats.is_multiple_of(repeats)).find(holds).unwrap_or(1)
}
