//! A pattern file while it is being read: all but the cells.

mod comments;
mod hints;
mod lines;
mod rule;
mod settings;
mod states;

use hints::Hints;
pub(super) use lines::{SkippedLines, in_the_middle};
use num_bigint::BigInt;
pub(super) use settings::{Value, rule_named_in, settings, size_in};
pub(super) use states::States;

use super::file::Placement;
use super::overrides::Overrides;
use super::{Format, Metadata, PatternFile};
use crate::{Error, Pattern, Result, Rule, Topology};

#[derive(Default)]
pub(super) struct Draft {
    pub overrides: Overrides,
    pub metadata: Metadata,
    pub placement: Placement,
    pub topology: Topology,
    /// The line that an error is about, if that is not the one being read.
    pub error_line: Option<u64>,
    /// The error is in a rule file that the file carries, and has its line already.
    pub error_names_line: bool,
    /// The rule as the file spells it, and its line.
    rule_text: Option<(u64, String)>,
    /// The rule that gives the states their meaning: the file's, or else the user's, or else Life.
    pub rule: Rule,
    /// A rule file that the file carries, and its first line.
    definition: Option<(u64, String)>,
    /// Some text comes before the cells.
    pub has_caption: bool,
    /// That text ends in a comment of a `.cells` file.
    pub is_plaintext: bool,
    /// That text opens a JSON object.
    pub is_in_object: bool,
    pub hints: Hints,
    /// The note on the last text that was skipped.
    skipped: Option<String>,
    /// The pattern starts with the header of its format.
    pub has_header: bool,
    /// The only state letters in the runs are `B` and `O`, which may be `b` and `o` in capitals.
    pub has_capitals: bool,
    /// The line of the first run in the highest state.
    pub highest_state_line: Option<u64>,
    /// The cells came as a list of coordinates.
    pub is_cell_list: bool,
    /// The file's rule has been parsed.
    has_rule: bool,
    /// The comments are within the `[[` and `]]` of a LifeViewer script.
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

    pub fn finish(mut self, pattern: Pattern) -> Result<PatternFile> {
        let pattern = self.fit_to_rule(pattern)?;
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
        let Self { rule, topology, generation, metadata, notes, placement, .. } = self;
        let (x, y) = self.position.unwrap_or_default();
        let file =
            PatternFile { pattern: pattern.shift(x, y)?, rule, topology, generation, metadata, notes, placement };
        let mut file = self.overrides.apply(file, placement)?;
        // A list goes back out as Life 1.06, unless that would lose its rule.
        if self.is_cell_list && file.rule != Rule::life() {
            file.metadata.format = Some(Format::Rle);
        }
        Ok(file)
    }
}
