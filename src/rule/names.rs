//! Looking up the rules that have names.

use super::Rule;
use super::catalog::{CATALOG, NamedRule};
use super::family::Family;
use super::marked::MarkedRule;
use super::{notation, range};
use crate::Result;
use crate::error::quoted;

/// Names that other programs give to other rules, as search keys, with what they mean there.
const OTHER_MEANINGS: &[(&str, &str)] = &[
    ("hexlife", "in LifeViewer, HexLife is B3o/S234-o6H and Hex Life is B2o3m56/S2-p4oH"),
    ("majority", "in LifeViewer it is B45678/S5678, and in Golly's help R4,C0,M1,S41..81,B41..81,NM"),
    ("gnarl", "in Golly's help it is R1,C0,M1,S1..1,B1..1,NN"),
];

/// Only a neighbourhood that is spelt out makes a rule longer.
const MAX_LENGTH: usize = 1000;

impl Rule {
    /// The usual name, if the rule has one.
    pub fn name(&self) -> Option<&'static str> {
        let spelling = self.to_string();
        CATALOG.iter().find(|named| named.spelling == spelling).map(NamedRule::name)
    }
}

impl NamedRule {
    /// Every named rule, starting with Life.
    pub fn all() -> &'static [NamedRule] {
        CATALOG
    }

    /// The rules whose names, spelling or description hold `query`: exact names first, descriptions last.
    pub fn search(query: &str) -> Vec<&'static NamedRule> {
        let key = search_key(query);
        if key.is_empty() && !query.trim().is_empty() {
            return Vec::new();
        }
        let rank = |named: &NamedRule| {
            if named.keys().any(|name| name == key) {
                Some(0)
            } else if named.keys().any(|name| name.contains(&key)) || search_key(named.spelling).contains(&key) {
                Some(1)
            } else {
                named.description.to_lowercase().contains(&query.trim().to_lowercase()).then_some(2)
            }
        };
        let mut found: Vec<_> = CATALOG.iter().filter(|named| rank(named).is_some()).collect();
        found.sort_by_key(|named| rank(named));
        found
    }

    /// The usual name.
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The rule itself.
    pub fn rule(&self) -> Rule {
        parse_notation(self.spelling).and_then(Result::ok).expect("the catalogue holds valid rules")
    }

    /// One sentence on how the rule behaves.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// A share of live cells at which a random soup shows the rule off.
    pub fn density(&self) -> f64 {
        self.density
    }

    /// What to tell a user who gave this text as a rule, if it is a name that Golly or LifeViewer uses for another.
    #[doc(hidden)]
    pub fn note_on(text: &str) -> Option<String> {
        let name = text.split(':').next()?;
        let key = search_key(name);
        let (_, elsewhere) = OTHER_MEANINGS.iter().find(|(known, _)| *known == key)?;
        let spelling = Self::by_name(name)?.spelling;
        Some(format!("{} is {spelling} here; {elsewhere}. Give a rule string to choose", quoted(name)))
    }

    fn by_name(name: &str) -> Option<&'static NamedRule> {
        // Punctuation between words means nothing, but signs name other rules: Conway++ and Conway-- are not Life.
        if name.trim_end().ends_with(['+', '-', '−', '–', '*', '^', '~', '|', '=', '<', '>', '#', '@']) {
            return None;
        }
        let key = search_key(name);
        CATALOG.iter().find(|named| named.names.iter().any(|name| key_characters(name).eq(key.chars())))
    }

    /// The name that `text` is most likely a slip for.
    pub(super) fn nearest(text: &str) -> Option<&'static str> {
        let key: String = search_key(text).chars().take(64).collect();
        let names = CATALOG.iter().flat_map(|named| named.names);
        let slips = names.map(|&name| (strsim::damerau_levenshtein(&key, &search_key(name)), name));
        slips.min_by_key(|&(slips, _)| slips).filter(|&(slips, _)| slips * 3 <= key.len()).map(|(_, name)| name)
    }

    fn keys(&self) -> impl Iterator<Item = String> {
        self.names.iter().map(|name| search_key(name))
    }
}

/// A name without its case, spaces and punctuation.
pub(super) fn search_key(name: &str) -> String {
    key_characters(name).collect()
}

fn key_characters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

/// Reads a name or a rule string. `None` means that the text is neither.
pub(super) fn parse_name_or_notation(text: &str) -> Option<Result<Rule>> {
    let named = (text.len() <= MAX_LENGTH && !text.contains(':')).then(|| NamedRule::by_name(text)).flatten();
    parse_notation(named.map_or(text, |named| named.spelling))
}

/// Whether the text is only a nickname of a rule string, such as Maze, which a user's own rule may also have.
pub(super) fn is_nickname(text: &str) -> bool {
    NamedRule::by_name(text).is_some() && parse_notation(text).is_none() && search_key(text) != "life"
}

/// Whether a pattern file may bring its own definition of this rule. As in Golly, it cannot redefine Life or a rule string.
pub(crate) fn can_be_defined(name: &str) -> bool {
    is_nickname(name) || !name.parse::<Rule>().is_ok_and(|rule| rule.as_block().is_some())
}

fn parse_notation(text: &str) -> Option<Result<Rule>> {
    if let Some(rule) = range::notation::parse(text) {
        return Some(rule.map(|rule| Rule::of(Family::Range(rule))));
    } else if text.len() > MAX_LENGTH {
        return None;
    }
    let parse_base = |base: &str| {
        let spelling = NamedRule::by_name(base).filter(|_| !base.contains(':')).map_or(base, |named| named.spelling);
        notation::parse(spelling)?.ok()?.as_block().cloned()
    };
    MarkedRule::parse(text, parse_base).map(|rule| Ok(Rule::of(Family::Marked(rule)))).or_else(|| notation::parse(text))
}
