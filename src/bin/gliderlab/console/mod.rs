//! Standard output, standard error and Ctrl-C. Unlike `println!`, nothing here panics on a closed pipe.

mod progress;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

pub use progress::Progress;

static READER_LEFT: AtomicBool = AtomicBool::new(false);

/// Standard output, without a buffer of its own. When its reader has left, the program ends quietly.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).map_err(explain)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().map_err(explain)
    }
}

fn explain(error: io::Error) -> io::Error {
    READER_LEFT.fetch_or(error.kind() == io::ErrorKind::BrokenPipe, Ordering::Relaxed);
    io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
}

/// Whether a write failed because nobody reads standard output any more.
pub fn reader_left() -> bool {
    READER_LEFT.load(Ordering::Relaxed)
}

/// Writes text and a line end to standard output.
pub fn print(text: impl Display) -> io::Result<()> {
    Stdout.write_all(format!("{text}\n").as_bytes())?;
    Stdout.flush()
}

/// Writes a line to standard error, if it is still there.
pub fn say(text: impl Display) {
    let _ = io::stderr().write_all(format!("{}\n", printable(&text.to_string())).as_bytes());
}

/// Tells what was skipped, clipped or converted.
pub fn notes(notes: impl IntoIterator<Item = impl Display>) {
    for note in notes {
        say(format_args!("note: {note}"));
    }
}

/// Text from a file, without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
