//! A pattern file while it is being read: all but the cells.

mod comments;
mod lines;
mod states;

use num_bigint::BigInt;
pub(super) use states::States;

use super::overrides::{Overrides, Placement};
use super::{Metadata, PatternFile};
use crate::error::quoted;
use crate::rule::Markup;
use crate::{Pattern, Result, Rule, Topology};

#[derive(Default)]
pub(super) struct Draft {
    pub overrides: Overrides,
    pub metadata: Metadata,
    pub placement: Placement,
    pub topology: Topology,
    /// The line that an error is about, if that is not the one being read.
    pub error_line: Option<u64>,
    /// The rule as the file spells it, and its line.
    rule_text: Option<(u64, String)>,
    /// The rule that gives the states their meaning: the file's, or else the user's, or else Life.
    pub rule: Rule,
    cells_begun: bool,
    position: Option<(BigInt, BigInt)>,
    generation: BigInt,
    comment_bytes: usize,
    notes: Vec<String>,
}

impl Draft {
    pub fn new(overrides: Overrides) -> Self {
        Self { rule: overrides.rule.clone().unwrap_or_default(), overrides, ..Self::default() }
    }

    /// Adds a note, unless it is there already.
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn set_rule_text(&mut self, line: u64, rule: &str) {
        if self.cells_begun {
            self.note("ignored a rule that comes after the first cells");
        } else {
            self.rule_text = Some((line, rule.trim().into()));
        }
    }

    /// Parses the file's rule. A reader calls this before its first cell.
    pub fn begin_cells(&mut self) -> Result<States> {
        self.cells_begun = true;
        let markup = self.rule_text.take().map_or(Ok(None), |(line, text)| self.parse_rule(line, &text))?;
        Ok(States { count: self.rule.states(), markup })
    }

    fn parse_rule(&mut self, line: u64, text: &str) -> Result<Option<Markup>> {
        let (rule, topology, markup) = match (Markup::parse_rule(text), &self.overrides.rule) {
            (Ok(parsed), _) => parsed,
            // The user's rule stands in for one that is unknown, on the file's grid.
            (Err(_), Some(rule)) => (rule.clone(), text.find(':').and_then(|colon| text[colon..].parse().ok()), None),
            (Err(error), None) => {
                self.error_line = Some(line);
                return Err(error);
            }
        };
        if markup.is_some() {
            self.note(format!("read the live cells of this {} file as {rule}, without its marks", quoted(text)));
        }
        self.rule = rule;
        self.topology = topology.unwrap_or(self.topology);
        Ok(markup)
    }

    pub fn finish(self, pattern: Pattern) -> Result<PatternFile> {
        let Self { rule, topology, generation, metadata, notes, .. } = self;
        let (x, y) = self.position.unwrap_or_default();
        let file = PatternFile { pattern: pattern.shift(x, y)?, rule, topology, generation, metadata, notes };
        self.overrides.apply(file, self.placement)
    }
}

/// Two whole numbers, with spaces or a comma between them.
pub(super) fn coordinates(text: &str) -> Option<(i128, i128)> {
    let mut numbers = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    numbers.next()?.zip(numbers.next()?).filter(|_| numbers.next().is_none())
}

/// Whether a line is empty, or an empty row of a spreadsheet.
pub(super) fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"'))
}
