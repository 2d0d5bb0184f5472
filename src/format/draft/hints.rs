//! What the text around a pattern says of its rule, size and name. A format's own header comes before all of it.

use super::settings::{Setting, Value, possible_rules, rule_named_in, settings, speaks_of_counts};
use crate::error::quoted;
use crate::format::strings::start_of;
use crate::{Rule, parse_rule};

/// The most fields that are named in a note.
const MAX_IGNORED: usize = 8;
/// Trying a word as a rule is slow, so only so many settings and lines are searched, and only the start of each.
const MAX_SEARCHES: usize = 2000;
const LONGEST_LINE: usize = 1000;
const DESCRIPTION: &str = "a rule in a way that is not understood";

#[derive(Default)]
pub(in crate::format) struct Hints {
    /// The file has named its rule in the proper place, or is about to, so no other text is searched for one.
    pub is_rule_settled: bool,
    /// The rule and its line.
    pub(super) rule: Option<(u64, String)>,
    /// The rule comes from a comment, which is worth a note.
    pub(super) is_in_comment: bool,
    pub(super) name: Option<String>,
    pub(super) author: Option<String>,
    /// The first line that speaks of a rule without plainly naming it as the pattern's, and what it says.
    mention: Option<(u64, String)>,
    birth: Option<String>,
    survival: Option<String>,
    width: Option<u64>,
    height: Option<u64>,
    size_line: u64,
    searches: usize,
    ignored: Vec<String>,
}

impl Hints {
    pub fn searches_left(&self) -> usize {
        MAX_SEARCHES.saturating_sub(self.searches)
    }

    /// Says whether the setting was of use.
    pub fn take(&mut self, line: u64, setting: &Setting) -> bool {
        self.searches += 1;
        let digits = |counts: &str| counts.matches(char::is_numeric).collect();
        match setting.value {
            Value::Rule(rule) if self.is_rule_settled => return self.rule.as_ref().is_some_and(|own| own.1 == rule),
            Value::Rule(rule) => return self.rule.get_or_insert_with(|| (line, rule.into())).1 == rule,
            Value::Description => {
                self.mention.get_or_insert_with(|| (line, DESCRIPTION.into()));
                return false;
            }
            Value::Birth(counts) => self.birth = Some(digits(counts)),
            Value::Survival(counts) => self.survival = Some(digits(counts)),
            Value::Width(width) => self.width = Some(width),
            Value::Height(height) => self.height = Some(height),
            Value::Size(width, height) => self.set_size(line, width, height),
            Value::Name(name) => _ = self.name.get_or_insert_with(|| name.into()),
            Value::Author(author) => _ = self.author.get_or_insert_with(|| author.into()),
            Value::Unknown if self.ignored.len() < MAX_IGNORED => self.ignored.push(quoted(setting.key)),
            Value::Unknown | Value::Nested => {}
        }
        match (&setting.value, &self.birth, &self.survival) {
            (Value::Birth(_) | Value::Survival(_), Some(birth), Some(survival)) => {
                self.rule.get_or_insert_with(|| (line, format!("B{birth}/S{survival}")));
            }
            (Value::Birth(_) | Value::Survival(_), ..) => {
                self.mention.get_or_insert_with(|| (line, "half of a rule".into()));
            }
            (Value::Width(_) | Value::Height(_), ..) => self.size_line = line,
            _ => {}
        }
        true
    }

    /// Looks for a rule in a comment or a line of prose, and says whether the line gives the pattern's, or half of it.
    pub fn look_for_rule(&mut self, line: u64, text: &str) -> bool {
        if self.is_rule_settled || self.rule.is_some() || self.searches_left() == 0 {
            return false;
        }
        self.searches += 1;
        let text = start_of(text, LONGEST_LINE);
        if let Some(rule) = rule_named_in(text) {
            self.rule = Some((line, rule.into()));
            return true;
        }
        // A line such as `birth 3 6` needs no colon, if that is all that it says.
        let keyed = text.trim().replacen(' ', ":", 1);
        let whole = settings(&keyed, 0..keyed.len()).find(|setting| {
            setting.span == (0..keyed.len()) && matches!(setting.value, Value::Birth(_) | Value::Survival(_))
        });
        let is_half_of_rule = whole.is_some();
        for setting in settings(text, 0..text.len()).chain(whole) {
            if matches!(setting.value, Value::Description | Value::Birth(_) | Value::Survival(_)) {
                self.take(line, &setting);
            }
        }
        self.look_for_mention(line, text);
        if speaks_of_counts(text) {
            self.mention.get_or_insert_with(|| (line, DESCRIPTION.into()));
        }
        self.rule.is_some() || is_half_of_rule
    }

    /// The same for a comment or other words among the cells, which may still have the marks around them.
    pub fn look_in_remark(&mut self, line: u64, text: &str) {
        self.is_in_comment |= self.look_for_rule(line, text.trim_matches(|c: char| !c.is_alphanumeric() && c != '"'));
    }

    /// Notices a rule in text that never names the pattern's, such as its title.
    pub(super) fn look_for_mention(&mut self, line: u64, text: &str) {
        if self.is_rule_settled {
            return;
        }
        let is_other = |rule: &&str| parse_rule(rule).is_ok_and(|(rule, _)| rule != Rule::life());
        if let Some(rule) = possible_rules(text).find(is_other) {
            self.mention.get_or_insert_with(|| (line, format!("the rule {rule}")));
        }
    }

    pub fn set_size(&mut self, line: u64, width: u64, height: u64) {
        self.size_line = line;
        self.width = Some(width);
        self.height = Some(height);
    }

    /// The width and height that the text gives. Some people write the height first.
    pub fn size(&self) -> Option<(u64, u64)> {
        self.width.zip(self.height).filter(|&(width, height)| width > 0 && height > 0)
    }

    /// Whether the text gives this size, in either order.
    pub fn confirms(&self, frame: Option<(u64, u64)>) -> bool {
        self.size().is_some_and(|(width, height)| frame == Some((width, height)) || frame == Some((height, width)))
    }

    /// The notes on what was not used, for a board of this size.
    pub(super) fn notes(&self, has_rule: bool, frame: Option<(u64, u64)>) -> impl Iterator<Item = String> + use<> {
        let rule = self.mention.as_ref().filter(|_| !has_rule).map(|(line, what)| {
            format!("line {line} mentions {what}, but the pattern was read as Life; to change that, choose the rule")
        });
        let size = self.size().filter(|_| !self.confirms(frame)).map(|(width, height)| {
            let own = frame.map(|(width, height)| format!(", but the board is {width} by {height}"));
            format!(
                "skipped the size on line {}: it says {width} by {height}{}",
                self.size_line,
                own.unwrap_or_default()
            )
        });
        let ignored = (!self.ignored.is_empty()).then(|| format!("ignored {}", self.ignored.join(", ")));
        [rule, size, ignored].into_iter().flatten()
    }
}
