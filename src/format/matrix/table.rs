//! Rows of fields, one on each line: CSV with any separator, Markdown tables, and plain digits.

use super::headings::gives_layout;
use super::layout::{Board, Layout};
use super::sample::{Row, Sample};
use super::table_line::{
    bit_spacing, fields, heading, is_above_one, is_grid_line, pair_separator, weigh, without_remark,
};
use super::values::{self, integer, is_digits};
use crate::format::draft::Draft;
use crate::format::fit::{DOUBTFUL, Fit, fit_rows};
use crate::format::rows::{self, EmptyLines, Line, RowReader};
use crate::format::strings::{is_blank, is_comment, line_above};
use crate::format::text::Text;
use crate::{Pattern, Result};

/// How many bytes of the first rows decide the layout.
const SAMPLE: usize = 16 << 10;
/// The sample of a wide table is longer, so that it still has a few rows.
const LONGEST_SAMPLE: usize = 1 << 20;
/// Two lines of sizes and counts have fewer bytes.
const SHORT_LINES: usize = 40;

pub(in crate::format) fn find(window: &str) -> Option<Fit> {
    let fit = fit_rows(window, false, &|line| if is_grid_line(line) { Some(0) } else { weigh(line) })?;
    let above = line_above(window, fit.offset, is_blank)
        .filter(|(_, line)| line.len() < LONGEST_SAMPLE && gives_layout(&heading(line)));
    // One or two short lines of numbers are more likely sizes or counts, unless there is nothing else.
    let rows = || window[fit.offset..].split('\n').filter(|line| weigh(line).is_some_and(|weight| weight > 0));
    let is_no_board = |row: &str| row.contains(is_above_one) || bit_spacing(row).is_none() && row.contains("10");
    let is_few = fit.weight < SHORT_LINES && rows().nth(2).is_none() && rows().any(is_no_board);
    let alone = Fit { weight: if is_few { fit.weight.min(DOUBTFUL + 1) } else { fit.weight }, ..fit };
    Some(above.map_or(alone, |(offset, line)| Fit { offset, weight: fit.weight + line.len() }))
}

/// Whether some line is like `00x00`, a row of a picture whose empty rows pass for a table.
pub(in crate::format) fn has_picture_row(window: &str) -> bool {
    window.split('\n').any(|line| {
        line.bytes().fold(false, |any, byte| any | (byte & !1 != b'0') & (byte != b' '))
            && !line.bytes().any(|byte| matches!(byte, b'1'..=b'9' | b',' | b';' | b'\t'))
            && line.contains('0')
    })
}

struct TableReader {
    board: Board,
    blanks_are_dead: bool,
    pair_separator: Option<char>,
}

pub(in crate::format) fn read(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    let states = draft.begin_cells()?.count;
    let first_line = text.next_line_number();
    let first_length = text.peek_lines(LONGEST_SAMPLE)?.find('\n').unwrap_or(0);
    let ahead = text.peek_lines((first_length * 4).clamp(SAMPLE, LONGEST_SAMPLE))?;
    let pair_separator = pair_separator(ahead.split('\n').next().unwrap_or_default());
    let mut rows = sample(ahead, pair_separator, states);
    let has_cells = |row: &Row| row.iter().any(|field| !field.is_empty());
    // Rows of empty fields matter only where those are dead cells, and then they have no heading.
    rows.retain(has_cells);
    rows.resize(rows.len().max(1), vec![""]);
    let Layout { mut head, blanks_are_dead, board } = Sample { rows: &rows, first_line, states }.layout(draft);

    let mut table = TableReader { board, blanks_are_dead, pair_separator };
    while head > 0
        && let Some(line) = text.next_line()?
    {
        head -= usize::from(!is_grid_line(line) && has_cells(&heading(line)));
    }
    rows::read(text, draft, &mut table)?;
    table.board.finish(draft)
}

/// The first rows, up to where another board may start. The very first may be a heading.
fn sample(text: &str, pair_separator: Option<char>, states: u16) -> Vec<Row<'_>> {
    const ROWS_WITH_A_HEAD: usize = 3;
    let mut rows: Vec<Row> = Vec::new();
    let mut after_gap = false;
    let mut has_place = false;
    for line in text.split('\n').filter(|line| !is_grid_line(line)) {
        if let Some(mark) = pair_separator {
            rows.extend(line.split(mark).map(|pair| fields(pair).0.collect()));
        } else if rows.is_empty() {
            rows.push(heading(line));
        } else if weigh(line).is_some() {
            let row: Row = fields(without_remark(line)).0.collect();
            let is_beyond_states = |word: &&str| integer(word).is_some() && values::state(word, states).is_none();
            has_place |= matches!(row.len(), 2 | 3) && row[..2].iter().any(is_beyond_states);
            // Only a list of cells comes in groups.
            let is_next_group =
                || has_place && rows.last().is_some_and(|last| last.len() == row.len()) && !rows.contains(&row);
            if std::mem::take(&mut after_gap) && !is_next_group() {
                break;
            }
            rows.push(row);
        } else if is_blank(line) || is_comment(line) {
            after_gap |= is_comment(line) || rows.len() >= ROWS_WITH_A_HEAD;
        } else {
            break;
        }
    }
    rows
}

impl TableReader {
    fn add_fields(&mut self, row: &str) -> Result<()> {
        for field in fields(row).0 {
            self.board.push(field)?;
        }
        self.board.end_row()
    }
}

impl RowReader for TableReader {
    fn classify(&self, line: &str) -> Line {
        match weigh(line) {
            _ if is_grid_line(line) => Line::Border,
            Some(0) if !self.blanks_are_dead && is_blank(line) => Line::Other,
            Some(_) => Line::Row,
            None => Line::Other,
        }
    }

    fn width(&self, row: &str) -> usize {
        let mut fields = fields(without_remark(row)).0;
        let first = fields.next().unwrap_or_default();
        match fields.count() {
            0 if is_digits(first) => first.len(),
            others => others + 1,
        }
    }

    fn add_row(&mut self, line: &str) -> Result<Option<String>> {
        if let Board::Matrix(matrix) = &mut self.board
            && let Some(spacing) = bit_spacing(line).filter(|&spacing| matrix.takes_bits(spacing == 1))
        {
            line.bytes().step_by(spacing).try_for_each(|bit| matrix.push_bit(bit - b'0'))?;
            return matrix.end_row().map(|()| None);
        }
        let row = without_remark(line);
        match self.pair_separator {
            Some(mark) => row.split(mark).filter(|pair| !is_blank(pair)).try_for_each(|pair| self.add_fields(pair)),
            None => self.add_fields(row),
        }?;
        Ok((row.len() < line.len()).then(|| line[row.len()..].into()))
    }

    fn is_complete(&self, draft: &Draft) -> bool {
        self.board.is_complete()
            || matches!(&self.board, Board::Matrix(matrix) if draft.hints.confirms(Some(matrix.size())))
    }

    fn empty_lines(&self) -> EmptyLines {
        if self.board.is_cell_list() { EmptyLines::Groups } else { EmptyLines::ProbablyBreaks }
    }

    fn add_empty_lines(&mut self, _: u64) -> &'static str {
        "skipped the empty lines between the rows"
    }
}
