//! Boards that are spread over the keys of an object, or packed into one string. Each is rewritten as a list of rows.

use super::cell_list::Column;
use super::headings::stem_and_number;
use crate::format::strings::coordinates;
use crate::format::symbols::{is_alive, is_dead};

const QUOTES: [char; 2] = ['"', '\''];
const LONGEST_KEY: usize = 60;
/// A shorter string with no breaks in it is more likely a name or a number.
const SHORTEST_FLAT_BOARD: usize = 9;

pub(super) struct Rewritten {
    /// The rows in brackets.
    pub list: String,
    /// Why they make no board after all.
    pub error: Option<String>,
    /// How many bytes of the text they stand for.
    pub length: usize,
    pub note: &'static str,
}

#[derive(Clone, Copy)]
struct Member<'a> {
    key: &'a str,
    /// With its brackets or quotes. If those are never closed, it is the rest of the text.
    value: &'a str,
    /// What comes between it and the member before.
    gap: &'a str,
    end: usize,
}

fn is_in_key(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | ' ')
}

/// The length of the string, flat list, tuple or word that a text starts with.
fn token_length(text: &str, is_in_word: fn(char) -> bool) -> Option<usize> {
    let closer = match text.chars().next()? {
        '[' => ']',
        '(' => ')',
        quote @ ('"' | '\'') => quote,
        _ => return Some(text.find(|c| !is_in_word(c)).unwrap_or(text.len())).filter(|&length| length > 0),
    };
    match text[1..].find([closer, if closer == ']' { '[' } else { '\n' }]) {
        Some(at) => text[1 + at..].starts_with(closer).then_some(at + 2),
        None => Some(text.len()),
    }
}

/// The keys and values that follow one another from the start of a text.
fn members(text: &str) -> impl Iterator<Item = Member<'_>> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start_matches([' ', '\t', '\n', ',', ';', '{', '}']);
        let gap = &text[end..text.len() - rest.len()];
        let (key, rest) = rest.split_at(token_length(rest, is_in_key).filter(|&length| length <= LONGEST_KEY)?);
        let rest = rest.trim_start().strip_prefix([':', '='])?.trim_start_matches([' ', '\t']);
        let value = &rest[..token_length(rest, |c| c.is_ascii_alphanumeric() || c == '.')?];
        end = text.len() - rest.len() + value.len();
        Some(Member { key: key.trim_matches(['"', '\'', '(', ')', '[', ']', ' ']), value, gap, end })
    })
}

/// Where keys and values start, and so where such a board may.
pub(super) fn starts(window: &str) -> impl Iterator<Item = usize> {
    let around = window.match_indices([':', '=']).flat_map(|(at, _)| {
        let before = window[..at].trim_end_matches(' ');
        let key = match before.chars().next_back() {
            Some(')') => before.rfind('('),
            Some(quote @ ('"' | '\'')) => before[..before.len() - 1].rfind(quote),
            _ => Some(at - window[before.trim_end_matches(is_in_key).len()..at].trim_start().len()),
        };
        key.into_iter().chain([window.len() - window[at + 1..].trim_start_matches(' ').len()])
    });
    std::iter::once(window.len() - window.trim_start().len()).chain(around)
}

/// The board that a text starts with, if it is of one of these kinds.
pub(super) fn rewrite(text: &str) -> Option<Rewritten> {
    // An object may start with other keys, which must stay with the text before the board.
    if text.starts_with(|c: char| c.is_whitespace() || matches!(c, '{' | '}' | ',' | ';')) {
        return None;
    }
    by_cell(text).or_else(|| by_axis(text)).or_else(|| by_row(text)).or_else(|| in_string(text))
}

/// Adds a row, on the line that it was on.
fn push_row(list: &mut String, member: Member, row: &str) {
    list.extend(member.gap.matches('\n'));
    list.push_str(row);
    list.push(',');
}

/// `"1,0": true` or `(1, 0): 1`.
fn by_cell(text: &str) -> Option<Rewritten> {
    members(text).nth(1)?;
    let mut list = String::from("[[x,y,state],");
    let mut length = 0;
    for member in members(text).take_while(|member| !member.value.starts_with(['[', '('])) {
        let Some((x, y)) = coordinates(&member.key.replace(['_', ':'], ",")) else { break };
        push_row(&mut list, member, &format!("[{x},{y},{}]", member.value));
        length = member.end;
    }
    (length > 0).then(|| Rewritten {
        list: list + "]",
        error: None,
        length,
        note: "read the keys as the x, y of each cell",
    })
}

/// `"x": [1, 2], "y": [0, 1]`.
fn by_axis(text: &str) -> Option<Rewritten> {
    fn name<'a>(member: &Member<'a>) -> &'a str {
        member.key.strip_suffix('s').filter(|name| Column::named(name) != Column::Other).unwrap_or(member.key)
    }
    let is_column = |member: &Member| member.value.starts_with('[') && Column::named(name(member)) != Column::Other;
    let columns: Vec<Member> = members(text).take_while(is_column).take(8).collect();
    let last = columns.last()?;
    // The list of y may lie beyond the end of the window.
    let is_cut = Column::named(name(last)) == Column::X && !last.value.ends_with(']');
    if !is_cut {
        Column::all_named(columns.iter().map(name))?;
    }
    fn values(list: &str) -> impl Iterator<Item = &str> {
        list.split(['[', ']', ',', ' ', '\t', '\n']).filter(|value| !value.is_empty())
    }
    let count = values(last.value).count();
    let error = if last.value.ends_with(']') {
        let other = columns.iter().find(|column| values(column.value).count() != count);
        other.map(|other| format!("the lists {:?} and {:?} differ in length", other.key, last.key))
    } else {
        Some(format!("the list {:?} is never closed", last.key))
    };
    let mut lists: Vec<_> = columns.iter().map(|it| std::iter::once(name(it)).chain(values(it.value))).collect();
    let row = |_| format!("[{}],", lists.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>().join(","));
    let list = format!("[{}]", (0..=count).map(row).collect::<String>());
    Some(Rewritten {
        list,
        error,
        length: last.end,
        note: "read the lists side by side, with a value of each for a cell",
    })
}

/// `"row0": [0, 1, 0], "row1": [0, 0, 1]`, or any keys if their values are alike.
fn by_row(text: &str) -> Option<Rewritten> {
    let first = members(text).next().filter(|first| first.value.starts_with(['[', '"', '\'']))?;
    let (stem, number) = stem_and_number(first.key);
    if Column::named(stem) == Column::Generation || ["board", "grid"].contains(&stem.trim_end_matches(['_', ' '])) {
        return None;
    }
    let is_alike = |value: &str| {
        number.is_none() && value.len() == first.value.len() && !value.contains(|c| matches!(c, '2'..='9'))
    };
    let is_row = |member: &Member| {
        member.value.starts_with(&first.value[..1])
            && !member.value.contains('\\')
            && (stem_and_number(member.key).0 == stem || is_alike(member.value))
    };
    let rows = members(text).take_while(is_row);
    // Two values that are alike may be a board and what becomes of it.
    rows.clone().nth(if number.is_some() { 1 } else { 2 })?;
    let mut values: Vec<(u64, &str)> =
        rows.clone().map(|row| (number.and(stem_and_number(row.key).1).unwrap_or(0), row.value)).collect();
    values.sort_by_key(|&(number, _)| number);
    let mut list = String::from("[");
    rows.clone().zip(&values).for_each(|(place, (_, value))| push_row(&mut list, place, value));
    let break_in_count = values.windows(2).find(|pair| number.is_some() && pair[1].0 - pair[0].0 != 1);
    let error =
        break_in_count.map(|pair| format!("row {} comes next after row {}; give each row once", pair[1].0, pair[0].0));
    Some(Rewritten { list: list + "]", error, length: rows.last()?.end, note: "read the value of each key as a row" })
}

/// `".O.\n..O\nOOO"`, `"010/001/111"` or `"010001111"`.
fn in_string(text: &str) -> Option<Rewritten> {
    let length = token_length(text, |_| false).filter(|_| text.starts_with(QUOTES))?;
    let board = text[1..length].trim_end_matches(['"', '\'', '\\']).replace("\\r", "").replace("\\n", "/");
    let rows: Vec<&str> = board.trim_matches(['/', '|', ';']).split(['/', '|', ';']).collect();
    let is_cell = |c| is_alive(c) || is_dead(c) || matches!(c, '0' | '1' | ' ' | ',');
    let after = text[length..].trim_start_matches([' ', '\t', '\n', '+', ',', ';']);
    let is_board = rows.iter().all(|row| row.chars().all(is_cell))
        && (rows.len() > 1 || rows[0].len() >= SHORTEST_FLAT_BOARD)
        // A further string that is no key is the next row or field.
        && (!after.starts_with(QUOTES) || members(after).next().is_some());
    let list = format!("[\"{}\"]", rows.join("\",\""));
    is_board.then_some(Rewritten { list, error: None, length, note: "read the string as a board" })
}
