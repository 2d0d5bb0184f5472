//! A stream that reports how much has gone through it, and can be told to stop.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;

use crate::Error;

pub(crate) struct Watched<'a, Stream> {
    stream: Stream,
    bytes: u64,
    progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
}

impl<'a, Stream> Watched<'a, Stream> {
    pub fn new(stream: Stream, progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>) -> Self {
        Self { stream, bytes: 0, progress }
    }

    fn transfer(&mut self, transfer: impl FnOnce(&mut Stream) -> io::Result<usize>) -> io::Result<usize> {
        if (self.progress)(self.bytes).is_break() {
            return Err(io::Error::other(Error::cancelled()));
        }
        transfer(&mut self.stream).inspect(|&count| self.bytes += count as u64)
    }
}

impl<Stream: Read> Read for Watched<'_, Stream> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.transfer(|stream| stream.read(buffer))
    }
}

impl<Stream: Write> Write for Watched<'_, Stream> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.transfer(|stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
