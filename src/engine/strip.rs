//! Strips and tubes, which are infinite one way: a dense board whose ends move out before a cell can reach them.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::dense::Dense;
use super::{Resources, Slice, Stepper, World};
use crate::{Pattern, Rect, Result};

const LEAST_MARGIN: u64 = 64;

pub(crate) struct Strip {
    world: World,
    resources: Resources,
    board: Dense,
    /// How many generations are sure to pass before anything reaches an end.
    safe: u64,
}

impl Strip {
    /// The free cells between the pattern and the nearer end.
    fn margin(&self) -> u64 {
        let (area, Some(bounds)) = (self.board.area(), self.board.bounds()) else { return u64::MAX };
        let margin = match self.world.topology.width() {
            None => (bounds.x() - area.x()).min(area.right() - bounds.right()),
            Some(_) => (bounds.y() - area.y()).min(area.bottom() - bounds.bottom()),
        };
        margin.to_u64().unwrap_or(0)
    }
}

impl Stepper for Strip {
    fn can_run(world: &World) -> bool {
        world.has_kernel() && !world.topology.is_bounded() && !world.topology.is_plane()
    }

    fn start(pattern: &Pattern, world: &World, resources: &Resources) -> Result<Self> {
        let bounds = pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, 0, 0));
        let length = if world.topology.width().is_none() { bounds.width() } else { bounds.height() };
        let margin = LEAST_MARGIN + length.to_u64().unwrap_or(0) / 8;
        let [width, height] = [bounds.width(), bounds.height()].map(|side| side + 2 * margin);
        let widened = Rect::new(bounds.x() - margin, bounds.y() - margin, width, height);
        let board = Dense::new(pattern, world, Rect::of_grid(world.topology, &widened), resources)?;
        Ok(Self { world: world.clone(), resources: resources.clone(), board, safe: margin })
    }

    fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        if self.safe == 0 && !self.board.repeats() {
            self.safe = self.margin();
            if self.safe < LEAST_MARGIN / 2 {
                *self = Self::start(&self.board.pattern(), &self.world, &self.resources)?;
            }
        }
        let done = self.board.advance_up_to(slice, self.safe);
        self.safe = self.safe.saturating_sub(done.to_u64().unwrap_or(u64::MAX));
        Ok(done)
    }

    fn pattern(&self) -> Pattern {
        self.board.pattern()
    }

    fn population(&self) -> BigInt {
        self.board.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.board.bounds()
    }
}
