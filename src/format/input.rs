//! From a file's bytes to UTF-8: gzip, byte-order marks, and the refusal of other kinds of file.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use crate::decode::decoded;
use crate::{Error, Result};

/// The most input that is read, after decompression.
pub(super) const MAX_INPUT: u64 = 2 << 30;
pub(super) const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const CHUNK: u64 = 64 << 10;
const LONGEST_MAGIC: u64 = 8;

/// Files that people try to open as patterns, with what to do about each.
const OTHER_FILES: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an office document; save it as CSV or plain text"),
    (b"{\\rtf", "a rich text document; save it as plain text"),
    (b"\xfd7zXZ", "an xz archive; unpack it first"),
    (b"BZh9", "a bzip2 archive; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "a zstd archive; unpack it first"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it first"),
    (b"\x93NUMPY", "a binary NumPy array; save it with numpy.savetxt"),
    (b"\x89PNG", "a PNG image"),
    (b"GIF8", "a GIF image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"%PDF", "a PDF document"),
];

/// A stream that is unpacked and decoded. Text without a byte-order mark passes as it is, and may not be valid UTF-8.
pub(super) struct Input<'a> {
    source: Box<dyn Read + 'a>,
    gzip_layers: u32,
    total: u64,
}

impl<'a> Input<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Result<Self> {
        let mut input = Self { source, gzip_layers: 0, total: 0 };
        loop {
            let mut start = Vec::new();
            input.read(LONGEST_MAGIC, &mut start)?;
            if let Some((_, what)) = OTHER_FILES.iter().find(|(magic, _)| start.starts_with(magic)) {
                return Err(Error::unsupported(format!("unsupported kind of file: this is {what}")));
            }
            // Twice, because web servers sometimes compress a .gz file again.
            let is_gzip = start.starts_with(GZIP_MAGIC) && input.gzip_layers < 2;
            let whole = Cursor::new(start).chain(input.source);
            if !is_gzip {
                return Ok(Self { source: Box::new(decoded(whole)), ..input });
            }
            input.source = Box::new(MultiGzDecoder::new(whole));
            input.gzip_layers += 1;
        }
    }

    /// Appends the next chunk to `bytes`, and says whether more may follow.
    pub fn next_chunk(&mut self, bytes: &mut Vec<u8>) -> Result<bool> {
        let count = self.read(CHUNK, bytes)?;
        self.total += count;
        if self.total > MAX_INPUT { Err(too_much_input()) } else { Ok(count == CHUNK) }
    }

    fn read(&mut self, wanted: u64, bytes: &mut Vec<u8>) -> Result<u64> {
        bytes.reserve(wanted as usize);
        let count = self.source.by_ref().take(wanted).read_to_end(bytes).map_err(|error| match error.kind() {
            _ if self.gzip_layers == 0 => error.into(),
            io::ErrorKind::UnexpectedEof => Error::invalid("the gzip data ends early"),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
                Error::invalid(format!("the gzip data is damaged ({error})"))
            }
            _ => error.into(),
        })?;
        Ok(count as u64)
    }
}

pub(super) fn too_much_input() -> Error {
    Error::limit("the input is larger than the limit of 2 GiB")
}
