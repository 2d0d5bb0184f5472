//! Cutting a periodic cluster into the parts that do not need each other.
//!
//! Cells that touch, in one generation or from one to the next, form an *island*. Islands still affect each other in
//! one way: together they may crowd out a birth that some of them would cause alone. Each such place is a
//! [`Crowding`], and a group of islands can stand alone if it causes a birth at none of them. So a bi-block is two
//! blocks, while an aircraft carrier, whose halves each need the other, is one object.

use rustc_hash::FxHashSet;

use super::Cell;
use super::disjoint_sets::DisjointSets;
use super::orbit::Orbit;
use crate::Result;
use crate::engine::CellStepper;
use crate::work::Progress;

/// More islands than this that affect each other stay whole, as they do on Catagolue.
const MAX_ISLANDS: usize = 16;
/// The most groups that are tried for one set of islands.
const MAX_TRIES: u32 = 1 << 20;

/// A dead cell that stays dead, next to several islands.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Crowding {
    odd: bool,
    /// Each island, named by one of its cells in the first phase, and the neighbours that it supplies.
    shares: Vec<(u32, u16)>,
}

impl Crowding {
    fn new(odd: bool, shares: impl Iterator<Item = (u32, u16)>, islands: &mut DisjointSets) -> Self {
        let mut summed: Vec<(u32, u16)> = Vec::new();
        for (cell, neighbors) in shares {
            let island = islands.find(cell);
            match summed.iter_mut().find(|share| share.0 == island) {
                Some(share) => share.1 |= neighbors,
                None => summed.push((island, neighbors)),
            }
        }
        Self { odd, shares: summed }
    }

    /// Whether the cell is born when only some of the shares, by position and island, are there.
    fn is_born(&self, stepper: &CellStepper, present: impl Fn(usize, u32) -> bool) -> bool {
        let shares = self.shares.iter().enumerate().filter(|&(position, share)| present(position, share.0));
        let listed = shares.fold(0, |neighbors, (_, share)| neighbors | share.1);
        let rule = stepper.world.rule.capabilities();
        let [background, next_background] = stepper.backgrounds_from(self.odd);
        let neighbors: [u8; 8] = std::array::from_fn(|at| (listed >> at & 1) as u8 ^ background);
        rule.next_state(background, &neighbors[..rule.offsets().len()]) != next_background
    }

    fn matters(&self, stepper: &CellStepper) -> bool {
        (1..1u32 << self.shares.len()).any(|group| self.is_born(stepper, |position, _| group >> position & 1 == 1))
    }

    fn islands(&self) -> impl Iterator<Item = u32> + '_ {
        self.shares.iter().map(|share| share.0)
    }
}

/// The first phase, split into groups that each evolve alone as they do in the whole. They may come apart further.
pub(super) async fn separate(orbit: &Orbit<'_>, progress: &mut Progress<'_>) -> Result<Vec<Vec<Cell>>> {
    let (mut islands, crowdings) = find_islands(orbit, progress).await?;
    let crowdings = join_inseparable(orbit.stepper, &mut islands, crowdings);
    let cells = &orbit.start.cells;
    let mut linked = islands.clone();
    for crowding in &crowdings {
        linked.join(crowding.islands());
    }
    let linked = linked.partition(cells);
    if linked.len() > 1 {
        return Ok(linked);
    }
    let names: Vec<u32> = (0..cells.len() as u32).filter(|&cell| islands.find(cell) == cell).collect();
    let Some(groups) = fewest_groups(orbit.stepper, &names, &crowdings, progress).await? else { return Ok(linked) };
    for group in groups {
        islands.join((0..names.len()).filter(|island| group >> island & 1 == 1).map(|island| names[island]));
    }
    Ok(islands.partition(cells))
}

async fn find_islands(orbit: &Orbit<'_>, progress: &mut Progress<'_>) -> Result<(DisjointSets, Vec<Crowding>)> {
    let mut islands = DisjointSets::new(orbit.start.cells.len());
    let rule = orbit.stepper.world.rule.capabilities();
    let mut crowdings = FxHashSet::default();
    let mut cells = orbit.start.cells.clone();
    let mut ancestors: Vec<u32> = (0..cells.len() as u32).collect();
    for age in 0..orbit.motion.period {
        progress.report(&()).await?;
        let odd = orbit.start.odd ^ (age % 2 == 1);
        let mut next_ancestors = Vec::new();
        cells = orbit.stepper.step_with(&cells, odd, |sight, lives| {
            if lives || sight.center.is_some() {
                let ancestor = islands.join(sight.cells().map(|index| ancestors[index]));
                next_ancestors.extend(ancestor.filter(|_| lives));
                return;
            }
            let alive = sight.neighbors.iter().filter(|&&(index, _)| rule.is_live(cells[index].state));
            let crowding = Crowding::new(odd, alive.map(|&(index, at)| (ancestors[index], 1 << at)), &mut islands);
            if crowding.matters(orbit.stepper) {
                crowdings.insert(crowding);
            }
        });
        ancestors = next_ancestors;
    }
    for (cell, ancestor) in (0..).zip(ancestors) {
        islands.join([cell, ancestor]);
    }
    Ok((islands, crowdings.into_iter().collect()))
}

/// Joins each two islands that alone crowd out a birth, and returns the crowdings of three or more that are left.
fn join_inseparable(stepper: &CellStepper, islands: &mut DisjointSets, mut crowdings: Vec<Crowding>) -> Vec<Crowding> {
    loop {
        let renamed = crowdings.iter().map(|old| Crowding::new(old.odd, old.shares.iter().copied(), islands));
        crowdings = renamed.filter(|crowding| crowding.matters(stepper)).collect();
        if crowdings.iter().all(|crowding| crowding.shares.len() > 2) {
            return crowdings;
        }
        for pair in crowdings.iter().filter(|crowding| crowding.shares.len() == 2) {
            islands.join(pair.islands());
        }
    }
}

/// The islands in two groups that stand alone, or else in three, and so on. A group has a bit for each of `names`.
async fn fewest_groups(
    stepper: &CellStepper,
    names: &[u32],
    crowdings: &[Crowding],
    progress: &mut Progress<'_>,
) -> Result<Option<Vec<u32>>> {
    if names.len() > MAX_ISLANDS {
        return Ok(None);
    }
    let all: u32 = (1 << names.len()) - 1;
    let mut standing = Vec::new();
    for group in 1..all {
        progress.report(&()).await?;
        let present = |_, island| names.binary_search(&island).is_ok_and(|bit| group >> bit & 1 == 1);
        if !crowdings.iter().any(|crowding| crowding.is_born(stepper, present)) {
            standing.push(group);
        }
    }
    let mut tries = MAX_TRIES;
    Ok((2..=names.len()).find_map(|count| cover(all, count, &standing, &mut tries)))
}

/// Exactly `count` of the sorted `groups` that hold each island of `rest` once.
fn cover(rest: u32, count: usize, groups: &[u32], tries: &mut u32) -> Option<Vec<u32>> {
    if count == 1 {
        return groups.binary_search(&rest).is_ok().then(|| vec![rest]);
    }
    let first_island = rest & rest.wrapping_neg();
    groups.iter().filter(|&&group| group & !rest == 0 && group & first_island != 0).find_map(|&group| {
        *tries = tries.checked_sub(1)?;
        let mut chosen = cover(rest & !group, count - 1, groups, tries)?;
        chosen.push(group);
        Some(chosen)
    })
}
