//! Counts as people write them.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use crate::limits::WORLD_LEVEL;
use crate::{Error, Result};

/// Reads a whole number from 0 to 2^1024, written as `1000`, `1,000`, `1e12`, `2.5e6`, `10^12`, `3*10^12` or `2^100`.
///
/// ```
/// assert_eq!(gliderlab::parse_count("2^10")?, 1024.into());
/// assert!(gliderlab::parse_count("1,5").is_err());
/// # Ok::<(), gliderlab::Error>(())
/// ```
pub fn parse_count(text: &str) -> Result<BigInt> {
    let malformed =
        || Error::invalid(format!("'{text}' is not a whole number from 0 up; write 1000, 1,000, 1e12, 10^12 or 2^100"));
    let too_large = || Error::limit(format!("'{text}' is more than 2^{WORLD_LEVEL}, the largest count"));
    let number = |digits: &str| whole_number(digits.trim()).ok_or_else(malformed);
    let power = |base: BigInt, exponent: BigInt| match exponent.to_u32() {
        Some(0) => Ok(BigInt::one()),
        _ if base <= BigInt::one() => Ok(base),
        // This loose bound only keeps the arithmetic quick; the exact one follows.
        Some(exponent) if base.bits() * u64::from(exponent) <= 4 * u64::from(WORLD_LEVEL) => Ok(base.pow(exponent)),
        _ => Err(too_large()),
    };
    let (factor, scale) = if let Some((before, exponent)) = text.split_once('^').or_else(|| text.split_once("**")) {
        let (factor, base) = before.split_once(['*', 'x', '×', '·']).unwrap_or(("1", before));
        (factor, power(number(base)?, number(exponent)?)?)
    } else if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
        (factor, power(10.into(), number(exponent.strip_prefix('+').unwrap_or(exponent))?)?)
    } else if text.contains('.') {
        // In much of Europe, 1.000 is a thousand.
        return Err(malformed());
    } else {
        (text, BigInt::one())
    };
    let (whole, fraction) = factor.trim().split_once('.').unwrap_or((factor, ""));
    let divisor = power(10.into(), fraction.len().into())?;
    let (count, remainder) = (number(&format!("{whole}{fraction}"))? * scale).div_rem(&divisor);
    if !remainder.is_zero() {
        return Err(malformed());
    }
    if count > BigInt::one() << WORLD_LEVEL { Err(too_large()) } else { Ok(count) }
}

/// Digits, which may be set off in threes. `1,5` is refused, because it may mean one and a half.
fn whole_number(text: &str) -> Option<BigInt> {
    let groups: Vec<&str> = text.split([',', '_', ' ', '\u{a0}', '\u{202f}']).collect();
    let in_threes = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat();
    let well_formed = (groups.len() == 1 || in_threes) && digits.bytes().all(|byte| byte.is_ascii_digit());
    well_formed.then(|| digits.parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn counts_have_many_spellings() {
        for text in ["1000", "1,000", "1_000", "1 000", "1e3", "1E+3", "10^3", "10**3", "0.1e4", " 10 ^ 3 "] {
            assert_eq!(parse_count(text), Ok(1000.into()), "{text}");
        }
        for text in ["3*10^12", "3 × 10^12", "3x10^12", "0.3 * 10**13", "3e12"] {
            assert_eq!(parse_count(text), Ok(3_000_000_000_000u64.into()), "{text}");
        }
        assert_eq!(parse_count("2^1024"), Ok(BigInt::one() << 1024));
    }

    #[test]
    fn bad_counts_are_refused() {
        for text in ["", "-1", "1.5", "1,5", "1.25e1", "1e-3", "2^", "^2", "2^3^4", "ten", "0x10", "1.000", "0.3*2^2"] {
            assert_eq!(parse_count(text).map_err(|error| error.kind()), Err(ErrorKind::Invalid), "{text}");
        }
        for text in ["2^1025", "1e309", "9^99999999999999999999"] {
            assert_eq!(parse_count(text).map_err(|error| error.kind()), Err(ErrorKind::Limit), "{text}");
        }
    }
}
