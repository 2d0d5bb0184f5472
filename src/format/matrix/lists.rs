//! Matrices and lists of cells in brackets.

use super::brackets::{OPENERS, Parser, Rows, Strings};
use super::cell_list::Column;
use super::keyed::{self, Rewritten};
use super::layout::Layout;
use super::sample::{Row, Sample};
use super::values::{number, symbol};
use crate::format::draft::{Draft, Value, settings};
use crate::format::fit::{DOUBTFUL, Fit};
use crate::format::rows::GROUPS_NOTE;
use crate::format::strings::{is_comment, lines, start_of};
use crate::format::text::{LONGEST_PREAMBLE, Text};
use crate::{Error, Pattern, Result};

/// How many rows of a list are tried, and decide its layout, unless they are longer than this in bytes.
const SAMPLE_ROWS: usize = 6;
const SAMPLE: usize = 64 << 10;
/// How many brackets are tried.
const MAX_TRIALS: usize = 200;

/// The start of a list, parsed for a look at it.
#[derive(Default)]
struct Trial {
    rows: Vec<Vec<String>>,
    open_row: Vec<String>,
    /// How many bytes it takes, unless it goes on or has a mistake.
    length: Option<usize>,
    is_nested: bool,
    has_names: bool,
    strings: Strings,
}

impl Rows for Trial {
    fn push(&mut self, word: &str) -> Result<()> {
        self.open_row.push(word.into());
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        self.rows.push(std::mem::take(&mut self.open_row));
        Ok(())
    }

    fn is_complete(&self) -> bool {
        false
    }

    fn takes_groups(&self) -> bool {
        self.rows.last().is_some_and(|row| matches!(row.len(), 2 | 3))
    }
}

impl Trial {
    fn of(text: &str, strings: Strings) -> Self {
        let mut trial = Self::default();
        let mut parser = Parser::new(strings);
        let mut used = 0;
        let goes_on = loop {
            let (length, outcome) = parser.feed(start_of(&text[used..], 256), &mut trial);
            used += length;
            let goes_on = outcome.is_ok() && !parser.is_done() && used < text.len();
            if !goes_on || trial.rows.len() >= SAMPLE_ROWS || used + 256 > SAMPLE {
                break goes_on;
            }
        };
        trial.length = Some(used).filter(|_| !goes_on);
        trial.strings = parser.strings;
        trial.is_nested = parser.is_nested();
        trial.has_names = parser.has_names();
        // An object that holds a list is no row.
        if trial.rows.is_empty() && !trial.has_names {
            trial.rows.push(std::mem::take(&mut trial.open_row));
        }
        trial
    }

    fn has_cells(&self) -> bool {
        let Some(first) = self.rows.first() else { return false };
        let words = || self.rows.iter().flatten();
        if self.has_names {
            return Column::named_beside(first.iter().map(String::as_str)).is_some();
        }
        // The letters of any word would pass for symbols, but a board has only two.
        let mut symbols: Vec<&String> = words().filter(|word| symbol(word).is_some()).collect();
        let count = symbols.len();
        symbols.sort_unstable();
        symbols.dedup();
        let others = words().filter(|word| word.is_empty() || number(word).is_some()).count();
        let values = others + if symbols.len() <= 3 && (self.rows.len() > 1 || self.is_nested) { count } else { 0 };
        values > 0 && values * 2 >= words().count()
    }
}

/// The first board in keys or in a string that is longer than `length`.
fn find_keyed(window: &str, length: usize) -> Option<Fit> {
    let is_in_comment = |offset| is_comment(window[..offset].rsplit('\n').next().unwrap_or_default());
    keyed::starts(window).take(MAX_TRIALS).find_map(|offset| {
        let found = keyed::rewrite(&window[offset..]).filter(|found| found.length > length)?;
        let is_board = !is_in_comment(offset) && Trial::of(&found.list, Strings::default()).has_cells();
        is_board.then_some(Fit { offset, weight: found.length })
    })
}

/// The first list of several rows, or else the longest list of one or a board in keys.
pub(in crate::format) fn find(window: &str) -> Option<Fit> {
    let content = lines(window).filter(|(_, line)| !is_comment(line));
    let openers = content.flat_map(|(start, line)| line.match_indices(OPENERS).map(move |(at, _)| (start, line, at)));
    // Leave out an index or a call, as in `board[3][3]` and `array(`.
    let openers = openers.filter(|&(_, line, at)| !line[..at].ends_with(|c: char| c.is_alphanumeric() || c == ']'));
    let mut best: Option<Fit> = None;
    for (start, line, at) in openers.take(MAX_TRIALS) {
        let offset = start + at;
        let trial = Trial::of(&window[offset..], Strings::default());
        let length = trial.length.unwrap_or(window.len());
        if !trial.has_cells() {
            continue;
        }
        // One pair of brackets may also be a footnote, a year, a box drawn around a cell, or R's row number.
        let (before, rest) = line.split_at(at);
        let (inside, after) = rest.split_once([']', '}', ')']).unwrap_or((rest, ""));
        if after.starts_with(':') && rest[inside.len()..].starts_with(')') {
            // The key of a cell.
            continue;
        }
        let is_one_value = trial.rows[0].len() < 2;
        let is_closed = inside.len() < rest.len();
        let is_label = is_closed && inside.ends_with(',') || is_one_value && after.trim_start().starts_with(OPENERS);
        let stands_alone = (before.trim().is_empty() || before.trim_end().ends_with(['=', ':', '(', '-']))
            && !(after.starts_with(' ') && after.trim_start().starts_with(char::is_alphanumeric));
        if trial.is_nested || !is_label && trial.rows.len() > if stands_alone { 1 } else { 2 } {
            return Some(Fit { offset, weight: length.max(DOUBTFUL + 2) });
        } else if stands_alone && !is_label {
            let weight = if trial.rows[0].len() > 3 { length } else { DOUBTFUL };
            best = best.filter(|best| best.weight >= weight).or(Some(Fit { offset, weight }));
        }
    }
    let best = find_keyed(window, best.map_or(0, |best| best.weight.min(window.len() - best.offset))).or(best);
    // Lists with nothing in them are for the reader to refuse.
    let is_empty = window.contains('[') && window.trim_matches(['[', ']', ' ', '\n']).is_empty();
    best.or_else(|| Some(Fit { offset: window.find('[')?, weight: DOUBTFUL }).filter(|_| is_empty))
}

impl Rows for Layout {
    #[inline]
    fn push(&mut self, word: &str) -> Result<()> {
        if self.head > 0 { Ok(()) } else { self.board.push(word) }
    }

    fn end_row(&mut self) -> Result<()> {
        let Some(left) = self.head.checked_sub(1) else { return self.board.end_row() };
        self.head = left;
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.board.is_complete()
    }

    fn takes_groups(&self) -> bool {
        self.board.is_cell_list()
    }
}

pub(in crate::format) fn read(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    let first_line = text.next_line_number();
    if draft.is_in_object {
        take_later_settings(text.peek(LONGEST_PREAMBLE)?, first_line, draft);
    }
    let ahead = text.peek(SAMPLE + 1)?;
    if !ahead.starts_with(OPENERS) || keyed::rewrite(ahead).is_some() {
        return read_keyed(text, draft);
    }
    let (mut parser, mut layout) = prepare(ahead, first_line, draft)?;
    while !parser.is_done() {
        let ahead = text.peek(1)?;
        let is_end = ahead.is_empty();
        let (used, outcome) = parser.feed(ahead, &mut layout);
        text.consume(used);
        outcome?;
        text.check_line(parser.word_length())?;
        if let Some(remark) = parser.remark() {
            draft.hints.look_in_remark(text.line(), remark);
        }
        if is_end {
            break;
        }
    }
    finish(&parser, layout, draft)
}

fn read_keyed(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    let first_line = text.next_line_number();
    draft.error_line = Some(first_line);
    // Enough is seen beyond the limit to know that no further key follows.
    let ahead = start_of(text.peek(LONGEST_PREAMBLE + SAMPLE)?, LONGEST_PREAMBLE + SAMPLE);
    let Rewritten { list, error, length, note } =
        keyed::rewrite(ahead).ok_or_else(|| Error::invalid("the keys or the string that start here make no board"))?;
    if length > LONGEST_PREAMBLE {
        return Err(Error::limit("a board in keys or in one string can be at most 2 MiB long; save it as a matrix"));
    } else if let Some(error) = error {
        return Err(Error::invalid(error));
    }
    let (mut parser, mut layout) = prepare(&list, first_line, draft)?;
    let mut rest = list.as_str();
    while !parser.is_done() && !rest.is_empty() {
        let (used, outcome) = parser.feed(rest, &mut layout);
        draft.error_line = draft.error_line.map(|line| line + rest[..used].matches('\n').count() as u64);
        outcome?;
        rest = &rest[used..];
    }
    draft.note(note);
    text.consume(length);
    finish(&parser, layout, draft)
}

/// The parser and the layout that the start of a list calls for.
fn prepare(ahead: &str, first_line: u64, draft: &mut Draft) -> Result<(Parser, Layout)> {
    let states = draft.begin_cells()?.count;
    let mut trial = Trial::of(ahead, Strings::default());
    if trial.strings != Strings::default() {
        trial = Trial::of(ahead, trial.strings);
    }
    let mut rows: Vec<Row> = trial.rows.iter().map(|row| row.iter().map(String::as_str).collect()).collect();
    rows.resize(rows.len().max(1), Vec::new());
    let layout = Sample { rows: &rows, first_line, states }.layout(draft);
    Ok((Parser::new(trial.strings), layout))
}

fn finish(parser: &Parser, layout: Layout, draft: &mut Draft) -> Result<Pattern> {
    if !parser.is_closed() {
        return Err(Error::invalid("the file ends before the matrix's closing bracket"));
    } else if parser.has_groups {
        draft.note(GROUPS_NOTE);
    }
    layout.board.finish(draft)
}

/// The fields of an object come in any order, so its rule and size may follow its cells.
fn take_later_settings(ahead: &str, first_line: u64, draft: &mut Draft) {
    let mut depth = 1;
    let closes_object = |&at: &usize| {
        depth += if ahead.as_bytes()[at] == b'{' { 1 } else { -1 };
        depth == 0
    };
    let end = memchr::memchr2_iter(b'{', b'}', ahead.as_bytes()).find(closes_object).unwrap_or(ahead.len());
    let mut line = first_line;
    let mut counted = 0;
    let known = settings(ahead, 0..end).filter(|setting| !matches!(setting.value, Value::Unknown | Value::Nested));
    for setting in known.take(draft.hints.searches_left() / 2) {
        line += ahead[counted..setting.span.start].matches('\n').count() as u64;
        counted = setting.span.start;
        draft.hints.take(line, &setting);
    }
}
