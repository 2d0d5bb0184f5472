//! Standard output.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::failure::{Failure, Outcome};

/// Standard output, and how writing to it went wrong, which the library's errors do not tell.
struct Stdout(Option<io::ErrorKind>);

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).inspect_err(|error| self.0 = Some(error.kind()))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().inspect_err(|error| self.0 = Some(error.kind()))
    }
}

/// Lets `write` write to standard output.
pub fn write<T>(write: impl FnOnce(&mut dyn Write) -> gliderlab::Result<T>) -> Outcome<T> {
    let mut out = BufWriter::with_capacity(64 << 10, Stdout(None));
    let written = write(&mut out).and_then(|written| Ok(out.flush().map(|()| written)?));
    written.map_err(|error| match out.get_ref().0 {
        Some(io::ErrorKind::BrokenPipe) => Failure::ReaderLeft,
        Some(_) => Failure::Refused(format!("cannot write to standard output: {error}")),
        None => error.into(),
    })
}

/// Writes text and a line end to standard output.
pub fn print(text: impl Display) -> Outcome {
    write(|out| Ok(writeln!(out, "{text}")?))
}
