//! Births and deaths between two generations.

use num_bigint::BigInt;

use crate::Pattern;

/// How many cells were born and how many died between two patterns.
///
/// A fading cell of a Generations rule dies when it reaches state 0, so births less deaths is always the change in
/// population.
///
/// ```
/// use gliderlab::{Pattern, Turnover};
///
/// let row = Pattern::from_cells([(-1, 0), (0, 0), (1, 0)]);
/// let column = Pattern::from_cells([(0, -1), (0, 0), (0, 1)]);
/// assert_eq!(Turnover::between(&row, &column).births, 2.into());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turnover {
    /// The cells that were dead and no longer are.
    pub births: BigInt,
    /// The cells that are dead now and were not.
    pub deaths: BigInt,
}

impl Turnover {
    /// Compares the cells of two generations.
    pub fn between(before: &Pattern, after: &Pattern) -> Self {
        let births = after.difference(before).population();
        Self { deaths: before.population() + &births - after.population(), births }
    }
}
