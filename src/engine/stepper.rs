//! What every engine can do.

use std::any::Any;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Resources, World};
use crate::platform::Instant;
use crate::{Pattern, Rect, Result};

/// A short stretch of an advance. An engine goes as far as it can by the deadline, and says how far that was.
#[derive(Clone, Copy)]
pub(crate) struct Slice<'a> {
    /// The generations that are left of the whole advance; at least 1.
    pub remaining: &'a BigInt,
    /// The present generation, modulo 2^64.
    pub generation: u64,
    pub deadline: Instant,
}

impl Slice<'_> {
    /// Whether the present generation is odd, which matters under B0.
    pub(super) fn is_odd(&self) -> bool {
        self.generation % 2 == 1
    }

    pub(super) fn remaining_up_to(&self, limit: u64) -> u64 {
        self.remaining.to_u64().map_or(limit, |remaining| remaining.min(limit))
    }

    /// Whether the advance is long enough to look for a cycle.
    pub(super) fn is_far_jump(&self) -> bool {
        const CYCLES_FROM: u64 = 1 << 14;
        self.remaining_up_to(CYCLES_FROM) == CYCLES_FROM
    }
}

/// An engine with cells in it.
pub(super) trait Stepper: Any + Send + Sync {
    fn can_run(world: &World) -> bool
    where
        Self: Sized;

    /// Whether it heeds [`World::update`]. If not, it is given no world in which that is random.
    fn updates_at_random() -> bool
    where
        Self: Sized,
    {
        false
    }

    /// Refuses at once a pattern that is plainly too large.
    fn check_fits(_pattern: &Pattern, _world: &World, _resources: &Resources) -> Result<()>
    where
        Self: Sized,
    {
        Ok(())
    }

    fn start(pattern: &Pattern, world: &World, resources: &Resources) -> Result<Self>
    where
        Self: Sized;

    /// Returns the generations done, which may be none. After an error, none were.
    fn advance(&mut self, slice: &Slice) -> Result<BigInt>;

    fn pattern(&self) -> Pattern;

    /// The generations that it is in the middle of, if it delivers many at once.
    fn jump_under_way(&self) -> Option<&BigInt> {
        None
    }

    /// About how much memory it holds now.
    fn bytes(&self) -> u64;

    fn population(&self) -> BigInt {
        self.pattern().population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.pattern().bounds()
    }

    /// See [`Pattern::copy_states`].
    fn copy_states(&self, area: &Rect, states: &mut [u8]) -> Result<()> {
        self.pattern().copy_states(area, states)
    }
}
