//! One built-in pattern, and what is known about it.

use super::behavior::{Behavior, Category};
use crate::Rule;

/// One built-in pattern. [`Entry::pattern`] gives its cells. To load it with its rule, give its [`id`](Entry::id) to
/// [`PatternFile::parse`](crate::PatternFile::parse).
#[derive(Debug)]
pub struct Entry {
    id: &'static str,
    name: &'static str,
    rule: &'static str,
    pub(super) behavior: Behavior,
    description: &'static str,
    discoverer: Option<&'static str>,
    year: Option<u16>,
    /// RLE without a header.
    runs: &'static str,
}

pub(super) const fn entry(id: &'static str, name: &'static str, behavior: Behavior, runs: &'static str) -> Entry {
    Entry { id, name, rule: "B3/S23", behavior, description: "", discoverer: None, year: None, runs }
}

impl Entry {
    pub(super) const fn about(self, description: &'static str) -> Self {
        Self { description, ..self }
    }

    pub(super) const fn under(self, rule: &'static str) -> Self {
        Self { rule, ..self }
    }

    pub(super) const fn found(self, discoverer: &'static str, year: u16) -> Self {
        self.by(discoverer).dated(year)
    }

    pub(super) const fn by(self, discoverer: &'static str) -> Self {
        Self { discoverer: Some(discoverer), ..self }
    }

    pub(super) const fn dated(self, year: u16) -> Self {
        Self { year: Some(year), ..self }
    }

    /// The short name to type, such as `gosper-gun`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The full name, such as "Gosper glider gun".
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What kind of pattern it is.
    pub fn category(&self) -> Category {
        self.behavior.category()
    }

    /// The rule string that it runs under.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// Its period, speed or lifespan, in a few words.
    pub fn behavior(&self) -> String {
        self.behavior.describe(self.parsed_rule().neighborhood())
    }

    /// A sentence on why it matters.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Who found it, if that is on record.
    pub fn discoverer(&self) -> Option<&'static str> {
        self.discoverer
    }

    /// When it was found, if that is on record.
    pub fn year(&self) -> Option<u16> {
        self.year
    }

    /// Whether it is worth comparing with a pattern that `repeats` as a whole with this period, or does not repeat.
    pub(crate) fn may_be(&self, repeats: bool, period: Option<u64>) -> bool {
        match self.behavior {
            Behavior::Still => repeats && period == Some(1),
            Behavior::Oscillates(own) | Behavior::Travels(own, _) => repeats && period == Some(own.into()),
            _ => !repeats,
        }
    }

    /// Whether it turns into other things, which have names of their own.
    pub(crate) fn settles(&self) -> bool {
        self.category() == Category::Methuselah
    }

    pub(crate) fn to_rle(&self) -> String {
        let credit: Vec<String> =
            self.discoverer.map(Into::into).into_iter().chain(self.year.map(|y| y.to_string())).collect();
        let Self { name, description, rule, runs, .. } = self;
        format!("#N {name}\n#O {}\n#C {description}\nx = 0, y = 0, rule = {rule}\n{runs}", credit.join(", "))
    }

    pub(super) fn parsed_rule(&self) -> Rule {
        self.rule.parse().expect("the library holds valid rules")
    }
}
