//! The rules that have names.

use super::Rule;

/// A well-known rule, with a sentence on how it behaves.
#[derive(Debug)]
pub struct NamedRule {
    name: &'static str,
    spelling: &'static str,
    density: f64,
    description: &'static str,
}

impl NamedRule {
    /// Every named rule, starting with Life.
    pub fn all() -> &'static [NamedRule] {
        CATALOG
    }

    /// The usual name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The rule itself.
    pub fn rule(&self) -> Rule {
        self.spelling.parse().expect("the catalogue holds valid rules")
    }

    /// One sentence on how the rule behaves.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// A share of live cells at which a random soup shows the rule off.
    pub fn density(&self) -> f64 {
        self.density
    }
}

const CATALOG: &[NamedRule] = &[
    NamedRule { name: "Life", spelling: "B3/S23", density: 0.35, description: "Conway's rule." },
    NamedRule { name: "HighLife", spelling: "B36/S23", density: 0.35, description: "Life with a replicator." },
];
