//! Recognising the rules of other programs that gliderlab does not run, so that a refusal can name their family.

use super::names::search_key;
use super::notation::{is_map, is_number};

/// The family of text that is no rule of ours, as in "a triangular rule".
pub(super) fn foreign_family(text: &str) -> Option<&'static str> {
    let text = text.trim();
    let lower = text.to_ascii_lowercase();
    let key = search_key(text);
    let fields: Vec<&str> = lower.split([',', '/', ';']).map(str::trim).take(17).collect();
    let has_field = |letter: char| fields.iter().any(|field| field.strip_prefix(letter).is_some_and(is_number));
    let has_range = key.strip_prefix('r').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let has_counts = lower.contains(|c: char| c.is_ascii_digit()) && (lower.contains('/') || lower.starts_with('b'));
    // The letters of a neighbourhood follow the last count, or the label of an empty list.
    let has_suffix = |suffixes: &[&str]| {
        let mut counts = suffixes.iter().filter_map(|suffix| lower.strip_suffix(suffix));
        has_counts && !is_map(text) && counts.any(|counts| counts.ends_with(|c: char| "0123456789xyzs/".contains(c)))
    };
    let families = [
        (has_range && has_field('t'), "a cyclic rule with a range"),
        (has_range && lower.contains(",nf"), "an HROT rule with ranges for corners and edges"),
        (has_range && lower.contains(",p"), "an HROT rule with probabilities"),
        (has_range && fields.len() == 1 && key.contains('b') && key.contains('s'), "in Catagolue's notation for HROT"),
        (fields.len() >= 16 && key.starts_with('m'), "a Margolus rule"),
        (key.starts_with("2pca4"), "a partitioned rule"),
        (has_counts && text.contains('|'), "a pair of alternating rules"),
        (has_suffix(&["l", "lb", "le", "li", "lo", "lr", "lv"]), "a triangular rule"),
        (has_suffix(&["ha", "ht"]), "a rule on a part of the hexagonal neighbourhood"),
    ];
    families.into_iter().find_map(|(matches, family)| matches.then_some(family))
}
