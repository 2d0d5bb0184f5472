//! The line `x = 3, y = 3, rule = B3/S23`, however it is spaced, wrapped or joined to the runs.

use super::symbols::is_plain_symbol;
use crate::error::quoted;
use crate::format::canvas::MAX_COORDINATE;
use crate::format::draft::Draft;
use crate::format::strings::strip_prefix_any_case;
use crate::format::text::{LONGEST_PREAMBLE, Text};
use crate::{Error, Result};

const LONGEST_HEADER: usize = 4096;

/// What follows `key =`.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let text = text.trim_start_matches([' ', '\t', '\n', ',', ';']);
    strip_prefix_any_case(text, key)?.trim_start().strip_prefix('=').map(str::trim_start)
}

/// A size that is negative or absurd counts as 0, which means unknown.
fn side<'a>(text: &'a str, key: &str) -> Option<(u64, &'a str)> {
    let value = value_of(text, key)?;
    let rest = value.strip_prefix('-').unwrap_or(value).trim_start_matches(|c: char| c.is_ascii_digit());
    Some((value[..value.len() - rest.len()].parse().ok().filter(|&side| side <= MAX_COORDINATE).unwrap_or(0), rest))
}

fn size(text: &str) -> Option<((u64, u64), &str)> {
    let (width, rest) = side(text, "x")?;
    let (height, rest) = side(rest, "y")?;
    Some(((width, height), rest))
}

fn is_runs(word: &str) -> bool {
    word.contains(['$', '!']) || word.contains('o') && word.bytes().all(is_plain_symbol)
}

/// Where a header starts in this line. After other words it needs a rule or runs, or it may be just a sentence.
pub(in crate::format) fn find(line: &str) -> Option<usize> {
    if size(line).is_some() {
        return Some(0);
    }
    memchr::memchr2_iter(b'x', b'X', line.as_bytes()).find(|&start| {
        size(&line[start..]).is_some_and(|(_, rest)| {
            value_of(rest, "rule").is_some() || rest.split_whitespace().next().is_some_and(is_runs)
        })
    })
}

/// Whether the text starts with two lines that each have an `x` and a `y`, and no cells.
pub(in crate::format) fn is_repeated(text: &str) -> bool {
    let lines = text.split('\n').take(2);
    lines
        .filter(|line| size(line).is_some_and(|(_, rest)| !rest.contains(['$', '!']) && !rest.contains("rule")))
        .count()
        == 2
}

/// Consumes the header, and says whether there was one.
pub(super) fn read(text: &mut Text, draft: &mut Draft) -> Result<bool> {
    let line = text.next_line_number();
    // A neighbourhood that is spelt out makes a very long line.
    let is_long = !text.peek(LONGEST_HEADER)?.contains('\n');
    let ahead = text.peek(if is_long { LONGEST_PREAMBLE } else { LONGEST_HEADER })?;
    let Some((frame, mut rest)) = size(ahead) else { return Ok(false) };
    draft.placement.frame = Some(frame);
    let mut ignored = 0;
    loop {
        if let Some(value) = value_of(rest, "rule") {
            let (rule, after) = value.split_at(rule_length(value));
            if rule.contains('$') {
                draft.error_line = Some(line);
                return Err(Error::invalid("the rule runs straight into the cells; put a line break between them"));
            } else if !rule.is_empty() {
                draft.set_rule_text(line, rule.trim_end_matches([',', ';', ' ', '\t']));
            }
            rest = after;
        } else if let Some((key, after)) = other_field(rest).filter(|_| ignored < 8) {
            draft.note(format!("ignored {} in the header", quoted(key)));
            rest = after;
            ignored += 1;
        } else {
            break;
        }
    }
    let used = ahead.len() - rest.trim_start_matches([',', ';', ' ', '\t']).len();
    text.consume(used);
    Ok(true)
}

/// A field such as `, h = 5`: its key, and what follows its value.
fn other_field(text: &str) -> Option<(&str, &str)> {
    let field = text.trim_start_matches(' ').strip_prefix(',')?.trim_start_matches(' ');
    let key = &field[..field.find(|c: char| !c.is_ascii_alphabetic()).filter(|&length| length > 0)?];
    let value = value_of(field, key)?;
    Some((key, &value[value.find([',', ' ', '\n']).unwrap_or(value.len())..]))
}

/// A rule may hold spaces and commas. It ends with its line, or where the next field or the runs begin.
fn rule_length(value: &str) -> usize {
    let is_next = |(at, byte): (usize, u8)| match byte {
        b'\n' => true,
        // N# is a neighbourhood.
        b'#' => !value[..at].ends_with(",N") && !value[..at].ends_with(",n"),
        b',' => other_field(&value[at..]).is_some(),
        b' ' | b'\t' => value[at + 1..].split([' ', '\t', '\n']).next().is_some_and(is_runs),
        _ => false,
    };
    let first_word = value.split([' ', '\n']).next().unwrap_or_default();
    if is_runs(first_word) && first_word.bytes().all(is_plain_symbol) {
        return 0;
    }
    value.bytes().enumerate().position(is_next).unwrap_or(value.len())
}
