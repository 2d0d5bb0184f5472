//! Ships that have left all else behind. They are taken out of the tiles, and cost nothing unless the tiles catch up.
//!
//! No two of them will ever meet, and each is outside the area of the tiles and is not heading for it.

use std::cmp::Reverse;

use super::geometry::{Area, SIDE, area_of_tile, around_both};
use super::grid::TileGrid;
use super::ship::{MOST_CELLS, Ship};
use crate::Result;
use crate::engine::{Cell, CellStepper, Resources, World};

/// Each new ship is compared with all the others.
const MOST_SHIPS: usize = 8192;

/// A larger group of tiles is not taken for a ship.
const MOST_TILES: usize = 24;

/// A ship must be this much farther out than is safe, or the next new tile would bring it back.
const HEAD_START: i64 = if cfg!(test) { 0 } else { SIDE };

/// Coordinates stay far within 64 bits up to this generation.
const LAST_GENERATION: i64 = 1 << 56;

pub struct EscapedShips {
    stepper: CellStepper,
    ships: Vec<Ship>,
    /// It only has to count while there are ships.
    generation: i64,
    /// The area that the ships were last checked against.
    checked_area: Option<Area>,
    most_bytes: u64,
}

/// Tiles that are linked to each other, and to no others.
struct Group {
    tiles: Vec<usize>,
    area: Area,
}

impl EscapedShips {
    pub fn new(world: &World, resources: &Resources) -> Self {
        let stepper = CellStepper::new(world.clone());
        Self { stepper, ships: Vec::new(), generation: 0, checked_area: None, most_bytes: resources.memory / 64 }
    }

    pub fn count(&self) -> usize {
        self.ships.len()
    }

    pub fn can_advance(&self, generations: u64) -> bool {
        self.ships.is_empty() || generations <= (LAST_GENERATION - self.generation).max(0) as u64
    }

    pub fn advance(&mut self, generations: u64) {
        self.generation = if self.ships.is_empty() { 0 } else { self.generation + generations as i64 };
    }

    /// The cells of each ship.
    pub fn cells(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = Cell>> {
        self.ships.iter().map(|ship| ship.cells_at(self.generation))
    }

    /// Puts back the ships that new tiles have come near. After an error, the cells are as they were.
    #[inline]
    pub fn recall_overtaken(&mut self, grid: &mut TileGrid) -> Result<()> {
        while !self.ships.is_empty() && self.checked_area != grid.map.area {
            let has_left =
                |ship: &Ship| grid.map.area.as_ref().is_none_or(|area| ship.has_left(area, 0, self.generation));
            match self.ships.iter().rposition(|ship| !has_left(ship)) {
                Some(overtaken) => {
                    grid.flip_cells(self.ships[overtaken].cells_at(self.generation))?;
                    self.ships.swap_remove(overtaken);
                }
                None => self.checked_area.clone_from(&grid.map.area),
            }
        }
        Ok(())
    }

    /// Takes out the ships that have escaped, and says whether there were any. The tiles have just been pruned.
    /// The cells that it steps are added to `work`.
    pub fn collect(&mut self, grid: &mut TileGrid, odd: bool, work: &mut usize) -> bool {
        let mut groups = groups_of(grid);
        let mut found = Vec::new();
        let mut room = self.most_bytes.saturating_sub(self.ships.iter().map(Ship::bytes).sum());
        // From each side inwards, up to the first thing that is no ship.
        for (axis, is_end) in [(0, false), (0, true), (1, false), (1, true)] {
            groups.sort_by_key(|group| Reverse(if is_end { -group.area[axis].end } else { group.area[axis].start }));
            while self.ships.len() + found.len() < MOST_SHIPS
                && let Some(ship) = groups.last().and_then(|group| self.ship_in(group, grid, odd, work))
                && let Some(left) = room.checked_sub(ship.bytes())
            {
                room = left;
                found.extend(groups.pop().map(|group| (group, ship)));
            }
        }

        let misses = |ship: &Ship, other: &Ship| std::ptr::eq(ship, other) || ship.misses(other, self.generation);
        let all_ships = || self.ships.iter().chain(found.iter().map(|(_, ship)| ship));
        let is_alone = Vec::from_iter(found.iter().map(|(_, ship)| all_ships().all(|other| misses(ship, other))));
        let mut is_alone = is_alone.into_iter();
        groups.extend(found.extract_if(.., |_| is_alone.next() == Some(false)).map(|(group, _)| group));
        // Each ship that stays enlarges the area that the others must have left.
        let mut area = None;
        while !groups.is_empty() {
            area = groups.drain(..).map(|group| group.area).chain(area).reduce(around_both);
            let stays =
                |ship: &Ship| area.as_ref().is_some_and(|area| !ship.has_left(area, HEAD_START, self.generation));
            groups.extend(found.extract_if(.., |(_, ship)| stays(ship)).map(|(group, _)| group));
        }

        let has_found = !found.is_empty();
        for (group, ship) in found {
            group.tiles.into_iter().for_each(|tile| grid.clear(tile));
            self.ships.push(ship);
        }
        self.checked_area = None;
        has_found
    }

    fn ship_in(&self, group: &Group, grid: &TileGrid, odd: bool, work: &mut usize) -> Option<Ship> {
        if group.tiles.len() > MOST_TILES || !group.tiles.iter().any(|&tile| grid.is_awake(tile)) {
            return None;
        }
        let mut cells = Vec::from_iter(group.tiles.iter().flat_map(|&tile| grid.cells_of(tile)).take(MOST_CELLS + 1));
        cells.sort_unstable();
        Ship::of(cells, self.generation, odd, &self.stepper, work)
    }
}

fn groups_of(grid: &TileGrid) -> Vec<Group> {
    let map = &grid.map;
    let mut is_listed = vec![false; map.len()];
    is_listed[0] = true;
    let mut groups = Vec::new();
    for first in 1..map.len() {
        if std::mem::replace(&mut is_listed[first], true) {
            continue;
        }
        let mut group = Group { tiles: vec![first], area: area_of_tile(map.places[first]) };
        let mut next = 0;
        while let Some(&tile) = group.tiles.get(next) {
            let neighbors = map.links[tile].neighbors.as_flattened().iter().map(|&neighbor| neighbor as usize);
            group.tiles.extend(neighbors.filter(|&neighbor| !std::mem::replace(&mut is_listed[neighbor], true)));
            group.area = around_both(group.area, area_of_tile(map.places[tile]));
            next += 1;
        }
        groups.push(group);
    }
    groups
}
