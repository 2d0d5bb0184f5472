//! The infinite plane: tiles or HashLife, and the switch between them.

use std::time::Instant;

use num_bigint::BigInt;

use super::hashlife::HashLife;
use super::referee::Referee;
use super::tiles::Tiles;
use super::{Engine, Means, Slice, World};
use crate::{Pattern, Rect, Result};

pub(crate) struct Plane {
    world: World,
    means: Means,
    holder: Holder,
    /// While the tiles hold the cells: what HashLife has learnt so far.
    resting: Option<Box<HashLife>>,
    /// Whether HashLife held the cells before they were edited.
    prefers_hashlife: bool,
    /// There is none if the user chose the engine.
    referee: Option<Referee>,
}

enum Holder {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
    /// The cells before the first step, or after a switch in which no engine had room for them.
    Neither(Pattern),
}

impl Plane {
    /// `earlier` has the same rule and means. What HashLife has learnt there is kept.
    pub fn new(pattern: &Pattern, world: &World, means: &Means, earlier: Option<Self>) -> Self {
        let (resting, prefers_hashlife) = match earlier {
            Some(Self { holder: Holder::HashLife(hashlife), .. }) => (Some(hashlife), true),
            Some(Self { resting, .. }) => (resting, false),
            None => (None, false),
        };
        let holder = Holder::Neither(pattern.clone());
        let referee = None;
        Self { world: world.clone(), means: means.clone(), holder, resting, prefers_hashlife, referee }
    }

    /// Finds an engine for cells that have none.
    fn start(&mut self, pattern: &Pattern, remaining: &BigInt) -> Result<()> {
        if self.means.engine != Engine::Auto {
            return self.hand_to(self.means.engine, pattern);
        }
        let mut referee = Referee::new(pattern, remaining);
        let start = Instant::now();
        let on_tiles = !std::mem::take(&mut self.prefers_hashlife) && referee.starts_on_tiles();
        let [first, second] =
            if on_tiles { [Engine::Tiles, Engine::HashLife] } else { [Engine::HashLife, Engine::Tiles] };
        self.hand_to(first, pattern).or_else(|error| self.hand_to(second, pattern).map_err(|_| error))?;
        referee.record_start(start.elapsed());
        self.referee = Some(referee);
        Ok(())
    }

    pub fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        if let Holder::Neither(pattern) = &self.holder {
            self.start(&pattern.clone(), slice.remaining)?;
        }
        let Some(referee) = &mut self.referee else { return self.holder.advance(slice) };
        let engine = self.holder.engine();
        let start = Instant::now();
        let under_way = if let Holder::HashLife(hashlife) = &self.holder { hashlife.under_way() } else { None };
        if referee.calls_for_switch(engine, slice.remaining, under_way) {
            // If the other engine cannot take the pattern, this one goes on.
            let _ = self.switch();
            return Ok(BigInt::ZERO);
        }
        match self.holder.advance(&Slice { deadline: slice.deadline.min(start + referee.next_look()), ..*slice }) {
            Ok(done) => {
                referee.record(engine, &done, start.elapsed(), || self.holder.population());
                Ok(done)
            }
            Err(error) if referee.allows_rescue() => self.switch().map(|()| BigInt::ZERO).map_err(|_| error),
            Err(error) => Err(error),
        }
    }

    /// Hands the cells to the other engine. If that fails, nothing is lost.
    pub fn switch(&mut self) -> Result<()> {
        let start = Instant::now();
        let from = self.holder.engine();
        let pattern = self.pattern();
        let to = if from == Engine::Tiles { Engine::HashLife } else { Engine::Tiles };
        let outcome = if to == Engine::Tiles { Tiles::check_room(&pattern, &self.world, &self.means) } else { Ok(()) };
        let outcome = outcome.and_then(|()| {
            if let Holder::HashLife(hashlife) = std::mem::replace(&mut self.holder, Holder::Neither(pattern.clone())) {
                self.resting = Some(hashlife);
            }
            self.hand_to(to, &pattern).or_else(|error| self.hand_to(from, &pattern).and(Err(error)))
        });
        if let Some(referee) = &mut self.referee {
            referee.record_switch(self.holder.engine(), outcome.is_ok(), start.elapsed(), &pattern.population());
        }
        outcome
    }

    fn hand_to(&mut self, engine: Engine, pattern: &Pattern) -> Result<()> {
        self.holder = if engine == Engine::Tiles {
            // The budget is for one engine at a time, and a small cache.
            self.resting.take_if(|hashlife| hashlife.bytes() > self.means.memory / 8);
            Holder::Tiles(Box::new(Tiles::new(pattern, &self.world, &self.means)?))
        } else if let Some(mut hashlife) = self.resting.take() {
            hashlife.load(pattern)?;
            Holder::HashLife(hashlife)
        } else {
            Holder::HashLife(Box::new(HashLife::new(pattern, &self.world, &self.means)?))
        };
        Ok(())
    }

    pub fn engine(&self) -> Engine {
        if self.means.engine == Engine::Auto { self.holder.engine() } else { self.means.engine }
    }

    pub fn pattern(&self) -> Pattern {
        match &self.holder {
            Holder::Tiles(tiles) => tiles.pattern(),
            Holder::HashLife(hashlife) => hashlife.pattern(),
            Holder::Neither(pattern) => pattern.clone(),
        }
    }

    pub fn population(&self) -> BigInt {
        self.holder.population()
    }

    pub fn bounds(&self) -> Option<Rect> {
        match &self.holder {
            Holder::Tiles(tiles) => tiles.bounds(),
            Holder::HashLife(hashlife) => hashlife.bounds(),
            Holder::Neither(pattern) => pattern.bounds(),
        }
    }
}

impl Holder {
    fn population(&self) -> BigInt {
        match self {
            Self::Tiles(tiles) => tiles.population(),
            Self::HashLife(hashlife) => hashlife.population(),
            Self::Neither(pattern) => pattern.population(),
        }
    }

    fn engine(&self) -> Engine {
        match self {
            Self::Tiles(_) => Engine::Tiles,
            Self::HashLife(_) | Self::Neither(_) => Engine::HashLife,
        }
    }

    fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        match self {
            Self::Tiles(tiles) => tiles.advance(slice),
            Self::HashLife(hashlife) => hashlife.advance(slice),
            Self::Neither(_) => unreachable!("an engine is found first"),
        }
    }
}
