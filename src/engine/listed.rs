//! Runs the reference engine on a pattern, as a list of cells near an anchor.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::reference::{Cells, next_generation};
use super::{Slice, World};
use crate::limits::check_memory;
use crate::{Pattern, Rect, Result};

/// A cell with its neighbours, in the hash tables of one step.
const BYTES_PER_CELL: u128 = 400;

pub(crate) struct Listed {
    world: World,
    memory: u64,
    anchor: (BigInt, BigInt),
    cells: Cells,
}

impl Listed {
    pub fn new(pattern: &Pattern, world: &World, memory: u64) -> Result<Self> {
        let bounds = pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, 0, 0));
        let anchor = |side: Option<u64>, start: &BigInt| if side.is_some() { BigInt::ZERO } else { start.clone() };
        let anchor = (anchor(world.topology.width(), bounds.x()), anchor(world.topology.height(), bounds.y()));
        let mut listed = Self { world: world.clone(), memory, anchor, cells: Cells::default() };
        listed.check_room(pattern.population().to_u64().unwrap_or(u64::MAX))?;
        for block in pattern.blocks(&listed.anchor.0, &listed.anchor.1)? {
            let cells = block.cells().into_iter();
            listed.cells.extend(cells.map(|(x, y, state)| ((block.x + x as i64, block.y + y as i64), state)));
        }
        Ok(listed)
    }

    fn check_room(&self, population: u64) -> Result<()> {
        let topology = self.world.topology;
        let cells =
            topology.width().zip(topology.height()).map_or(population, |(width, height)| width.saturating_mul(height));
        check_memory(|| "the reference engine".into(), u128::from(cells) * BYTES_PER_CELL, self.memory)
    }

    pub fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        self.check_room(self.cells.len() as u64)?;
        self.cells = next_generation(&self.world, &self.cells, slice.odd);
        Ok(1.into())
    }

    pub fn pattern(&self) -> Pattern {
        let cells = self.cells.iter().map(|(&(x, y), &state)| (x, y, state));
        Pattern::from_states(cells).moved(&self.anchor.0, &self.anchor.1)
    }
}
