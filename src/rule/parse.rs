//! Telling the notations apart, and explaining text that is no rule of ours.

use super::markup::Markup;
use super::names::{NamedRule, search_key};
use super::{Rule, birth_survival, map, wolfram};
use crate::error::quoted;
use crate::{Error, Result};

/// No spelling of a rule comes near this length.
const MAX_LENGTH: usize = 1000;

/// How the names of well-known rule tables start, as search keys.
const RULE_TABLES: &[&str] = &[
    "wireworld",
    "langton",
    "jvn",
    "nobili",
    "hutton",
    "codd",
    "devore",
    "banks",
    "bylloop",
    "choureggia",
    "evoloop",
    "sdsr",
    "perrier",
    "tempesti",
    "turmite",
    "absoluteturmite",
    "triturmite",
    "worm",
    "hpp",
    "lifeonthe",
];

/// Well-known Larger than Life rules, as search keys.
const LARGER_THAN_LIFE: &[&str] = &["bosco", "boscosrule", "bugs", "bugsmovie", "globe", "waffle", "majorly"];

pub(super) fn parse(text: &str) -> Result<Rule> {
    match supported(text) {
        Some(Ok(rule)) => Ok(rule),
        _ if text.contains(':') => Err(Error::invalid(format!("expected a rule without a grid, not {}", quoted(text)))),
        attempt => Err(unsupported(text)
            .or_else(|| Some(attempt?.err()?.at(format_args!("rule {}", quoted(text)))))
            .unwrap_or_else(|| unknown(text))),
    }
}

/// Reads a name or a rule string. `None` means that the text is in none of our notations.
pub(super) fn supported(text: &str) -> Option<Result<Rule>> {
    if text.len() > MAX_LENGTH {
        return None;
    }
    let compact: String = text.split_whitespace().collect();
    let lower = compact.to_ascii_lowercase();
    if let Some(named) = NamedRule::by_name(text).filter(|_| !text.contains(':')) {
        Some(Ok(named.rule()))
    } else if lower.starts_with("map") && compact.len() > 8 {
        Some(map::parse(&compact[3..]))
    } else if let Some(digits) = lower.strip_prefix('w').filter(|digits| is_number(digits)) {
        Some(wolfram::parse(digits))
    } else {
        looks_like_counts(&lower).then(|| birth_survival::parse(&lower))
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether lower-case text is meant as birth and survival counts rather than as a name.
fn looks_like_counts(text: &str) -> bool {
    let unlabeled = text.trim_start_matches(['b', 's', 'g', 'c']);
    text.contains('/')
        || matches!(text, "b" | "s" | "bs" | "sb" | "b_s")
        || unlabeled.starts_with(|c: char| c.is_ascii_digit() || c == '_')
            && (unlabeled.len() < text.len() || text.contains(['_', 'b']) || is_number(text))
}

/// The refusal of a rule that exists, but in a family that we do not run.
fn unsupported(text: &str) -> Option<Error> {
    let key = search_key(text);
    let has_range = key.strip_prefix('r').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let numbers: Vec<&str> = text.split(',').map(str::trim).take(6).collect();
    let family = if has_range && key.contains('b') && key.contains('s')
        || numbers.len() == 5 && numbers.iter().all(|number| is_number(number))
        || LARGER_THAN_LIFE.contains(&key.as_str())
    {
        "a Larger than Life rule"
    } else if RULE_TABLES.iter().any(|start| key.starts_with(start))
        || ["emulated", "investigator"].iter().any(|end| key.ends_with(end))
        || [".rule", ".table", ".tree"].iter().any(|extension| text.trim().ends_with(extension))
    {
        "a rule table"
    } else {
        let (base, _) = Markup::split(text)?;
        return Some(Error::unsupported(format!(
            "rule {} is {base} with marked cells, which is not supported as a rule of its own; use {base}",
            quoted(text)
        )));
    };
    Some(Error::unsupported(format!("rule {} is {family}, which is not supported", quoted(text))))
}

fn unknown(text: &str) -> Error {
    let advice = match NamedRule::nearest(text) {
        Some(name) => format!("did you mean {name}?"),
        None => "give a rule string such as B3/S23 or a name such as HighLife (rule tables are not supported)".into(),
    };
    Error::invalid(format!("unknown rule {}: {advice}", quoted(text)))
}
