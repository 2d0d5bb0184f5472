//! The clean text that readers see: a stream that can look ahead and knows its line number.

use std::io::Read;

use super::cleanup::Cleaner;
use super::input::Input;
use crate::{Error, Result};

/// The longest line that is held whole. RLE and JSON are read in pieces, so their lines have no limit.
pub(super) const MAX_LINE: usize = 64 << 20;

pub(super) struct Text<'a> {
    input: Input<'a>,
    pub cleaner: Cleaner,
    more: bool,
    /// Decoded but not yet cleaned.
    pending: Vec<u8>,
    clean: String,
    /// How much of `clean` is consumed.
    at: usize,
    /// The line ends before `clean[counted]`. They are counted only on request, and before consumed text is discarded.
    line_ends: u64,
    counted: usize,
    after_line_end: bool,
}

impl<'a> Text<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Result<Self> {
        Ok(Self {
            input: Input::new(source)?,
            cleaner: Cleaner::default(),
            more: true,
            pending: Vec::new(),
            clean: String::new(),
            at: 0,
            line_ends: 0,
            counted: 0,
            after_line_end: false,
        })
    }

    /// What comes next: at least `wanted` bytes, unless the text ends first.
    pub fn peek(&mut self, wanted: usize) -> Result<&str> {
        while self.more && self.clean.len() - self.at < wanted {
            self.line();
            self.clean.drain(..self.at);
            self.at = 0;
            self.counted = 0;
            self.more = self.input.next_chunk(&mut self.pending)?;
            self.cleaner.clean(&mut self.pending, self.more, &mut self.clean)?;
        }
        Ok(&self.clean[self.at..])
    }

    /// Moves past `count` of the bytes that `peek` gave, and on to the end of a character.
    pub fn consume(&mut self, count: usize) {
        self.at += count;
        while !self.clean.is_char_boundary(self.at) && self.at < self.clean.len() {
            self.at += 1;
        }
        if count > 0 {
            self.after_line_end = self.clean.as_bytes()[self.at - 1] == b'\n';
        }
    }

    /// The rest of the current line, without its end.
    pub fn next_line(&mut self) -> Result<Option<&str>> {
        let mut searched = 0;
        let (length, with_end) = loop {
            let ahead = self.peek(searched + 1)?.as_bytes();
            if let Some(end) = memchr::memchr(b'\n', &ahead[searched..]) {
                break (searched + end, searched + end + 1);
            } else if ahead.len() == searched {
                break (searched, searched);
            } else if ahead.len() > MAX_LINE {
                return Err(Error::limit("a line of this format can be at most 64 MiB long"));
            }
            searched = ahead.len();
        };
        let start = self.at;
        self.consume(with_end);
        Ok((with_end > 0).then(|| &self.clean[start..start + length]))
    }

    /// The number of the line that holds the last byte consumed.
    pub fn line(&mut self) -> u64 {
        self.next_line_number() - u64::from(self.after_line_end)
    }

    /// The number of the line that holds the next byte.
    pub fn next_line_number(&mut self) -> u64 {
        self.line_ends += memchr::memchr_iter(b'\n', &self.clean.as_bytes()[self.counted..self.at]).count() as u64;
        self.counted = self.at;
        self.line_ends + 1
    }
}
