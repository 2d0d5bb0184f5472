//! What a reader has learnt about a file so far, and the lines that all formats share: comments and stray text.

use num_bigint::BigInt;
use num_traits::Signed;

use super::cleanup::strip_prefix_any_case;
use super::setup::{Layout, Setup};
use super::text::Text;
use super::{Metadata, PatternFile, counted};
use crate::error::quoted;
use crate::limits::check_generation;
use crate::rule::Markup;
use crate::{Error, Pattern, Result, Rule, Topology};

const MAX_COMMENTS: usize = 100_000;
const MAX_COMMENT_BYTES: usize = 16 << 20;
/// More than enough for 2^1024. Longer numbers would be slow to parse.
const MAX_DIGITS: usize = 500;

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

/// The states that the cells of a file may have.
#[derive(Clone, Copy)]
pub(super) struct States {
    count: u16,
    markup: Option<Markup>,
}

impl States {
    pub fn count(self) -> u16 {
        self.count
    }

    /// Whether the file has no use for any state but 0 and 1.
    pub fn are_two(self) -> bool {
        self.count == 2 && self.markup.is_none()
    }

    /// The state of a cell for which the file has `written`.
    pub fn of(self, written: u64) -> Result<u8> {
        match (u8::try_from(written), self.markup) {
            (Ok(state), Some(markup)) => markup.plain_state(state),
            (Ok(state), None) if u16::from(state) < self.count => Ok(state),
            _ if self.count == 2 => Err(Error::invalid(format!("state {written} in a two-state rule"))),
            _ => Err(Error::invalid(format!("state {written} in a rule whose last state is {}", self.count - 1))),
        }
    }
}

/// Lines in a row that are no part of the pattern.
#[derive(Default)]
struct Stray {
    first: Option<(u64, String)>,
    count: u64,
}

impl Stray {
    fn add(&mut self, number: u64, line: &str) {
        self.first.get_or_insert_with(|| (number, quoted(line)));
        self.count += 1;
    }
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
                (self.rule, self.topology) = (rule, topology.unwrap_or(self.topology));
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

    /// Takes in the text before the pattern.
    pub fn preamble(&mut self, text: &str) -> Result<()> {
        let mut stray = Stray::default();
        for (number, line) in (1..).zip(text.lines()) {
            self.blamed_line = Some(number);
            let after_key = strip_prefix_any_case(line.trim(), "rule").map(str::trim_start);
            if let Some(rule) = after_key.and_then(|rest| rest.strip_prefix('=')) {
                self.name_rule(number, rule);
            } else if !self.comment(number, line)? && !is_blank(line) {
                stray.add(number, line);
            }
        }
        self.blamed_line = None;
        self.note_skipped(stray, "before");
        Ok(())
    }

    /// Reads to the end of the text, and gives `row` each line that `belongs` to the pattern. Other text ends the
    /// pattern; if it goes on after that, the text is more likely a mistake in it, and is refused.
    pub fn rows(
        &mut self,
        text: &mut Text,
        belongs: &dyn Fn(&str) -> bool,
        row: &mut dyn FnMut(&mut Self, u64, &str) -> Result<()>,
    ) -> Result<()> {
        let mut stray = Stray::default();
        let mut number = text.next_line_number();
        while let Some(line) = text.next_line()? {
            if !belongs(line) {
                if !self.comment(number, line)? && !is_blank(line) {
                    stray.add(number, line);
                }
            } else if let Some((number, shown)) = stray.first.as_ref().filter(|_| !is_blank(line)) {
                self.blamed_line = Some(*number);
                return Err(Error::invalid(format!("{shown} is in the middle of the pattern, but is no part of it")));
            } else if stray.count == 0 {
                row(self, number, line)?;
            }
            number += 1;
        }
        self.note_skipped(stray, "after");
        Ok(())
    }

    /// Reads what follows a pattern that has ended.
    pub fn rest(&mut self, text: &mut Text) -> Result<()> {
        self.rows(text, &|_| false, &mut |_, _, _| Ok(()))
    }

    fn note_skipped(&mut self, stray: Stray, place: &str) {
        if let Some((number, shown)) = stray.first {
            let lines = counted(stray.count, "line");
            self.note(format!("skipped {lines} of text {place} the pattern, from line {number}: {shown}"));
        }
    }

    /// Takes in a line if it is a comment, and says whether it was one.
    pub fn comment(&mut self, number: u64, line: &str) -> Result<bool> {
        let line = line.trim();
        if let Some(remark) = line.strip_prefix('!') {
            self.plain_comment(remark);
            return Ok(true);
        }
        let Some(tagged) = line.strip_prefix('#') else { return Ok(false) };
        let (tag, value) = tagged.split_once(char::is_whitespace).unwrap_or((tagged, ""));
        let (tag, field) = (tag.to_ascii_uppercase(), value.trim());
        match tag.as_str() {
            "C" | "D" | "" => self.remark(value),
            "N" | "O" if field.is_empty() => {}
            "N" if self.metadata.name.is_none() => self.metadata.name = Some(field.into()),
            "O" if self.metadata.author.is_none() => self.metadata.author = Some(field.into()),
            "N" | "O" => self.remark(value),
            "CXRLE" if !self.cells_begun => self.extended_header(field)?,
            "G" if self.metadata.format == Some(super::Format::Macrocell) => self.set_generation(field)?,
            "P" | "R" if coordinates(field).is_some() => self.note("ignored an XLife position line, as Golly does"),
            "R" if !field.is_empty() => self.name_rule(number, field),
            "LIFE" if field.starts_with("1.0") => {}
            "FRAMES" | "FRAME" => self.note("read only the last pattern of the file's timeline"),
            _ => self.remark(tagged),
        }
        Ok(true)
    }

    fn plain_comment(&mut self, remark: &str) {
        let field = |key| strip_prefix_any_case(remark.trim_start(), key).map(|value| value.trim().to_owned());
        match (field("name:"), field("author:")) {
            (Some(name), _) if self.metadata.name.is_none() => self.metadata.name = Some(name),
            (_, Some(author)) if self.metadata.author.is_none() => self.metadata.author = Some(author),
            _ => self.remark(remark.strip_prefix(' ').unwrap_or(remark)),
        }
    }

    fn remark(&mut self, remark: &str) {
        self.comment_bytes += remark.len();
        if self.metadata.comments.len() < MAX_COMMENTS && self.comment_bytes <= MAX_COMMENT_BYTES {
            self.metadata.comments.push(remark.into());
        } else {
            self.note("dropped the comments beyond the first 100,000 lines or 16 MiB");
        }
    }

    /// Golly's `Pos=x,y Gen=n`.
    fn extended_header(&mut self, fields: &str) -> Result<()> {
        let compact = fields.to_ascii_lowercase().replace(char::is_whitespace, "");
        let value_of = |key| {
            let (_, rest) = compact.split_once(key)?;
            rest.split(char::is_alphabetic).next().map(|value| value.trim_end_matches(','))
        };
        if let Some(position) = value_of("pos=") {
            let position = position.split_once(',').and_then(|(x, y)| integer(x).zip(integer(y)));
            self.position =
                Some(position.ok_or_else(|| Error::invalid("Pos needs two whole numbers, as in Pos=-3,5"))?);
            self.layout.placed = true;
        }
        value_of("gen=").map_or(Ok(()), |generation| self.set_generation(generation))
    }

    fn set_generation(&mut self, text: &str) -> Result<()> {
        let generation = integer(&text.replace(',', "")).filter(|generation| !generation.is_negative());
        self.generation = generation
            .ok_or_else(|| Error::invalid(format!("{} is not a generation from 0 to 2^1024", quoted(text))))?;
        check_generation(&self.generation)
    }

    pub fn finish(self, pattern: Pattern) -> Result<PatternFile> {
        let Self { rule, topology, generation, metadata, notes, .. } = self;
        let (x, y) = self.position.unwrap_or_default();
        let file = PatternFile { pattern: pattern.shift(x, y)?, rule, topology, generation, metadata, notes };
        self.setup.apply(file, self.layout)
    }
}

fn integer(text: &str) -> Option<BigInt> {
    (text.len() <= MAX_DIGITS).then(|| text.parse().ok())?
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
