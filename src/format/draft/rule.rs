//! The rule of a file that is being read: what it is called, where it is defined, and what becomes of its marks.

use super::{Draft, States};
use crate::error::quoted;
use crate::format::strings::without_grid;
use crate::rule::{can_be_defined, definition_too_long, longest_definition, name_in, with_grid};
use crate::{Format, NamedRule, Pattern, Result, Rule};

impl Draft {
    pub fn set_rule_text(&mut self, line: u64, rule: &str) {
        if self.cells_begun {
            self.note("ignored a rule that comes after the first cells");
        } else {
            self.rule_text = Some((line, rule.trim().into()));
        }
    }

    /// Takes in a line of a rule file that the pattern's file carries.
    pub fn add_to_definition(&mut self, number: u64, line: &str) -> Result<()> {
        let (_, text) = self.definition.get_or_insert((number, String::new()));
        text.extend([line, "\n"]);
        let memory = self.overrides.memory;
        if text.len() as u64 > longest_definition(memory) { Err(definition_too_long(memory)) } else { Ok(()) }
    }

    /// Parses the file's rule, and gives the states that cells may have. A reader calls this before its first cell.
    pub fn begin_cells(&mut self) -> Result<States> {
        if !std::mem::replace(&mut self.cells_begun, true) {
            let rule_text = self.rule_text.clone();
            self.overrides.check_rule_is_known(rule_text.as_ref().map(|(_, text)| text.as_str()))?;
            match rule_text {
                // The definition may follow the cells, so `fit_to_rule` checks their states.
                Some((_, text)) if self.metadata.format == Some(Format::Rle) && can_be_defined(without_grid(&text)) => {
                    self.hints.is_rule_settled = true;
                    return Ok(States { count: 256 });
                }
                Some((line, text)) => self.parse_rule(line, &text)?,
                None => self.take_late_rule()?,
            }
        }
        Ok(States { count: self.rule.states() })
    }

    /// Takes the rule that a definition after the cells may have given, or else one from the text around the pattern.
    pub fn take_late_rule(&mut self) -> Result<()> {
        if let Some((line, text)) = self.rule_text.clone().filter(|_| !self.has_rule || self.definition.is_some()) {
            self.parse_rule(line, &text)?;
        } else if let Some((line, text)) = self.hints.rule.clone().filter(|_| !self.has_rule) {
            self.parse_rule(line, &text)?;
            if self.overrides.rule.is_none() && self.rule != Rule::life() && self.hints.is_in_comment {
                self.note(format!("took the rule {} from the comment on line {line}", self.rule));
            }
        }
        Ok(())
    }

    fn parse_rule(&mut self, line: u64, text: &str) -> Result<()> {
        let mut error_line = Some(line);
        let found = with_grid(text, |name| {
            match self.definition.take_if(|(_, definition)| {
                name_in(definition) == Some(name.trim()) && can_be_defined(without_grid(name))
            }) {
                Some((first, definition)) => {
                    let rule = Rule::define(None, &definition, first - 1, self.overrides.memory);
                    rule.inspect_err(|_| error_line = None)
                }
                None => self.overrides.search.find(name),
            }
        });
        let (rule, topology) = match (found, &self.overrides.rule) {
            (Ok(found), _) => found,
            // The user's rule stands in for one that is unknown, on the file's grid.
            (Err(_), Some(rule)) => (rule.clone(), text.find(':').and_then(|colon| text[colon..].parse().ok())),
            (Err(error), None) => {
                self.error_line = error_line;
                self.error_names_line = error_line.is_none();
                return Err(error);
            }
        };
        if let Some(note) = NamedRule::note_on(text).filter(|_| self.overrides.rule.is_none()) {
            self.note(note);
        }
        self.has_rule = true;
        self.hints.is_rule_settled = true;
        self.rule = rule;
        self.topology = topology.unwrap_or(self.topology);
        Ok(())
    }

    /// Checks the cells against a rule that may have come after them, and takes off marks that are not wanted.
    pub(super) fn fit_to_rule(&mut self, mut pattern: Pattern) -> Result<Pattern> {
        if let Some((_, definition)) = self.definition.take() {
            let name = quoted(name_in(&definition).unwrap_or_default());
            self.note(format!("ignored the file's definition of {name}, because its rule is {}", self.rule));
        }
        if self.has_capitals && self.rule.states() == 2 {
            self.note("read the capitals B and O as dead and live cells");
            // If the rule was not known yet, they were read as states.
            let [dead, alive] = [b'B', b'O'].map(|letter| pattern.in_state(letter - b'A' + 1));
            pattern = pattern.difference(&dead).union(&alive);
        }
        let states = States { count: self.rule.states() };
        states.decode(pattern.max_state().into()).map_err(|error| match self.highest_state_line {
            Some(line) => error.at(format_args!("line {line}")),
            None => error,
        })?;
        let wants_marks = match &self.overrides.rule {
            Some(rule) => rule.without_marks().is_some(),
            None => self.overrides.keeps_marks && !self.rule.births_from_nothing(),
        };
        match pattern.without_marks(&self.rule).filter(|_| !wants_marks) {
            Some((cells, base)) => {
                let name = quoted(&self.rule.to_string());
                self.note(format!(
                    "read the live cells of this {name} file as {base}, without its marks; --keep-marks keeps them"
                ));
                self.rule = base;
                Ok(cells)
            }
            None if self.overrides.rule.is_some() => Ok(pattern),
            None => self.rule.clone().runnable().map(|_| pattern),
        }
    }
}
