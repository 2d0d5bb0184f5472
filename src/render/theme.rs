//! Colours, and sets of them that go together.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Fate, Result, Rule};

/// Red, green and blue. It is read and printed as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 3]);

pub(super) const fn hex(rgb: u32) -> Color {
    Color([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
}

impl Color {
    /// The colour that marks a fate. Each shows on a light board and on a dark one.
    pub fn of_fate(fate: Fate) -> Self {
        hex(match fate {
            Fate::StaysDead | Fate::Fades => 0x8a90a0,
            Fate::IsBorn => 0x22b573,
            Fate::Survives => 0x3d74f0,
            Fate::DiesOfLoneliness => 0xf0a81c,
            Fate::DiesOfOvercrowding => 0xdc3c4c,
            Fate::Dies => 0xb45ad6,
        })
    }

    /// This colour, moved a `share` of the way to another.
    pub(super) fn mix(self, other: Self, share: f64) -> Self {
        let channel = |index: usize| f64::from(self.0[index]) * (1.0 - share) + f64::from(other.0[index]) * share;
        Self([0, 1, 2].map(|index| channel(index).round() as u8))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Color {
    type Err = Error;

    /// Reads six hexadecimal digits or three, with or without a `#`.
    fn from_str(text: &str) -> Result<Self> {
        let digits = text.trim().trim_start_matches('#').chars().map(|digit| digit.to_digit(16));
        match digits.collect::<Option<Vec<u32>>>().unwrap_or_default().as_slice() {
            six @ [_, _, _, _, _, _] => Ok(hex(six.iter().fold(0, |rgb, digit| rgb << 4 | digit))),
            three @ [_, _, _] => Ok(hex(three.iter().fold(0, |rgb, digit| rgb << 8 | (digit * 17)))),
            _ => Err(Error::invalid(format!("{text:?} is not a colour: write one as in #3557d6"))),
        }
    }
}

/// The colours of a picture. One is read from its name, such as `paper` or `night`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Theme {
    /// Live cells.
    pub live: Color,
    /// Dead cells.
    pub dead: Color,
    /// The lines between cells.
    pub grid: Color,
    /// Newborn cells, trails, and the states after the first of a rule that has no colours of its own.
    pub accent: Color,
    /// Whether a cell is born in the accent colour, and takes on the live colour as it ages.
    pub age: bool,
    /// Whether a cell that dies leaves a mark for a while.
    pub trails: bool,
}

const fn theme([live, dead, grid, accent]: [u32; 4], age: bool, trails: bool) -> Theme {
    Theme { live: hex(live), dead: hex(dead), grid: hex(grid), accent: hex(accent), age, trails }
}

const THEMES: [(&str, Theme); 7] = [
    ("paper", theme([0x1a2142, 0xfcfcfd, 0xeef0f4, 0x3f66f0], true, true)),
    ("night", theme([0xeef3ff, 0x0c0f17, 0x161b27, 0x4fb8ff], true, true)),
    ("ember", theme([0xffe9b0, 0x150d0c, 0x241715, 0xff6a2b], true, true)),
    ("meadow", theme([0x17492e, 0xf7f6ea, 0xe9e8d6, 0x4c9e2f], true, true)),
    ("neon", theme([0x57f5dc, 0x0d0720, 0x1b1236, 0xff4fc3], true, true)),
    ("chalkboard", theme([0xf4f4ec, 0x23382f, 0x324a3f, 0xf2d974], false, false)),
    ("print", theme([0x000000, 0xffffff, 0xd8d8d8, 0x707070], false, false)),
];

impl Theme {
    /// The built-in themes and their names, starting with the default.
    pub fn all() -> &'static [(&'static str, Theme)] {
        &THEMES
    }

    /// The theme on the background of a rule that has its own colours.
    pub(crate) fn for_rule(&self, rule: &Rule) -> Self {
        let Some(dead) = rule.capabilities().state_color(0).map(Color) else { return *self };
        let is_dark = dead.0.iter().map(|&channel| u32::from(channel)).sum::<u32>() < 384;
        let live = Color([if is_dark { 235 } else { 20 }; 3]);
        Self { dead, live, grid: dead.mix(live, 0.08), ..*self }
    }
}

impl Default for Theme {
    fn default() -> Self {
        THEMES[0].1
    }
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = THEMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|&(_, theme)| theme).ok_or_else(|| {
            let names = THEMES.map(|(name, _)| name).join(", ");
            Error::invalid(format!("there is no theme called {text:?}: choose from {names}"))
        })
    }
}
