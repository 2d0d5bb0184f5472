//! From the text of a rule file to a rule, under a name that can be written anywhere.

use std::io::Read;

use super::Rule;
use super::family::Family;
use super::names::parse_name_or_notation;
use super::table::{TableRule, name_in, with_heading};
use crate::bytes::format_bytes;
use crate::decode::decoded;
use crate::{Error, Result};

const LONGEST_NAME: usize = 200;

/// The longest rule file within a budget. Its text is held a few times over, and a tree takes up to twice as much again.
pub(crate) fn longest_definition(memory: u64) -> u64 {
    (memory / 8).clamp(1 << 20, 64 << 20)
}

pub(crate) fn definition_too_long(memory: u64) -> Error {
    let [longest, budget] = [longest_definition(memory), memory].map(|bytes| format_bytes(bytes.into()));
    Error::limit(format!("a rule file can be at most {longest} long within the memory budget of {budget}"))
}

pub(crate) fn read_definition(input: impl Read, memory: u64) -> Result<String> {
    let mut bytes = Vec::new();
    if decoded(input).take(longest_definition(memory) + 1).read_to_end(&mut bytes)? as u64 > longest_definition(memory)
    {
        return Err(definition_too_long(memory));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The name with `_` for each character that means something in a file's header. It gets `-table` after it if it could
/// be read as a built-in rule or as RLE.
pub(super) fn safe_name(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || "-_.+()".contains(letter);
    let name =
        String::from_iter(name.chars().take(LONGEST_NAME).map(|letter| if is_safe(letter) { letter } else { '_' }));
    let looks_like_runs = name.bytes().all(|byte| b"0123456789bo".contains(&byte));
    if looks_like_runs || matches!(parse_name_or_notation(&name), Some(Ok(_))) { name + "-table" } else { name }
}

impl Rule {
    /// Without a `name` it takes the one after `@RULE`. Errors count lines as if `lines_before` came first.
    pub(crate) fn define(name: Option<&str>, text: &str, lines_before: u64, memory: u64) -> Result<Self> {
        if text.len() as u64 > longest_definition(memory) {
            return Err(definition_too_long(memory));
        }
        let name = name.or(name_in(text)).filter(|name| !name.is_empty());
        let name = safe_name(name.ok_or_else(|| Error::invalid("a rule file starts with @RULE and the rule's name"))?);
        let (text, first_line) = with_heading(&name, text);
        Self::of(Family::Table(Box::new(TableRule::new(name, text, first_line + lines_before as i64, memory)?)))
            .runnable()
    }
}
