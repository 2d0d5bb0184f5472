//! Reading a board row by row, and deciding where it ends.
//!
//! Anything between two rows is a gap. After a gap the same board goes on, or another one starts, or the gap is a
//! damaged row and so an error.

use std::collections::HashSet;

use super::draft::{Draft, in_the_middle};
use super::strings::{is_blank, is_comment, strip_prefix_any_case};
use super::text::Text;
use crate::Result;
use crate::error::quoted;

/// How far past the end of a board more rows are looked for.
const LOOKAHEAD: usize = 16 << 10;
pub(super) const GROUPS_NOTE: &str =
    "read the groups of cells as one board; if they are several, put a caption above each";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Line {
    Row,
    /// The top or bottom of a frame, or a line between the rows of a table.
    Border,
    Other,
}

/// What empty lines between rows are likely to mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EmptyLines {
    /// Rows of dead cells.
    Rows,
    /// The same, but it is worth a note if the parts are of one size.
    ProbablyRows,
    /// The start of another board, unless the parts only make sense together.
    ProbablyBreaks,
    /// Groups in a list of cells, as comments are too. A group that repeats a cell is another board.
    Groups,
}

pub(super) trait RowReader {
    fn classify(&self, line: &str) -> Line;
    /// The number of cells in a row, in any unit that lets two rows be compared.
    fn width(&self, row: &str) -> usize;
    /// Returns the words beside the row, if there are any.
    fn add_row(&mut self, row: &str) -> Result<Option<String>>;
    /// Whether the board has all the rows that the file promised.
    fn is_complete(&self, draft: &Draft) -> bool;
    fn empty_lines(&self) -> EmptyLines;
    /// Takes empty lines that lie within the board, and says what it made of them.
    fn add_empty_lines(&mut self, count: u64) -> &'static str;
}

/// The lines between two rows, counted by kind.
#[derive(Default)]
struct Gap {
    empty: u64,
    borders: u64,
    comments: u64,
    /// A comment is a `Name:`, as at the top of a `.cells` file.
    has_name: bool,
    /// The first line of other text, with its number.
    text: Option<(u64, String)>,
    /// The other text is more than a dividing line.
    has_words: bool,
}

/// The rows before the first gap, or those after it.
#[derive(Default)]
struct Part {
    rows: usize,
    first_width: usize,
}

/// What has been read of the board, for comparison with the rows beyond a gap.
#[derive(Default)]
struct BoardSoFar {
    board: Part,
    bytes: usize,
    /// The first rows of a list of cells.
    listed: HashSet<String>,
    /// Measuring what follows can take a long look ahead, so it is done once for empty lines and once for other gaps.
    has_measured: [bool; 2],
}

/// Reads the first board, and leaves what follows it.
pub(super) fn read(text: &mut Text, draft: &mut Draft, reader: &mut impl RowReader) -> Result<()> {
    let mut so_far = BoardSoFar::default();
    let mut gap = Gap::default();
    while let Some(line) = text.next_line()? {
        let length = line.len();
        match reader.classify(line) {
            Line::Border => gap.borders += 1,
            Line::Other if is_blank(line) => gap.empty += 1,
            Line::Row if gap.empty + gap.borders == 0 && !reader.is_complete(draft) => {
                if so_far.board.rows == 0 {
                    so_far.board.first_width = reader.width(line);
                }
                so_far.board.rows += 1;
                so_far.bytes += length + 1;
                if so_far.bytes < LOOKAHEAD && reader.empty_lines() == EmptyLines::Groups {
                    so_far.listed.insert(line.trim().into());
                }
                if let Some(remark) = reader.add_row(line)? {
                    draft.note("skipped the words beside the rows");
                    draft.hints.look_in_remark(text.line(), &remark);
                }
            }
            _ => {
                text.put_back_line();
                if reader.is_complete(draft) || !so_far.cross_gap(std::mem::take(&mut gap), text, draft, reader)? {
                    break;
                }
            }
        }
    }
    Ok(())
}

impl BoardSoFar {
    /// Moves on to the next row if that belongs to the same board. `gap` has the lines that are already consumed.
    fn cross_gap(
        &mut self,
        mut gap: Gap,
        text: &mut Text,
        draft: &mut Draft,
        reader: &mut dyn RowReader,
    ) -> Result<bool> {
        let first_line = text.next_line_number();
        let mut lines = text.peek_lines(LOOKAHEAD)?.split('\n').peekable();
        let mut count = 0;
        loop {
            let Some(&line) = lines.peek() else { return Ok(false) };
            match reader.classify(line) {
                Line::Row => break,
                Line::Border => gap.borders += 1,
                Line::Other => gap.add(first_line + count, line),
            }
            lines.next();
            count += 1;
        }
        let empty_lines = reader.empty_lines();
        let mut group = lines.clone().take_while(|line| reader.classify(line) == Line::Row);
        let is_group = empty_lines == EmptyLines::Groups && gap.text.is_none() && !gap.has_name;
        let repeats_cell = is_group && group.any(|row| self.listed.contains(row.trim()));
        let is_only_empty = gap.comments == 0 && gap.text.is_none() && gap.borders == 0;
        // There are at least two rows on each side of the gap.
        let both_are_tall = self.board.rows > 1
            && lines.skip(1).find(|line| !is_blank(line)).is_some_and(|line| reader.classify(line) == Line::Row);
        let needs_measuring = both_are_tall && !(is_only_empty && empty_lines == EmptyLines::Rows);
        let next = match needs_measuring && !std::mem::replace(&mut self.has_measured[usize::from(is_only_empty)], true)
        {
            true => Some(self.measure(text, count, reader)?),
            false => None,
        };
        let is_as_tall = next.as_ref().is_some_and(|next| next.rows == self.board.rows);
        let is_as_wide = next.as_ref().is_none_or(|next| next.first_width == self.board.first_width);

        let starts_another = if self.board.rows == 0 {
            false
        } else if is_group {
            repeats_cell
        } else if is_only_empty {
            empty_lines == EmptyLines::ProbablyBreaks && (is_as_tall || !is_as_wide)
        } else if gap.comments == 0 && gap.text.is_none() {
            // One border may be a line of the grid.
            is_as_tall || gap.borders + gap.empty > 1
        } else {
            let is_divider = gap.text.is_some() && !gap.has_words;
            let is_set_apart = gap.empty + gap.borders > 0;
            gap.has_name
                || is_set_apart && gap.text.is_some()
                || both_are_tall && (is_as_tall || is_set_apart || is_divider || draft.has_caption)
        };
        if starts_another {
            return Ok(false);
        } else if let Some((number, line)) = gap.text {
            draft.error_line = Some(number);
            return Err(in_the_middle(&quoted(&line)));
        }
        for number in first_line..first_line + count {
            draft.comment(number, text.next_line()?.unwrap_or_default())?;
        }
        if is_group && self.board.rows > 0 && gap.comments + gap.empty > 0 {
            draft.note(GROUPS_NOTE);
        } else if gap.comments > 0 && both_are_tall {
            draft.note(format!("read the rows above and below the comment on line {first_line} as one board"));
        }
        if gap.empty > 0 {
            let note = reader.add_empty_lines(gap.empty);
            let is_doubtful = match empty_lines {
                EmptyLines::Rows | EmptyLines::Groups => false,
                EmptyLines::ProbablyRows => is_as_tall && is_as_wide,
                EmptyLines::ProbablyBreaks => true,
            };
            if is_doubtful && self.board.rows > 0 {
                draft.note(format!("{note}; if they part several boards, put a caption above each"));
            }
        }
        Ok(true)
    }

    /// The rows that follow the next `skipped` lines. If they go on further than can be seen, they count as many as
    /// the board's.
    fn measure(&self, text: &mut Text, skipped: u64, reader: &dyn RowReader) -> Result<Part> {
        let wanted = (self.bytes + self.bytes / 8 + 2 * LOOKAHEAD).min(text.longest_line);
        let is_cut = text.peek(wanted + 1)?.len() > wanted;
        let mut lines = text.peek_lines(wanted)?.split('\n').skip(skipped as usize).peekable();
        let first_width = lines.peek().map_or(0, |row| reader.width(row));
        let mut rows = 0;
        while lines.next_if(|line| reader.classify(line) == Line::Row).is_some() {
            rows += 1;
        }
        let is_unseen = is_cut && lines.next().is_none();
        Ok(Part { rows: if is_unseen { rows.max(self.board.rows) } else { rows }, first_width })
    }
}

impl Gap {
    fn add(&mut self, number: u64, line: &str) {
        if is_blank(line) {
            self.empty += 1;
        } else if is_comment(line) {
            self.comments += 1;
            self.has_name |= strip_prefix_any_case(line.trim_start_matches(['!', '#', ' ', '\t']), "name:").is_some();
        } else {
            self.text.get_or_insert_with(|| (number, line.into()));
            self.has_words |= line.contains(char::is_alphanumeric);
        }
    }
}
