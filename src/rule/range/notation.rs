//! Reading `R5,C0,M1,S34..58,B34..45,NM`, `R3,C2,S0,7-12,B8,N2`, `5,34,45,34,58` and `r5b34t45s34t58`.

use super::counting::{Fields, RangeRule, Totals};
use super::shape::Shape;
use crate::error::quoted;
use crate::{Error, Result};

/// Two hex digits for each cell of the widest neighbourhood, and room for the rest.
const LONGEST: usize = 2 * 1001 * 1001 + 10_000;

/// `None` means that the text is in none of these notations.
pub(in crate::rule) fn parse(text: &str) -> Option<Result<RangeRule>> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if text.len() > LONGEST || !text.trim_start().starts_with(|first: char| "Rr123456789".contains(first)) {
        return None;
    }
    let text = String::from_iter(text.split_whitespace()).to_ascii_uppercase();
    let (first, _) = text.split_once(',').unwrap_or_default();
    if first.strip_prefix('R').is_some_and(is_number) {
        return Some(fields(&text).and_then(RangeRule::new));
    }
    let numbers = Vec::from_iter(text.trim_start_matches('R').splitn(6, [',', 'B', 'T', 'S']));
    let &[range, least_birth, most_birth, least, most] = numbers.as_slice() else { return None };
    let separators = text.replace(|letter: char| letter.is_ascii_digit(), "");
    let full = format!("R{range},C0,M1,S{least}..{most},B{least_birth}..{most_birth},NM");
    (numbers.iter().all(|part| is_number(part)) && [",,,,", "RBTST"].contains(&separators.as_str()))
        .then(|| fields(&full).and_then(RangeRule::new))
}

fn fields(text: &str) -> Result<Fields> {
    let out_of_order = || Error::invalid("expected fields as in R5,C0,M1,S34..58,B34..45,NM, or as in R2,C2,S5-9,B7,8");
    let (text, shape) = text.split_once(",N").unwrap_or((text, "M"));
    let (text, birth) = text.split_once(",B").ok_or_else(out_of_order)?;
    let (text, survival) = text.split_once(",S").ok_or_else(out_of_order)?;
    let (text, middle) = text.split_once(",M").map_or((text, None), |(text, middle)| (text, Some(middle)));
    let (range, states) = text[1..].split_once(",C").ok_or_else(out_of_order)?;

    let range = range.parse().ok().filter(|range| (1..=500).contains(range));
    let range = range.ok_or_else(|| Error::limit("the range must be from 1 to 500"))?;
    let states = states.parse::<u16>().ok().filter(|&states| states <= 256);
    let states = states.ok_or_else(|| Error::invalid("the number of states, after C, must be from 0 to 256"))?.max(2);
    let survival = totals(survival)?;
    let birth = totals(birth)?;
    let counts_center = match middle {
        None => None,
        Some("0" | "1") if survival.len() == 1 && birth.len() == 1 => Some(middle == Some("1")),
        Some("0" | "1") => return Err(Error::invalid("with M, S and B each take one run of counts, as in S34..58")),
        Some(_) => return Err(Error::invalid("M must be 0, or 1 to count the cell itself")),
    };
    let (shape, state_weights) = Shape::parse(shape, range)?;
    Ok(Fields { range, states, counts_center, survival, birth, shape, state_weights })
}

fn totals(list: &str) -> Result<Totals> {
    let mut runs = Vec::new();
    for item in list.split(',').filter(|item| !item.is_empty()) {
        let (first, last) = item.split_once("..").or_else(|| item.split_once('-')).unwrap_or((item, item));
        match first.parse::<u32>().ok().zip(last.parse::<u32>().ok()) {
            Some((first, last)) if first <= last => runs.push((i64::from(first), i64::from(last))),
            _ => return Err(Error::invalid(format!("{} is no count, nor a rising run of counts", quoted(item)))),
        }
    }
    runs.sort_unstable();
    runs.dedup_by(|(first, last), (_, end)| {
        let touches = *first <= *end + 1;
        *end = if touches { *last.max(end) } else { *end };
        touches
    });
    Ok(runs.into_iter().map(|(first, last)| first..=last).collect())
}
