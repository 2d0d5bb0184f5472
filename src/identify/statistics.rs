//! The figures of a still life, an oscillator or a spaceship, as users get them.

use num_traits::ToPrimitive;

use crate::{Pattern, Rule};

/// The figures of something that repeats, taken over one period. They are defined as on LifeWiki and in LifeViewer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statistics {
    pub(super) period: u64,
    pub(super) min_population: u64,
    pub(super) max_population: u64,
    pub(super) population_sum: u64,
    pub(super) changes: u64,
    pub(super) bounding_box: (u64, u64),
    pub(super) period_map: Vec<(u64, Pattern)>,
    pub(super) symmetry: Option<String>,
    /// The generations after which it first comes back turned or reflected, and how.
    pub(super) early_return: Option<(u64, String)>,
    pub(super) rules: Option<(Rule, Rule)>,
    pub(super) isotropic_rules: Option<(Rule, Rule)>,
}

impl Statistics {
    /// The population of the smallest phase.
    pub fn min_population(&self) -> u64 {
        self.min_population
    }

    /// The population of the largest phase.
    pub fn max_population(&self) -> u64 {
        self.max_population
    }

    /// The mean population of the phases.
    pub fn mean_population(&self) -> f64 {
        self.population_sum as f64 / self.period as f64
    }

    /// The width of all phases laid over each other. For a spaceship, that of the widest phase.
    pub fn width(&self) -> u64 {
        self.bounding_box.0
    }

    /// The height of all phases laid over each other. For a spaceship, that of the tallest phase.
    pub fn height(&self) -> u64 {
        self.bounding_box.1
    }

    /// The mean number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        self.changes as f64 / self.period as f64
    }

    /// An oscillator's heat for each cell that is ever alive.
    pub fn temperature(&self) -> Option<f64> {
        self.share_of_cells(self.heat())
    }

    /// Of an oscillator's cells that are ever alive, the share that change.
    pub fn volatility(&self) -> Option<f64> {
        self.share_of_cells(self.cells_whose_period(|period| period > 1))
    }

    /// The share of them that have the full period.
    pub fn strict_volatility(&self) -> Option<f64> {
        self.share_of_cells(self.cells_whose_period(|period| period == self.period))
    }

    /// Each period that some cells have, the shortest first, with those cells. A spaceship has none.
    pub fn period_map(&self) -> &[(u64, Pattern)] {
        &self.period_map
    }

    /// The *mod*: the generations after which the pattern is first back in any orientation. This and the symmetry are
    /// given for rules of 3x3 blocks that have every symmetry of the square.
    pub fn modulus(&self) -> Option<u64> {
        self.symmetry.as_ref().map(|_| self.early_return.as_ref().map_or(self.period, |early| early.0))
    }

    /// How it is turned or reflected by then, if that is before its period, as in "FlipX" or "Rot90CW".
    pub fn transformation(&self) -> Option<&str> {
        self.early_return.as_ref().map(|early| early.1.as_str())
    }

    /// The symmetry of each phase, as in "C1" or "D4_+2".
    pub fn symmetry(&self) -> Option<&str> {
        self.symmetry.as_deref()
    }

    /// The least outer-totalistic rule in which it does the same. It does so in all up to [`Self::max_rule`].
    pub fn min_rule(&self) -> Option<&Rule> {
        self.rules.as_ref().map(|range| &range.0)
    }

    /// The greatest outer-totalistic rule in which it does the same.
    pub fn max_rule(&self) -> Option<&Rule> {
        self.rules.as_ref().map(|range| &range.1)
    }

    /// The least isotropic rule in which it does the same.
    pub fn min_isotropic_rule(&self) -> Option<&Rule> {
        self.isotropic_rules.as_ref().map(|range| &range.0)
    }

    /// The greatest isotropic rule in which it does the same.
    pub fn max_isotropic_rule(&self) -> Option<&Rule> {
        self.isotropic_rules.as_ref().map(|range| &range.1)
    }

    /// The figures that apply, each with its label, as the program and the page show them. It is no part of the API.
    #[doc(hidden)]
    pub fn in_words(&self) -> Vec<(&'static str, String)> {
        let Self { min_population: least, max_population: most, bounding_box: (width, height), .. } = self;
        let mean = rounded(self.mean_population(), 1);
        let range = |(least, greatest): &(Rule, Rule)| format!("{least} to {greatest}");
        let modulus =
            |modulus: u64| self.transformation().map_or(modulus.to_string(), |how| format!("{modulus} ({how})"));
        let repeats = self.period > 1 || self.changes > 0;
        let rows = [
            (
                "population",
                Some(if least == most { least.to_string() } else { format!("{least} to {most}, mean {mean}") }),
            ),
            ("bounding box", Some(format!("{width}x{height}"))),
            ("heat", repeats.then(|| rounded(self.heat(), 1))),
            ("temperature", self.temperature().map(|share| rounded(share, 2))),
            ("volatility", self.volatility().map(|share| rounded(share, 2))),
            ("strict volatility", self.strict_volatility().map(|share| rounded(share, 2))),
            ("mod", self.modulus().filter(|_| repeats).map(modulus)),
            ("symmetry", self.symmetry.clone()),
            ("rules", self.rules.as_ref().map(range)),
            ("isotropic rules", self.isotropic_rules.as_ref().map(range)),
        ];
        rows.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
    }

    fn cells_whose_period(&self, is_counted: impl Fn(u64) -> bool) -> f64 {
        let counted = self.period_map.iter().filter(|(period, _)| is_counted(*period));
        counted.filter_map(|(_, cells)| cells.population().to_f64()).fold(0.0, |sum, cells| sum + cells)
    }

    fn share_of_cells(&self, amount: f64) -> Option<f64> {
        (self.period > 1 && !self.period_map.is_empty()).then(|| amount / self.cells_whose_period(|_| true))
    }
}

/// A number with so many decimals, or with more if it would otherwise look like 0.
fn rounded(number: f64, decimals: usize) -> String {
    let leading_zeros = if number > 0.0 { (-(2.0 * number).log10()).ceil() as usize } else { 0 };
    format!("{number:.*}", decimals.max(leading_zeros))
}
