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
pub enum Failure {
    /// Bad input or a limit: status 1.
    Refused(String),
    /// A command line that makes no sense: status 2. Clap also sends help and the version this way.
    Usage(clap::Error),
    /// The result is not the expected one, and the user has been told how: status 3.
    Mismatch,
    /// Ctrl-C, or another signal to stop. The program then dies of that signal.
    Interrupted(String),
    /// The reader of a pipe, such as `head`, has all that it wants: status 0.
    ReaderLeft,
}

impl Failure {
    /// Options that contradict each other.
    pub fn usage(message: &str) -> Self {
        Self::Usage(clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")))
    }

    /// Turns an error into "cannot `verb` `path`: cause". An interruption stays one.
    pub fn cannot(verb: &str, path: &Path) -> impl FnOnce(Error) -> Self {
        move |error| match Self::from(error) {
            Self::Refused(cause) => Self::Refused(format!("cannot {verb} {}: {cause}", path.display())),
            other => other,
        }
    }

    /// The same failure, with a note on what became of the work.
    pub fn with_note(mut self, line: &str) -> Self {
        if let Self::Refused(message) | Self::Interrupted(message) = &mut self {
            *message += &format!("\nnote: {line}");
        }
        self
    }

    /// Of several steps that were all tried, the last failure sets the status, and any others are told at once.
    pub fn last_of<const N: usize>(outcomes: [Outcome; N]) -> Outcome {
        let failures = outcomes.into_iter().filter_map(Result::err);
        let last = failures.filter(|failure| !matches!(failure, Self::ReaderLeft)).reduce(|earlier, later| {
            earlier.report();
            later
        });
        last.map_or(Ok(()), Err)
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        match self {
            Self::ReaderLeft => ExitCode::SUCCESS,
            Self::Mismatch => ExitCode::from(3),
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
                ExitCode::from(console::interrupt::INTERRUPTED)
            }
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Cancelled => Self::Interrupted(error.to_string()),
            _ if error.io_kind() == Some(io::ErrorKind::BrokenPipe) => Self::ReaderLeft,
            _ => Self::Refused(error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Refused(error.to_string())
    }
}
