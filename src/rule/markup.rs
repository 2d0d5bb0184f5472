//! LifeHistory and LifeSuper: two-state rules whose extra states mark cells for the reader.

use super::{Rule, parse_rule};
use crate::{Error, Result, Topology};

/// The one special state that is more than a mark: it never changes, and kills its live neighbours.
const BOUNDARY: u8 = 6;

/// A scheme of marked states over a two-state rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Markup {
    History,
    Super,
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

    /// The base rule and the markup, if `name` has one.
    pub(super) fn split(name: &str) -> Option<(Rule, Markup)> {
        let name = name.trim();
        [(Self::History, "History"), (Self::Super, "Super")].into_iter().find_map(|(markup, ending)| {
            let (base, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
            let rule = rest.eq_ignore_ascii_case(ending).then(|| super::parse::supported(base))??.ok()?;
            (rule.states == 2).then_some((rule, markup))
        })
    }

    /// The state, 0 or 1, that a marked state has under the base rule.
    pub(crate) fn plain_state(self, state: u8) -> Result<u8> {
        let (name, last) = match self {
            Self::History => ("History", 6),
            Self::Super => ("Super", 25),
        };
        match state {
            BOUNDARY => Err(Error::unsupported(format!(
                "state {BOUNDARY} of a {name} rule kills its live neighbours, so the pattern would evolve \
                 differently without it; gliderlab does not run that state"
            ))),
            _ if state > last => Err(Error::invalid(format!("state {state} in a {name} rule, whose last is {last}"))),
            _ => Ok(state % 2),
        }
    }
}
