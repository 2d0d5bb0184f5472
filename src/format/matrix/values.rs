//! The words that a matrix or a list of cells is made of.

use crate::format::symbols;

/// The number that a word stands for: `1`, `1.0`, `1e0`, `true` or any of them in quotes.
pub(super) fn number(word: &str) -> Option<f64> {
    if let [digit @ b'0'..=b'9'] = word.as_bytes() {
        return Some(f64::from(digit - b'0'));
    }
    match word.trim_matches([' ', '"', '\'']) {
        word if word.eq_ignore_ascii_case("true") => Some(1.0),
        word if word.eq_ignore_ascii_case("false") => Some(0.0),
        word if word.contains(',') => word.replacen(',', ".", 1).parse().ok(),
        word => word.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}

/// A whole number, which may be written as `3.0`.
pub(super) fn integer(word: &str) -> Option<i128> {
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    word.parse().ok().or_else(|| number(word).filter(|it| it.fract() == 0.0 && it.abs() < EXACT).map(|it| it as i128))
}

/// The state that a number stands for, under a rule with so many `states`.
pub(super) fn state(word: &str, states: u16) -> Option<u8> {
    number(word).filter(|it| it.fract() == 0.0 && (0.0..f64::from(states)).contains(it)).map(|state| state as u8)
}

/// The state of a word that is no number, such as `*` or `alive`.
pub(super) fn symbol(word: &str) -> Option<u8> {
    if matches!(word.as_bytes(), [b'0'..=b'9', ..]) { None } else { symbols::state_of(word.trim_matches('\'')) }
}

/// The state of a number or of a symbol.
pub(super) fn cell(word: &str, states: u16) -> Option<u8> {
    state(word, states).or_else(|| symbol(word))
}

/// Whether a word is a whole row, with one digit for each cell.
pub(super) fn is_digits(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The parts of a word such as `x=3` or `x: 3`.
pub(super) fn named(word: &str) -> Option<(&str, &str)> {
    let (name, value) = word.split_once(['=', ':'])?;
    let bare = |text| str::trim_matches(text, [' ', '"', '\'']);
    Some((bare(name), bare(value))).filter(|(name, value)| name.starts_with(char::is_alphabetic) && !value.is_empty())
}
