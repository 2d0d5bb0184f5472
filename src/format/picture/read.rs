//! Reading the rows of a picture, and noting where it could have been read in another way.

use super::alphabet::Alphabet;
use super::dialect::Dialect;
use super::find::may_be_divider;
use super::margins::Margins;
use crate::format::canvas::Canvas;
use crate::format::draft::Draft;
use crate::format::rows::{self, EmptyLines, Line, RowReader};
use crate::format::symbols;
use crate::format::text::Text;
use crate::{Pattern, Result};

struct Widths {
    least: u64,
    most: u64,
}

impl Default for Widths {
    fn default() -> Self {
        Self { least: u64::MAX, most: 0 }
    }
}

#[derive(Default)]
struct PictureReader {
    dialect: Dialect,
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
    /// The widths of the rows that look like dividing lines, and those of the others.
    line_widths: Widths,
    row_widths: Widths,
    starts_with_hashes: bool,
    has_other_stars: bool,
    has_counts: bool,
    has_spaces: bool,
    has_shapes: bool,
}

pub(in crate::format) fn read(text: &mut Text, draft: &mut Draft, dialect: Dialect) -> Result<Pattern> {
    draft.begin_cells()?;
    let mut picture = PictureReader {
        dialect,
        canvas: Canvas::new(draft.overrides.memory),
        is_plaintext: draft.is_plaintext,
        is_padded: dialect.is_padded_with_spaces,
        has_ring: !draft.is_plaintext,
        ..PictureReader::default()
    };
    rows::read(text, draft, &mut picture)?;
    picture.explain(draft);
    draft.placement.frame = Some(picture.size);
    picture.canvas.finish()
}

impl PictureReader {
    fn explain(&self, draft: &mut Draft) {
        const REDRAW: &str = "to have it otherwise, draw the picture with '.' and 'O'";
        match self.dialect.margins {
            Margins::None | Margins::Dashes => {}
            Margins::Sides('"' | '\'') => draft.note("skipped the quotes around the rows"),
            Margins::Sides(_) => draft.note("skipped the frame around the picture"),
            Margins::RowNumbers => draft.note("skipped the numbers of the rows"),
        }
        if let Alphabet::Own { alive, .. } = self.dialect.alphabet {
            draft.note(format!("read {alive:?} as the live cell"));
        }
        if self.dialect.double_from.is_some() {
            draft.note(format!("read every two characters of a row as one cell; {REDRAW}"));
        }
        let may_be_frame = self.has_ring && self.is_ring_closed && self.size.0.min(self.size.1) > 4;
        let has_long_line = (1..self.line_widths.most).contains(&self.row_widths.most);
        let has_short_line =
            self.row_widths.least == self.row_widths.most && self.line_widths.least < self.row_widths.least;
        let may_have_divider = self.has_other_stars
            || self.starts_with_hashes && has_long_line
            || self.is_padded && (has_long_line || has_short_line);
        let notes = [
            (may_have_divider, "read the lines of one symbol as cells; if they are dividers, draw them with ="),
            (self.dialect.may_be_double, "read each character as a cell; if two make one, draw the live cells as []"),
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
        match self.dialect.row(line) {
            Some(_) => Line::Row,
            None if self.dialect.margins.is_border(line) => Line::Border,
            None => Line::Other,
        }
    }

    fn width(&self, row: &str) -> usize {
        self.dialect.row(row).map_or(0, |row| self.dialect.length(row.cells))
    }

    fn add_row(&mut self, line: &str) -> Result<Option<String>> {
        let Some(row) = self.dialect.row(line) else { return Ok(None) };
        self.canvas.start_row(0, self.y as i64);
        self.has_counts |= self.dialect.draw(row.cells, &mut self.canvas)?;
        let width = self.canvas.end_row()?;
        self.y += 1;
        let is_line = may_be_divider(line.trim()) || line.trim() == "* * *";
        self.starts_with_hashes |= is_line && self.size.1 == 0 && line.contains('#');
        self.has_other_stars |= self.dialect.has_other_stars(line);
        let widths = if is_line { &mut self.line_widths } else { &mut self.row_widths };
        *widths = Widths { least: width.min(widths.least), most: width.max(widths.most) };
        self.is_ragged |= self.size.1 > 0 && width != self.size.0;
        self.size = (self.size.0.max(width), self.y);
        self.is_padded |= self.dialect.ends_in_dead_cell(row.cells);
        if self.has_ring {
            let is_alive = |c| self.dialect.alphabet.state(c) == Some(1);
            let cells = row.cells.trim();
            self.is_ring_closed = cells.chars().all(is_alive);
            self.has_ring =
                cells.starts_with(is_alive) && cells.ends_with(is_alive) && (self.y > 1 || self.is_ring_closed);
        }
        self.has_spaces |= self.dialect.spaces_are_dead && row.cells.trim_end().contains(' ');
        self.has_shapes |= !line.is_ascii() && line.contains(symbols::FILLED_SHAPES);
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
