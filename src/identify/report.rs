//! The answer of `identify` as values.

use num_bigint::BigInt;

use super::trend::Trend;
use super::verdict::Outlook;
use super::{Growth, Kind, Object, Statistics, Tally};
use crate::objects::Motion;
use crate::{Rule, Topology, Universe};

/// What a pattern is. It prints as a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identification {
    pub(super) kind: Kind,
    pub(super) growth: Option<Growth>,
    pub(super) name: Option<&'static str>,
    pub(super) apgcode: Option<String>,
    pub(super) period: Option<u64>,
    pub(super) motion: Option<Motion>,
    pub(super) lifespan: Option<u64>,
    pub(super) statistics: Option<Statistics>,
    /// The trend of steady growth, and the furthest generation at which it was seen to hold.
    pub(super) steady_growth: Option<(Trend, u64)>,
    pub(super) outlook: Outlook,
    /// The generation by which a jump ahead has shown the population to stop rising.
    pub(super) growth_ends_by: Option<u64>,
    /// The objects that are on a collision course at the start, and whether they could have come from far away.
    pub(super) arrival: Option<(Vec<Tally>, bool)>,
    pub(super) tally: Vec<Tally>,
    pub(super) present: Vec<Object>,
    pub(super) generations: u64,
    /// The last population.
    pub(super) population: BigInt,
    pub(crate) rule: Rule,
    pub(super) topology: Topology,
}

impl Identification {
    pub(super) fn unknown(universe: &Universe) -> Self {
        Self {
            kind: Kind::Unknown,
            growth: None,
            name: None,
            apgcode: None,
            period: None,
            motion: None,
            lifespan: None,
            statistics: None,
            steady_growth: None,
            outlook: Outlook::default(),
            growth_ends_by: None,
            arrival: None,
            tally: Vec::new(),
            present: Vec::new(),
            generations: 0,
            population: BigInt::ZERO,
            rule: universe.rule().clone(),
            topology: universe.topology(),
        }
    }

    /// What sort of thing the pattern is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// How it grows, if its kind is [`Kind::Gun`] or [`Kind::Growth`].
    pub fn growth(&self) -> Option<Growth> {
        self.growth
    }

    /// The figures of a still life, an oscillator or a spaceship, unless it is too large to follow cell by cell.
    pub fn statistics(&self) -> Option<&Statistics> {
        self.statistics.as_ref()
    }

    /// If it starts as spaceships on a collision course, with any targets: whether they could have come from far away
    /// without meeting sooner.
    pub fn from_far_away(&self) -> Option<bool> {
        self.arrival.as_ref().map(|arrival| arrival.1)
    }

    /// The common name of the whole pattern, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// The canonical apgcode of the whole pattern, if it repeats or grows steadily, and has one.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The period of the pattern, of what it leaves, or of its growth.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// How far the pattern, or what it leaves, moves in a period, if it all keeps pace. Of a puffer, it is the engine.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.motion.map(|motion| (motion.dx, motion.dy))
    }

    /// The speed of that movement, such as "c/4 diagonal".
    pub fn speed(&self) -> Option<String> {
        self.motion.and_then(|Motion { period, dx, dy }| self.rule.neighborhood().speed(period, dx, dy))
    }

    /// The first generation from which it is its final objects, cell for cell.
    pub fn lifespan(&self) -> Option<u64> {
        self.lifespan
    }

    /// The objects that the pattern is or leaves, or those that its growth adds in a period. The commonest is first.
    pub fn objects(&self) -> &[Tally] {
        &self.tally
    }

    /// The objects in the pattern as it was given. If it is not settled, some of them may not last.
    pub fn objects_at_start(&self) -> &[Object] {
        &self.present
    }

    /// How many generations were run to find out.
    pub fn generations_run(&self) -> u64 {
        self.generations
    }
}
