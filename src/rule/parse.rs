//! Reading a rule as users write it, and explaining text that is no rule of ours.

use std::str::FromStr;

use super::foreign::foreign_family;
use super::names::parse_name_or_notation;
use super::{Markup, NamedRule, Rule};
use crate::error::quoted;
use crate::{Error, Result, Topology};

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match parse_name_or_notation(text) {
            Some(Ok(rule)) => Ok(rule),
            _ if text.contains(':') => {
                Err(Error::invalid(format!("expected a rule without a grid, not {}", quoted(text))))
            }
            attempt => Err(unsupported(text)
                .or_else(|| Some(attempt?.err()?.at(format_args!("rule {}", quoted(text)))))
                .unwrap_or_else(|| unknown(text))),
        }
    }
}

/// Reads a rule or a rule's name, and the grid suffix that may follow it, as in `B3/S23:T100,80`.
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Topology>)> {
    match text.find(':') {
        Some(colon) => Ok((text[..colon].parse()?, Some(text[colon..].parse()?))),
        None => Ok((text.parse()?, None)),
    }
}

impl Markup {
    /// Reads a rule as a pattern file gives it, where it may be a base rule with a markup: `LifeHistory`,
    /// `B36/S23Super:T40,40`.
    pub(crate) fn parse_rule(text: &str) -> Result<(Rule, Option<Topology>, Option<Markup>)> {
        let (name, suffix) = text.split_at(text.find(':').unwrap_or(text.len()));
        match Self::split(name) {
            Some((rule, markup)) => Ok((rule, (!suffix.is_empty()).then(|| suffix.parse()).transpose()?, Some(markup))),
            None => parse_rule(text).map(|(rule, topology)| (rule, topology, None)),
        }
    }
}

/// The refusal of a rule that exists, but in a family that we do not run.
fn unsupported(text: &str) -> Option<Error> {
    if let Some(family) = foreign_family(text) {
        return Some(Error::unsupported(format!("rule {} is {family}, which is not supported", quoted(text))));
    }
    let (base, _) = Markup::split(text)?;
    Some(Error::unsupported(format!(
        "rule {} is {base} with marked cells, which is not supported as a rule of its own; use {base}",
        quoted(text)
    )))
}

fn unknown(text: &str) -> Error {
    let advice = match NamedRule::nearest(text) {
        Some(name) => format!("did you mean {name}?"),
        None => "give a rule string such as B3/S23 or a name such as HighLife (rule tables are not supported)".into(),
    };
    Error::invalid(format!("unknown rule {}: {advice}", quoted(text)))
}
