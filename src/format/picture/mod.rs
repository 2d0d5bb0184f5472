//! Plaintext `.cells` files, and other pictures made of characters.

mod alphabet;
mod margins;
mod style;
mod write;

use alphabet::Alphabet;
use margins::{LINES_SEEN, Margins};
pub(super) use style::Style;
pub(super) use write::write;

use super::blocks::{self, DOUBTFUL, Fit};
use super::canvas::Canvas;
use super::draft::Draft;
use super::rows::{self, EmptyLines, Line, RowReader};
use super::symbols::either_could_be_alive;
use super::text::Text;
use crate::{Pattern, Result};

/// The style that explains most of the text.
pub(super) fn find(window: &str) -> Option<(Fit, Style)> {
    let mut best: Option<(Fit, Style)> = None;
    let all: usize = window.split('\n').filter(|line| !line.starts_with('!')).map(|line| line.trim().len()).sum();
    let guess = Margins::guess(window);
    for margins in guess.into_iter().chain([Margins::None]) {
        if best.is_some() && guess.is_some_and(Margins::is_ring) {
            break;
        }
        let rows = window
            .split('\n')
            .filter(|line| !line.starts_with('!'))
            .take(LINES_SEEN)
            .filter_map(|line| margins.inside(line))
            .map(|(inside, _)| inside);
        let learned = std::iter::once_with(|| Alphabet::learn(rows)).flatten();
        for alphabet in std::iter::once(Alphabet::Common).chain(learned) {
            let found = Style::of(window, margins, alphabet).and_then(|style| Some((fit(window, &style)?, style)));
            best = best.filter(|best| found.is_none_or(|found| found.0.weight <= best.0.weight)).or(found);
            if best.is_some_and(|(fit, _)| fit.weight >= all) {
                return best;
            }
        }
    }
    best
}

fn may_be_divider(marks: &str) -> bool {
    marks.len() > 2 && b"-*#_".iter().any(|&mark| marks.bytes().all(|byte| byte == mark))
}

fn fit(window: &str, style: &Style) -> Option<Fit> {
    let weigh = |line: &str, divider_weight| {
        let Some(row) = style.row(line) else { return style.margins.is_border(line).then_some(0) };
        let marks = line.trim();
        Some(match (row.is_damaged, may_be_divider(marks)) {
            (true, _) => marks.len() / 2,
            (_, true) => divider_weight,
            _ => marks.len(),
        })
    };
    let found = blocks::fit(window, true, &|line| weigh(line, 0));
    let is_common = style.alphabet == Alphabet::Common;
    // Lines of stars or dashes are a picture only if nothing else is.
    let dividers = || Some(Fit { weight: DOUBTFUL, ..blocks::fit(window, true, &|line| weigh(line, 1))? });
    found.filter(|fit| is_common || fit.weight > DOUBTFUL).or_else(|| dividers().filter(|_| is_common))
}

impl Style {
    pub(super) fn checked(self) -> Result<Self> {
        self.ambiguous.map_or(Ok(self), |(first, second)| Err(either_could_be_alive(first, second)))
    }
}

struct PictureReader {
    style: Style,
    canvas: Canvas,
    /// It has the comments of a `.cells` file, in which an empty line is a row.
    is_plaintext: bool,
    y: u64,
    size: (u64, u64),
    is_ragged: bool,
    /// Some row ends in a dead cell, so an empty row would have been written out too.
    is_padded: bool,
    /// Live cells make up the first row and both ends of each later one, and whether they make up the last row.
    has_ring: bool,
    is_ring_closed: bool,
    /// The widths of the widest row that looks like a dividing line, and of the widest other row.
    widest_line: u64,
    widest_row: u64,
    /// A line of dashes is shorter than the rows above it, which a row of dead cells would not be.
    has_short_dashes: bool,
    has_remarks: bool,
    has_counts: bool,
    has_spaces: bool,
    has_shapes: bool,
}

pub(super) fn read(text: &mut Text, draft: &mut Draft, style: Style) -> Result<Pattern> {
    draft.begin_cells()?;
    let mut picture = PictureReader {
        style,
        canvas: Canvas::new(draft.overrides.memory),
        is_plaintext: draft.is_plaintext,
        y: 0,
        size: (0, 0),
        is_ragged: false,
        is_padded: style.is_padded_with_spaces,
        has_ring: !draft.is_plaintext,
        is_ring_closed: false,
        widest_line: 0,
        widest_row: 0,
        has_short_dashes: false,
        has_remarks: false,
        has_counts: false,
        has_spaces: false,
        has_shapes: false,
    };
    rows::read(text, draft, &mut picture)?;
    picture.explain(draft);
    draft.placement.frame = Some(picture.size);
    picture.canvas.finish()
}

impl PictureReader {
    fn explain(&self, draft: &mut Draft) {
        const REDRAW: &str = "to have it otherwise, draw the picture with '.' and 'O'";
        match self.style.margins {
            Margins::None => {}
            Margins::Sides('"' | '\'') => draft.note("skipped the quotes around the rows"),
            Margins::Sides(_) => draft.note("skipped the frame around the picture"),
            Margins::RowNumbers => draft.note("skipped the numbers of the rows"),
        }
        if let Alphabet::Own { alive, .. } = self.style.alphabet {
            draft.note(format!("read {alive:?} as the live cell"));
        }
        if self.style.double_from.is_some() {
            draft.note(format!("read every two characters of a row as one cell; {REDRAW}"));
        }
        let may_be_frame = self.has_ring && self.is_ring_closed && self.size.0.min(self.size.1) > 4;
        let may_have_divider =
            self.has_short_dashes || self.is_padded && (1..self.widest_line).contains(&self.widest_row);
        let notes = [
            (may_have_divider, "read the lines of one symbol as cells; if they are dividers, draw them with ="),
            (self.style.may_be_double, "read each character as a cell; if two make one, draw the live cells as []"),
            (may_be_frame, "read the edge of the picture as live cells; if it is a frame, draw it with | and -"),
            (self.has_remarks, "skipped the words beside the rows"),
            (self.has_counts, "read the numbers in the picture as counts of the cell that follows"),
            (self.has_spaces, "read the spaces in the picture as dead cells"),
            (self.has_shapes, "read the filled shapes in the picture as live cells"),
        ];
        notes.into_iter().filter(|(applies, _)| *applies).for_each(|(_, note)| draft.note(note));
    }
}

impl RowReader for PictureReader {
    fn classify(&self, line: &str) -> Line {
        match self.style.row(line) {
            Some(_) => Line::Row,
            None if self.style.margins.is_border(line) => Line::Border,
            None => Line::Other,
        }
    }

    fn width(&self, row: &str) -> usize {
        self.style.row(row).map_or(0, |row| self.style.length(row.cells))
    }

    fn add_row(&mut self, line: &str) -> Result<()> {
        let Some(row) = self.style.row(line) else { return Ok(()) };
        self.canvas.start_row(0, self.y as i64);
        self.has_counts |= self.style.draw(row.cells, &mut self.canvas)?;
        let width = self.canvas.end_row()?;
        self.y += 1;
        let is_line = may_be_divider(line.trim());
        self.has_short_dashes |= is_line && line.contains('-') && width < self.size.0 && !self.is_ragged;
        let widest = if is_line { &mut self.widest_line } else { &mut self.widest_row };
        *widest = width.max(*widest);
        self.is_ragged |= self.size.1 > 0 && width != self.size.0;
        self.size = (self.size.0.max(width), self.y);
        self.is_padded |= row.cells.trim_end().ends_with(|c| self.style.alphabet.state(c) == Some(0));
        if self.has_ring {
            let is_alive = |c| self.style.alphabet.state(c) == Some(1);
            let cells = row.cells.trim();
            self.is_ring_closed = cells.chars().all(is_alive);
            self.has_ring =
                cells.starts_with(is_alive) && cells.ends_with(is_alive) && (self.y > 1 || self.is_ring_closed);
        }
        self.has_remarks |= row.has_remark;
        self.has_spaces |= self.style.spaces_are_dead && row.cells.trim_end().contains(' ');
        self.has_shapes |= !line.is_ascii() && line.contains(['■', '█', '●', '◼', '⬛']);
        Ok(())
    }

    fn is_complete(&self) -> bool {
        false
    }

    fn empty_lines(&self) -> EmptyLines {
        let is_full_rectangle = self.is_padded && !self.is_ragged;
        match (self.is_plaintext, is_full_rectangle) {
            (true, false) => EmptyLines::Rows,
            (false, true) => EmptyLines::ProbablyBreaks,
            _ => EmptyLines::ProbablyRows,
        }
    }

    fn add_empty_lines(&mut self, count: u64) -> &'static str {
        self.y += count;
        "read the empty lines in the picture as rows of dead cells"
    }
}
