//! Text that users read: counts and lists in sentences, and fields of CSV.

use std::fmt::Display;

/// A count with its noun, as in "1 block", "2 loaves" and "3 x eater 1".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let is_phrase = noun.split(' ').any(|word| ["and", "at", "on", "with", "siamese"].contains(&word));
    let starts_with_digit = noun.starts_with(|first: char| first.is_ascii_digit());
    let has_odd_end = noun.ends_with(|last: char| !last.is_lowercase())
        || ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end));
    let takes_no_s = is_phrase || noun.contains('_') || starts_with_digit || has_odd_end;
    match (count.to_string().as_str(), noun.strip_suffix("loaf")) {
        ("1", _) if !starts_with_digit => format!("1 {noun}"),
        _ if takes_no_s => format!("{count} x {noun}"),
        (_, Some(start)) => format!("{count} {start}loaves"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// A choice among numbers, as in "exactly 3", "3 to 9" and "2, 3 or 6".
pub(crate) fn one_of(choices: &[String]) -> String {
    match choices {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        [span] if span.contains(' ') => span.clone(),
        _ => format!("exactly {}", choices.concat()),
    }
}

/// Text that a spreadsheet takes as one field, and not as a formula.
pub fn csv_text(text: &str) -> String {
    let text = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() };
    if text.contains([',', '"', '\n', '\r']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_is_one_field_and_no_formula() {
        assert_eq!(["B3/S23", "R2,C0", "a\"b", "=1"].map(csv_text), ["B3/S23", "\"R2,C0\"", "\"a\"\"b\"", "'=1"]);
    }

    #[test]
    fn counts_read_well() {
        let cases = [
            (1, "loaf", "1 loaf"),
            (2, "loaf", "2 loaves"),
            (3, "block", "3 blocks"),
            (2, "eater 1", "2 x eater 1"),
            (2, "unix", "2 x unix"),
            (1, "1 beacon", "1 x 1 beacon"),
        ];
        for (count, name, expected) in cases {
            assert_eq!(counted(count, name), expected);
        }
    }
}
