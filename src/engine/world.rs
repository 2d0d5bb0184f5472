//! A rule on a grid, as the engines see it.

use num_bigint::BigInt;

use crate::kernel::{Isa, Kernel};
use crate::{Edges, Error, Pattern, RandomUpdate, Rect, Result, Rule, Topology};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct World {
    pub rule: Rule,
    pub topology: Topology,
    pub update: RandomUpdate,
}

impl World {
    /// A world in which nothing is random.
    pub fn new(rule: Rule, topology: Topology) -> Self {
        Self { rule, topology, update: RandomUpdate::default() }
    }

    /// Whether empty space is alive, in an odd or an even generation. Engines hold the cells that differ from it.
    pub fn background_alive(&self, odd: bool) -> bool {
        let rule = self.rule.capabilities();
        !self.topology.is_bounded() && rule.next_uniform_state(0) != 0 && (odd || rule.next_uniform_state(1) != 0)
    }

    /// Whether an engine may leave out all that is far from its cells. On a bounded board, B0 fills that.
    pub fn keeps_empty_space(&self) -> bool {
        !self.topology.is_bounded() || self.rule.capabilities().next_uniform_state(0) == 0
    }

    /// Whether the background flashes, so that even and odd generations follow different tables.
    pub fn alternates(&self) -> bool {
        self.background_alive(false) != self.background_alive(true)
    }

    /// A place near the cells from which they can be counted in an `i64`. It is 0 along a finite axis.
    pub fn anchor_for(&self, pattern: &Pattern) -> (BigInt, BigInt) {
        let grid = Rect::of_grid(self.topology, &pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, 0, 0)));
        let (left, top) = self.topology.top_left();
        // An even number leaves each cell as odd or even as it was.
        ((grid.x() - left) >> 1 << 1, (grid.y() - top) >> 1 << 1)
    }

    pub fn kernel(&self, isa: Isa) -> Result<Kernel> {
        Kernel::new(isa, &self.rule, [self.background_alive(false), self.background_alive(true)])
    }

    /// Refuses a pattern with cells off the grid, or in states that the rule does not have; and a grid that the rule
    /// cannot run on.
    pub fn check(&self, pattern: &Pattern) -> Result<()> {
        let rule = &self.rule;
        if self.topology.edges() == Edges::Twisted && !rule.capabilities().is_local() {
            let grid = self.topology.describe();
            return Err(Error::unsupported(format!("{rule} looks beyond the next cell, which {grid} does not allow")));
        }
        let state = pattern.max_state();
        if u16::from(state) >= rule.states() {
            let last = rule.states() - 1;
            return Err(Error::invalid(format!("a cell is in state {state}, but the last state of {rule} is {last}")));
        }
        if !self.topology.is_plane()
            && let Some(bounds) = pattern.bounds()
            && let grid = Rect::of_grid(self.topology, &bounds)
            && !grid.contains(&bounds)
        {
            let (x, y, _) = pattern.difference(&pattern.crop(&grid)).cells().next().expect("a cell is outside");
            return Err(Error::invalid(format!("the cell at ({x}, {y}) is outside {}", self.topology.describe())));
        }
        Ok(())
    }
}
