//! The public type of a rule, and the families behind it.

use std::fmt;
use std::sync::Arc;

use super::block::{BlockRule, map};
use super::{Capabilities, Neighborhood};
use crate::Result;

/// How a cell's next state follows from the cells around it.
///
/// A rule is read from any usual spelling or from its name, and prints in one canonical spelling. A clone is cheap.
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
    pub(super) family: Arc<Family>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Family {
    Block(BlockRule),
    #[cfg(test)]
    Cross(super::cross::CrossRule),
}

impl Rule {
    pub(crate) fn capabilities(&self) -> &dyn Capabilities {
        match &*self.family {
            Family::Block(rule) => rule,
            #[cfg(test)]
            Family::Cross(rule) => rule,
        }
    }

    /// The table that the bit-sliced kernels run, if the rule has one.
    pub(crate) fn as_block(&self) -> Option<&BlockRule> {
        match &*self.family {
            Family::Block(rule) => Some(rule),
            #[cfg(test)]
            _ => None,
        }
    }

    /// Conway's Game of Life, B3/S23.
    pub fn life() -> Self {
        Self::from_counts(Neighborhood::Moore, 1 << 3, 1 << 2 | 1 << 3, 2).expect("Life is a valid rule")
    }

    /// A rule that only counts neighbours. Bit n of `birth` and of `survival` stands for n live neighbours.
    ///
    /// With more than two `states`, a cell that does not survive fades through the others, as in Generations.
    pub fn from_counts(neighborhood: Neighborhood, birth: u16, survival: u16, states: u16) -> Result<Self> {
        BlockRule::from_counts(neighborhood, birth, survival, states).map(BlockRule::into_rule)
    }

    /// The number of states, the dead one included: from 2 to 256.
    pub fn states(&self) -> u16 {
        self.capabilities().states()
    }

    /// The cells that count as neighbours. For a rule that looks beyond the 3x3 block, this only tells whether its
    /// cells are hexagons, or squares as in [`Neighborhood::Moore`].
    pub fn neighborhood(&self) -> Neighborhood {
        self.capabilities().neighborhood()
    }

    /// The rule in plain words.
    pub fn describe(&self) -> String {
        self.capabilities().describe()
    }

    /// The rule in MAP notation. A rule that is no table of 3x3 blocks has none, and gives its canonical spelling.
    pub fn to_map(&self) -> String {
        self.as_block().map_or_else(|| self.to_string(), map::write)
    }

    /// The birth and survival masks, if [`Rule::from_counts`] can make this rule.
    pub fn counts(&self) -> Option<(u16, u16)> {
        self.as_block()?.counts()
    }

    /// Whether a dead cell with no live neighbours is born (B0), so that empty space comes alive.
    pub fn births_from_nothing(&self) -> bool {
        self.capabilities().next_uniform_state(0) != 0
    }
}

impl BlockRule {
    pub(crate) fn into_rule(self) -> Rule {
        Rule { family: Arc::new(Family::Block(self)) }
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
        f.pad(&self.capabilities().to_string())
    }
}
