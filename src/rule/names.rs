//! Looking up the rules that have names.

use super::catalog::CATALOG;
use super::{Rule, birth_survival};

/// A well-known rule, with a sentence on how it behaves.
///
/// ```
/// use gliderlab::NamedRule;
///
/// let found = NamedRule::search("hex life");
/// assert_eq!(found[0].rule().to_string(), "B2/S34H");
/// ```
#[derive(Debug)]
pub struct NamedRule {
    /// The usual name, then any others.
    pub(super) names: &'static [&'static str],
    /// The canonical spelling.
    pub(super) spelling: &'static str,
    pub(super) density: f64,
    pub(super) description: &'static str,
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
        birth_survival::parse(&self.spelling.to_ascii_lowercase()).expect("the catalogue holds valid rules")
    }

    /// One sentence on how the rule behaves.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// A share of live cells at which a random soup shows the rule off.
    pub fn density(&self) -> f64 {
        self.density
    }

    pub(super) fn by_name(name: &str) -> Option<&'static NamedRule> {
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
