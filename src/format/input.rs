//! From a file's bytes to its content: gzip, byte-order marks, and telling text from other kinds of file.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use flate2::read::MultiGzDecoder;

use super::Format;
use crate::decode::decoded;
use crate::{Error, Result};

/// The most input that is read, after decompression.
pub(super) const MAX_INPUT: u64 = 2 << 30;
pub(super) const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
pub(crate) const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
pub(super) const NPY_MAGIC: &[u8] = b"\x93NUMPY";
/// Enough to see past the comments of a PBM file.
const START: u64 = 1024;

/// Files that people try to open as patterns, with what to do about each.
const OTHER_FILES: &[(&[u8], &str)] = &[
    (ZIP_MAGIC, "a zip archive inside another archive; unpack that first"),
    (b"\xd0\xcf\x11\xe0", "an office document; save it as CSV or plain text"),
    (b"{\\rtf", "a rich text document; save it as plain text"),
    (b"\xfd7zXZ", "an xz archive; unpack it first"),
    (b"BZh9", "a bzip2 archive; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "a zstd archive; unpack it first"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it first"),
    (b"GIF8", "a GIF image; save it as PNG"),
    (b"\xff\xd8\xff", "a JPEG image; save it as PNG"),
    (b"%PDF", "a PDF document"),
];

/// A stream that is unpacked and decoded. Text without a byte-order mark passes as it is, and may not be valid UTF-8.
pub(super) struct Input<'a> {
    source: Box<dyn Read + 'a>,
    is_gzip: bool,
    total: u64,
    /// The format, unless it is one of text.
    pub format: Option<Format>,
}

impl<'a> Input<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Result<Self> {
        let mut input = Self { source, is_gzip: false, total: 0, format: None };
        // Twice, because web servers sometimes compress a .gz file again.
        for _ in 0..2 {
            if input.look(GZIP_MAGIC.len() as u64)? != GZIP_MAGIC {
                break;
            }
            input.source = Box::new(MultiGzDecoder::new(input.source));
            input.is_gzip = true;
        }
        input.source = Box::new(decoded(input.source));
        let start = input.look(START)?;
        if let Some((_, what)) = OTHER_FILES.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(Error::unsupported(format!("unsupported kind of file: this is {what}")));
        }
        input.format = match start[..] {
            _ if start.starts_with(NPY_MAGIC) => Some(Format::Npy),
            [0x89, b'P', b'N', b'G', ..] => Some(Format::Png),
            [b'P', b'1'..=b'6', ..] if has_pnm_size(&start[2..]) => Some(Format::Pnm),
            _ => None,
        };
        Ok(input)
    }

    /// The first bytes, which stay in the stream.
    fn look(&mut self, count: u64) -> Result<Vec<u8>> {
        let mut start = Vec::with_capacity(count as usize);
        self.by_ref().take(count).read_to_end(&mut start)?;
        let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
        self.source = Box::new(Cursor::new(start.clone()).chain(rest));
        self.total = 0;
        Ok(start)
    }
}

/// Whether a width and a height come next. If not, `P2` is more likely the title of an oscillator.
fn has_pnm_size(header: &[u8]) -> bool {
    let lines = header.split(|&byte| byte == b'\n' || byte == b'\r');
    let without_comments = lines.filter_map(|line| line.split(|&byte| byte == b'#').next());
    let words = without_comments.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty());
    let is_side = |word: &&[u8]| word[0] != b'0' && word.iter().all(u8::is_ascii_digit);
    header.first().is_some_and(u8::is_ascii_whitespace) && words.take(2).filter(is_side).count() == 2
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer).map_err(|error| match error.kind() {
            _ if !self.is_gzip => error,
            io::ErrorKind::UnexpectedEof => io::Error::other(Error::invalid("the gzip data ends early")),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
                io::Error::other(Error::invalid(format!("the gzip data is damaged ({error})")))
            }
            _ => error,
        })?;
        self.total += count as u64;
        if self.total > MAX_INPUT { Err(io::Error::other(too_much_input())) } else { Ok(count) }
    }
}

/// The PNG decoder asks for this, but never seeks.
impl Seek for Input<'_> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub(super) fn too_much_input() -> Error {
    Error::limit("the input is larger than the limit of 2 GiB")
}
