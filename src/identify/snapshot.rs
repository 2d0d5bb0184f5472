//! An earlier generation, to compare with.

use num_traits::ToPrimitive;

use crate::{Pattern, Rect, Universe};

#[derive(Clone)]
pub(super) struct Snapshot {
    pub age: u64,
    pub pattern: Pattern,
    pub bounds: Option<Rect>,
    background_alive: bool,
}

impl Snapshot {
    pub fn of(universe: &Universe, age: u64) -> Self {
        let pattern = universe.pattern();
        Self { age, bounds: pattern.bounds(), pattern, background_alive: universe.background_alive() }
    }

    /// How far it has moved, if the universe holds it again, cell for cell.
    pub fn found_in(&self, universe: &Universe) -> Option<(i64, i64)> {
        if universe.background_alive() != self.background_alive {
            return None;
        }
        let Some(then) = self.bounds.as_ref().filter(|_| universe.topology().is_plane()) else {
            return (universe.pattern() == self.pattern).then_some((0, 0));
        };
        let now = universe.bounds().filter(|now| (now.width(), now.height()) == (then.width(), then.height()))?;
        let dx = now.x() - then.x();
        let dy = now.y() - then.y();
        (self.pattern.moved(&dx, &dy) == universe.pattern()).then(|| dx.to_i64().zip(dy.to_i64()))?
    }
}
