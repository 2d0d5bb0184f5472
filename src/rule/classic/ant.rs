//! Langton's ant, of 1986, and the ants that turn one way for each of several colours.
//!
//! With `n` colours, the first `n` states are bare cells. Then come four for each colour, with an ant on it that faces
//! north, east, south or west.

use std::fmt;

use crate::rule::capabilities::{DARK_BACKGROUND, distinct_color};
use crate::rule::{Capabilities, Neighborhood, Offset};
use crate::{Error, Result};

/// Each is a quarter turn to the right of the one before.
const TURNS: [(char, &str); 4] =
    [('N', "goes straight on"), ('R', "turns right"), ('U', "turns back"), ('L', "turns left")];
const HEADINGS: [&str; 4] = ["north", "east", "south", "west"];
/// Where an ant with each heading comes from.
const OFFSETS: [Offset; 4] = [(0, 1), (-1, 0), (0, -1), (1, 0)];
const MOST_COLORS: usize = 256 / 5;

pub(in crate::rule) struct Ant {
    /// For each colour, the quarter turns to the right.
    turns: Vec<u8>,
}

impl Ant {
    /// Reads `Langtons-Ant`, `LangtonsAnt_LLRR` or `Ant-LLRR`.
    pub fn parse(text: &str) -> Option<Result<Self>> {
        let text = text.to_ascii_uppercase();
        let letters = match text.as_str() {
            "LANGTONS-ANT" => "RL",
            _ => ["LANGTONSANT_", "ANT-"].iter().find_map(|prefix| text.strip_prefix(prefix))?,
        };
        let turn = |letter| TURNS.iter().position(|&(known, _)| known == letter).map(|turn| turn as u8);
        let turns = letters.chars().map(turn).collect::<Option<Vec<u8>>>();
        let turns = turns.filter(|turns| (2..=MOST_COLORS).contains(&turns.len()));
        let advice = || Error::invalid(format!("an ant has 2 to {MOST_COLORS} turns, each of them L, R, N or U"));
        Some(turns.map(|turns| Self { turns }).ok_or_else(advice))
    }

    fn colors(&self) -> u8 {
        self.turns.len() as u8
    }

    /// A cell's colour, and the heading of the ant on it.
    fn split(&self, state: u8) -> (u8, Option<u8>) {
        state.checked_sub(self.colors()).map_or((state, None), |ant| (ant / 4, Some(ant % 4)))
    }

    /// The way that the ant on a cell leaves.
    fn departure(&self, state: u8) -> Option<u8> {
        let (color, heading) = self.split(state);
        Some((heading? + self.turns[usize::from(color)]) % 4)
    }
}

impl Capabilities for Ant {
    fn states(&self) -> u16 {
        5 * u16::from(self.colors())
    }

    fn offsets(&self) -> &[Offset] {
        &OFFSETS
    }

    fn next_state(&self, state: u8, neighbors: &[u8]) -> u8 {
        let (color, heading) = self.split(state);
        let color = (color + u8::from(heading.is_some())) % self.colors();
        let mut arrivals = (0..).zip(neighbors).filter(|&(heading, &from)| self.departure(from) == Some(heading));
        match (arrivals.next(), arrivals.next()) {
            (Some((heading, _)), None) => self.colors() + 4 * color + heading,
            _ => color,
        }
    }

    fn describe(&self) -> String {
        let turn = |(color, &turn): (usize, &u8)| format!("{} on colour {color}", TURNS[usize::from(turn)].1);
        let turns = Vec::from_iter(self.turns.iter().enumerate().map(turn)).join(", ");
        format!(
            "An ant {turns}. It gives its cell the next colour, and steps on. Ants that enter one cell together vanish."
        )
    }

    fn state_name(&self, state: u8) -> Option<String> {
        Some(match self.split(state) {
            (color, None) => format!("colour {color}"),
            (color, Some(heading)) => format!("ant facing {} on colour {color}", HEADINGS[usize::from(heading)]),
        })
    }

    fn state_color(&self, state: u8) -> Option<[u8; 3]> {
        Some(match self.split(state) {
            (_, Some(_)) => [255, 50, 50],
            (0, None) => DARK_BACKGROUND,
            (1, None) => [225, 225, 215],
            (color, None) => distinct_color(color),
        })
    }

    fn neighborhood(&self) -> Neighborhood {
        Neighborhood::VonNeumann
    }

    fn reason(&self, state: u8, neighbors: &[u8]) -> String {
        let change = self.change_in_words(state, neighbors);
        let Some(heading) = self.departure(state) else { return change };
        let turn = TURNS[usize::from(self.turns[usize::from(self.split(state).0)])].1;
        format!("{change} The ant {turn}, and leaves to the {}.", HEADINGS[usize::from(heading)])
    }
}

impl fmt::Display for Ant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match String::from_iter(self.turns.iter().map(|&turn| TURNS[usize::from(turn)].0)).as_str() {
            "RL" => f.write_str("Langtons-Ant"),
            letters => write!(f, "LangtonsAnt_{letters}"),
        }
    }
}
