//! The public type of a rule, and the families behind it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::block::{BlockRule, map};
use super::classic::{Ant, VonNeumannRule, WireWorld};
use super::marked::MarkedRule;
use super::range::RangeRule;
use super::table::TableRule;
use super::{Capabilities, Neighborhood};
use crate::{Error, Result};

/// How a cell's next state follows from the cells around it.
///
/// A rule is read from any usual spelling, from its name, or from the text of a `.rule` file. It prints in one
/// canonical spelling, or by the name that its file gives it. A clone is cheap.
///
/// ```
/// use gliderlab::Rule;
///
/// let rule: Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!(rule.name(), Some("HighLife"));
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    family: Arc<Family>,
}

pub(super) enum Family {
    Block(BlockRule),
    Range(RangeRule),
    Marked(MarkedRule),
    Table(Box<TableRule>),
    WireWorld,
    Ant(Ant),
    VonNeumann(VonNeumannRule),
}

impl Rule {
    pub(super) fn of(family: Family) -> Self {
        Self { family: Arc::new(family) }
    }

    /// Refuses a rule of many states that fills empty space, as only two states can be stored against a background.
    pub(crate) fn runnable(self) -> Result<Self> {
        if self.states() > 2 && self.births_from_nothing() {
            let cause = "brings empty space to life (B0), which is not supported in rules of more than two states";
            return Err(Error::unsupported(format!("{self} {cause}")));
        }
        Ok(self)
    }

    pub(crate) fn capabilities(&self) -> &dyn Capabilities {
        match &*self.family {
            Family::Block(rule) => rule,
            Family::Range(rule) => rule,
            Family::Marked(rule) => rule,
            Family::Table(rule) => &**rule,
            Family::WireWorld => &WireWorld,
            Family::Ant(rule) => rule,
            Family::VonNeumann(rule) => rule,
        }
    }

    /// The table that the bit-sliced kernels run, if the rule has one.
    pub(crate) fn as_block(&self) -> Option<&BlockRule> {
        match &*self.family {
            Family::Block(rule) => Some(rule),
            Family::Table(rule) => rule.block.as_ref(),
            _ => None,
        }
    }

    /// Whether patterns can be taken apart into objects with apgcodes. The gaps between objects and their codes assume
    /// that a cell is seen only by those next to it, and only in state 1, and that the symmetries are known.
    pub(crate) fn has_objects(&self) -> bool {
        self.as_block().is_some()
    }

    /// Like [`Self::as_block`], but not for a rule file, whose offsets are in another order than its table of blocks.
    pub(crate) fn as_own_block(&self) -> Option<&BlockRule> {
        if let Family::Block(rule) = &*self.family { Some(rule) } else { None }
    }

    pub(crate) fn as_range(&self) -> Option<&RangeRule> {
        if let Family::Range(rule) = &*self.family { Some(rule) } else { None }
    }

    /// The two-state rule under a History or Super rule.
    pub(crate) fn without_marks(&self) -> Option<Self> {
        let Family::Marked(rule) = &*self.family else { return None };
        rule.only_marks().then(|| rule.base.clone().into_rule())
    }

    /// The text of the `.rule` file that defines the rule, unless it is built in. It parses as the same rule.
    pub fn definition(&self) -> Option<&str> {
        if let Family::Table(rule) = &*self.family { Some(&rule.text) } else { None }
    }

    /// Text that parses as this rule anywhere.
    pub(crate) fn portable_spelling(&self) -> String {
        self.definition().map_or_else(|| self.to_string(), str::to_owned)
    }

    /// Text that is the same only for equal rules. Stored digests depend on it.
    pub(crate) fn identity(&self) -> String {
        match &*self.family {
            Family::Table(rule) => format!("{self} {}", rule.digest),
            _ => self.to_string(),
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
        self.as_own_block()?.counts()
    }

    /// Whether a dead cell with no live neighbours is born (B0), so that empty space comes alive.
    pub fn births_from_nothing(&self) -> bool {
        self.capabilities().next_uniform_state(0) != 0
    }
}

impl BlockRule {
    pub(crate) fn into_rule(self) -> Rule {
        Rule::of(Family::Block(self))
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        match (&*self.family, &*other.family) {
            (Family::Block(own), Family::Block(other)) => own == other,
            _ => Arc::ptr_eq(&self.family, &other.family) || self.identity() == other.identity(),
        }
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &*self.family {
            Family::Block(rule) => rule.hash(state),
            _ => self.identity().hash(state),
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
        f.pad(&self.capabilities().to_string())
    }
}
