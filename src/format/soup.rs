//! The soups of a census, each of which follows from its name.

use sha2::{Digest, Sha256};

use super::file::Placement;
use super::overrides::Overrides;
use super::soup_symmetry::SoupSymmetry;
use super::{Metadata, PatternFile, ReadOptions};
use crate::pattern::set_bits;
use crate::{Error, Pattern, Result, Rule, Topology};

const PREFIX: &str = "soup:";

/// Catagolue's soup for a name: the bits of the name's SHA-256 hash, laid out in a symmetry.
#[derive(Clone, Copy)]
pub(crate) struct NamedSoup {
    /// Each has 32 cells of a row, the leftmost in the lowest bit. They are in reading order.
    words: [u32; 32],
    words_in_row: usize,
    /// The x and the y of the first word.
    corner: i64,
}

impl NamedSoup {
    pub fn new(name: &str, symmetry: SoupSymmetry) -> Self {
        let hash: [u8; 32] = Sha256::digest(name).into();
        let columns = symmetry.columns();
        let corner = if symmetry.is_plain() { 0 } else { -16 };
        let mut soup = Self { words: [0; 32], words_in_row: (columns as usize).div_ceil(32), corner };
        for (bytes, first) in hash.as_chunks::<8>().0.iter().zip((0..).step_by(64)) {
            for bit in set_bits(u64::from_be_bytes(*bytes).reverse_bits().into()).map(|bit| first + bit as i64) {
                symmetry.images((bit & (columns - 1), bit >> columns.ilog2()), name, |x, y| {
                    let [x, y] = [x, y].map(|at| (at - corner) as usize);
                    soup.words[y * soup.words_in_row + x / 32] |= 1 << (x % 32);
                });
            }
        }
        soup
    }

    /// The words that have cells, each with the x and the y of its lowest bit.
    pub fn words(self) -> impl Iterator<Item = (i64, i64, u32)> {
        let placed = move |(index, cells): (usize, u32)| {
            (
                self.corner + 32 * (index % self.words_in_row) as i64,
                self.corner + (index / self.words_in_row) as i64,
                cells,
            )
        };
        self.words.into_iter().enumerate().filter(|&(_, cells)| cells != 0).map(placed)
    }

    /// The cells. The hash's first bit is at (0, 0).
    pub fn pattern(self) -> Pattern {
        self.words().flat_map(|(x, y, cells)| set_bits(cells.into()).map(move |bit| (x + bit as i64, y))).collect()
    }
}

/// The symmetry and the name in `soup:NAME` or `soup-SYMMETRY:NAME`.
pub(super) fn name_in(text: &str) -> Option<(Option<&str>, &str)> {
    let (symmetry, name) = text.trim().strip_prefix("soup")?.split_once(':').filter(|_| !text.trim().contains('\n'))?;
    Some((if symmetry.is_empty() { None } else { Some(symmetry.strip_prefix('-')?) }, name))
}

/// What opens a soup as a pattern.
pub(crate) fn spelling(name: &str, symmetry: SoupSymmetry) -> String {
    if symmetry == SoupSymmetry::C1 { format!("{PREFIX}{name}") } else { format!("soup-{symmetry}:{name}") }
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

pub(super) fn load((spelled, name): (Option<&str>, &str), options: &ReadOptions) -> Result<PatternFile> {
    let [spelled, chosen] =
        [spelled, options.symmetry.as_deref()].map(|text| text.map(str::parse::<SoupSymmetry>).transpose());
    let symmetry = match (spelled?, chosen?) {
        (Some(spelled), Some(chosen)) if spelled != chosen => {
            return Err(Error::invalid(format!("the soup is given two symmetries, {spelled} and {chosen}")));
        }
        (spelled, chosen) => spelled.or(chosen).unwrap_or(SoupSymmetry::C1),
    };
    let overrides = Overrides::new(&ReadOptions { symmetry: None, ..options.clone() })?;
    overrides.rule.as_ref().map_or(Ok(()), |rule| symmetry.check_kept_by(rule))?;
    let metadata = Metadata { name: Some(spelling(name, symmetry)), ..Metadata::default() };
    let file = PatternFile::new(NamedSoup::new(name, symmetry).pattern(), Rule::life(), Topology::plane());
    let frame = symmetry.is_plain().then(|| (symmetry.columns() as u64, 256 / symmetry.columns() as u64));
    overrides.apply(file.with_metadata(metadata), Placement { frame, has_position: !symmetry.is_plain() })
}
