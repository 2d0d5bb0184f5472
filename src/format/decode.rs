//! From a file's bytes to Unicode: gzip, byte-order marks and encodings, and the refusal of what is not text.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use crate::{Error, Result};

/// The most input that is read, after decompression.
pub(super) const MAX_INPUT: u64 = 2 << 30;
pub(super) const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const CHUNK: u64 = 64 << 10;
const SNIFFED: u64 = 512;

/// Files that people try to open as patterns, with what to do about each.
const CONTAINERS: &[(&[u8], &str)] = &[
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

/// What Windows-1252 puts at 0x80 to 0x9f, where Latin-1 has only control codes.
const WINDOWS_1252: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// UTF-8, in which any stray byte is Windows-1252.
    Narrow,
    /// UTF-16 or UTF-32.
    Wide { unit: usize, big_endian: bool },
}

/// A stream of bytes, read as text one chunk at a time.
pub(super) struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    gzipped: bool,
    encoding: Encoding,
    /// Read but not yet decoded: between chunks, at most the start of one character.
    raw: Vec<u8>,
    total: u64,
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Result<Self> {
        let mut decoder = Self { source, gzipped: false, encoding: Encoding::Narrow, raw: Vec::new(), total: 0 };
        decoder.read(SNIFFED)?;
        // Twice, because web servers sometimes compress a .gz file again.
        for _ in 0..2 {
            if decoder.raw.starts_with(GZIP_MAGIC) {
                let source = Box::new(MultiGzDecoder::new(Cursor::new(decoder.raw).chain(decoder.source)));
                decoder = Self { source, gzipped: true, encoding: Encoding::Narrow, raw: Vec::new(), total: 0 };
                decoder.read(SNIFFED)?;
            }
        }
        decoder.encoding = sniff(&decoder.raw)?;
        Ok(decoder)
    }

    /// Appends the next chunk to `text`, and says whether more may follow.
    pub fn next_chunk(&mut self, text: &mut String) -> Result<bool> {
        let more = self.read(CHUNK)?;
        let used = match self.encoding {
            Encoding::Narrow => decode_narrow(&self.raw, more, text),
            Encoding::Wide { unit, big_endian } => decode_wide(&self.raw, unit, big_endian, more, text),
        };
        self.raw.drain(..used);
        Ok(more)
    }

    fn read(&mut self, wanted: u64) -> Result<bool> {
        self.raw.reserve(wanted as usize);
        let count = self.source.by_ref().take(wanted).read_to_end(&mut self.raw).map_err(|error| {
            match (self.gzipped, error.kind()) {
                (true, io::ErrorKind::UnexpectedEof) => Error::invalid("the gzip data ends early"),
                (true, io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData) => {
                    Error::invalid(format!("the gzip data is damaged ({error})"))
                }
                _ => error.into(),
            }
        })? as u64;
        self.total += count;
        if self.total > MAX_INPUT { Err(too_much_input()) } else { Ok(count == wanted) }
    }
}

pub(super) fn too_much_input() -> Error {
    Error::limit("the input is larger than the limit of 2 GiB")
}

fn sniff(start: &[u8]) -> Result<Encoding> {
    if let Some((_, what)) = CONTAINERS.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Err(Error::unsupported(format!("unsupported kind of file: this is {what}")));
    }
    let wide = |unit, big_endian| Encoding::Wide { unit, big_endian };
    let encoding = match start {
        [0xff, 0xfe, 0, 0, ..] => wide(4, false),
        [0, 0, 0xfe, 0xff, ..] => wide(4, true),
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => wide(2, false),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => wide(2, true),
        _ => Encoding::Narrow,
    };
    let mut sample = String::new();
    match encoding {
        Encoding::Narrow => decode_narrow(start, true, &mut sample),
        Encoding::Wide { unit, big_endian } => decode_wide(start, unit, big_endian, true, &mut sample),
    };
    let controls = sample.chars().filter(|&c| c.is_control() && !c.is_whitespace() && c != '\x1a').count();
    if controls * 25 > sample.len() {
        return Err(Error::invalid("this is binary data, not a pattern"));
    }
    Ok(encoding)
}

/// Returns the number of bytes used. If `more` follows, a character that is cut off at the end is left for then.
fn decode_narrow(bytes: &[u8], more: bool, text: &mut String) -> usize {
    if let Ok(valid) = std::str::from_utf8(bytes) {
        text.push_str(valid);
        return bytes.len();
    }
    let mut used = 0;
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        used += chunk.valid().len();
        if more && used + chunk.invalid().len() == bytes.len() {
            break;
        }
        text.extend(chunk.invalid().iter().map(|&byte| match byte {
            0x80..0xa0 => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)).unwrap_or(char::REPLACEMENT_CHARACTER),
            _ => char::from(byte),
        }));
        used += chunk.invalid().len();
    }
    used
}

fn decode_wide(bytes: &[u8], unit: usize, big_endian: bool, more: bool, text: &mut String) -> usize {
    let push_byte = |value: u32, byte: &u8| value << 8 | u32::from(*byte);
    let value_of = |bytes: &[u8]| match big_endian {
        true => bytes.iter().fold(0, push_byte),
        false => bytes.iter().rev().fold(0, push_byte),
    };
    let mut used = bytes.len() - bytes.len() % unit;
    if more && used > 0 && (0xd800..0xdc00).contains(&value_of(&bytes[used - unit..used])) {
        used -= unit;
    }
    let values = bytes[..used].chunks(unit).map(value_of);
    if unit == 4 {
        text.extend(values.map(|value| char::from_u32(value).unwrap_or(char::REPLACEMENT_CHARACTER)));
    } else {
        let characters = char::decode_utf16(values.map(|value| value as u16));
        text.extend(characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)));
    }
    used
}
