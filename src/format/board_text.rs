//! Writing a board in a [`TextStyle`], as a result or as a frame of a run.

use std::io::Write;

use num_bigint::BigInt;

use super::PatternFile;
use super::listing::{Listing, push_number};
use super::text_style::TextStyle;
use crate::{Rect, Result};

impl TextStyle {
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
}

impl PatternFile {
    /// The part of the world that a picture or a matrix of these cells shows. It is no part of the API.
    #[doc(hidden)]
    pub fn shown_area(&self) -> Rect {
        let bounds = self.pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, 1, 1));
        let style = self.metadata.text_style.as_ref().filter(|_| self.topology.is_plane());
        Rect::of_grid(self.topology, &style.map_or(bounds.clone(), |style| style.frame_for(&bounds)))
    }

    /// Writes the cells of an area in the style that the board came in, or else as a picture or as numbers. It is no
    /// part of the API.
    #[doc(hidden)]
    pub fn write_area(&self, area: &Rect, out: &mut dyn Write, memory: u64) -> Result<()> {
        let cells = self.pattern.crop(area);
        let last_state = (self.rule.states() - 1) as u8;
        let own = self.metadata.text_style.clone().filter(|style| style.can_write(last_state));
        let style = own.unwrap_or_else(|| match last_state {
            1 => TextStyle::plain([Some("."), None], "", (0, 0)),
            _ => TextStyle::plain([Some("0"), None], " ", (0, 0)),
        });
        style.write(&Listing::new(&cells, area, BigInt::ZERO, memory)?, out)
    }
}
