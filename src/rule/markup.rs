//! LifeHistory and LifeSuper: two-state rules whose extra states mark cells for the reader.

use super::Rule;
use super::names::parse_name_or_notation;
use super::notation::is_map;
use crate::{Error, Result};

/// The one special state that is more than a mark: it never changes, and kills its live neighbours.
const BOUNDARY: u8 = 6;

/// A scheme of marked states over a two-state rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Markup {
    History,
    Super,
}

impl Markup {
    /// The base rule and the markup, if `name` has one.
    pub(super) fn split(name: &str) -> Option<(Rule, Markup)> {
        let name = name.trim();
        [(Self::History, "History"), (Self::Super, "Super")].into_iter().find_map(|(markup, ending)| {
            let (base, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
            let rule = rest.eq_ignore_ascii_case(ending).then(|| parse_base(base))??;
            (rule.states() == 2).then_some((rule, markup))
        })
    }

    /// The state, 0 or 1, that a marked state has under the base rule.
    pub(crate) fn plain_state(self, state: u8) -> Result<u8> {
        let last = if self == Self::History { 6 } else { 25 };
        match state {
            BOUNDARY => Err(Error::unsupported(format!(
                "state {BOUNDARY} of a {self:?} rule kills its live neighbours, so the pattern would evolve \
                 differently without it; gliderlab does not run that state"
            ))),
            _ if state > last => Err(Error::invalid(format!("state {state} in a {self:?} rule, whose last is {last}"))),
            _ => Ok(state % 2),
        }
    }
}

/// The rule before `History` or `Super`, as Golly reads it.
fn parse_base(text: &str) -> Option<Rule> {
    let parse = |text: &str| parse_name_or_notation(text)?.ok();
    match text.to_ascii_lowercase().as_str() {
        "lifeh" => parse("B3/S23H"),
        "lifev" => parse("B3/S23V"),
        // The bits of a hexagonal table are in the order that they have before a number of states.
        _ if is_map(text) => parse(&format!("{text}/2")).or_else(|| parse(text)),
        _ => parse(text),
    }
}
