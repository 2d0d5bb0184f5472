//! Random updating: cells that miss their turn, and cells that are flipped.
//!
//! The random bits are a promise, as soups are. Each generation has two soups that cover the board from its top-left
//! cell: the cells of one are updated, and those of the other are then flipped. So nothing is carried from one
//! generation to the next, and any engine or thread can work out any cell's bits.

use std::fmt;

use num_bigint::BigInt;

use crate::pattern::soup::{Soup, split_mix};
use crate::{Error, Result, Rule, Topology};

/// An advance of this many generations is refused, as it was most likely meant as a jump.
const FAR_JUMP: u64 = 1_000_000_000;

/// A probability is rounded down to a whole number of these parts of 1, which are 2^64.
pub(crate) const PROBABILITY_STEPS: f64 = (1u128 << 64) as f64;

/// How chance takes part in each generation of a bounded board. By default it takes none.
///
/// Each cell takes its next state with probability `synchrony`, and else keeps its own. It is then flipped with
/// probability `noise`. What happens to a cell depends only on the seed, the generation and the cell's row and column,
/// on every platform and in every version.
///
/// ```
/// use gliderlab::{Pattern, RandomUpdate, Rule, Topology, Universe};
///
/// let mut universe = Universe::new(Pattern::default(), Rule::life(), Topology::torus(100, 100)?)?;
/// universe.set_random_update(RandomUpdate::new(0.5, 0.01, 7)?)?;
/// universe.advance(1)?;
/// assert!((70..130).contains(&universe.pattern().cells().count()));
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomUpdate {
    synchrony: f64,
    noise: f64,
    update_seed: u64,
}

impl Default for RandomUpdate {
    fn default() -> Self {
        Self { synchrony: 1.0, noise: 0.0, update_seed: 0 }
    }
}

impl RandomUpdate {
    /// It fails unless both probabilities are from 0 to 1.
    pub fn new(synchrony: f64, noise: f64, update_seed: u64) -> Result<Self> {
        for (name, probability) in [("synchrony", synchrony), ("noise", noise)] {
            if !(0.0..=1.0).contains(&probability) {
                return Err(Error::invalid(format!("the {name} is a probability from 0 to 1, not {probability}")));
            }
        }
        // -0 passes the check, and would be printed with its sign.
        Ok(Self { synchrony: synchrony.abs(), noise: noise.abs(), update_seed })
    }

    /// The probability that a cell takes its next state.
    pub fn synchrony(&self) -> f64 {
        self.synchrony
    }

    /// The probability that a cell is then flipped.
    pub fn noise(&self) -> f64 {
        self.noise
    }

    /// Which random bits are used.
    pub fn update_seed(&self) -> u64 {
        self.update_seed
    }

    /// Whether it changes anything: the synchrony is below 1, or the noise above 0.
    #[doc(hidden)]
    pub fn is_random(&self) -> bool {
        self.synchrony < 1.0 || self.noise > 0.0
    }

    /// Refuses a rule or a grid on which this has no meaning.
    pub(crate) fn check(&self, rule: &Rule, grid: Topology) -> Result<()> {
        if self.is_random() && !grid.is_bounded() {
            return Err(Error::unsupported(format!(
                "random updating needs a board that is finite both ways, not {}; give it a size, and edges that wrap or are dead",
                grid.describe()
            )));
        }
        if self.noise > 0.0 && rule.states() > 2 {
            let states = rule.states();
            return Err(Error::unsupported(format!(
                "noise flips a cell between dead and alive, but {rule} has {states} states; only the synchrony applies to it"
            )));
        }
        Ok(())
    }

    /// Refuses an advance that only a jump could make. It is no part of the API.
    #[doc(hidden)]
    pub fn check_advance(&self, generations: &BigInt) -> Result<()> {
        if self.is_random() && *generations >= FAR_JUMP.into() {
            return Err(Error::limit(
                "a far jump does not apply to random updating: each generation has random bits of its own, so none \
                 can be skipped. Ask for fewer than 10^9 generations at a time",
            ));
        }
        Ok(())
    }

    /// The bits for the step from a generation, which is counted modulo 2^64. There are none if nothing is random.
    pub(crate) fn bits(&self, generation: u64) -> Option<RandomBits> {
        if !self.is_random() {
            return None;
        }
        let seed = split_mix(split_mix(self.update_seed, 0), generation);
        let soup = |probability: f64, index| {
            let density = (probability * PROBABILITY_STEPS).floor() / PROBABILITY_STEPS;
            Soup::new(density, split_mix(seed, index)).expect("the probabilities are checked")
        };
        Some(RandomBits { updated: soup(self.synchrony, 0), flipped: soup(self.noise, 1) })
    }
}

// Checkpoints and links hold this text, so it must not change.
impl fmt::Display for RandomUpdate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "synchrony {}, noise {}, update seed {}", self.synchrony, self.noise, self.update_seed)
    }
}

/// The cells that are updated in one step, and those that are flipped.
#[derive(Clone, Copy)]
pub(crate) struct RandomBits {
    pub updated: Soup,
    pub flipped: Soup,
}

impl RandomBits {
    /// Whether the cell at (`x`, `y`) of a grid is updated, and whether it is flipped.
    pub fn of_cell(&self, grid: Topology, x: i64, y: i64) -> [bool; 2] {
        let (left, top) = grid.top_left();
        let column = x.abs_diff(left);
        [self.updated, self.flipped].map(|soup| soup.word(column / 64, y.abs_diff(top)) >> (column % 64) & 1 == 1)
    }

    /// What becomes of a cell in `state`, which the rule would take to `by_rule`.
    pub fn next_state([is_updated, is_flipped]: [bool; 2], state: u8, by_rule: u8) -> u8 {
        (if is_updated { by_rule } else { state }) ^ u8::from(is_flipped)
    }
}
