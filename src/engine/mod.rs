//! The engines, and the choice among them. They all give the same cells.

mod dense;
mod hashlife;
mod listed;
mod options;
mod plane;
mod planes;
mod referee;
pub(crate) mod reference;
mod strip;
#[cfg(test)]
mod tests;
mod tiles;
mod workers;
mod world;

use std::time::Instant;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use dense::Dense;
use listed::Listed;
pub(crate) use options::Means;
pub use options::{Engine, Options};
use plane::Plane;
use strip::Strip;
use workers::Workers;
pub(crate) use world::World;

use crate::{Pattern, Rect, Result};

/// A short stretch of an advance. An engine goes as far as it can by the deadline, and says how far that was.
#[derive(Clone, Copy)]
pub(crate) struct Slice<'a> {
    /// The generations that are left of the whole advance; at least 1.
    pub remaining: &'a BigInt,
    /// Whether the present generation is odd, which matters under B0.
    pub odd: bool,
    pub deadline: Instant,
}

impl Slice<'_> {
    fn remaining_up_to(&self, limit: u64) -> u64 {
        self.remaining.to_u64().map_or(limit, |remaining| remaining.min(limit))
    }
}

/// The cells, in the form that some engine wants.
pub(crate) enum Stepper {
    /// No engine has taken them yet.
    Waiting(Pattern),
    Reference(Box<Listed>),
    Dense(Box<Dense>),
    Strip(Box<Strip>),
    Plane(Box<Plane>),
}

impl Stepper {
    /// Hands a waiting pattern to an engine. `earlier` may have run the same world with the same means.
    pub fn start(&mut self, world: &World, means: &Means, earlier: Option<Self>) -> Result<()> {
        let Self::Waiting(pattern) = self else { return Ok(()) };
        *self = if means.engine == Engine::Reference {
            Self::Reference(Box::new(Listed::new(pattern, world, means.memory)?))
        } else if world.topology.is_bounded() {
            Self::Dense(Box::new(Dense::new(
                pattern,
                world,
                Rect::of_grid(world.topology, &Rect::new(0, 0, 0, 0)),
                means,
            )?))
        } else if !world.topology.is_plane() {
            Self::Strip(Box::new(Strip::new(pattern, world, means)?))
        } else {
            let earlier = if let Some(Self::Plane(earlier)) = earlier { Some(*earlier) } else { None };
            Self::Plane(Box::new(Plane::new(pattern, world, means, earlier)))
        };
        Ok(())
    }

    /// Returns the generations done, which may be none. After an error, none were.
    pub fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        match self {
            Self::Waiting(_) => unreachable!("an engine is started first"),
            Self::Reference(listed) => listed.advance(slice),
            Self::Dense(dense) => Ok(dense.advance(slice, u64::MAX)),
            Self::Strip(strip) => strip.advance(slice),
            Self::Plane(plane) => plane.advance(slice),
        }
    }

    pub fn engine(&self) -> Option<Engine> {
        match self {
            Self::Waiting(_) => None,
            Self::Reference(_) => Some(Engine::Reference),
            Self::Dense(_) | Self::Strip(_) => Some(Engine::Dense),
            Self::Plane(plane) => Some(plane.engine()),
        }
    }

    pub fn pattern(&self) -> Pattern {
        match self {
            Self::Waiting(pattern) => pattern.clone(),
            Self::Reference(listed) => listed.pattern(),
            Self::Dense(dense) => dense.pattern(),
            Self::Strip(strip) => strip.board().pattern(),
            Self::Plane(plane) => plane.pattern(),
        }
    }

    pub fn population(&self) -> BigInt {
        match self {
            Self::Waiting(_) | Self::Reference(_) => self.pattern().population(),
            Self::Dense(dense) => dense.survey().0,
            Self::Strip(strip) => strip.board().survey().0,
            Self::Plane(plane) => plane.population(),
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Waiting(_) | Self::Reference(_) => self.pattern().bounds(),
            Self::Dense(dense) => dense.survey().1,
            Self::Strip(strip) => strip.board().survey().1,
            Self::Plane(plane) => plane.bounds(),
        }
    }
}
