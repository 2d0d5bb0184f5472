//! What a sweep is to run, and how its boards are numbered.

use super::measures::bounded_size;
use crate::pattern::soup::Soup;
use crate::{Error, RandomUpdate, Result, RuleSet, Topology};

/// With fewer runs than this, sums of squares cannot overflow.
const MAX_RUNS: u64 = u32::MAX as u64;

/// The experiment of a [`Sweep`](super::Sweep): every rule, from every density, at every synchrony and noise,
/// `runs` times.
///
/// Run `i` starts from [`Pattern::soup`](crate::Pattern::soup) with seed `seed * 2^32 + i`, whatever its rule, so
/// rules are compared on the same soups. Its [`RandomUpdate`] has the seed `update_seed * 2^32 + i`.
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
    /// Which soups those are. The default is 0. Seeds below 2^32 share no soups.
    pub seed: u64,
    /// The probabilities that a cell is updated. The default is 1.
    pub synchronies: Vec<f64>,
    /// The probabilities that a cell is flipped. The default is 0.
    pub noises: Vec<f64>,
    /// Which random bits those draw on. The default is 0.
    pub update_seed: u64,
    /// Whether each run has a twin, whose soup has the cell at (0, 0) flipped, and is compared with it.
    pub damage: bool,
    /// Whether each run gets rows of its own, in place of the means.
    pub per_run: bool,
}

/// What the runs of one row have in common.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub rule: u64,
    pub density: f64,
    pub synchrony: f64,
    pub noise: f64,
}

/// One board of a sweep. Boards are numbered by rule, then density, synchrony, noise and run.
#[derive(Clone, Copy)]
pub(super) struct Board {
    pub group: u64,
    pub rule: u64,
    /// The rule's birth and survival masks, if it is Life-like.
    pub life_like: Option<(u16, u16)>,
    pub density: f64,
    pub soup_seed: u64,
    pub update: RandomUpdate,
}

impl SweepPlan {
    /// A plan with the default densities, generations, runs and seed.
    pub fn new(rules: RuleSet, topology: Topology) -> Self {
        Self {
            rules,
            topology,
            densities: vec![0.5],
            generations: vec![100],
            runs: 50,
            seed: 0,
            synchronies: vec![1.0],
            noises: vec![0.0],
            update_seed: 0,
            damage: false,
            per_run: false,
        }
    }

    /// Refuses a plan that cannot run, and puts the generations in order.
    pub(super) fn checked(mut self) -> Result<Self> {
        bounded_size(self.topology)?;
        if self.rules.is_empty() || self.densities.is_empty() || self.generations.is_empty() || self.runs == 0 {
            return Err(Error::invalid("a sweep needs at least one rule, one density, one generation and one run"));
        }
        self.densities.iter().try_for_each(|&density| Soup::new(density, 0).map(drop))?;
        let lists = [&self.densities, &self.synchronies, &self.noises].map(|values| values.len() as u64);
        let boards = lists.into_iter().chain([self.runs]).try_fold(self.rules.len(), u64::checked_mul);
        if self.runs > MAX_RUNS || boards.is_none() {
            return Err(Error::limit("a sweep has fewer than 2^32 runs for each rule, and fewer than 2^64 in all"));
        }
        self.generations.sort_unstable();
        self.generations.dedup();
        self.check_random_updates()?;
        Ok(self)
    }

    fn check_random_updates(&self) -> Result<()> {
        if self.synchronies.is_empty() || self.noises.is_empty() {
            return Err(Error::invalid("a sweep needs at least one synchrony and one noise"));
        }
        let by_synchrony = self.synchronies.iter().map(|&synchrony| RandomUpdate::new(synchrony, 0.0, 0));
        let by_noise = self.noises.iter().map(|&noise| RandomUpdate::new(1.0, noise, 0));
        let updates = by_synchrony.chain(by_noise).collect::<Result<Vec<_>>>()?;
        let last = self.generations[self.generations.len() - 1].into();
        updates.iter().try_for_each(|update| update.check_advance(&last))?;
        let Some(noisy) = updates.iter().find(|update| update.noise() > 0.0) else { return Ok(()) };
        let mut unlike_life = (0..self.rules.len()).filter(|&rule| self.rules.life_like(rule).is_none());
        unlike_life.try_for_each(|rule| noisy.check(&self.rules.rule(rule), self.topology))
    }

    /// Whether it has other synchronies or noises than the default ones.
    pub(super) fn varies_updating(&self) -> bool {
        self.synchronies != [1.0] || self.noises != [0.0]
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
            ("synchronies", self.synchronies == other.synchronies),
            ("noises", self.noises == other.noises),
            ("update seed", self.update_seed == other.update_seed),
            ("measuring of damage", self.damage == other.damage),
            ("keeping of each run's values", self.per_run == other.per_run),
        ];
        fields.into_iter().find(|&(_, same)| !same).map(|(name, _)| name)
    }

    /// How many boards there are.
    pub(super) fn boards(&self) -> u64 {
        self.rules.len()
            * self.densities.len() as u64
            * self.synchronies.len() as u64
            * self.noises.len() as u64
            * self.runs
    }

    /// A group is the boards whose measures are summed: the runs of one setting, or else a single run.
    pub(super) fn group_size(&self) -> u64 {
        if self.per_run { 1 } else { self.runs }
    }

    pub(super) fn groups(&self) -> u64 {
        self.boards() / self.group_size()
    }

    pub(super) fn setting(&self, group: u64) -> Setting {
        let mut rest = group * self.group_size() / self.runs;
        let [noise, synchrony, density] = [&self.noises, &self.synchronies, &self.densities].map(|values| {
            let value = values[(rest % values.len() as u64) as usize];
            rest /= values.len() as u64;
            value
        });
        Setting { rule: rest, density, synchrony, noise }
    }

    pub(super) fn board(&self, number: u64) -> Board {
        let group = number / self.group_size();
        let Setting { rule, density, synchrony, noise } = self.setting(group);
        let [soup_seed, update_seed] =
            [self.seed, self.update_seed].map(|seed| seed.rotate_left(32).wrapping_add(number % self.runs));
        let update = RandomUpdate::new(synchrony, noise, update_seed).expect("the plan has been checked");
        let life_like = self.rules.life_like(rule);
        Board { group, rule, life_like, density, soup_seed, update }
    }
}
