//! Wording that the page shows.

use crate::BigInt;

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
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
