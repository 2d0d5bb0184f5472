//! Catagolue's codes for still lifes, oscillators and spaceships, such as `xq4_153`.
//!
//! The body after the `_` cuts the cells into strips five rows high, which `z` separates. Each of `0`-`9` and `a`-`v`
//! is one column, with its top cell in the lowest bit; `w`, `x` and `y` with a digit stand for empty columns.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use super::draft::Draft;
use super::text::Text;
use crate::{Error, Pattern, Result, Rule};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP: i64 = 5;
const LONGEST_GAP: i64 = 39;
const LONGEST_BODY: usize = 100_000;

/// The body for these cells, whose coordinates count from the code's top left. It is `0` if there are none.
pub(crate) fn encode_body(cells: &[(i64, i64)]) -> String {
    if cells.is_empty() {
        return "0".into();
    }
    let mut bits: Vec<_> = cells.iter().map(|&(x, y)| (y / STRIP, x, 1u8 << (y % STRIP))).collect();
    bits.sort_unstable();
    let mut body = String::new();
    let mut strip = 0;
    let mut x = 0;
    for column in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        while strip < column[0].0 {
            body.push('z');
            strip += 1;
            x = 0;
        }
        while x < column[0].1 {
            let gap = (column[0].1 - x).min(LONGEST_GAP);
            match gap {
                1..=3 => body.push(['0', 'w', 'x'][gap as usize - 1]),
                _ => body.extend(['y', char::from(DIGITS[gap as usize - 4])]),
            }
            x += gap;
        }
        body.push(char::from(DIGITS[usize::from(column.iter().fold(0, |value, cell| value | cell.2))]));
        x += 1;
    }
    body
}

/// The cells of a body, counted from its top left.
fn decode_body(body: &str) -> Result<Vec<(i64, i64)>> {
    let mut digits = body.chars().map(|character| {
        let digit = character.to_digit(36).map(i64::from);
        digit.ok_or_else(|| Error::invalid(format!("unexpected character {character:?} in the apgcode")))
    });
    let mut cells = Vec::new();
    let mut x = 0;
    let mut top = 0;
    while let Some(digit) = digits.next().transpose()? {
        match DIGITS[digit as usize] {
            b'w' => x += 2,
            b'x' => x += 3,
            b'y' => x += 4 + digits.next().ok_or_else(|| Error::invalid("the apgcode ends just after a y"))??,
            b'z' => {
                x = 0;
                top += STRIP;
            }
            _ => {
                cells.extend((0..STRIP).filter(|row| digit >> row & 1 == 1).map(|row| (x, top + row)));
                x += 1;
            }
        }
    }
    Ok(cells)
}

/// Under a Generations rule, a code has one body for each bit of a cell's value: 1 for a live cell, and
/// `4 * (states - state) - 2` for a fading one.
fn decode_planes(bodies: &str, rule: &Rule) -> Result<Vec<(i64, i64, u8)>> {
    let states = rule.states();
    let mut values = BTreeMap::new();
    for (plane, body) in bodies.split('_').enumerate() {
        for cell in decode_body(body)? {
            *values.entry(cell).or_insert(0u32) |= 1 << plane.min(16);
        }
    }
    let state_of = |value: u32| match u32::from(states).checked_sub((value + 2) / 4) {
        _ if value == 1 => Ok(1),
        _ if !rule.has_objects() => {
            Err(Error::unsupported(format!("an apgcode can hold fading states, but not the further states of {rule}")))
        }
        Some(state @ 2..) if value % 4 == 2 => Ok(state as u8),
        _ => Err(Error::invalid(format!("the apgcode has cells that a rule of {states} states lacks; give its rule"))),
    };
    values.into_iter().map(|((x, y), value)| Ok((x, y, state_of(value)?))).collect()
}

fn is_code_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Where a code starts in this line, if one does.
pub(super) fn find(line: &str) -> Option<usize> {
    let is_code = |word: &&str| {
        let Some((prefix, body)) = word.split_once('_').filter(|(_, body)| !body.is_empty()) else { return false };
        let prefix = prefix.to_ascii_lowercase();
        let kind = prefix.trim_end_matches(|c: char| c.is_ascii_digit());
        match kind {
            "xs" | "xp" | "xq" | "yl" => kind.len() < prefix.len(),
            "ov" => body.starts_with(['s', 'p', 'q']) && body.ends_with(|c: char| c.is_ascii_digit()),
            "zz" => body.bytes().all(|byte| byte.is_ascii_uppercase()),
            _ => false,
        }
    };
    line.find(line.split(|c| !is_code_character(c)).find(is_code)?)
}

pub(super) fn read(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    let number = text.next_line_number();
    let ahead = text.peek(1)?;
    let code = ahead.split(|c| !is_code_character(c)).next().unwrap_or_default().to_ascii_lowercase();
    // Catagolue's addresses go on with the rule.
    let rule = ahead[code.len()..].strip_prefix('/').and_then(|rest| rest.split([' ', '\n', '/', ')', '?']).next());
    let used = code.len() + rule.map_or(0, |rule| rule.len() + 1);
    if let Some(rule) = rule.filter(|rule| !rule.is_empty()) {
        draft.set_rule_text(number, rule.trim_end_matches(['.', ',']));
    }
    text.consume(used);
    draft.begin_cells()?;

    let (prefix, body) = code.split_once('_').unwrap_or_default();
    if !prefix.starts_with('x') {
        return Err(Error::unsupported("an apgcode that starts with yl, ov or zz names a pattern but holds no cells"));
    } else if body.len() > LONGEST_BODY {
        return Err(Error::limit("an apgcode can have at most 100,000 characters"));
    }
    let mut canvas = Canvas::new(draft.overrides.memory);
    for (x, y, state) in decode_planes(body, &draft.rule)? {
        canvas.add_run(x, y, 1, state)?;
    }
    let pattern = canvas.finish()?;
    if let Some(stated) = prefix.strip_prefix("xs").filter(|stated| *stated != pattern.population().to_string()) {
        return Err(Error::invalid(format!("the apgcode says {stated} cells, but holds {}", pattern.population())));
    }
    Ok(pattern)
}

#[cfg(test)]
mod tests {
    use crate::{ErrorKind, PatternFile, ReadOptions};

    #[test]
    fn fading_states_are_not_read_as_live_ones() {
        let options = ReadOptions { rule: Some("WireWorld".into()), ..ReadOptions::default() };
        assert_eq!(PatternFile::parse("xq1_3_03", &options).unwrap_err().kind(), ErrorKind::Unsupported);
    }
}
