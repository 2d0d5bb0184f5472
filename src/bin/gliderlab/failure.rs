//! The ways in which a command ends early, and their exit statuses.

use std::error::Error as _;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use gliderlab::{Error, ErrorKind};

use crate::console;

/// How a command ended.
pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a command did not finish.
#[derive(Debug)]
pub enum Failure {
    /// Bad input or a limit: status 1.
    Refused(String),
    /// A command line that makes no sense: status 2. Clap also sends help and the version this way.
    Usage(clap::Error),
    /// Ctrl-C: status 130.
    Interrupted(String),
}

impl Failure {
    /// Options that contradict each other.
    pub fn usage(message: &str) -> Self {
        Self::Usage(clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")))
    }

    /// Turns an error into "cannot `verb` `path`: cause".
    pub fn cannot(verb: &str, path: &Path) -> impl FnOnce(Error) -> Self {
        move |error| Self::Refused(format!("cannot {verb} {}: {error}", path.display()))
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        match self {
            // A reader such as `head` has all that it wants.
            Self::Refused(_) if console::reader_left() => ExitCode::SUCCESS,
            Self::Refused(message) => {
                console::say(format_args!("error: {message}"));
                ExitCode::FAILURE
            }
            Self::Usage(error) => {
                let _ = error.print();
                let cause = error.source().and_then(|source| source.downcast_ref::<Error>());
                let is_limit = cause.is_some_and(|cause| cause.kind() == ErrorKind::Limit);
                ExitCode::from(if is_limit { 1 } else { error.exit_code() as u8 })
            }
            Self::Interrupted(message) => {
                console::say(format_args!("interrupted: {message}"));
                ExitCode::from(130)
            }
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Cancelled => Self::Interrupted(error.to_string()),
            _ => Self::Refused(error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Refused(error.to_string())
    }
}
