//! The answer of `identify`, as values, as JSON and in words.

use std::fmt;

use num_bigint::BigInt;
use serde::Serialize;

use super::{Kind, Object, Tally};
use crate::objects::{Motion, name_of};
use crate::words::counted;
use crate::{Rule, Topology, Universe};

/// What a pattern is. It prints as a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identification {
    pub(super) kind: Kind,
    pub(super) apgcode: Option<String>,
    pub(super) period: Option<u64>,
    pub(super) motion: Option<Motion>,
    pub(super) lifespan: Option<u64>,
    /// The cells that steady growth adds in a period, and the furthest generation at which it was seen to.
    pub(super) steady_growth: Option<(u64, u64)>,
    pub(super) tally: Vec<Tally>,
    pub(super) present: Vec<Object>,
    pub(super) generations: u64,
    /// The last population, or the greatest if it grows.
    pub(super) population: BigInt,
    pub(super) rule: Rule,
    pub(super) topology: Topology,
}

impl Identification {
    pub(super) fn unknown(universe: &Universe) -> Self {
        Self {
            kind: Kind::Unknown,
            apgcode: None,
            period: None,
            motion: None,
            lifespan: None,
            steady_growth: None,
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

    /// The common name of the whole pattern, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        name_of(self.apgcode()?, &self.rule)
    }

    /// The canonical apgcode of the whole pattern, if it repeats or grows steadily, and has one.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The period of the pattern, of what it leaves, or of its steady growth.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// How far the pattern, or what it leaves, moves in a period, if it all keeps pace.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.motion.map(|motion| (motion.dx, motion.dy))
    }

    /// The speed of that movement, such as "c/4 diagonal".
    pub fn speed(&self) -> Option<String> {
        self.motion.and_then(|Motion { period, dx, dy }| self.rule.neighborhood().speed(period, dx, dy))
    }

    /// The generations after which the population is periodic, or 0 for ever.
    pub fn lifespan(&self) -> Option<u64> {
        self.lifespan
    }

    /// The objects that the pattern is or leaves, or those that a gun fires in a period. The commonest is first.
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

    /// The line of JSON that `gliderlab identify --json` prints.
    pub fn to_json(&self) -> String {
        let (dx, dy) = self.displacement().unzip();
        let objects =
            self.tally.iter().map(|row| JsonObject { apgcode: row.apgcode(), name: row.name(), count: row.count() });
        let json = Json {
            kind: self.kind.to_string(),
            name: self.name(),
            apgcode: self.apgcode(),
            period: self.period,
            dx,
            dy,
            lifespan: self.lifespan,
            objects: objects.collect(),
            speed: self.speed(),
            rule: format!("{}{}", self.rule, self.topology),
            generations_run: self.generations,
        };
        serde_json::to_string(&json).expect("an identification is plain data")
    }

    /// The kind and its period and motion, as in "a spaceship of period 4, moving east at c/2 orthogonal".
    fn periodic_phrase(&self) -> String {
        let period = self.period.unwrap_or(1);
        let heading = self.motion.and_then(Motion::direction);
        match (self.kind, heading.zip(self.speed())) {
            (Kind::StillLife, _) => "a still life".to_owned(),
            (_, Some((heading, speed))) => format!("a spaceship of period {period}, moving {heading} at {speed}"),
            _ => format!("an oscillator of period {period}"),
        }
    }
}

/// The first few rows of a tally, as in "2 blocks, 1 blinker, 1 glider".
fn listed(tally: &[Tally]) -> String {
    const SHOWN: usize = 8;
    let (shown, rest) = tally.split_at(if tally.len() > SHOWN + 1 { SHOWN } else { tally.len() });
    let others = (!rest.is_empty()).then(|| counted(rest.iter().map(Tally::count).sum::<u64>(), "other"));
    shown.iter().map(Tally::to_string).chain(others).collect::<Vec<_>>().join(", ")
}

fn capitalized(text: &str) -> String {
    text.char_indices().map(|(at, letter)| if at == 0 { letter.to_ascii_uppercase() } else { letter }).collect()
}

impl fmt::Display for Identification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generations = |count: u64| counted(count, "generation");
        let period = self.period.unwrap_or(0);
        let objects = listed(&self.tally);
        let lifespan = generations(self.lifespan.unwrap_or(0));
        let run = generations(self.generations);
        let population = &self.population;
        let sentence = match self.kind {
            Kind::Empty => "nothing is alive".to_owned(),
            Kind::StillLife | Kind::Oscillator | Kind::Spaceship => match self.tally.iter().map(Tally::count).sum() {
                0..=1u64 => self.periodic_phrase(),
                _ => format!("{objects}: together, {}", self.periodic_phrase()),
            },
            Kind::Gun => format!("a gun of period {period}, firing {objects} in each period"),
            Kind::Growth => match self.steady_growth {
                Some((gain, until)) => {
                    let rate = format!("{} every {}", counted(gain, "cell"), generations(period));
                    format!("it grows steadily, by {rate}, for at least {}", generations(until))
                }
                None => format!("it is still growing after {run}, by when it has reached {population} cells"),
            },
            Kind::Dies => format!("it dies out after {lifespan}"),
            Kind::Settles if self.tally.is_empty() => format!("it settles after {lifespan}, with period {period}"),
            Kind::Settles if self.lifespan == Some(0) && Tally::of(&self.present) == self.tally => objects,
            Kind::Settles => format!("it settles after {lifespan} into {objects}"),
            Kind::Unknown => format!("it has not settled after {run}, when it has {population} cells"),
        };
        // A glider ends as a block at a wall, and the user may not know that a matrix has walls.
        let sentence = match self.kind {
            Kind::Dies | Kind::Settles | Kind::Unknown if !self.topology.is_plane() && self.lifespan != Some(0) => {
                format!("on {}, {sentence}", self.topology.describe())
            }
            _ => sentence,
        };
        match self.name() {
            Some(name) => write!(f, "{}: {sentence}.", capitalized(name)),
            None => write!(f, "{}.", capitalized(&sentence)),
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    kind: String,
    name: Option<&'a str>,
    apgcode: Option<&'a str>,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    lifespan: Option<u64>,
    objects: Vec<JsonObject<'a>>,
    speed: Option<String>,
    rule: String,
    generations_run: u64,
}

#[derive(Serialize)]
struct JsonObject<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    count: u64,
}
