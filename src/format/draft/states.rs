//! Which states a file's cells may have.

use crate::{Error, Result};

#[derive(Clone, Copy, Default)]
pub(in crate::format) struct States {
    pub count: u16,
}

impl States {
    /// The state of a cell for which the file has `written`.
    pub fn decode(self, written: u64) -> Result<u8> {
        match u8::try_from(written) {
            Ok(state) if u16::from(state) < self.count => Ok(state),
            _ if self.count == 2 => Err(Error::invalid(format!("state {written} in a two-state rule"))),
            _ => Err(Error::invalid(format!("state {written} in a rule whose last state is {}", self.count - 1))),
        }
    }
}
