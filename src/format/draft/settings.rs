//! Settings such as `Rule: B36/S23` and `"width": 5`, in comments, JSON, and any other text around a pattern.

use std::ops::Range;

use crate::NamedRule;
use crate::format::strings::{start_of, strip_prefix_any_case};
use crate::rule::is_built_in;

/// No value that is of use is longer.
const LONGEST_VALUE: usize = 300;

pub(in crate::format) struct Setting<'a> {
    pub key: &'a str,
    pub value: Value<'a>,
    /// The key and the value, with their quotes.
    pub span: Range<usize>,
}

pub(in crate::format) enum Value<'a> {
    /// It is meant as a rule, though it may be none that is known.
    Rule(&'a str),
    /// Words that may describe a rule.
    Description,
    Birth(&'a str),
    Survival(&'a str),
    Width(u64),
    Height(u64),
    Size(u64, u64),
    Name(&'a str),
    Author(&'a str),
    /// The key of the pattern itself, or of further settings.
    Nested,
    /// A field of JSON that means nothing here.
    Unknown,
}

/// The settings whose keys lie in `range`. Their values may go on beyond it.
pub(in crate::format) fn settings(text: &str, range: Range<usize>) -> impl Iterator<Item = Setting<'_>> {
    let mut from = range.start;
    memchr::memchr2_iter(b':', b'=', &text.as_bytes()[range.clone()]).filter_map(move |at| {
        let at = range.start + at;
        let setting = setting_at(text, from..at)?;
        from = setting.span.end;
        Some(setting)
    })
}

/// The setting whose key ends the text in `before`.
fn setting_at(text: &str, before: Range<usize>) -> Option<Setting<'_>> {
    let head = text.get(before.clone())?.trim_end_matches([' ', '\t']);
    let unquoted = head.trim_end_matches(['"', '\'']);
    let is_field = unquoted.len() < head.len();
    let rest = unquoted.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let key = Some(&unquoted[rest.len()..]).filter(|key| !key.is_empty())?;

    let tail = text[before.end + 1..].trim_start_matches([' ', '\t']);
    if tail.starts_with("//") {
        return None;
    }
    let start = text.len() - tail.len();
    let ahead = start_of(tail, LONGEST_VALUE);
    let line = ahead.split('\n').next()?.trim_end();
    let enclosed = match line.chars().next() {
        Some(quote @ ('"' | '\'')) => line[1..].split_once(quote),
        Some('[') => ahead[1..].split_once(']').filter(|(inside, _)| !inside.contains(['[', '{', '('])),
        _ => None,
    };
    let enclosed = enclosed.map(|(inside, _)| inside);
    let is_text = enclosed.is_some() && !line.starts_with('[');
    let bare = |is_part: fn(char) -> bool| {
        enclosed
            .unwrap_or_else(|| line[..line.find(|c| !is_part(c)).unwrap_or(line.len())].trim_end_matches([' ', ',']))
    };
    let counts = bare(|c| matches!(c, '0'..='8' | ',' | ' '));
    let are_counts =
        counts.bytes().all(|byte| b"012345678, \t\n".contains(&byte)) && (enclosed.is_some() || !counts.is_empty());
    let number = bare(|c| c.is_ascii_digit());
    let size = bare(|c| matches!(c, '0'..='9' | 'x' | 'X' | '×' | ',' | ' '));

    let (value, written) = match key.to_ascii_lowercase().replace('_', "").as_str() {
        _ if line.trim_matches(['{', '"', '\'']).is_empty() && enclosed.is_none() || line.starts_with('{') => {
            (Some(Value::Nested).filter(|_| is_field || tail.len() == line.len())?, "")
        }
        "rule" | "rules" | "rulestring" | "ruleset" => {
            // A sentence or a link may speak of any rule.
            let follows_word = rest.trim_end().ends_with(|c: char| c.is_alphabetic() || matches!(c, '?' | '&'));
            if follows_word && !is_field && !is_text {
                return None;
            }
            let is_certain = is_text || text.as_bytes()[before.end] == b'=' && rest.trim().is_empty();
            match rule_in(enclosed.unwrap_or(line), is_certain) {
                Some(rule) => (Value::Rule(rule), enclosed.unwrap_or(if line.starts_with(rule) { rule } else { line })),
                None => (Value::Description, enclosed.unwrap_or(line)),
            }
        }
        "birth" | "born" | "b" if are_counts => (Value::Birth(counts), counts),
        "survival" | "survive" | "survives" | "s" if are_counts => (Value::Survival(counts), counts),
        "width" | "w" | "columns" | "cols" | "ncols" if !number.is_empty() => {
            (Value::Width(number.parse().ok()?), number)
        }
        "height" | "h" | "rows" | "nrows" if !number.is_empty() => (Value::Height(number.parse().ok()?), number),
        "size" | "shape" | "dimensions" if size.parse::<u64>().is_ok() => {
            (Value::Size(size.parse().ok()?, size.parse().ok()?), size)
        }
        "size" | "shape" | "dimensions" if !size.is_empty() => {
            (size_in(size).map(|(width, height)| Value::Size(width, height))?, size)
        }
        "name" if is_text => (Value::Name(enclosed?), enclosed?),
        "author" if is_text => (Value::Author(enclosed?), enclosed?),
        _ if is_field && !line.starts_with('[') => {
            (Value::Unknown, bare(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-')))
        }
        _ => return None,
    };
    let length = written.len() + if enclosed.is_some() { 2 } else { 0 };
    Some(Setting { key, value, span: before.start + rest.len()..start + length })
}

/// The rule in a value, which may go on with other words. If it `is_certain` to be one, it may be unknown.
fn rule_in(value: &str, is_certain: bool) -> Option<&str> {
    let value = value.trim();
    let is_rule = |text: &&str| is_built_in(text);
    let head = value.split([',', ';', '(']).next().unwrap_or_default().trim().trim_end_matches('.');
    let notation = || words(value).filter(|word| word.contains('/')).find(is_rule);
    let known = Some(value).filter(is_rule).or_else(notation).or_else(|| Some(head).filter(is_rule));
    known.or_else(|| Some(value).filter(|_| is_certain)).filter(|rule| !rule.is_empty())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split([' ', '\t', '(', ')', '[', ']', '"', '\'', '=', ';']);
    // A comma after a colon is that of a grid's size.
    parts
        .flat_map(|part| part.split(|c| c == ',' && !part.contains(':')))
        .map(|word| word.trim_matches(['.', ',', ':']))
}

/// The first word that is a rule in the notation of `B36/S23`.
fn notation_in(text: &str) -> Option<&str> {
    let is_notation = |word: &&str| {
        matches!(word.as_bytes(), [b'B' | b'b' | b'S' | b's', b'0'..=b'8', rest @ ..] if rest.iter().any(|byte| b"BbSs".contains(byte)))
            && word.len() <= LONGEST_VALUE
            && is_built_in(word)
    };
    let may_have_one = text.as_bytes().windows(2).any(|pair| matches!(pair, [b'B' | b'b' | b'S' | b's', b'0'..=b'8']));
    may_have_one.then(|| words(text).find(is_notation))?
}

/// The parts of a line that may be rules, though the line does not say that they are the pattern's.
pub(super) fn possible_rules(line: &str) -> impl Iterator<Item = &str> {
    let is_name = |text: &str| NamedRule::all().iter().any(|named| named.name() == text);
    // Text such as `23/36` may be a date as well, so it counts only alone, after a label or after the word "rule".
    let is_spelling =
        |text: &str| text.len() < 20 && (text.contains('/') || matches!(text.as_bytes(), [b'B', b'0'..=b'8', ..]));
    let alone = Some(line.trim()).filter(|text| is_name(text) || is_spelling(text));
    // The label may be "rule" in any language. A fraction such as `1/4` is too short to count.
    let labelled = line.trim().split_once([':', '=']).or_else(|| line.trim().split_once(' '));
    let labelled = labelled.map(|(_, value)| value.trim()).filter(|value| {
        is_name(value) && line.contains([':', '='])
            || is_spelling(value) && value.len() > 3 && value.matches('/').count() < 2
    });
    let mut previous = "";
    let introduced = words(line).filter(|word| !matches!(*word, "" | "is")).filter(move |word| {
        let before = std::mem::replace(&mut previous, *word);
        let follows_rule = before.eq_ignore_ascii_case("rule");
        (follows_rule || before == "in") && is_name(word) || follows_rule && is_spelling(word)
    });
    notation_in(line).into_iter().chain(alone).chain(labelled).chain(introduced)
}

/// Whether a line has words such as `born with 3`, which may describe a rule.
pub(super) fn speaks_of_counts(line: &str) -> bool {
    let words = || words(line).filter(|word| !word.is_empty());
    let is_event =
        |word: &str| ["birth", "born", "surviv"].iter().any(|start| strip_prefix_any_case(word, start).is_some());
    let is_counts = |word: &str| word.len() < 3 && word.bytes().all(|byte| matches!(byte, b'0'..=b'8'));
    (1..=2).any(|distance| words().zip(words().skip(distance)).any(|(word, later)| is_event(word) && is_counts(later)))
}

/// The rule that a line names, as `Rule: HighLife` does, or `rule HighLife` or `B36/S23` with no other words.
pub(in crate::format) fn rule_named_in(line: &str) -> Option<&str> {
    let keyed = settings(line, 0..line.len()).find_map(|setting| match setting.value {
        Value::Rule(rule) => Some(rule),
        _ => None,
    });
    let by_name = || strip_prefix_any_case(line.trim(), "rule ").filter(|name| is_built_in(name));
    keyed.or_else(by_name).or_else(|| {
        let rule = notation_in(line)?;
        let mut others = words(line).filter(|word| word.contains(char::is_alphanumeric));
        others.all(|word| word == rule || word.eq_ignore_ascii_case("rule")).then_some(rule)
    })
}

/// Two lengths, as in `4 8`, `4,8` or `4x8`.
pub(in crate::format) fn size_in(text: &str) -> Option<(u64, u64)> {
    let words = text.split([' ', '\t', '\n', ',', ';', 'x', 'X', '×']).filter(|word| !word.is_empty());
    let mut sides = words.map(|word| word.parse().ok().filter(|&side| side > 0));
    sides.next()?.zip(sides.next()?).filter(|_| sides.next().is_none())
}
