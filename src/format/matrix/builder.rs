//! Collects the fields of a matrix, row by row, and checks them.

use std::ops::Range;

use super::errors;
use super::values::{self, is_digits};
use crate::error::quoted;
use crate::format::canvas::Canvas;
use crate::format::draft::Draft;
use crate::format::symbols::either_could_be_alive;
use crate::{Error, Pattern, Result};

/// How the fields of a matrix make its cells.
#[derive(Clone, Default)]
pub(super) struct Fields {
    /// The number of empty fields that every row starts with.
    pub margin: usize,
    /// The fields that are cells, if not all are.
    pub cells: Option<Range<usize>>,
    pub blanks_are_dead: bool,
    /// A field holds a whole row, with a digit for each cell.
    pub has_digit_rows: bool,
    /// The cells are symbols or words, and not only numbers.
    pub has_symbols: bool,
    /// The sample has a live cell that is written as its state.
    pub has_live_number: bool,
    /// One row holds the whole board, which is so wide.
    pub fold_at: Option<u64>,
    /// The rows after so many are another board's.
    pub height: Option<u64>,
}

#[derive(Default)]
pub(super) struct MatrixBuilder {
    canvas: Canvas,
    states: u16,
    fields: Fields,
    /// The live cell is a symbol, a word or 255. Unlike that of `fields`, this may come true after a sample of zeros.
    has_symbols: bool,
    /// A `0` or a `1` is the next cell, with nothing to check.
    is_plain: bool,
    /// How many fields of this row have come, unless it is plain.
    field: usize,
    /// An empty field has come, which is allowed only at the end of a row.
    after_blank: bool,
    /// How the dead and the live cell are written, if they are symbols.
    spellings: [Option<String>; 2],
    width: u64,
    height: u64,
}

impl MatrixBuilder {
    pub fn new(fields: Fields, states: u16, memory: u64) -> Self {
        let has_symbols = fields.has_symbols;
        let mut matrix = Self { canvas: Canvas::new(memory), states, fields, has_symbols, ..Self::default() };
        matrix.start_row();
        matrix
    }

    fn start_row(&mut self) {
        self.canvas.start_row(0, self.height as i64);
        self.is_plain = self.fields.cells.is_none() && self.fields.fold_at.is_none() && !self.has_symbols;
    }

    /// Whether a row of bare bits needs no checks, if it is written with or without separators.
    pub fn takes_bits(&self, is_one_word: bool) -> bool {
        self.is_plain && (!is_one_word || self.fields.has_digit_rows)
    }

    #[inline]
    pub fn push_bit(&mut self, bit: u8) -> Result<()> {
        self.canvas.push(bit)
    }

    #[inline]
    pub fn push(&mut self, word: &str) -> Result<()> {
        match word.as_bytes() {
            [digit @ (b'0' | b'1')] if self.is_plain => self.canvas.push(digit - b'0'),
            _ => self.push_other(word),
        }
    }

    fn push_other(&mut self, word: &str) -> Result<()> {
        let field = self.field;
        self.field += 1;
        if field < self.fields.margin && !word.is_empty() {
            let row = self.height + 1;
            return Err(Error::invalid(format!(
                "row 1 starts with an empty field, but row {row} does not; write every dead cell as 0"
            )));
        } else if self.fields.cells.as_ref().is_some_and(|cells| !cells.contains(&field)) {
            return Ok(());
        } else if word.is_empty() && !self.fields.blanks_are_dead {
            self.after_blank = true;
            self.is_plain = false;
            return Ok(());
        } else if self.after_blank {
            return Err(Error::invalid(format!("{} is empty, though other dead cells are written as 0", self.place())));
        } else if self.fields.has_digit_rows && is_digits(word) {
            return (0..word.len()).try_for_each(|at| self.push_cell(&word[at..=at]));
        }
        self.push_cell(word)
    }

    #[inline]
    fn push_cell(&mut self, word: &str) -> Result<()> {
        let state = match word.as_bytes() {
            [] => 0,
            [digit @ (b'0' | b'1')] if !self.has_symbols => digit - b'0',
            _ => self.state(word)?,
        };
        if self.fields.fold_at == Some(self.canvas.row_length()) {
            self.close_row()?;
        }
        self.canvas.push(state)
    }

    fn place(&self) -> String {
        errors::place(self.height as usize, self.canvas.row_length() as usize)
    }

    fn state(&mut self, word: &str) -> Result<u8> {
        let number = values::state(word, self.states);
        let symbol = || {
            let is_full_byte = self.states == 2 && values::number(word) == Some(255.0);
            let state = values::symbol(word).or(is_full_byte.then_some(1))?;
            self.has_symbols = self.has_symbols || state == 1 && !self.fields.has_live_number && self.canvas.is_blank();
            self.is_plain &= !self.has_symbols;
            self.has_symbols.then_some(state)
        };
        let Some(state) = number.or_else(symbol) else {
            return Err(match word.trim() {
                "..." | "…" | "⋮" => Error::invalid(format!(
                    "{} is \"...\": the matrix was shortened when it was printed; print it all",
                    self.place()
                )),
                word => errors::not_a_state(&self.place(), quoted(word), self.states),
            });
        };
        if let Some(spelling) = self.spellings.get_mut(usize::from(state)).filter(|_| self.has_symbols) {
            let first = spelling.get_or_insert_with(|| word.into());
            let is_same_number = || values::number(word).is_some_and(|number| values::number(first) == Some(number));
            if !first.eq_ignore_ascii_case(word) && !is_same_number() {
                return Err(either_could_be_alive(first, word));
            }
        }
        Ok(state)
    }

    pub fn end_row(&mut self) -> Result<()> {
        self.field = 0;
        self.after_blank = false;
        self.close_row()
    }

    fn close_row(&mut self) -> Result<()> {
        let length = self.canvas.end_row()?;
        if self.height == 0 && length == 0 {
            return Err(Error::invalid("the first row of the matrix has no cells"));
        } else if self.height > 0 && length != self.width && !self.fields.has_symbols {
            return Err(errors::ragged_row(self.height as usize, length as usize, self.width as usize));
        }
        self.width = self.width.max(length);
        self.height += 1;
        self.start_row();
        Ok(())
    }

    pub fn size(&self) -> (u64, u64) {
        (self.width, self.height)
    }

    pub fn is_complete(&self) -> bool {
        self.fields.height.is_some_and(|height| self.height >= height)
    }

    pub fn finish(self, draft: &mut Draft) -> Result<Pattern> {
        if let Some(alive) = &self.spellings[1] {
            draft.note(format!("read {} as the live cell", quoted(alive)));
        }
        draft.set_board(self.width, self.height)?;
        self.canvas.finish()
    }
}
