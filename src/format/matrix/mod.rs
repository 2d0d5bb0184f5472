//! Matrices of states, as spreadsheets and programming languages print them.

pub(super) mod errors;
pub(super) mod lists;
mod memory;
pub(super) mod table;

use std::io::Write;

use super::Format;
use super::canvas::Canvas;
use super::draft::{Draft, States};
use super::listing::{Listing, push_number};
use crate::error::quoted;
use crate::{Error, Pattern, Rect, Result, Topology};

/// The number that a word stands for: `1`, `1.0`, `1e0`, `true` or any of them in quotes.
fn number(word: &str) -> Option<f64> {
    if let [digit @ b'0'..=b'9'] = word.as_bytes() {
        return Some(f64::from(digit - b'0'));
    }
    match word.trim_matches([' ', '"', '\'']) {
        word if word.eq_ignore_ascii_case("true") => Some(1.0),
        word if word.eq_ignore_ascii_case("false") => Some(0.0),
        word if word.contains(',') => word.replacen(',', ".", 1).parse().ok(),
        word => word.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}

/// Whether a word is a whole row, with one digit for each cell.
fn is_digits(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Collects the rows of a matrix, and checks that they are equally long.
#[derive(Default)]
struct MatrixBuilder {
    canvas: Canvas,
    states: States,
    row: Vec<u8>,
    width: usize,
    height: i64,
}

impl MatrixBuilder {
    fn new(draft: &mut Draft) -> Result<Self> {
        Ok(Self { states: draft.begin_cells()?, canvas: Canvas::new(draft.overrides.memory), ..Self::default() })
    }

    #[inline]
    fn push(&mut self, word: &str) -> Result<()> {
        let state = match word.as_bytes() {
            [digit @ (b'0' | b'1')] => digit - b'0',
            _ => self.state(word)?,
        };
        self.row.push(state);
        Ok(())
    }

    fn state(&self, word: &str) -> Result<u8> {
        let last = self.states.count - 1;
        if let Some(state) = number(word).filter(|n| n.fract() == 0.0 && (0.0..=f64::from(last)).contains(n)) {
            return Ok(state as u8);
        }
        let place = errors::place(self.height as usize, self.row.len());
        Err(match word.trim() {
            "..." | "…" | "⋮" => Error::invalid(format!(
                "{place} is \"...\": the matrix was shortened when it was printed; print it all"
            )),
            "" => Error::invalid(format!("{place} is empty, though other dead cells are written as 0")),
            word => errors::not_a_state(&place, quoted(word), self.states.count),
        })
    }

    fn push_digits(&mut self, digits: &str) -> Result<()> {
        (0..digits.len()).try_for_each(|at| self.push(&digits[at..=at]))
    }

    fn end_row(&mut self) -> Result<()> {
        if self.height == 0 {
            self.width = self.row.len();
        } else if self.row.len() != self.width {
            return Err(errors::ragged_row(self.height as usize, self.row.len(), self.width));
        }
        self.canvas.add_row(0, self.height, &self.row)?;
        self.row.clear();
        self.height += 1;
        Ok(())
    }

    fn finish(self, draft: &mut Draft) -> Result<Pattern> {
        let width = self.width as u64;
        let height = self.height as u64;
        if width == 0 || height == 0 {
            return Err(Error::invalid("the matrix has no cells"));
        }
        draft.placement.frame = Some((width, height));
        if draft.topology.is_plane() {
            draft.topology = Topology::walls(width, height)?;
        }
        self.canvas.finish()
    }
}

pub(super) fn write(pattern: &Pattern, frame: &Rect, format: Format, out: &mut dyn Write, memory: u64) -> Result<()> {
    if pattern.crop(frame).population() != pattern.population() {
        return Err(Error::invalid("some cells lie outside the grid, so a matrix of its size cannot hold them"));
    }
    let listing = Listing::new(pattern, frame, frame.width() * (frame.height() + 2) * 2, memory)?;
    let [mut before, between, after, end] =
        if format == Format::Json { ["[[", ",[", "]", "]\n"] } else { ["", "", "\n", ""] };
    let mut line = Vec::new();
    listing.for_each_row(&mut |row| {
        line.clear();
        line.extend(std::mem::replace(&mut before, between).bytes());
        for &state in row {
            push_number(&mut line, state.into());
            line.push(b',');
        }
        line.pop();
        line.extend(after.bytes());
        Ok(out.write_all(&line)?)
    })?;
    Ok(out.write_all(end.as_bytes())?)
}
