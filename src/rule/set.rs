//! Lists and ranges of rules.

use std::str::FromStr;

use super::block::birth_survival;
use super::{Neighborhood, Rule};
use crate::error::quoted;
use crate::{Error, ErrorKind, Result};

/// Rules in a fixed order, given one by one or as ranges.
///
/// The range `A..B` holds every rule with all of A's births and survivals, and none that B lacks. `all` is the range
/// of the 262,144 Life-like rules.
///
/// ```
/// let rules = gliderlab::RuleSet::parse(["Seeds", "B3/S23..B36/S238"])?;
/// let spellings: Vec<_> = rules.iter().map(|rule| rule.to_string()).collect();
/// assert_eq!(spellings, ["B2/S", "B3/S23", "B3/S238", "B36/S23", "B36/S238"]);
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleSet {
    spans: Vec<Span>,
    len: u64,
}

/// One rule, or a range that starts with it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Span {
    /// The place of its first rule in the set.
    start: u64,
    first: Rule,
    /// The counts that vary over the range, as in [`packed_counts`].
    free: u32,
}

impl RuleSet {
    /// Reads items that are each a rule, a name, a range or `all`.
    pub fn parse(items: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut set = Self::default();
        items.into_iter().try_for_each(|item| set.add(item.as_ref()))?;
        Ok(set)
    }

    /// Appends the items of a list that has one on each line. Blank lines are skipped, and `#` starts a comment.
    pub fn add_lines(&mut self, text: &str) -> Result<()> {
        for (index, line) in text.trim_start_matches('\u{feff}').replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
            // In `R2,C0,S1,B2,N#` the sign is a neighbourhood.
            let is_comment = |&at: &usize| !line[..at].to_ascii_uppercase().ends_with(",N");
            let item = &line[..line.match_indices('#').map(|(at, _)| at).find(is_comment).unwrap_or(line.len())];
            // A spreadsheet may quote each line, and pad it with empty columns.
            let item = item.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | ',' | ';'));
            if !item.is_empty() {
                self.add(item).map_err(|error| error.at(format_args!("line {}", index + 1)))?;
            }
        }
        Ok(())
    }

    /// Appends a rule, a name, a range or `all`.
    pub fn add(&mut self, item: &str) -> Result<()> {
        let item = if item.trim().eq_ignore_ascii_case("all") { "B/S..B012345678/S012345678" } else { item };
        let (first, free) = match (item.parse::<Rule>(), item.split_once("..")) {
            (Err(error), Some((first, last))) if error.kind() == ErrorKind::Invalid && !first.contains([',', '@']) => {
                parse_range(first, last).map_err(|error| error.at(format_args!("range {}", quoted(item))))?
            }
            (rule, _) => (rule?, 0),
        };
        self.add_span(first, free);
        Ok(())
    }

    /// Appends one rule.
    pub fn push(&mut self, rule: Rule) {
        self.add_span(rule, 0);
    }

    fn add_span(&mut self, first: Rule, free: u32) {
        self.spans.push(Span { start: self.len, first, free });
        self.len += 1 << free.count_ones();
    }

    /// How many rules there are.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The rules, in order. Within a range, survival varies fastest.
    pub fn iter(&self) -> impl Iterator<Item = Rule> + '_ {
        (0..self.len).map(|index| self.rule(index))
    }

    /// The rules and ranges in their canonical spelling, which [`RuleSet::parse`] reads back.
    pub(crate) fn items(&self) -> Vec<String> {
        let item = |span: &Span| match span.free.count_ones() {
            0 => span.first.portable_spelling(),
            bits => format!("{}..{}", self.spelling(span.start), self.spelling(span.start + (1 << bits) - 1)),
        };
        self.spans.iter().map(item).collect()
    }

    pub(crate) fn rule(&self, index: u64) -> Rule {
        let span = self.span(index);
        let Some((birth, survival)) = span.counts(index) else { return span.first.clone() };
        Rule::from_counts(span.first.neighborhood(), birth, survival, span.first.states())
            .expect("a rule between two valid ones is valid")
    }

    /// The birth and survival masks of a rule, if it is Life-like. This and `spelling` skip the cost of its table.
    pub(crate) fn life_like(&self, index: u64) -> Option<(u16, u16)> {
        let span = self.span(index);
        span.counts(index).filter(|_| span.first.states() == 2 && span.first.neighborhood() == Neighborhood::Moore)
    }

    pub(crate) fn spelling(&self, index: u64) -> String {
        let span = self.span(index);
        let spell = |counts| birth_survival::write_counts(counts, span.first.neighborhood(), span.first.states());
        span.counts(index).map_or_else(|| span.first.to_string(), spell)
    }

    fn span(&self, index: u64) -> &Span {
        &self.spans[self.spans.partition_point(|span| span.start <= index) - 1]
    }
}

impl Span {
    /// Spreads the bits of a rule's place in the range over the counts that vary.
    fn counts(&self, index: u64) -> Option<(u16, u16)> {
        let mut packed = packed_counts(&self.first)?;
        let mut place = index - self.start;
        let mut free = self.free;
        while place != 0 {
            packed |= (place as u32 & 1) << free.trailing_zeros();
            place >>= 1;
            free &= free - 1;
        }
        Some(((packed >> 16) as u16, packed as u16))
    }
}

/// The counts of a totalistic rule, with birth in the upper half.
fn packed_counts(rule: &Rule) -> Option<u32> {
    rule.counts().map(|(birth, survival)| u32::from(birth) << 16 | u32::from(survival))
}

fn parse_range(first: &str, last: &str) -> Result<(Rule, u32)> {
    let first = Rule::from_str(first)?;
    let last = Rule::from_str(last)?;
    if (first.neighborhood(), first.states()) != (last.neighborhood(), last.states()) {
        return Err(Error::invalid("both ends need the same neighbourhood and number of states"));
    }
    match packed_counts(&first).zip(packed_counts(&last)) {
        Some((fewest, most)) if fewest & !most == 0 => Ok((first, most ^ fewest)),
        Some(_) => Err(Error::invalid("the second rule needs every birth and survival of the first")),
        None => Err(Error::invalid("both ends must be rules that only count neighbours")),
    }
}
