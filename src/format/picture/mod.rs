//! Plaintext `.cells` files, and other pictures made of characters.

mod alphabet;
mod margins;
mod style;
mod text_style;
mod write;

use alphabet::Alphabet;
use margins::{LINES_SEEN, Margins};
pub(super) use style::Style;
pub(super) use text_style::text_style;
pub(super) use write::write;

use super::blocks::{self, DOUBTFUL, Fit};
use super::canvas::Canvas;
use super::draft::Draft;
use super::rows::{self, EmptyLines, Line, RowReader};
use super::symbols::either_could_be_alive;
use super::text::Text;
use crate::{Pattern, Result};

/// How many lines tell a banner from the top row of a picture.
const BANNER_LINES_SEEN: usize = 30;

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
            let style = Style::of(window, margins, alphabet);
            let found = style.and_then(|style| Some((below_banner(window, fit(window, &style)?, &style), style)));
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

/// Moves a fit past lines of `#`, if they enclose a title or are wider than the full rectangle below them.
fn below_banner(window: &str, found: Fit, style: &Style) -> Fit {
    let lines: Vec<(usize, &str)> = blocks::lines(&window[found.offset..]).take(BANNER_LINES_SEEN).collect();
    let top = lines[0].1.trim();
    if style.margins != Margins::None || !top.starts_with('#') || !may_be_divider(top) {
        return found;
    }
    let is_title = |line: &str| style.row(line).is_none() || !style.spaces_are_dead && line.contains("#  ");
    let head = lines.iter().take_while(|(_, line)| line.trim() == top || is_title(line)).count();
    let last = lines[..head].iter().rposition(|(_, line)| line.trim() == top).unwrap_or(0);
    let has_title = lines[..last].iter().any(|(_, line)| line.trim() != top && !line.trim().is_empty());
    let rows: Vec<&str> = lines[head..].iter().map_while(|(_, line)| style.row(line)).map(|row| row.cells).collect();
    let is_wider = rows.len() > 1
        && rows.iter().all(|row| style.length(row) == style.length(rows[0]) && style.length(row) < top.len())
        && rows.iter().any(|row| style.ends_in_dead_cell(row));
    let start = lines.get(last + 1).filter(|_| has_title || is_wider).map(|(offset, _)| found.offset + offset);
    let below = start.and_then(|start| Some(start + fit(&window[start..], style)?.offset));
    Fit { offset: below.unwrap_or(found.offset), ..found }
}

impl Style {
    fn ends_in_dead_cell(&self, cells: &str) -> bool {
        cells.trim_end().ends_with(|c| self.alphabet.state(c) == Some(0))
    }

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
    /// The same for the narrowest.
    narrowest_line: u64,
    narrowest_row: u64,
    starts_with_hashes: bool,
    has_other_stars: bool,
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
        narrowest_line: u64::MAX,
        narrowest_row: u64::MAX,
        starts_with_hashes: false,
        has_other_stars: false,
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
            Margins::None | Margins::Dashes => {}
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
        let has_long_line = (1..self.widest_line).contains(&self.widest_row);
        let has_short_line = self.narrowest_row == self.widest_row && self.narrowest_line < self.narrowest_row;
        let may_have_divider = self.has_other_stars
            || self.starts_with_hashes && has_long_line
            || self.is_padded && (has_long_line || has_short_line);
        let notes = [
            (may_have_divider, "read the lines of one symbol as cells; if they are dividers, draw them with ="),
            (self.style.may_be_double, "read each character as a cell; if two make one, draw the live cells as []"),
            (may_be_frame, "read the edge of the picture as live cells; if it is a frame, draw it with | and -"),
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

    fn add_row(&mut self, line: &str) -> Result<Option<String>> {
        let Some(row) = self.style.row(line) else { return Ok(None) };
        self.canvas.start_row(0, self.y as i64);
        self.has_counts |= self.style.draw(row.cells, &mut self.canvas)?;
        let width = self.canvas.end_row()?;
        self.y += 1;
        let is_line = may_be_divider(line.trim()) || line.trim() == "* * *";
        self.starts_with_hashes |= is_line && self.size.1 == 0 && line.contains('#');
        self.has_other_stars |= self.style.has_other_stars(line);
        let (narrowest, widest) = match is_line {
            true => (&mut self.narrowest_line, &mut self.widest_line),
            false => (&mut self.narrowest_row, &mut self.widest_row),
        };
        *narrowest = width.min(*narrowest);
        *widest = width.max(*widest);
        self.is_ragged |= self.size.1 > 0 && width != self.size.0;
        self.size = (self.size.0.max(width), self.y);
        self.is_padded |= self.style.ends_in_dead_cell(row.cells);
        if self.has_ring {
            let is_alive = |c| self.style.alphabet.state(c) == Some(1);
            let cells = row.cells.trim();
            self.is_ring_closed = cells.chars().all(is_alive);
            self.has_ring =
                cells.starts_with(is_alive) && cells.ends_with(is_alive) && (self.y > 1 || self.is_ring_closed);
        }
        self.has_spaces |= self.style.spaces_are_dead && row.cells.trim_end().contains(' ');
        self.has_shapes |= !line.is_ascii() && line.contains(['■', '█', '●', '◼', '⬛']);
        Ok(row.has_remark.then(|| line.replacen(row.cells, "", 1)))
    }

    fn is_complete(&self, draft: &Draft) -> bool {
        draft.hints.confirms(Some(self.size))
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
