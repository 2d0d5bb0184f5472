//! Reading a rule as users write it, and explaining text that is no rule of ours.

use std::str::FromStr;

use super::foreign::foreign_family;
use super::names::parse_name_or_notation;
use super::table::is_definition;
use super::{NamedRule, Rule};
use crate::error::quoted;
use crate::platform::default_memory;
use crate::{Error, Result, Topology};

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if is_definition(text) {
            return Self::define(None, text, 0, default_memory());
        }
        match parse_name_or_notation(text) {
            Some(Ok(rule)) => rule.runnable(),
            _ if text.contains(':') => {
                Err(Error::invalid(format!("expected a rule without a grid, not {}", quoted(text))))
            }
            _ => Err(refusal(text).unwrap_or_else(|| unknown(text, "no rule file was sought"))),
        }
    }
}

/// Reads a rule or a rule's name, and the grid suffix that may follow it, as in `B3/S23:T100,80`.
///
/// It opens no file. For rules that files define, see [`ReadOptions::find_rule`](crate::ReadOptions::find_rule).
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Topology>)> {
    with_grid(text, str::parse)
}

pub(crate) fn with_grid(text: &str, parse: impl FnOnce(&str) -> Result<Rule>) -> Result<(Rule, Option<Topology>)> {
    match text.find(':').filter(|_| !is_definition(text)) {
        Some(colon) => Ok((parse(&text[..colon])?, Some(text[colon..].parse()?))),
        None => Ok((parse(text)?, None)),
    }
}

/// Whether a pattern file could mean this as a built-in rule, with or without a grid.
pub(crate) fn is_built_in(text: &str) -> bool {
    with_grid(text, |name| parse_name_or_notation(name).unwrap_or_else(|| Err(Error::invalid("")))).is_ok()
}

/// What is wrong with text that is meant as a rule string: a mistake, or a family that we do not run.
pub(super) fn refusal(text: &str) -> Option<Error> {
    match foreign_family(text) {
        Some(family) => Some(Error::unsupported(format!("rule {} is {family}, which is not supported", quoted(text)))),
        None => Some(parse_name_or_notation(text)?.err()?.at(format_args!("rule {}", quoted(text)))),
    }
}

/// `search` says where a rule file was sought.
pub(super) fn unknown(text: &str, search: &str) -> Error {
    let advice = match NamedRule::nearest(text) {
        Some(name) => format!("did you mean {name}?"),
        None => "give a rule string such as B3/S23, a name such as HighLife, or a rule file".into(),
    };
    Error::invalid(format!("unknown rule {} ({search}): {advice}", quoted(text)))
}
