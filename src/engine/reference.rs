//! The reference engine: a list of cells, stepped one cell at a time. It runs every rule on every grid, slowly, and all
//! other engines are tested against it.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Cell, CellStepper, Resources, Slice, Stepper, World};
use crate::random_update::RandomBits;
use crate::{Pattern, Result};

/// A cell with the neighbours that it may bring to life, in the lists of one step of range 1.
const BYTES_PER_CELL: u128 = 400;

pub(super) struct Reference {
    stepper: CellStepper,
    resources: Resources,
    /// The cells are counted from here, so that a pattern far from the origin fits in an `i64`.
    anchor: (BigInt, BigInt),
    cells: Vec<Cell>,
}

impl Reference {
    fn check_room(&self, population: u64) -> Result<()> {
        let topology = self.stepper.world.topology;
        let range = self.stepper.world.rule.capabilities().range().max(1) as u128;
        let cells =
            topology.width().zip(topology.height()).map_or(population, |(width, height)| width.saturating_mul(height));
        self.resources.check_memory(|| "the reference engine".into(), u128::from(cells) * BYTES_PER_CELL * range.pow(2))
    }

    /// On a bounded board, cells may be born out of reach of any other. So every cell of it is stepped.
    fn list_dead_cells(&mut self) {
        if let [Some((left, right)), Some((top, bottom))] = self.stepper.world.topology.ends() {
            let mut listed = self.cells.iter().copied().peekable();
            let places = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
            let cell = |(x, y)| listed.next_if(|cell| (cell.x, cell.y) == (x, y)).unwrap_or(Cell { x, y, state: 0 });
            self.cells = places.map(cell).collect();
        }
    }

    /// The next generation of a bounded board, whose dead cells are listed, from the one that the rule alone gives.
    fn updated_at_random(&self, by_rule: &[Cell], bits: &RandomBits) -> Vec<Cell> {
        let mut by_rule = by_rule.iter().peekable();
        let next = self.cells.iter().map(|&Cell { x, y, state }| {
            let ruled = by_rule.next_if(|next| (next.x, next.y) == (x, y)).map_or(0, |next| next.state);
            Cell { x, y, state: RandomBits::next_state(bits.of_cell(self.stepper.world.topology, x, y), state, ruled) }
        });
        next.filter(|cell| cell.state != 0).collect()
    }
}

impl Stepper for Reference {
    fn updates_at_random() -> bool {
        true
    }

    fn can_run(_: &World) -> bool {
        true
    }

    fn start(pattern: &Pattern, world: &World, resources: &Resources) -> Result<Self> {
        let anchor = world.anchor_for(pattern);
        let stepper = CellStepper::new(world.clone());
        let mut engine = Self { stepper, resources: resources.clone(), anchor, cells: Vec::new() };
        engine.check_room(pattern.population().to_u64().unwrap_or(u64::MAX))?;
        for block in pattern.blocks(&engine.anchor.0, &engine.anchor.1)? {
            let place = |(x, y, state)| Cell { x: block.x + x as i64, y: block.y + y as i64, state };
            engine.cells.extend(block.cells().into_iter().map(place));
        }
        engine.cells.sort_unstable();
        Ok(engine)
    }

    fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        self.check_room(self.cells.len() as u64)?;
        self.list_dead_cells();
        let by_rule = self.stepper.step(&self.cells, slice.is_odd());
        self.cells = match self.stepper.world.update.bits(slice.generation) {
            Some(bits) => self.updated_at_random(&by_rule, &bits),
            None => by_rule,
        };
        Ok(1.into())
    }

    fn bytes(&self) -> u64 {
        size_of_val(&*self.cells) as u64
    }

    fn pattern(&self) -> Pattern {
        let cells = self.cells.iter().map(|cell| (cell.x, cell.y, cell.state));
        Pattern::from_states(cells).moved(&self.anchor.0, &self.anchor.1)
    }
}
