//! What a reader has learnt about a file so far.

mod comments;
mod lines;
mod states;

use num_bigint::BigInt;
pub(super) use states::States;

use super::setup::{Layout, Setup};
use super::{Metadata, PatternFile};
use crate::error::quoted;
use crate::rule::Markup;
use crate::{Pattern, Result, Rule, Topology};

pub(super) struct Draft<'a> {
    pub setup: &'a Setup,
    pub metadata: Metadata,
    pub layout: Layout,
    pub topology: Topology,
    /// The line that an error is about, if that is not the one being read.
    pub blamed_line: Option<u64>,
    /// The rule as the file spells it, and its line.
    rule_text: Option<(u64, String)>,
    rule: Rule,
    cells_begun: bool,
    position: Option<(BigInt, BigInt)>,
    generation: BigInt,
    comment_bytes: usize,
    notes: Vec<String>,
}

impl<'a> Draft<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            metadata: Metadata::default(),
            layout: Layout::default(),
            topology: Topology::plane(),
            blamed_line: None,
            rule_text: None,
            rule: Rule::life(),
            cells_begun: false,
            position: None,
            generation: BigInt::ZERO,
            comment_bytes: 0,
            notes: Vec::new(),
        }
    }

    /// Adds a note, unless it is there already.
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn name_rule(&mut self, line: u64, rule: &str) {
        if self.cells_begun {
            self.note("ignored a rule that comes after the first cells");
        } else {
            self.rule_text = Some((line, rule.trim().into()));
        }
    }

    /// Settles the rule. A reader calls this before its first cell.
    pub fn begin_cells(&mut self) -> Result<States> {
        self.cells_begun = true;
        let chosen = States { count: self.setup.rule.as_ref().map_or(2, Rule::states), markup: None };
        let Some((line, text)) = self.rule_text.take() else { return Ok(chosen) };
        match Markup::parse_rule(&text) {
            Ok((rule, topology, markup)) => {
                if markup.is_some() {
                    self.note(format!(
                        "read the live cells of this {} file as {rule}, without its marks",
                        quoted(&text)
                    ));
                }
                self.rule = rule;
                self.topology = topology.unwrap_or(self.topology);
                Ok(States { count: self.rule.states(), markup })
            }
            Err(_) if self.setup.rule.is_some() => {
                self.topology = text.find(':').and_then(|colon| text[colon..].parse().ok()).unwrap_or(self.topology);
                Ok(chosen)
            }
            Err(error) => {
                self.blamed_line = Some(line);
                Err(error)
            }
        }
    }

    pub fn finish(self, pattern: Pattern) -> Result<PatternFile> {
        let Self { rule, topology, generation, metadata, notes, .. } = self;
        let (x, y) = self.position.unwrap_or_default();
        let file = PatternFile { pattern: pattern.shift(x, y)?, rule, topology, generation, metadata, notes };
        self.setup.apply(file, self.layout)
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
