//! The clean text that readers see: a stream that can look ahead and knows its line number.

use std::io::Read;

use super::cleanup::Cleaner;
use super::input::Input;
use super::strings::start_of;
use crate::bytes::format_bytes;
use crate::{Error, Result};

/// How far ahead the start of a pattern is looked for.
pub(super) const LONGEST_PREAMBLE: usize = 2 << 20;
const MAX_LINE: u64 = 64 << 20;
const CHUNK: u64 = 64 << 10;

/// The longest line that is held whole, within a budget that is mostly for the cells. RLE and JSON are read in pieces,
/// so their lines have no limit.
pub(super) fn longest_line(memory: u64) -> usize {
    (memory / 8).clamp(LONGEST_PREAMBLE as u64, MAX_LINE) as usize
}

pub(super) fn line_too_long(memory: u64) -> Error {
    let longest = format_bytes(longest_line(memory) as u128);
    let within = format!(" within the memory budget of {}", format_bytes(memory.into()));
    let cause = if memory / 8 < MAX_LINE { within.as_str() } else { "" };
    Error::limit(format!("a line of this format can be at most {longest} long{cause}"))
}

pub(super) struct Text<'a> {
    input: Input<'a>,
    pub cleaner: Cleaner,
    memory: u64,
    pub longest_line: usize,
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
    /// Where the last line that was given starts.
    line_start: usize,
}

impl<'a> Text<'a> {
    pub fn new(input: Input<'a>, memory: u64) -> Self {
        Self {
            input,
            memory,
            longest_line: longest_line(memory),
            cleaner: Cleaner::default(),
            more: true,
            pending: Vec::new(),
            clean: String::new(),
            at: 0,
            line_ends: 0,
            counted: 0,
            after_line_end: false,
            line_start: 0,
        }
    }

    /// What comes next: at least `wanted` bytes, unless the text ends first.
    pub fn peek(&mut self, wanted: usize) -> Result<&str> {
        while self.more && self.clean.len() - self.at < wanted {
            self.line();
            self.clean.drain(..self.at);
            self.at = 0;
            self.counted = 0;
            self.pending.reserve(CHUNK as usize);
            self.more = self.input.by_ref().take(CHUNK).read_to_end(&mut self.pending)? as u64 == CHUNK;
            self.cleaner.clean(&mut self.pending, self.more, &mut self.clean)?;
        }
        Ok(&self.clean[self.at..])
    }

    /// The whole lines within the next `length` bytes, or the start of one that is longer.
    pub fn peek_lines(&mut self, length: usize) -> Result<&str> {
        let ahead = self.peek(length + 1)?;
        let start = start_of(ahead, length);
        Ok(if start.len() == ahead.len() { start } else { &start[..start.rfind('\n').unwrap_or(start.len())] })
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
            }
            searched = ahead.len();
            self.after_line_end &= searched <= self.longest_line;
            self.check_line(searched)?;
        };
        let start = self.at;
        self.line_start = start;
        self.consume(with_end);
        Ok((with_end > 0).then(|| &self.clean[start..start + length]))
    }

    /// Undoes the [`Self::next_line`] that has just been called.
    pub fn put_back_line(&mut self) {
        self.at = self.line_start;
        self.after_line_end = true;
    }

    /// Refuses to hold so many bytes of one line.
    pub fn check_line(&self, length: usize) -> Result<()> {
        if length > self.longest_line { Err(line_too_long(self.memory)) } else { Ok(()) }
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
