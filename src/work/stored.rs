//! Results as files: JSON with a version, replaced in one step so that a kill never leaves half a file.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result, replace_file};

/// Reads JSON whose `version` field must be `version`. `what` names the kind of file, as in "census".
pub(crate) fn from_json<T: DeserializeOwned>(text: &str, what: &str, version: u64) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    let text = text.trim_start_matches('\u{feff}');
    let malformed = |error| Error::invalid(format!("this is not a {what} file: {error}"));
    let found = serde_json::from_str::<Header>(text).map_err(malformed)?.version;
    if found != version {
        return Err(Error::unsupported(format!(
            "this {what} file is of version {found}, and this gliderlab reads version {version}"
        )));
    }
    serde_json::from_str(text).map_err(malformed)
}

/// Parses a file's text. Errors name the file.
pub(crate) fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let text = std::fs::read_to_string(path).map_err(Error::from);
    text.and_then(|text| parse(&text)).map_err(|error| error.at(path.display()))
}

/// Replaces a file with one line of text.
pub(crate) fn save(path: &Path, line: &str) -> Result<()> {
    replace_file(path, |file| Ok(writeln!(file, "{line}")?))
}
