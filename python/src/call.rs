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
