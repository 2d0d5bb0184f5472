//! Which states a file's cells may have, and what they stand for.

use crate::rule::Markup;
use crate::{Error, Result};

#[derive(Clone, Copy, Default)]
pub(in crate::format) struct States {
    pub count: u16,
    pub(super) markup: Option<Markup>,
}

impl States {
    /// Whether the file has no use for any state but 0 and 1.
    pub fn is_two_state(self) -> bool {
        self.count == 2 && self.markup.is_none()
    }

    /// The state of a cell for which the file has `written`.
    pub fn decode(self, written: u64) -> Result<u8> {
        match (u8::try_from(written), self.markup) {
            (Ok(state), Some(markup)) => markup.plain_state(state),
            (Ok(state), None) if u16::from(state) < self.count => Ok(state),
            _ if self.count == 2 => Err(Error::invalid(format!("state {written} in a two-state rule"))),
            _ => Err(Error::invalid(format!("state {written} in a rule whose last state is {}", self.count - 1))),
        }
    }
}
