//! The one error type of the library.

use std::{fmt, io};

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong. The [`Error`]'s message has the cause and the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A rule, grid, file, board or number is malformed or ambiguous.
    Invalid,
    /// The input is well formed, but asks for something that gliderlab or the chosen engine does not do.
    Unsupported,
    /// The work would pass the memory budget or another stated limit.
    Limit,
    /// The caller asked for the work to stop.
    Cancelled,
    /// The operating system refused a read or a write.
    Io,
}

/// A failure, with a message that is fit to show to a user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    io_kind: Option<io::ErrorKind>,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// For an [`ErrorKind::Io`], what the operating system said.
    ///
    /// ```
    /// let error = gliderlab::Census::load("no-such-file.json").unwrap_err();
    /// assert_eq!(error.io_kind(), Some(std::io::ErrorKind::NotFound));
    /// ```
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), io_kind: None }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "stopped before the end")
    }

    /// Puts a place, such as a file name or a line, in front of the message.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    /// An [`Error`] that a stream has wrapped comes out as it went in.
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self {
            kind: ErrorKind::Io,
            message: error.to_string(),
            io_kind: Some(error.kind()),
        })
    }
}

/// A user's text for an error message: in quotes, without control characters, and cut if it is long.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.trim().chars().take(60).collect();
    let cut = if shown.len() < text.trim().len() { "..." } else { "" };
    format!("{shown:?}{cut}")
}
