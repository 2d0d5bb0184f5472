//! What all calls share: errors as exceptions, budgets, and progress and Ctrl-C while the GIL is released.

use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

use gliderlab::work::Progress;
use gliderlab::{BigInt, ErrorKind, Options};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Taking the GIL can mean a wait of some milliseconds, so it is done no more often than this.
const CHECK_EVERY: Duration = Duration::from_millis(50);

pyo3::create_exception!(gliderlab, LimitError, PyValueError, "The work would pass the memory budget or another limit.");

pub type Outcome<T> = Result<T, Failure>;

/// An exception. It has a type of its own so that `?` works on the library's errors too.
pub struct Failure(PyErr);

impl From<gliderlab::Error> for Failure {
    fn from(error: gliderlab::Error) -> Self {
        let message = error.to_string();
        Self(match (error.kind(), error.io_kind()) {
            // This picks the subclass of `OSError`, such as `PermissionError`.
            (_, Some(cause)) => io::Error::new(cause, message).into(),
            (ErrorKind::Limit, _) => LimitError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl Failure {
    /// Adds a note to the exception. If that has no message the note becomes it, as Python 3.10 does not show notes.
    pub fn noting(self, py: Python, note: String) -> Self {
        let exception = self.0.value(py);
        let has_message = exception.getattr("args").and_then(|args| args.is_truthy()).unwrap_or(true);
        let _ = if has_message { exception.setattr("__notes__", [note]) } else { exception.setattr("args", (note,)) };
        self
    }
}

pub fn invalid(message: impl Into<String>) -> Failure {
    Failure(PyValueError::new_err(message.into()))
}

/// Threads and bytes of memory. `None` is the library's default.
#[derive(Clone, Copy, FromPyObject)]
pub struct Budget(Option<usize>, Option<u64>);

impl Budget {
    pub fn options(self) -> Options {
        let mut options = Options::default();
        options.threads = self.0.unwrap_or(options.threads);
        options.memory = self.1.unwrap_or(options.memory);
        options
    }
}

/// A function of Python that is told how much is done.
pub type Report = Option<Py<PyAny>>;

/// Runs `work` without the GIL. Its progress looks for signals and calls `report`.
///
/// An exception from either, such as `KeyboardInterrupt`, stops the work and is raised as it was.
pub fn long_call<T: Send>(
    py: Python,
    report: Report,
    work: impl FnOnce(&mut Progress<BigInt>) -> Outcome<T> + Send,
) -> Outcome<T> {
    let mut raised = Ok(());
    let listener = |done: &BigInt| {
        raised = Python::attach(|py| {
            py.check_signals()?;
            report.as_ref().map_or(Ok(()), |report| report.call1(py, (done,)).map(drop))
        });
        if raised.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let result = py.detach(|| work(&mut Progress::every(CHECK_EVERY, listener)));
    raised?;
    result
}

/// Bytes that are gathered for Python. It copies them, so they may take half of the budget.
pub struct LimitedBytes {
    bytes: Vec<u8>,
    is_full: bool,
}

impl LimitedBytes {
    /// What `write` writes, and what it returns.
    pub fn gather<T>(write: impl FnOnce(&mut Self) -> gliderlab::Result<T>) -> Outcome<(Vec<u8>, T)> {
        let mut out = Self { bytes: Vec::new(), is_full: false };
        match write(&mut out) {
            Err(_) if out.is_full => {
                Err(LimitError::new_err("this is too large for the memory budget; save it to a file instead").into())
            }
            written => Ok((out.bytes, written?)),
        }
    }
}

impl io::Write for LimitedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = (self.bytes.len() + bytes.len()) as u64;
        self.is_full = length > Options::default().memory / 2 || self.bytes.try_reserve(bytes.len()).is_err();
        if self.is_full { Err(io::ErrorKind::OutOfMemory.into()) } else { self.bytes.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
