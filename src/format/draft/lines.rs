//! Sorting the lines of a file into the pattern's own, comments, and other text.

use super::{Draft, is_blank};
use crate::error::quoted;
use crate::format::cleanup::strip_prefix_any_case;
use crate::format::text::Text;
use crate::words::counted;
use crate::{Error, Result};

/// Consecutive lines that are not part of the pattern.
#[derive(Default)]
struct SkippedLines {
    first: Option<(u64, String)>,
    count: u64,
}

impl SkippedLines {
    fn add(&mut self, number: u64, line: &str) {
        self.first.get_or_insert_with(|| (number, quoted(line)));
        self.count += 1;
    }
}

impl Draft {
    /// Takes in the text before the pattern.
    pub fn preamble(&mut self, text: &str) -> Result<()> {
        let mut skipped = SkippedLines::default();
        for (number, line) in (1..).zip(text.lines()) {
            self.error_line = Some(number);
            let after_key = strip_prefix_any_case(line.trim(), "rule").map(str::trim_start);
            if let Some(rule) = after_key.and_then(|rest| rest.strip_prefix('=')) {
                self.set_rule_text(number, rule);
            } else if !self.comment(number, line)? && !is_blank(line) {
                skipped.add(number, line);
            }
        }
        self.error_line = None;
        self.note_skipped(skipped, "before");
        Ok(())
    }

    /// Reads to the end of the text, and gives `row` each line that `belongs` to the pattern. Other text ends the
    /// pattern. If more rows follow it, it is probably a damaged row, and so an error.
    pub fn rows(
        &mut self,
        text: &mut Text,
        belongs: &dyn Fn(&str) -> bool,
        row: &mut dyn FnMut(&mut Self, u64, &str) -> Result<()>,
    ) -> Result<()> {
        let mut skipped = SkippedLines::default();
        let mut number = text.next_line_number();
        while let Some(line) = text.next_line()? {
            if !belongs(line) {
                if !self.comment(number, line)? && !is_blank(line) {
                    skipped.add(number, line);
                }
            } else if let Some((number, shown)) = skipped.first.as_ref().filter(|_| !is_blank(line)) {
                self.error_line = Some(*number);
                return Err(Error::invalid(format!("{shown} is in the middle of the pattern, but is no part of it")));
            } else if skipped.count == 0 {
                row(self, number, line)?;
            }
            number += 1;
        }
        self.note_skipped(skipped, "after");
        Ok(())
    }

    /// Reads what follows a pattern that has ended.
    pub fn rest(&mut self, text: &mut Text) -> Result<()> {
        self.rows(text, &|_| false, &mut |_, _, _| Ok(()))
    }

    fn note_skipped(&mut self, skipped: SkippedLines, place: &str) {
        if let Some((number, shown)) = skipped.first {
            let lines = counted(skipped.count, "line");
            self.note(format!("skipped {lines} of text {place} the pattern, from line {number}: {shown}"));
        }
    }
}
