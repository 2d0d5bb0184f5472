//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to standard error, if it is still there.
pub fn say(text: impl Display) {
    let _ = io::stderr().write_all(format!("{}\n", printable(&text.to_string())).as_bytes());
}

/// Tells what was skipped, clipped or converted.
pub fn note(text: impl Display) {
    say(format_args!("note: {text}"));
}

/// Text from a file, without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
