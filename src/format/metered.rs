//! A stream that reports how many bytes have gone through it, and fails once it is cancelled.

use std::io::{self, Read, Write};

use crate::work::Progress;

pub(crate) struct Metered<'a, Stream> {
    stream: Stream,
    bytes: u64,
    progress: Progress<'a, u64>,
}

impl<'a, Stream> Metered<'a, Stream> {
    pub fn new(stream: Stream, progress: Progress<'a, u64>) -> Self {
        Self { stream, bytes: 0, progress }
    }

    fn transfer(&mut self, transfer: impl FnOnce(&mut Stream) -> io::Result<usize>) -> io::Result<usize> {
        self.progress.check(&self.bytes).map_err(io::Error::other)?;
        transfer(&mut self.stream).inspect(|&count| self.bytes += count as u64)
    }
}

impl<Stream: Read> Read for Metered<'_, Stream> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.transfer(|stream| stream.read(buffer))
    }
}

impl<Stream: Write> Write for Metered<'_, Stream> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.transfer(|stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
