//! What a pattern file holds.

use std::io::Write;

use num_bigint::BigInt;

use super::Format;
use super::text_style::TextStyle;
use crate::{Pattern, Result, Rule, Topology};

/// What a file says about its pattern, beyond what it takes to run it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metadata {
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found it, or wrote the file.
    pub author: Option<String>,
    /// The lines of comment, without their marks.
    pub comments: Vec<String>,
    /// The format that it was read from.
    pub format: Option<Format>,
    pub(crate) text_style: Option<TextStyle>,
}

impl Metadata {
    /// Writes the name, author and comments after their `marks`. A line break in them never starts a line of its own.
    pub(super) fn write(&self, marks: [&str; 3], out: &mut dyn Write) -> Result<()> {
        let comments = self.comments.iter().flat_map(|comment| comment.split('\n')).map(|line| (marks[2], line));
        let fields = [(marks[0], &self.name), (marks[1], &self.author)];
        for (mark, words) in fields.iter().filter_map(|(mark, words)| Some((*mark, words.as_deref()?))).chain(comments)
        {
            let line = format!("{mark}{}", words.replace(|c: char| c.is_control() && c != '\t', " "));
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// How the input placed its cells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placement {
    /// The size that the input claims, as a rectangle that starts at (0, 0) unless the input has a position.
    pub frame: Option<(u64, u64)>,
    pub has_position: bool,
}

/// A pattern with its rule, grid, generation and [`Metadata`]: all that a file can hold.
///
/// ```
/// use gliderlab::{PatternFile, ReadOptions, WriteOptions};
///
/// let file = PatternFile::parse("[[0,1,0],[0,1,0],[0,1,0]]", &ReadOptions::default())?;
/// let metadata = file.metadata().clone();
/// let mut universe = file.into_universe()?;
/// universe.advance(1)?;
///
/// let mut json = Vec::new();
/// PatternFile::from_universe(&universe).with_metadata(metadata).write(&mut json, &WriteOptions::default())?;
/// assert_eq!(json, b"[[0,0,0],[1,1,1],[0,0,0]]\n");
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PatternFile {
    pub(crate) pattern: Pattern,
    pub(crate) rule: Rule,
    pub(crate) topology: Topology,
    pub(crate) generation: BigInt,
    pub(crate) metadata: Metadata,
    pub(crate) notes: Vec<String>,
    pub(crate) placement: Placement,
}

impl PatternFile {
    /// A file at generation 0, with no metadata.
    pub fn new(pattern: Pattern, rule: Rule, topology: Topology) -> Self {
        Self {
            pattern,
            rule,
            topology,
            generation: BigInt::ZERO,
            metadata: Metadata::default(),
            notes: Vec::new(),
            placement: Placement::default(),
        }
    }

    /// The same cells, renumbered as another generation.
    pub fn with_generation(self, generation: impl Into<BigInt>) -> Self {
        Self { generation: generation.into(), ..self }
    }

    /// The same cells with other metadata.
    pub fn with_metadata(self, metadata: Metadata) -> Self {
        Self { metadata, ..self }
    }

    /// The cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The rule. It is Life if the file names none.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The grid.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The generation that the cells are at.
    pub fn generation(&self) -> &BigInt {
        &self.generation
    }

    /// The name, author, comments and format.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// What was skipped, clipped or converted on the way in. Show these to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
