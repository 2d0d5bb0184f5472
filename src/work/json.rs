//! The JSON of a job, as a stream: it can be as large as the results themselves.

use std::io::{self, BufReader, BufWriter, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::limits::check_memory;
use crate::{Error, Result};

/// serde passes on only the text of an error, so this is how `read_json` recognises one about the version.
const OTHER_VERSION: &str = "is of version";

/// The `version` field of a file, which must be from 1 to `N`. It comes first, so that a newer file is refused for the
/// right reason.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub(crate) struct Version<const N: u64>(u64);

impl<const N: u64> Version<N> {
    pub const CURRENT: Self = Self(N);
    pub const FIRST: Self = Self(1);
}

impl<const N: u64> TryFrom<u64> for Version<N> {
    type Error = String;

    fn try_from(found: u64) -> Result<Self, String> {
        let earlier = if N > 1 { " and earlier" } else { "" };
        let refusal = || format!("{OTHER_VERSION} {found}, and this gliderlab reads version {N}{earlier}");
        (1..=N).contains(&found).then_some(Self(found)).ok_or_else(refusal)
    }
}

/// `what` names the kind of file, as in "census".
pub(crate) fn read_json<T: DeserializeOwned>(input: &mut dyn Read, what: &str) -> Result<T> {
    serde_json::from_reader(BufReader::with_capacity(64 << 10, input)).map_err(|error| match error.to_string() {
        _ if error.is_io() => io::Error::from(error).into(),
        cause if cause.starts_with(OTHER_VERSION) => {
            Error::unsupported(format!("this {what} file {}", cause.split(" at line").next().unwrap_or_default()))
        }
        cause => Error::invalid(format!("this is not a {what} file: {cause}")),
    })
}

pub(crate) fn write_json(out: &mut dyn Write, file: &impl Serialize) -> Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, out);
    serde_json::to_writer(&mut out, file).map_err(io::Error::from)?;
    Ok(out.flush()?)
}

/// JSON that ends in an error once its values would take more than the budget.
pub(super) struct Budgeted<R> {
    pub json: R,
    pub bytes_once_read: fn(&[u8]) -> u64,
    pub in_use: u64,
    pub memory: u64,
}

impl<R: Read> Read for Budgeted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.json.read(buffer)?;
        self.in_use += (self.bytes_once_read)(&buffer[..count]);
        check_memory(|| "holding the results so far".into(), self.in_use.into(), self.memory)
            .map_err(io::Error::other)?;
        Ok(count)
    }
}
