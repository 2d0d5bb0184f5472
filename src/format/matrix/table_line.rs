//! One line of a table: its fields, and whether it is a row at all.

use super::cell_list::Column;
use super::sample::Row;
use super::values::{is_digits, number, symbol};
use crate::format::strings::is_comment;
use crate::format::symbols::{is_border, list_item, starts_remark};

/// How many fields are looked at to tell a row from other text.
const FIELDS_SEEN: usize = 16;

/// If a line is nothing but `0` and `1`, perhaps with one mark between each two, the distance from one to the next.
/// Nearly all lines of a large file are.
pub(super) fn bit_spacing(line: &str) -> Option<usize> {
    let is_bit = |byte: u8| byte & !1 == b'0';
    match *line.as_bytes() {
        [_, mark @ (b',' | b' ' | b'\t' | b';'), ..] => {
            let (pairs, last) = line.as_bytes().as_chunks();
            let fits = pairs.iter().fold(true, |all, &[bit, after]| all & is_bit(bit) & (after == mark));
            (fits && matches!(last, [b'0' | b'1'])).then_some(2)
        }
        [first, _, ..] => (is_bit(first) && line.bytes().fold(true, |all, byte| all & is_bit(byte))).then_some(1),
        _ => None,
    }
}

/// The fields of a line, and whether they are set off by more than spaces, so that some can be empty.
pub(super) fn fields(line: &str) -> (impl Iterator<Item = &str>, bool) {
    let mut line = list_item(line).unwrap_or(line).trim_matches(' ');
    // R starts each row with its number, as in `[2,]`.
    if let Some((_, row)) = line.strip_prefix('[').and_then(|rest| rest.split_once(",]")) {
        line = row;
    }
    // Where a decimal comma is possible, another separator is there too.
    let inner = line.trim_matches([' ', '\t', ',', ';', '|']);
    let among = |text: &str| [b';', b'|', b'\t', b','].into_iter().find(|&mark| text.contains(char::from(mark)));
    let is_boxes = inner.starts_with('[') && inner.ends_with(']') && !inner.contains(',') && inner[1..].contains('[');
    let separator = if is_boxes { Some(b'[') } else { among(inner) };
    let separator = separator.or_else(|| among(line).filter(|_| !inner.contains(' '))).unwrap_or(b' ');
    let line = match separator {
        b' ' => inner,
        b'[' => &inner[1..],
        b'|' => line.trim().strip_prefix('|').map_or(inner, |rest| rest.strip_suffix('|').unwrap_or(rest)),
        b',' => line.trim_end_matches(';').trim_matches('\t'),
        _ => line,
    };
    let mut in_quotes = false;
    let ends_field = move |character: char| {
        in_quotes ^= character == '"';
        character == char::from(separator) && !in_quotes
    };
    let fields = line.split(ends_field).map(move |field| match field.len() {
        1 if field != " " && !is_boxes => field,
        _ => field.trim_matches(|c| matches!(c, ' ' | '\t' | '"') || is_boxes && c == ']'),
    });
    (fields.filter(move |field| separator != b' ' || !field.is_empty()), separator != b' ')
}

/// A line without the words that follow its numbers.
pub(super) fn without_remark(line: &str) -> &str {
    if line.bytes().fold(true, |all, byte| all & (byte <= b';') & (byte != b'/') & (byte != b'#')) {
        return line;
    }
    let is_part_of_row = |c: char| c.is_ascii_digit() || " \t,;.-".contains(c);
    let (row, remark) = line.split_at(line.find(|c| !is_part_of_row(c)).unwrap_or(line.len()));
    let is_marked = starts_remark(remark) || remark.starts_with("# ");
    let first_word = remark.split([' ', '\t', ',', ';']).next().unwrap_or_default();
    let is_words = first_word.len() > 2 && number(first_word).is_none() && symbol(first_word).is_none();
    let has_bits = row.matches(['0', '1']).count() > 2 && !row.contains(is_above_one);
    // Words after one number are more likely its unit, as in `100 generations`.
    let is_cells = has_bits && (row.trim_start().starts_with('0') || !is_digits(row.trim()));
    let has_remark =
        is_marked && row.contains(|c: char| c.is_ascii_digit()) || is_words && is_cells && row.ends_with(' ');
    if has_remark { row.trim_end_matches([' ', '\t', '-']) } else { line }
}

/// The mark between the pairs of a line that has several, such as `1,0 2,1` or `1 0; 2 1`.
pub(super) fn pair_separator(line: &str) -> Option<char> {
    let is_pair = |text: &str| {
        text.trim()
            .split_once([',', ' '])
            .filter(|(x, y)| x.parse::<i64>().is_ok() && y.trim().parse::<i64>().is_ok())
            .map(|(_, y)| y.bytes().any(|digit| digit != b'0'))
    };
    [';', ' '].into_iter().find(|&mark| {
        let pairs = || line.split(mark).filter(|pair| !pair.trim().is_empty()).take(FIELDS_SEEN).map(is_pair);
        // With nothing but zeros after the commas, these are decimals.
        pairs().all(|pair| pair.is_some()) && pairs().count() > 1 && pairs().any(|pair| pair == Some(true))
    })
}

/// How many of its bytes speak for a line as a row, if it is one, perhaps with a mistake in it.
pub(super) fn weigh(line: &str) -> Option<usize> {
    let is_one_word =
        || line.bytes().all(|byte| !matches!(byte, b'0'..=b'9' | b' ' | b'\t' | b',' | b';' | b'|' | b'['));
    if bit_spacing(line).is_some() {
        return Some(line.len());
    } else if line.starts_with('!') || line.len() > "'false'".len() && is_one_word() {
        return None;
    }
    let (fields, separated) = fields(without_remark(line));
    let mut fields = fields.peekable();
    let has_corner = fields.peek() == Some(&"");
    let sample: Vec<&str> = fields.filter(|field| !field.is_empty()).take(FIELDS_SEEN).collect();
    let Some(&first) = sample.first() else { return separated.then_some(0) };
    let is_number = |field: &str| number(field).is_some() || is_digits(field);
    let numbers = sample.iter().filter(|field| is_number(field)).count();
    let length = line.trim().len();
    if numbers == sample.len() {
        // One number may be a year or a count.
        let is_count = numbers == 1 && !separated && first.contains(is_above_one);
        return Some(if is_count { 1 } else { length });
    }
    // Symbols with only spaces between them are a picture.
    let is_symbol = |field: &str| symbol(field).is_some() && (separated || field.len() > 1 && field.is_ascii());
    let second = sample.iter().find(|field| **field != first);
    let is_one_of_two =
        |field: &&str| (*field == first || Some(field) == second) && (is_symbol(field) || is_number(field));
    if (separated || sample.len() > 1) && sample.iter().all(is_one_of_two) {
        return Some(length - length.div_ceil(4));
    } else if sample.len() == 1 || is_comment(line) {
        return None;
    } else if pair_separator(line).is_some() || Column::named_beside(sample.iter().copied()).is_some() {
        return Some(length);
    }
    let all_bits = || sample.iter().filter_map(|field| number(field)).all(|value| value == 0.0 || value == 1.0);
    let is_labelled = || numbers == sample.len() - 1 && first.strip_suffix(':').is_some_and(is_number);
    let is_row = if separated {
        has_corner && numbers == 0
            || numbers * 2 > sample.len()
            || number(first).is_some()
            || numbers * 2 == sample.len() && first.starts_with('#')
    } else {
        numbers * 3 >= sample.len() * 2 && (number(first).is_some() || all_bits()) || is_labelled()
    };
    is_row.then_some(length / 2)
}

pub(super) fn is_grid_line(line: &str) -> bool {
    is_border(line)
        && line.contains(['|', '+'])
        && line.contains(['-', '='])
        && ["--", "==", "-+", ":-", "-:"].iter().any(|it| line.contains(it))
}

/// The fields of a heading, which may be a comment.
pub(super) fn heading(line: &str) -> Row<'_> {
    let comment = line.trim_start().strip_prefix('#').filter(|_| weigh(line).is_none());
    fields(without_remark(comment.unwrap_or(line))).0.collect()
}

pub(super) fn is_above_one(digit: char) -> bool {
    matches!(digit, '2'..='9')
}
