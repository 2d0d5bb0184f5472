//! What a sweep is to run, and how its boards are numbered.

use super::measures::bounded_size;
use crate::pattern::soup::Soup;
use crate::{Error, Result, RuleSet, Topology};

/// With fewer runs than this, sums of squares cannot overflow.
const MAX_RUNS: u64 = u32::MAX as u64;

/// The experiment of a [`Sweep`](super::Sweep): every rule, from every density, `runs` times.
///
/// Run `i` starts from [`Pattern::soup`](crate::Pattern::soup) with seed `seed * 2^32 + i`, whatever its rule, so
/// rules are compared on the same soups.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepPlan {
    /// The rules to compare.
    pub rules: RuleSet,
    /// The board, which must be finite both ways.
    pub topology: Topology,
    /// The densities of the starting soups. The default is 0.5.
    pub densities: Vec<f64>,
    /// The generations at which the boards are measured. The default is 100.
    pub generations: Vec<u64>,
    /// How many soups each rule gets at each density. The default is 50.
    pub runs: u64,
    /// Which soups those are. The default is 0.
    pub seed: u64,
}

/// One board of a sweep. Boards are numbered by rule, then density, then run.
#[derive(Clone, Copy)]
pub(super) struct Board {
    pub group: u64,
    pub rule: u64,
    /// The rule's birth and survival masks, if it is Life-like.
    pub life_like: Option<(u16, u16)>,
    pub density: f64,
    pub soup_seed: u64,
}

impl SweepPlan {
    /// A plan with the default densities, generations, runs and seed.
    pub fn new(rules: RuleSet, topology: Topology) -> Self {
        Self { rules, topology, densities: vec![0.5], generations: vec![100], runs: 50, seed: 0 }
    }

    /// Refuses a plan that cannot run, and puts the generations in order.
    pub(super) fn checked(mut self) -> Result<Self> {
        bounded_size(self.topology)?;
        if self.rules.is_empty() || self.densities.is_empty() || self.generations.is_empty() || self.runs == 0 {
            return Err(Error::invalid("a sweep needs at least one rule, one density, one generation and one run"));
        }
        self.densities.iter().try_for_each(|&density| Soup::new(density, 0).map(drop))?;
        let boards = self.rules.len().checked_mul(self.densities.len() as u64).and_then(|n| n.checked_mul(self.runs));
        if self.runs > MAX_RUNS || boards.is_none() {
            return Err(Error::limit("a sweep has fewer than 2^32 runs for each rule, and fewer than 2^64 in all"));
        }
        self.generations.sort_unstable();
        self.generations.dedup();
        Ok(self)
    }

    /// The first field in which two plans differ.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        let fields = [
            ("rules", self.rules == other.rules),
            ("board", self.topology == other.topology),
            ("densities", self.densities == other.densities),
            ("generations", self.generations == other.generations),
            ("number of runs", self.runs == other.runs),
            ("seed", self.seed == other.seed),
        ];
        fields.into_iter().find(|&(_, same)| !same).map(|(name, _)| name)
    }

    /// How many pairs of a rule and a density there are. The runs of one pair make a group.
    pub(super) fn groups(&self) -> u64 {
        self.rules.len() * self.densities.len() as u64
    }

    /// The rule's number and the density of a group.
    pub(super) fn group(&self, group: u64) -> (u64, f64) {
        let densities = self.densities.len() as u64;
        (group / densities, self.densities[(group % densities) as usize])
    }

    pub(super) fn board(&self, number: u64) -> Board {
        let group = number / self.runs;
        let (rule, density) = self.group(group);
        let soup_seed = self.seed.rotate_left(32).wrapping_add(number % self.runs);
        Board { group, rule, life_like: self.rules.life_like(rule), density, soup_seed }
    }
}
