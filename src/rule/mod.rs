//! Rules: their transition tables, spellings and names.

mod birth_survival;
mod catalog;
mod map;
mod markup;
mod names;
mod neighborhood;
mod parse;
mod set;
mod shapes;
mod speed;
#[cfg(test)]
mod tests;
mod wolfram;
mod words;

use std::fmt;
use std::str::FromStr;

pub(crate) use markup::Markup;
pub use names::NamedRule;
pub(crate) use neighborhood::CENTER;
pub use neighborhood::Neighborhood;
pub use set::RuleSet;

use crate::{Error, Result, Topology};

/// How a cell's next state follows from the 3x3 block around it.
///
/// A rule is read from any usual spelling or from its name, and prints in one canonical spelling.
///
/// ```
/// use gliderlab::Rule;
///
/// let rule: Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!(rule.name(), Some("HighLife"));
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    /// One bit for each of the 512 arrangements: whether the centre is alive next.
    table: [u64; 8],
    states: u16,
    neighborhood: Neighborhood,
}

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub fn life() -> Self {
        Self::from_counts(Neighborhood::Moore, 1 << 3, 1 << 2 | 1 << 3, 2).expect("Life is a valid rule")
    }

    /// A rule that only counts neighbours. Bit n of `birth` and of `survival` stands for n live neighbours.
    ///
    /// With more than two `states`, a cell that does not survive fades through the others, as in Generations.
    pub fn from_counts(neighborhood: Neighborhood, birth: u16, survival: u16, states: u16) -> Result<Self> {
        let size = neighborhood.size();
        if (birth | survival) >> size > 1 {
            return Err(Error::invalid(format!("a cell has only {size} neighbours in this neighbourhood")));
        }
        Self::from_fn(neighborhood, states, |alive, neighbors| {
            (if alive { survival } else { birth }) >> neighbors.count_ones() & 1 == 1
        })
    }

    /// Tabulates `lives(is the centre alive, the live neighbours' bits)`.
    pub(crate) fn from_fn(neighborhood: Neighborhood, states: u16, lives: impl Fn(bool, u16) -> bool) -> Result<Self> {
        if !(2..=256).contains(&states) {
            return Err(bad_state_count());
        }
        let mut table = [0; 8];
        for cells in 0..512 {
            let next = lives(cells & CENTER != 0, cells & neighborhood.mask());
            table[usize::from(cells / 64)] |= u64::from(next) << (cells % 64);
        }
        let rule = Self { table, states, neighborhood };
        if states > 2 && rule.births_from_nothing() {
            return Err(Error::unsupported("B0 is not supported in rules of more than two states"));
        }
        Ok(rule)
    }

    /// The number of states, the dead one included: 2, or up to 256 for a Generations rule.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// The cells that count as neighbours.
    pub fn neighborhood(&self) -> Neighborhood {
        self.neighborhood
    }

    /// The usual name, if the rule has one.
    pub fn name(&self) -> Option<&'static str> {
        let spelling = birth_survival::write(self)?;
        NamedRule::all().iter().find(|named| named.spelling == spelling).map(NamedRule::name)
    }

    /// The rule in plain words.
    pub fn describe(&self) -> String {
        words::describe(self)
    }

    /// The rule in MAP notation. Every rule has one.
    pub fn to_map(&self) -> String {
        map::write(self)
    }

    /// The spelling for a file: the canonical one, but for hexagonal letters, which Golly reads only as a table.
    pub(crate) fn spelling_in_files(&self) -> String {
        let needs_table = self.neighborhood == Neighborhood::Hexagonal && self.counts().is_none();
        if needs_table { self.to_map() } else { self.to_string() }
    }

    /// The birth and survival masks of [`Rule::from_counts`], if only the number of live neighbours matters.
    pub fn counts(&self) -> Option<(u16, u16)> {
        let mask = self.neighborhood.mask();
        let count_of = |cells: u16| (cells & mask).count_ones();
        let half_of = |cells: u16| usize::from(cells & CENTER != 0);
        let mut halves = [0u16; 2];
        for cells in (0..512).filter(|&cells| self.lives(cells)) {
            halves[half_of(cells)] |= 1 << count_of(cells);
        }
        let totalistic =
            (0..512).all(|cells| self.lives(cells) == (halves[half_of(cells)] >> count_of(cells) & 1 == 1));
        totalistic.then_some((halves[0], halves[1]))
    }

    /// Whether a dead cell with no live neighbours is born (B0), so that empty space comes alive.
    pub fn births_from_nothing(&self) -> bool {
        self.lives(0)
    }

    /// Whether the centre is born or survives. The bits of `cells`, from high to low, are NW N NE W C E SW S SE.
    #[inline]
    pub(crate) fn lives(&self, cells: u16) -> bool {
        self.table[usize::from(cells / 64 % 8)] >> (cells % 64) & 1 == 1
    }

    /// The state that follows `state`, where `cells` marks those of the nine that are in state 1.
    #[inline]
    pub(crate) fn next_state(&self, state: u8, cells: u16) -> u8 {
        match state {
            0 | 1 if self.lives(cells) => 1,
            0 => 0,
            _ if u16::from(state) + 1 >= self.states => 0,
            _ => state + 1,
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelling = birth_survival::write(self).or_else(|| Some(format!("W{}", wolfram::number(self)?)));
        f.pad(&spelling.unwrap_or_else(|| self.to_map()))
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse::parse(text)
    }
}

/// Reads a rule or a rule's name, and the grid suffix that may follow it, as in `B3/S23:T100,80`.
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Topology>)> {
    match text.find(':') {
        Some(colon) => Ok((text[..colon].parse()?, Some(text[colon..].parse()?))),
        None => Ok((text.parse()?, None)),
    }
}

fn parse_states(digits: &str) -> Result<u16> {
    digits.parse().map_err(|_| bad_state_count())
}

fn bad_state_count() -> Error {
    Error::invalid("the number of states must be from 2 to 256")
}
