//! Writing RLE as Golly does, with the position and generation in a `#CXRLE` line.

use std::io::Write;

use crate::format::PatternFile;
use crate::format::input::MAX_INPUT;
use crate::format::listing::{Listing, push_number, too_long};
use crate::format::text::LONGEST_PREAMBLE;
use crate::{Rect, Result};

const LINE_LENGTH: usize = 70;

pub(in crate::format) fn write(file: &PatternFile, out: &mut dyn Write, memory: u64) -> Result<()> {
    let bounds = file.pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, 0, 0));
    let listing = Listing::for_file(&file.pattern, &bounds, (0, 0), file.pattern.population() * 2, memory)?;
    // Golly takes this line only at the very top.
    writeln!(out, "#CXRLE Pos={},{} Gen={}", bounds.x(), bounds.y(), file.generation)?;
    file.metadata.write(["#N ", "#O ", "#C "], out)?;
    let rule = file.rule.capabilities().spelling_in_files();
    writeln!(out, "x = {}, y = {}, rule = {rule}{}", bounds.width(), bounds.height(), file.topology)?;

    let has_states = file.rule.states() > 2 || file.pattern.max_state() > 1;
    let mut lines = LineWrapper { out, line: Vec::new(), written: 0 };
    let mut x = 0;
    let mut y = 0;
    listing.for_each_run(|run| {
        if run.y > y {
            lines.push(run.y - y, b"$")?;
            x = 0;
            y = run.y;
        }
        if run.x > x {
            lines.push(run.x - x, if has_states { b"." } else { b"b" })?;
        }
        x = run.x + run.length;
        match ((run.state - 1) / 24, b'A' + (run.state - 1) % 24) {
            _ if !has_states => lines.push(run.length, b"o"),
            (0, letter) => lines.push(run.length, &[letter]),
            (prefix, letter) => lines.push(run.length, &[b'p' + prefix - 1, letter]),
        }
    })?;
    lines.push(1, b"!")?;
    lines.end_line(lines.line.len())?;
    Ok(file.rule.definition().map_or(Ok(()), |definition| write!(out, "\n{definition}"))?)
}

struct LineWrapper<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
    written: u64,
}

impl LineWrapper<'_> {
    #[inline]
    fn push(&mut self, count: u64, symbol: &[u8]) -> Result<()> {
        let start = self.line.len();
        if count > 1 {
            push_number(&mut self.line, count);
        }
        symbol.iter().for_each(|&byte| self.line.push(byte));
        if self.line.len() > LINE_LENGTH { self.end_line(start) } else { Ok(()) }
    }

    fn end_line(&mut self, length: usize) -> Result<()> {
        self.written += length as u64 + 1;
        if self.written > MAX_INPUT - LONGEST_PREAMBLE as u64 {
            return Err(too_long());
        }
        self.line.insert(length, b'\n');
        self.out.write_all(&self.line[..=length])?;
        self.line.drain(..=length);
        Ok(())
    }
}
