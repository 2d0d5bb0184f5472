//! What rows of fields stand for: a matrix with its headings, labels and size, or a list of cells.
//!
//! Tables and brackets both give their first rows as a sample, and then feed every field to the [`Board`] that the
//! sample calls for.

use super::builder::{Fields, MatrixBuilder};
use super::cell_list::CellList;
use super::sample::Sample;
use super::values::integer;
use crate::format::draft::Draft;
use crate::{Pattern, Result};

pub(super) enum Board {
    Matrix(MatrixBuilder),
    Cells(CellList),
}

impl Board {
    #[inline]
    pub fn push(&mut self, word: &str) -> Result<()> {
        match self {
            Self::Matrix(matrix) => matrix.push(word),
            Self::Cells(cells) => cells.push(word),
        }
    }

    pub fn end_row(&mut self) -> Result<()> {
        match self {
            Self::Matrix(matrix) => matrix.end_row(),
            Self::Cells(cells) => cells.end_row(),
        }
    }

    pub fn is_complete(&self) -> bool {
        matches!(self, Self::Matrix(matrix) if matrix.is_complete())
    }

    pub fn is_cell_list(&self) -> bool {
        matches!(self, Self::Cells(_))
    }

    pub fn finish(self, draft: &mut Draft) -> Result<Pattern> {
        draft.take_late_rule()?;
        match self {
            Self::Matrix(matrix) => matrix.finish(draft),
            Self::Cells(cells) => cells.finish(draft),
        }
    }
}

pub(super) struct Layout {
    /// How many of the first rows hold no cells.
    pub head: usize,
    pub blanks_are_dead: bool,
    pub board: Board,
}

impl Sample<'_> {
    pub fn layout(&self, draft: &mut Draft) -> Layout {
        let memory = draft.overrides.memory;
        let size = self.size_lines();
        let is_narrow =
            |&(head, _): &(usize, _)| self.width(&self.rows[head]) <= 3 && !self.are_states(&self.rows[head..]);
        let may_be_cells = size.as_ref().is_none_or(is_narrow);
        if let Some((head, columns)) =
            self.named_columns().or_else(|| may_be_cells.then(|| self.bare_columns(draft))?)
        {
            let board = Board::Cells(CellList::new(columns, self.states, memory));
            return Layout { head, blanks_are_dead: false, board };
        }
        let mut fields = Fields::default();
        let head = if let Some((head, size)) = size {
            if let Some((width, height)) = size {
                draft.hints.set_size(self.first_line, width, height);
                fields.height = Some(height);
            }
            if size.is_none() || self.rows[..head].concat().iter().filter_map(|word| integer(word)).count() > 2 {
                draft.note("skipped the numbers above the matrix, which give its size or counts");
            }
            head
        } else {
            usize::from(self.has_heading())
        };
        let heading = self.rows.first().filter(|_| head > 0 && size.is_none());
        self.find_cells(heading, &self.rows[head..], &mut fields, draft);
        let blanks_are_dead = fields.blanks_are_dead;
        Layout { head, blanks_are_dead, board: Board::Matrix(MatrixBuilder::new(fields, self.states, memory)) }
    }
}
