//! The soups of a census, each of which follows from its name.

use sha2::{Digest, Sha256};

use super::file::Placement;
use super::overrides::Overrides;
use super::{Metadata, PatternFile, ReadOptions};
use crate::{Pattern, Result, Rule, Topology};

const PREFIX: &str = "soup:";

/// Catagolue's 16 by 16 soup for a name: the bits of the name's SHA-256 hash, in reading order.
#[derive(Clone, Copy)]
pub(crate) struct NamedSoup([u8; 32]);

impl NamedSoup {
    pub fn new(name: &str) -> Self {
        Self(Sha256::digest(name).into())
    }

    /// The rows from the top, each with its leftmost cell in the lowest bit.
    pub fn rows(self) -> [u16; 16] {
        std::array::from_fn(|y| u16::from_be_bytes([self.0[2 * y], self.0[2 * y + 1]]).reverse_bits())
    }

    /// The cells, with the soup's top left at (0, 0).
    pub fn pattern(self) -> Pattern {
        let row = |(cells, y): (u16, i64)| (0..16).filter(move |x| cells >> x & 1 == 1).map(move |x| (x, y));
        Pattern::from_cells(self.rows().into_iter().zip(0..).flat_map(row))
    }
}

/// The name in `soup:NAME`.
pub(super) fn name_in(text: &str) -> Option<&str> {
    text.trim().strip_prefix(PREFIX).filter(|name| !name.contains('\n'))
}

/// What to tell someone whose word has the look of a soup's name, such as `check_0`. It may as well be a mistyped file.
pub(super) fn advice_for(word: &str) -> Option<String> {
    let word = word.trim();
    let looks_like_name = word.contains('_')
        && word.ends_with(|last: char| last.is_ascii_digit())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && super::apgcode::find(word).is_none();
    looks_like_name.then(|| format!("for the census soup of that name, write {PREFIX}{word}"))
}

pub(super) fn load(name: &str, options: &ReadOptions) -> Result<PatternFile> {
    let metadata = Metadata { name: Some(format!("{PREFIX}{name}")), ..Metadata::default() };
    let file = PatternFile::new(NamedSoup::new(name).pattern(), Rule::life(), Topology::plane());
    Overrides::new(options)?
        .apply(file.with_metadata(metadata), Placement { frame: Some((16, 16)), has_position: false })
}
