//! Sorting the lines of a file into the pattern's own, comments, and other text.

use super::Draft;
use crate::error::quoted;
use crate::format::strings::{is_blank, strip_prefix_any_case};
use crate::format::text::Text;
use crate::words::counted;
use crate::{Error, Result};

/// Consecutive lines that are not part of the pattern.
#[derive(Default)]
pub(in crate::format) struct SkippedLines {
    first: Option<(u64, String)>,
    pub last: u64,
    pub count: u64,
    /// They are only the start or the end of a line of the pattern, such as `array(`.
    pub is_beside_pattern: bool,
    pub holds_pattern: bool,
}

impl SkippedLines {
    pub fn add(&mut self, number: u64, line: &str) {
        self.first.get_or_insert_with(|| (number, quoted(line)));
        // A very long line comes in pieces.
        self.count += u64::from(number != self.last);
        self.last = number;
    }
}

pub(in crate::format) fn in_the_middle(shown: &str) -> Error {
    Error::invalid(format!("{shown} is in the middle of the pattern, but is no part of it"))
}

fn is_header(line: &str) -> bool {
    ["#Life 1.0", "#MCell", "[M2]"].iter().any(|header| strip_prefix_any_case(line, header).is_some())
}

impl Draft {
    /// Reads to the end of the text or to another header, and gives `row` each line that `belongs` to the pattern.
    /// Other text ends the pattern. If more rows follow it, it is probably a damaged row, and so an error.
    pub fn rows(
        &mut self,
        text: &mut Text,
        belongs: &dyn Fn(&str) -> bool,
        row: &mut dyn FnMut(&mut Self, u64, &str) -> Result<()>,
    ) -> Result<()> {
        let mut skipped = SkippedLines::default();
        let mut number = text.next_line_number();
        while let Some(line) = text.next_line()? {
            if matches!(line.as_bytes(), [b'#' | b'[', ..]) && self.cells_begun && is_header(line) {
                text.put_back_line();
                break;
            } else if !belongs(line) {
                if !self.comment(number, line)? && !is_blank(line) {
                    skipped.add(number, line);
                }
            } else if let Some((number, shown)) = skipped.first.as_ref().filter(|_| !is_blank(line)) {
                self.error_line = Some(*number);
                return Err(in_the_middle(shown));
            } else if skipped.count == 0 {
                row(self, number, line)?;
            }
            number += 1;
        }
        self.note_skipped(skipped, "after");
        Ok(())
    }

    pub fn note_skipped(&mut self, skipped: SkippedLines, place: &str) {
        let Some((number, shown)) = skipped.first else { return };
        let lines = counted(skipped.count, "line");
        let what = format!("skipped {lines} of text {place} the pattern, from line {number}: {shown}");
        self.note(match skipped.holds_pattern {
            true => format!(
                "{what}. That may hold another pattern: to read it, give it alone; to join the two, remove what parts them"
            ),
            false => what.clone(),
        });
        if !skipped.is_beside_pattern {
            self.skipped = Some(what);
        }
    }
}
