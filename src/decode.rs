//! From bytes to text. Every text input goes through here.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Turns UTF-16 with a byte-order mark into UTF-8, and drops the mark. Other bytes pass as they are.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}
