//! Writing a fixed area of the world as text, for the frames of a run.

use std::io::Write;

use num_bigint::BigInt;

use super::PatternFile;
use super::listing::Listing;
use super::text_style::TextStyle;
use crate::{Rect, Result};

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
