//! What all calls share: errors as exceptions, budgets, and progress and Ctrl-C while the GIL is released.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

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

/// Lets Python have its say in the middle of a long call.
pub struct Watch {
    report: Option<Py<PyAny>>,
    due: Instant,
    failure: Option<Failure>,
}

impl Watch {
    /// Runs `work` without the GIL. An exception that stopped it, such as `KeyboardInterrupt`, is raised as it was.
    pub fn run<T: Send>(
        py: Python,
        report: Option<Py<PyAny>>,
        work: impl FnOnce(&mut Self) -> Outcome<T> + Send,
    ) -> Outcome<T> {
        let mut watch = Self { report, due: Instant::now() + CHECK_EVERY, failure: None };
        let result = py.detach(|| work(&mut watch));
        watch.failure.map_or(result, Err)
    }

    pub fn progress(&mut self, done: impl Into<BigInt>) -> ControlFlow<()> {
        self.progress_or_save(done, || Ok(()))
    }

    /// Reports what is done, and calls `save` if the report returns true.
    pub fn progress_or_save(
        &mut self,
        done: impl Into<BigInt>,
        save: impl FnOnce() -> gliderlab::Result<()>,
    ) -> ControlFlow<()> {
        if self.failure.is_none() && Instant::now() >= self.due {
            let wants_save = Python::attach(|py| {
                py.check_signals()?;
                self.report.as_ref().map_or(Ok(false), |report| report.call1(py, (done.into(),))?.is_truthy(py))
            });
            self.failure = match wants_save {
                Ok(wanted) => wanted.then(save).and_then(Result::err).map(Failure::from),
                Err(exception) => Some(exception.into()),
            };
            self.due = Instant::now() + CHECK_EVERY;
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
