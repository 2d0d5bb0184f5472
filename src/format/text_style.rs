//! How a board was spelled in text, so that it can go out as it came in.

use std::io::Write;

use super::listing::{Listing, push_number};
use crate::{Rect, Result};

/// How much of a board's text its style is taken from.
pub(super) const STYLE_SAMPLE: usize = 48 << 10;

/// Dead and live cells that go together. They complete a style whose board had only one of the two.
const USUAL_SYMBOLS: [[&str; 2]; 11] = [
    [".", "O"],
    ["0", "1"],
    ["0.", "1."],
    ["0.0", "1.0"],
    ["false", "true"],
    ["False", "True"],
    ["FALSE", "TRUE"],
    ["dead", "alive"],
    ["□", "■"],
    ["░", "█"],
    ["⬜", "⬛"],
];

/// The symbols of a picture or a matrix, and all that stands between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TextStyle {
    /// The dead and the live cell. Further states are written as numbers.
    pub(super) symbols: [String; 2],
    pub(super) before: String,
    pub(super) between_cells: String,
    pub(super) between_rows: String,
    pub(super) after: String,
    /// The line above and below a framed picture, with its line end.
    pub(super) border: String,
    /// The width and the height that the board had.
    pub(super) size: (u64, u64),
}

impl TextStyle {
    /// One row on each line, with nothing around it. A symbol that is missing becomes the other's usual partner.
    pub(super) fn plain(symbols: [Option<&str>; 2], between_cells: &str, size: (u64, u64)) -> Self {
        let symbol = |state: usize| {
            let usual = USUAL_SYMBOLS.iter().find(|usual| Some(usual[1 - state]) == symbols[1 - state]);
            let is_number = symbols[1 - state].is_some_and(|other| other.parse::<f64>().is_ok());
            symbols[state].unwrap_or(usual.unwrap_or(&USUAL_SYMBOLS[usize::from(is_number)])[state]).to_owned()
        };
        Self {
            symbols: [0, 1].map(symbol),
            before: String::new(),
            between_cells: between_cells.into(),
            between_rows: "\n".into(),
            after: "\n".into(),
            border: String::new(),
            size,
        }
    }

    /// Whether it has a way to write each state up to this one.
    pub(super) fn can_write(&self, state: u8) -> bool {
        let has_numbers = self.symbols[1].parse() == Ok(1.0);
        state <= 1 || has_numbers && (state <= 9 || !self.between_cells.is_empty())
    }

    /// What to write of the plane, for cells within `bounds`: the board as it was, and more if cells have left it. Once
    /// they all have, it is only their bounds.
    pub(super) fn frame_for(&self, bounds: &Rect) -> Rect {
        let board = Rect::new(0, 0, self.size.0, self.size.1);
        let both = board.spanning(bounds);
        let overlaps =
            *both.width() < board.width() + bounds.width() && *both.height() < board.height() + bounds.height();
        if overlaps { both } else { bounds.clone() }
    }

    pub(super) fn write(&self, listing: &Listing, out: &mut dyn Write) -> Result<()> {
        // A frame fits only the width that it was drawn for.
        if !self.border.is_empty() && listing.width != self.size.0 {
            let symbols = self.symbols.each_ref().map(|symbol| Some(symbol.as_str()));
            return Self::plain(symbols, &self.between_cells, self.size).write(listing, out);
        }
        out.write_all(self.border.as_bytes())?;
        let mut gap = &self.before;
        let mut text = Vec::new();
        listing.for_each_row(&mut |states, ends_row| {
            text.clear();
            for &state in states {
                text.extend(std::mem::replace(&mut gap, &self.between_cells).bytes());
                match self.symbols.get(usize::from(state)) {
                    Some(symbol) => text.extend(symbol.bytes()),
                    None => push_number(&mut text, state.into()),
                }
            }
            if ends_row {
                gap = &self.between_rows;
            }
            Ok(out.write_all(&text)?)
        })?;
        Ok(write!(out, "{}{}", self.after, self.border)?)
    }

    pub(super) fn bytes_for_a_cell(&self) -> usize {
        self.symbols[0].len().max(self.symbols[1].len()) + self.between_cells.len()
    }
}
