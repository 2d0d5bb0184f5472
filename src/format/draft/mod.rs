//! A pattern file while it is being read: all but the cells.

mod comments;
mod hints;
mod lines;
mod settings;
mod states;

use hints::Hints;
pub(super) use lines::{SkippedLines, in_the_middle};
use num_bigint::BigInt;
pub(super) use settings::{Value, rule_named_in, settings, size_in};
pub(super) use states::States;

use super::overrides::{Overrides, Placement};
use super::{Metadata, PatternFile};
use crate::error::quoted;
use crate::rule::Markup;
use crate::{Error, NamedRule, Pattern, Result, Rule, Topology};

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
    /// The rule's states include those of LifeHistory or LifeSuper.
    pub has_marks: bool,
    /// What comes before the cells: any text, the comments of a `.cells` file, or the start of a JSON object.
    pub has_caption: bool,
    pub is_plaintext: bool,
    pub is_in_object: bool,
    pub hints: Hints,
    /// The note on the last text that was skipped.
    skipped: Option<String>,
    /// The pattern starts with the header of its format.
    pub has_header: bool,
    has_rule: bool,
    in_script: bool,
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
        let had_begun = std::mem::replace(&mut self.cells_begun, true);
        let markup = match self.rule_text.take() {
            _ if had_begun => None,
            Some((line, text)) => self.parse_rule(line, &text)?,
            None => self.take_late_rule()?,
        };
        Ok(States { count: self.rule.states(), markup })
    }

    /// Takes the rule from the text around the pattern, if nothing else has named one.
    pub fn take_late_rule(&mut self) -> Result<Option<Markup>> {
        let Some((line, text)) = self.hints.rule.clone().filter(|_| !self.has_rule) else { return Ok(None) };
        let markup = self.parse_rule(line, &text)?;
        if self.overrides.rule.is_none() && self.rule != Rule::life() && self.hints.is_in_comment {
            self.note(format!("took the rule {} from the comment on line {line}", self.rule));
        }
        Ok(markup)
    }

    /// Makes the cells a board of this size, with dead edges unless the rule came with a grid.
    pub fn set_board(&mut self, width: u64, height: u64) -> Result<()> {
        if width == 0 || height == 0 {
            return Err(Error::invalid("the matrix has no cells"));
        }
        self.placement.frame = Some((width, height));
        if self.topology.is_plane() {
            self.topology = Topology::walls(width, height)?;
        }
        Ok(())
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
        if let Some(note) = NamedRule::note_on(text).filter(|_| self.overrides.rule.is_none()) {
            self.note(note);
        }
        self.has_rule = true;
        self.hints.is_rule_settled = true;
        self.has_marks = markup.is_some();
        self.rule = rule;
        self.topology = topology.unwrap_or(self.topology);
        Ok(markup)
    }

    pub fn finish(mut self, pattern: Pattern) -> Result<PatternFile> {
        // An empty board is believed if the file has a header or gives its size.
        let is_sized = self.hints.confirms(self.placement.frame) || self.has_header;
        if let Some(skipped) = self.skipped.as_ref().filter(|_| pattern.is_empty() && !is_sized) {
            return Err(Error::invalid(format!(
                "found no live cell, and {skipped}; if the board is empty, remove that"
            )));
        }
        self.notes.extend(self.hints.notes(self.has_rule || self.overrides.rule.is_some(), self.placement.frame));
        self.metadata.name = self.metadata.name.or(self.hints.name);
        self.metadata.author = self.metadata.author.or(self.hints.author);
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
