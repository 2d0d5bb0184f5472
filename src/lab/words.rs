//! Wording that the page shows.

use crate::{BigInt, Rule};

/// The name of a rule, or else its notation.
pub fn rule_title(rule: &Rule) -> String {
    rule.name().map_or_else(|| rule.to_string(), str::to_owned)
}

/// The text with a capital first letter.
pub fn sentence(text: impl ToString) -> String {
    let mut text = text.to_string();
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    text
}

/// A count with commas between its thousands.
pub fn grouped(count: &BigInt) -> String {
    with_digits_grouped(&count.to_string())
}

/// The text with commas between the thousands of each number that stands alone, except within quotes.
pub fn with_digits_grouped(text: &str) -> String {
    let mut is_quoted = false;
    let group = |word: &str| {
        let bare = word.trim_end_matches([',', '.', ':', ';', ')']);
        if bare.is_empty() || !bare.bytes().all(|byte| byte.is_ascii_digit()) || is_quoted {
            is_quoted ^= bare.starts_with(['"', '\'']) != bare.ends_with(['"', '\'']);
            return word.to_owned();
        }
        let groups: Vec<_> = bare.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        groups.join(",") + &word[bare.len()..]
    };
    text.split(' ').map(group).collect::<Vec<_>>().join(" ")
}
