//! Steps a sorted list of cells, one cell at a time, under any rule and on any grid.
//!
//! This is the reference engine's step. It can also tell its caller which cells made which, which is how a pattern is
//! taken apart into objects.

use super::World;
use crate::platform::yield_in_inner_loop;

/// A cell that is not dead. The order of the fields makes cells sort into reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub y: i64,
    pub x: i64,
    pub state: u8,
}

impl Cell {
    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }
}

/// The listed cells that one position can see. Each is given by its index in the list.
#[derive(Default)]
pub(crate) struct Sight {
    pub center: Option<usize>,
    /// Each neighbour's index, and which of the rule's offsets it lies at.
    pub neighbors: Vec<(usize, usize)>,
}

impl Sight {
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.center.into_iter().chain(self.neighbors.iter().map(|&(index, _)| index))
    }

    /// Which of the rule's offsets have one of the listed `cells` in state 1.
    pub fn neighbors_in_state_1(&self, cells: &[Cell]) -> impl Iterator<Item = usize> {
        self.neighbors.iter().filter(|&&(index, _)| cells[index].state == 1).map(|&(_, at)| at)
    }
}

/// As in all engines, the cells that are listed are those that differ from the background.
pub(crate) struct CellStepper {
    pub world: World,
    range: i64,
    /// For each cell of the square within range, in reading order: which of the rule's offsets it lies at.
    offset_numbers: Vec<Option<usize>>,
    /// The state of empty space, in an even and in an odd generation.
    backgrounds: [u8; 2],
}

impl CellStepper {
    pub fn new(world: World) -> Self {
        let rule = world.rule.capabilities();
        let range = rule.range();
        let side = 2 * range + 1;
        let mut offset_numbers = vec![None; (side * side) as usize];
        for (number, (dx, dy)) in rule.offsets().iter().enumerate() {
            offset_numbers[((dy + range) * side + dx + range) as usize] = Some(number);
        }
        let backgrounds = [false, true].map(|odd| u8::from(world.background_alive(odd)));
        Self { world, range, offset_numbers, backgrounds }
    }

    /// The state of empty space in an odd or an even generation, and in the next.
    pub fn backgrounds_from(&self, odd: bool) -> [u8; 2] {
        [odd, !odd].map(|odd| self.backgrounds[usize::from(odd)])
    }

    /// The generation after `cells`, which are of an odd or an even generation.
    ///
    /// Only positions that can see a listed cell are stepped. So where cells are born from nothing, as on a bounded
    /// board under B0, the dead ones must be listed too.
    pub fn step(&self, cells: &[Cell], odd: bool) -> Vec<Cell> {
        self.step_with(cells, odd, |_, _| {})
    }

    /// Like [`Self::step`], but shows `watch` each position in turn, and whether a cell will be listed there.
    pub fn step_with(&self, cells: &[Cell], odd: bool, mut watch: impl FnMut(&Sight, bool)) -> Vec<Cell> {
        let rule = self.world.rule.capabilities();
        let [background, next_background] = self.backgrounds_from(odd);
        let block_rule = self.world.rule.as_own_block().filter(|_| background == 0);
        let is_plane = self.world.topology.is_plane();
        let mut neighbors = vec![background; rule.offsets().len()];
        let mut next = Vec::with_capacity(cells.len() + 8);
        self.scan(&self.with_images(cells), |x, y, sight| {
            yield_in_inner_loop();
            if is_plane || self.world.topology.contains(x, y) {
                let state = sight.center.map_or(0, |index| cells[index].state) ^ background;
                let next_state = if let Some(rule) = block_rule {
                    // Identify spends most of its time here, and this spares it a list of the neighbours.
                    rule.state_after(state, rule.block_of_live(state, sight.neighbors_in_state_1(cells)))
                } else {
                    sight.neighbors.iter().for_each(|&(index, at)| neighbors[at] = cells[index].state ^ background);
                    let next_state = rule.next_state(state, &neighbors);
                    sight.neighbors.iter().for_each(|&(_, at)| neighbors[at] = background);
                    next_state
                };
                let state = next_state ^ next_background;
                watch(sight, state != 0);
                if state != 0 {
                    next.push(Cell { x, y, state });
                }
            }
        });
        next
    }

    /// The y, x and index of each cell, and of its images across joined edges, sorted.
    fn with_images(&self, cells: &[Cell]) -> Vec<(i64, i64, usize)> {
        let mut placed: Vec<_> = cells.iter().enumerate().map(|(index, cell)| (cell.y, cell.x, index)).collect();
        if !self.world.topology.is_plane() {
            for (index, cell) in cells.iter().enumerate() {
                let images = self.world.topology.images(cell.x, cell.y, self.range);
                placed.extend(images.into_iter().map(|(x, y)| (y, x, index)));
            }
            placed.sort();
        }
        placed
    }

    /// Visits each position that can see a cell, in reading order.
    fn scan(&self, mut cells: &[(i64, i64, usize)], mut visit: impl FnMut(i64, i64, &Sight)) {
        let range = self.range;
        let flips = self.world.rule.capabilities().flips_on_odd_cells();
        let mut sight = Sight::default();
        let mut band = Vec::new();
        let mut y = i64::MIN;
        while let Some(&(top, ..)) = cells.first() {
            y = y.max(top - range);
            fill_band(&mut band, cells, y + range);
            let mut ahead = &band[..];
            let mut x = i64::MIN;
            while let Some(&(_, left, _)) = ahead.first() {
                x = x.max(left - range);
                sight.center = None;
                sight.neighbors.clear();
                let down = if flips && self.world.topology.is_odd_cell(x, y) { -1 } else { 1 };
                for &(cell_y, cell_x, index) in ahead.iter().take_while(|cell| cell.1 <= x + range) {
                    let square = (down * (cell_y - y) + range) * (2 * range + 1) + cell_x - x + range;
                    match self.offset_numbers[square as usize] {
                        Some(number) => sight.neighbors.push((index, number)),
                        None if (cell_x, cell_y) == (x, y) => sight.center = Some(index),
                        None => {}
                    }
                }
                visit(x, y, &sight);
                x += 1;
                ahead = &ahead[ahead.iter().take_while(|cell| cell.1 < x - range).count()..];
            }
            y += 1;
            cells = &cells[cells.iter().take_while(|cell| cell.0 < y - range).count()..];
        }
    }
}

/// Lists the cells down to `last_row`, from left to right. Within `scan`, the sort would be compiled for each caller.
fn fill_band(band: &mut Vec<(i64, i64, usize)>, cells: &[(i64, i64, usize)], last_row: i64) {
    band.clear();
    band.extend(cells.iter().take_while(|cell| cell.0 <= last_row));
    band.sort_by_key(|cell| cell.1);
}
