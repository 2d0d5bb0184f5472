//! The engines, and the choice among them. They all give the same cells.

mod listed;
mod options;
pub(crate) mod reference;
mod world;

use std::time::Instant;

use num_bigint::BigInt;

use listed::Listed;
pub use options::{Engine, Options};
pub(crate) use world::World;

use crate::{Pattern, Result};

/// A short stretch of an advance. An engine goes as far as it can by the deadline, and says how far that was.
pub(crate) struct Slice<'a> {
    /// The generations that are left of the whole advance; at least 1.
    pub remaining: &'a BigInt,
    /// Whether the present generation is odd, which matters under B0.
    pub odd: bool,
    pub deadline: Instant,
}

pub(crate) enum Stepper {
    Reference(Listed),
}

impl Stepper {
    pub fn new(pattern: &Pattern, world: &World, options: &Options) -> Result<Self> {
        Listed::new(pattern, world, options.memory).map(Self::Reference)
    }

    pub fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        let Self::Reference(listed) = self;
        listed.advance(slice)
    }

    pub fn pattern(&self) -> Pattern {
        let Self::Reference(listed) = self;
        listed.pattern()
    }
}
