//! What is drawn around the cells of a picture: a frame, quotes, or the numbers of the rows.

use std::collections::BTreeSet;

use crate::format::symbols::{is_alive, is_border, is_dead, list_item};

const BARS_AND_QUOTES: [char; 3] = ['|', '"', '\''];
/// How many lines of a text decide how its picture is drawn.
pub(super) const LINES_SEEN: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Margins {
    None,
    /// This character stands on both sides of each row.
    Sides(char),
    RowNumbers,
    /// The rows are the items of a YAML list.
    Dashes,
}

impl Margins {
    /// Margins that the text may have. Whether it does shows in how well a picture fits inside them.
    pub fn guess(window: &str) -> Option<Self> {
        let lines: Vec<&str> = window.split('\n').take(LINES_SEEN).collect();
        (1..lines.len()).find_map(|at| {
            let pair = [lines[at - 1], lines[at]];
            let has_sides = |side: &char| pair.iter().all(|line| between(line, *side).is_some());
            let counts_up = || Some(row_number(pair[0])?.0.checked_add(1)? == row_number(pair[1])?.0);
            if pair.iter().all(|line| list_item(line).is_some_and(|item| is_cells(&item.replace(' ', "")))) {
                return Some(Self::Dashes);
            }
            let side = BARS_AND_QUOTES.into_iter().find(has_sides);
            let side = side.or_else(|| ring(pair[0], &lines[at..]));
            side.map(Self::Sides).or_else(|| counts_up()?.then_some(Self::RowNumbers))
        })
    }

    /// A frame that is all of one symbol would pass for cells as well, so it is believed if any picture fits inside.
    pub fn is_ring(self) -> bool {
        matches!(self, Self::Sides(side) if !BARS_AND_QUOTES.contains(&side))
    }

    /// The part of a line within the margins, and whether there are words outside them.
    pub fn inside(self, line: &str) -> Option<(&str, bool)> {
        match self {
            Self::None => Some((line, false)),
            Self::Sides(side) => between(line, side),
            Self::RowNumbers => row_number(line).map(|(_, rest)| (rest, false)),
            Self::Dashes => list_item(line).map(|item| (item, false)),
        }
    }

    /// Whether a line that is no row is the top or the bottom of the frame.
    pub fn is_border(self, line: &str) -> bool {
        matches!(self, Self::Sides(side) if is_border(line) || is_solid(line, side))
    }
}

fn is_cells(text: &str) -> bool {
    !text.trim().is_empty() && text.trim().chars().all(|c| is_alive(c) || is_dead(c))
}

fn between(line: &str, side: char) -> Option<(&str, bool)> {
    let (before, rest) = line.split_once(side).filter(|(before, _)| !before.trim_start().starts_with('!'))?;
    let (inside, after) = rest.split_once(side)?;
    let has_words = before.contains(char::is_alphanumeric) || after.contains(char::is_alphanumeric);
    if is_cells(before) || is_cells(after) {
        return None;
    }
    // Source code may end each row with an escape.
    (!inside.is_empty() && !after.contains(side)).then_some((inside.strip_suffix("\\n").unwrap_or(inside), has_words))
}

/// The number or the letter that a row starts with, and its cells.
fn row_number(line: &str) -> Option<(u64, &str)> {
    let line = line.trim_start();
    let letter = line.bytes().next().filter(u8::is_ascii_alphabetic);
    let (number, rest) = line.split_at(letter.map_or_else(|| line.find(|c: char| !c.is_ascii_digit()), |_| Some(1))?);
    let cells = rest.strip_prefix([':', '|', ')']).unwrap_or(rest);
    let cells = cells.strip_prefix([' ', '\t']).unwrap_or(cells);
    Some((letter.map(u64::from).or_else(|| number.parse().ok())?, cells)).filter(|_| cells.len() < rest.len())
}

fn is_solid(line: &str, symbol: char) -> bool {
    line.chars().all(|c| c == symbol || c == ' ' || c == '\t') && line.matches(symbol).count() > 2
}

/// The symbol of a frame that is all of one, such as `#`. The live cells within must have another.
fn ring(top: &str, below: &[&str]) -> Option<char> {
    let side = top.trim_start().chars().next().filter(|&side| !is_dead(side) && is_solid(top, side))?;
    let rows = below.iter().map_while(|line| between(line, side)).map(|(inside, _)| inside);
    let is_closed = below.get(rows.clone().count()).is_some_and(|bottom| bottom.trim() == top.trim());
    let symbols: BTreeSet<char> = rows.flat_map(str::chars).filter(|&c| !is_dead(c) && c != ' ').collect();
    // More symbols than this are the title in a banner.
    let has_cells = matches!(symbols.len(), 1 | 2);
    (is_closed && has_cells && !side.is_numeric()).then_some(side)
}
