//! The answer of `identify` in words.

use std::fmt;

use super::trend::Trend;
use super::verdict::Outlook;
use super::{Growth, Identification, Kind, Tally};
use crate::objects::Motion;
use crate::words::counted;

impl Identification {
    /// The kind and its period and motion, as in "a spaceship of period 4, moving east at c/2 orthogonal".
    fn periodic_phrase(&self) -> String {
        let period = self.period.unwrap_or(1);
        let heading = self.motion.and_then(Motion::direction);
        let noun = self.growth.map_or(self.kind.to_string(), |growth| growth.to_string());
        match (self.kind, heading.zip(self.speed())) {
            (Kind::StillLife, _) => "a still life".to_owned(),
            (_, Some((heading, speed))) => format!("a {noun} of period {period}, moving {heading} at {speed}"),
            _ => format!("an oscillator of period {period}"),
        }
    }

    fn growth_phrase(&self) -> String {
        let Outlook { until, population, acceleration, .. } = &self.outlook;
        let Some((Trend { period, gain }, until)) = self.steady_growth else {
            let reached = format!("after {}, by when it has reached {population} cells", generations(*until));
            return match acceleration {
                Some(Trend { period, gain }) => {
                    let gain = format!(
                        "in every {} it gains {} more than in the last",
                        generations(*period),
                        counted(gain, "cell")
                    );
                    format!("it grows quadratically: {gain}. It is still growing {reached}")
                }
                None if self.growth == Some(Growth::Quadratic) => {
                    format!("it is still growing quadratically {reached}")
                }
                None => format!("it is still growing {reached}"),
            };
        };
        let rate = format!("{} every {}", counted(gain, "cell"), generations(period));
        let steady = format!("grows steadily, by {rate}, for at least {}", generations(until));
        match (self.growth, listed(&self.tally)) {
            (Some(Growth::Other), _) => format!("it {steady}"),
            _ if self.tally.is_empty() => format!("{}. It {steady}", self.periodic_phrase()),
            (_, output) => format!("{}, leaving {output} in each period. It {steady}", self.periodic_phrase()),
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

fn generations(count: u64) -> String {
    counted(count, "generation")
}

fn capitalized(text: &str) -> String {
    text.char_indices().map(|(at, letter)| if at == 0 { letter.to_ascii_uppercase() } else { letter }).collect()
}

impl fmt::Display for Identification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
            Kind::Growth => self.growth_phrase(),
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
            Some(name) => write!(f, "{}: {sentence}.", capitalized(name))?,
            None => write!(f, "{}.", capitalized(&sentence))?,
        }
        if let Some(end) = self.growth_ends_by {
            write!(f, " A jump ahead shows that its population has stopped rising by generation {end}.")?;
        }
        if let Some((objects, arrives)) = &self.arrival {
            let past = if *arrives {
                "could have come from far away"
            } else {
                "could not have come from far away without meeting"
            };
            write!(f, " It starts as {} on a collision course, which {past}.", listed(objects))?;
        }
        Ok(())
    }
}
