//! Stepping a list of cells, while telling the caller which cells made which.

use super::{Cell, seams};
use crate::engine::World;
use crate::{Rule, Topology};

const NOBODY: u32 = u32::MAX;
const CENTER: usize = 4;

/// The cells in reach of one position: for each of the nine places in reading order, an index into the list.
#[derive(Clone, Copy)]
pub(super) struct Reach([u32; 9]);

impl Reach {
    /// The index of each cell, and the bit that it stands for in a rule's table.
    pub fn members(&self) -> impl Iterator<Item = (usize, u16)> + '_ {
        let places = self.0.iter().enumerate().filter(|&(_, &index)| index != NOBODY);
        places.map(|(place, &index)| (index as usize, 0x100 >> place))
    }

    pub fn has_center(&self) -> bool {
        self.0[CENTER] != NOBODY
    }
}

/// A rule on a grid. As in the engines, the cells listed are those that differ from the background.
#[derive(Clone)]
pub(super) struct Physics {
    pub rule: Rule,
    pub topology: Topology,
    /// For an even and an odd generation: whether each arrangement leaves its centre listed as state 1.
    lives: [[bool; 512]; 2],
}

impl Physics {
    /// A bounded board under B0 has none, because cells are born there out of reach of any other.
    pub fn new(rule: &Rule, topology: Topology) -> Option<Self> {
        let world = World { rule: rule.clone(), topology };
        let lives = [false, true].map(|odd| {
            let [now, next] = [odd, !odd].map(|odd| world.background_alive(odd));
            std::array::from_fn(|cells| rule.lives(cells as u16 ^ if now { 0x1ff } else { 0 }) != next)
        });
        (!lives[0][0]).then_some(Self { rule: world.rule, topology, lives })
    }

    /// Whether even and odd generations follow different tables, so that only even periods count.
    pub fn alternates(&self) -> bool {
        self.rule.births_from_nothing() && !self.rule.lives(0x1ff)
    }

    pub fn lives(&self, cells: u16, odd: bool) -> bool {
        self.lives[usize::from(odd)][usize::from(cells)]
    }

    pub fn step(&self, cells: &[Cell], odd: bool) -> Vec<Cell> {
        self.step_with(cells, odd, |_, _| {})
    }

    /// The next generation. `see` gets each position near a cell, in order, and whether a cell will be there.
    pub fn step_with(&self, cells: &[Cell], odd: bool, mut see: impl FnMut(&Reach, bool)) -> Vec<Cell> {
        let mut next = Vec::with_capacity(cells.len() + 8);
        let neighbors = self.rule.neighborhood().mask() | 0x100 >> CENTER;
        let fades = self.rule.states() > 2;
        let mut visit = |x, y, mut reach: Reach, mut alive: u16| {
            if neighbors != 0x1ff {
                (0..9).filter(|place| neighbors & 0x100 >> place == 0).for_each(|place| reach.0[place] = NOBODY);
                alive &= neighbors;
            }
            let state = if fades {
                let state = if reach.has_center() { cells[reach.0[CENTER] as usize].state } else { 0 };
                self.rule.next_state(state, alive)
            } else {
                u8::from(self.lives(alive, odd))
            };
            see(&reach, state != 0);
            if state != 0 {
                next.push(Cell { x, y, state });
            }
        };
        let mut numbered: Vec<(Cell, u32)> = cells.iter().copied().zip(0..).collect();
        let has_edges = !self.topology.is_plane();
        if has_edges {
            for (cell, index) in cells.iter().zip(0..) {
                let ghosts = seams::ghosts(self.topology, cell.x, cell.y);
                numbered.extend(ghosts.into_iter().map(|(x, y)| (Cell { x, y, ..*cell }, index)));
            }
            numbered.sort();
        }
        scan(&numbered, |x, y, reach, alive| {
            if !has_edges || seams::on_grid(self.topology, x, y) {
                visit(x, y, reach, alive);
            }
        });
        next
    }
}

/// Slides a 3x3 window, in reading order, over each position at which it holds a cell.
fn scan(cells: &[(Cell, u32)], mut visit: impl FnMut(i64, i64, Reach, u16)) {
    let mut rest = cells;
    let mut rows: [&[(Cell, u32)]; 3] = [&[]; 3];
    let mut y = 0;
    loop {
        if rows[1].is_empty() && rows[2].is_empty() {
            let Some((first, _)) = rest.first() else { return };
            y = first.y - 1;
        }
        let below;
        (below, rest) = rest.split_at(rest.iter().take_while(|(cell, _)| cell.y == y + 1).count());
        rows = [rows[1], rows[2], below];
        let mut ahead = rows;
        while let Some(start) = ahead.iter().filter_map(|row| row.first()).map(|(cell, _)| cell.x).min() {
            let mut x = start - 1;
            let mut reach = [NOBODY; 9];
            let mut held = 0u16;
            let mut alive = 0u16;
            loop {
                held = held << 1 & 0b110_110_110;
                alive = alive << 1 & 0b110_110_110;
                for (line, row) in ahead.iter_mut().enumerate() {
                    let mut entering = NOBODY;
                    if let Some(((cell, index), after)) = row.split_first()
                        && cell.x == x + 1
                    {
                        entering = *index;
                        *row = after;
                        held |= 0b001_000_000 >> (3 * line);
                        alive |= u16::from(cell.state == 1) << (6 - 3 * line);
                    }
                    [reach[3 * line], reach[3 * line + 1], reach[3 * line + 2]] =
                        [reach[3 * line + 1], reach[3 * line + 2], entering];
                }
                if held == 0 {
                    break;
                }
                visit(x, y, Reach(reach), alive);
                x += 1;
            }
        }
        y += 1;
    }
}
