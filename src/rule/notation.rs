//! Telling apart the notations of the rules of 3x3 blocks, and of the classic rules.

use super::Rule;
use super::block::{BlockRule, birth_survival, map, wolfram};
use super::classic::{Ant, VonNeumannRule};
use super::family::Family;
use crate::Result;

/// Reads a rule string. `None` means that the text is in none of our notations.
pub(super) fn parse(text: &str) -> Option<Result<Rule>> {
    let compact: String = text.split_whitespace().collect();
    if compact == "WireWorld" {
        return Some(Ok(Rule::of(Family::WireWorld)));
    } else if let Some(rule) = VonNeumannRule::parse(&compact) {
        return Some(Ok(Rule::of(Family::VonNeumann(rule))));
    } else if let Some(ant) = Ant::parse(&compact) {
        return Some(ant.map(|ant| Rule::of(Family::Ant(ant))));
    }
    if is_map(text.trim()) {
        return Some(map::parse(&compact[3..]).map(BlockRule::into_rule));
    }
    Some(parse_block(&compact)?.map(BlockRule::into_rule))
}

fn parse_block(text: &str) -> Option<Result<BlockRule>> {
    let lower = text.to_ascii_lowercase();
    if let Some(digits) = lower.strip_prefix('w').filter(|digits| is_number(digits)) {
        Some(wolfram::parse(digits))
    } else {
        looks_like_counts(&lower).then(|| birth_survival::parse(&lower))
    }
}

/// Whether text is meant as a MAP table. The shortest has six base64 digits, so a name such as "mapmaking" could be one.
pub(super) fn is_map(text: &str) -> bool {
    const LONGER_THAN_NAMES: usize = 22;
    let Some((prefix, table)) = text.split_at_checked(3).filter(|(prefix, _)| prefix.eq_ignore_ascii_case("map"))
    else {
        return false;
    };
    let table = table.trim_start();
    // A program writes zeros for the four spare bits of the last digit, and capitals where no word has them.
    let has_odd_capitals = prefix == "MAP" || table.chars().skip(1).any(char::is_uppercase);
    let is_encoded = table.ends_with(['A', 'Q', 'g', 'w']) && has_odd_capitals;
    let is_no_word = prefix != "Map" && !table.chars().all(char::is_alphabetic)
        || prefix == "MAP" && table.contains(char::is_lowercase);
    table.split_whitespace().any(|part| part.len() >= LONGER_THAN_NAMES)
        || table.len() >= 6 && !table.contains(' ') && (is_encoded || is_no_word)
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether lower-case text is meant as birth and survival counts rather than as a name.
fn looks_like_counts(text: &str) -> bool {
    let unlabeled = text.trim_start_matches(['b', 's', 'g', 'c']);
    text.contains('/')
        || matches!(text, "b" | "s" | "bs" | "sb" | "b_s")
        || unlabeled.starts_with(|c: char| c.is_ascii_digit() || c == '_')
            && (unlabeled.len() < text.len() || text.contains(['_', 'b']) || is_number(text))
}
