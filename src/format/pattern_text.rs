//! Bare patterns from text and to text.

use std::fmt;
use std::str::FromStr;

use super::{Format, PatternFile, ReadOptions, export};
use crate::library::Entry;
use crate::platform::default_memory;
use crate::{Edges, Error, Neighborhood, Pattern, Result, Rule, Topology};

/// A pattern is shown as a picture up to this many cells on a side, and as RLE up to this many live ones.
const LARGEST_PICTURE: u64 = 80;
const MOST_CELLS_LISTED: u32 = 1_000_000;

/// Reads what [`PatternFile::parse`] does: RLE, a picture, a matrix, an apgcode, a name from the library, and more.
///
/// Only the cells are kept, from (0, 0) unless the text gives a position. For the rule, and for notes on anything that
/// was skipped, parse a [`PatternFile`].
///
/// ```
/// use gliderlab::Pattern;
///
/// let glider: Pattern = ".O.\n..O\nOOO".parse()?;
/// assert_eq!(glider, "bo$2bo$3o!".parse()?);
/// # Ok::<(), gliderlab::Error>(())
/// ```
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(PatternFile::parse(text, &ReadOptions { edges: Some(Edges::None), ..ReadOptions::default() })?.pattern)
    }
}

/// Writes text that parses to an equal pattern: a picture, below its position unless that is (0, 0).
///
/// A pattern of more than 80 cells on a side, or of more than two states, is written as RLE, and a huge one as macrocell.
///
/// ```
/// let glider: gliderlab::Pattern = "glider".parse()?;
/// assert_eq!(glider.to_string(), ".O.\n..O\nOOO");
/// assert_eq!(glider.shift(5, -2)?.to_string(), "#CXRLE Pos=5,-2\n.O.\n..O\nOOO");
/// # Ok::<(), gliderlab::Error>(())
/// ```
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = u16::from(self.max_state().max(1)) + 1;
        // Text can hold further states only under a rule that has them.
        let rule = Rule::from_counts(Neighborhood::Moore, 0b1000, 0b1100, states).map_err(|_| fmt::Error)?;
        let file = PatternFile::new(self.clone(), rule, Topology::plane());
        let bounds = self.bounds();
        let (width, height) = bounds.as_ref().map_or((1, 1), |bounds| bounds.saturating_size());
        let as_text = |format| {
            let mut text = Vec::new();
            export(&file, format, None, &mut text, default_memory()).ok()?;
            String::from_utf8(text).ok()
        };
        let text = if states == 2 && width.max(height) <= LARGEST_PICTURE {
            if let Some(bounds) = bounds.filter(|bounds| bounds.x().bits() + bounds.y().bits() > 0) {
                writeln!(f, "#CXRLE Pos={},{}", bounds.x(), bounds.y())?;
            }
            as_text(Format::Cells)
        } else {
            let is_listed = self.population() <= MOST_CELLS_LISTED.into();
            is_listed.then(|| as_text(Format::Rle)).flatten().or_else(|| as_text(Format::Macrocell))
        };
        f.write_str(text.ok_or(fmt::Error)?.trim_end())
    }
}

impl Entry {
    /// Its cells, with their top-left corner at (0, 0). They run under [`Entry::rule`].
    ///
    /// ```
    /// let gun = gliderlab::library::find("gosper-gun").unwrap().pattern();
    /// assert_eq!(gun.population(), 36.into());
    /// ```
    pub fn pattern(&self) -> Pattern {
        self.to_rle().parse().expect("the library holds valid patterns")
    }
}
