//! Comments, and the name, author, rule, position and generation that they may give.

use num_bigint::BigInt;
use num_traits::Signed;

use super::Draft;
use crate::error::quoted;
use crate::format::strings::{coordinates, start_of, strip_prefix_any_case};
use crate::format::text::LONGEST_PREAMBLE;
use crate::limits::check_generation;
use crate::{Error, Format, Result};

const MAX_COMMENTS: usize = 100_000;
/// They are written before the cells, which must still be found behind them.
const MAX_COMMENT_BYTES: usize = LONGEST_PREAMBLE - (16 << 10);
const LONGEST_NAME: usize = 4096;
/// More than enough for 2^1024. Longer numbers would be slow to parse.
const MAX_DIGITS: usize = 500;

impl Draft {
    /// Takes in a line if it is a comment, and says whether it was one.
    pub fn comment(&mut self, number: u64, line: &str) -> Result<bool> {
        let line = line.trim();
        if let Some(text) = line.strip_prefix('!') {
            self.cells_comment(number, text);
            return Ok(true);
        }
        let Some(tagged) = line.strip_prefix('#') else { return Ok(false) };
        let (tag, value) = tagged.split_once(char::is_whitespace).unwrap_or((tagged, ""));
        let tag = tag.to_ascii_uppercase();
        let field = value.trim();
        match tag.as_str() {
            "C" | "D" | "" => self.keep_comment(number, value),
            "N" | "O" if field.is_empty() => {}
            "N" if self.metadata.name.is_none() => self.metadata.name = Some(self.name(number, field)),
            "O" if self.metadata.author.is_none() => self.metadata.author = Some(self.name(number, field)),
            "N" | "O" => self.keep_comment(number, value),
            "CXRLE" if !self.cells_begun => self.extended_header(field)?,
            "@" if self.metadata.format == Some(Format::Macrocell) => self.add_to_definition(number, value)?,
            "G" if self.metadata.format == Some(Format::Macrocell) => self.set_generation(field)?,
            "P" | "R" if coordinates(field).is_some() => self.note("ignored an XLife position line, as Golly does"),
            "R" if !field.is_empty() => self.set_rule_text(number, field),
            "LIFE" if field.starts_with("1.0") => {}
            "FRAMES" | "FRAME" => self.note("read only the last pattern of the file's timeline"),
            _ => self.keep_comment(number, tagged),
        }
        Ok(true)
    }

    /// The comments of a `.cells` file, which start with `!`.
    fn cells_comment(&mut self, number: u64, text: &str) {
        let field = |key| strip_prefix_any_case(text.trim_start(), key).map(str::trim);
        match (field("name:"), field("author:")) {
            (Some(name), _) if self.metadata.name.is_none() => self.metadata.name = Some(self.name(number, name)),
            (_, Some(author)) if self.metadata.author.is_none() => {
                self.metadata.author = Some(self.name(number, author))
            }
            _ => self.keep_comment(number, text.strip_prefix(' ').unwrap_or(text)),
        }
    }

    fn name(&mut self, number: u64, name: &str) -> String {
        // A title of one word, such as Replicator, names the pattern even if a rule is called that too.
        if !name.chars().all(char::is_alphabetic) {
            self.hints.look_for_mention(number, start_of(name, LONGEST_NAME));
        }
        if name.len() > LONGEST_NAME {
            self.note("cut off a name after 4,096 bytes");
        }
        start_of(name, LONGEST_NAME).into()
    }

    fn keep_comment(&mut self, number: u64, text: &str) {
        self.hints.is_in_comment |= self.hints.look_for_rule(number, text);
        let start = if self.in_script { Some(0) } else { text.find('[').filter(|_| text.contains("[[")) };
        let script = start.map(|start| &text[start..]);
        self.in_script = script.is_some_and(|script| script.rfind("[[") >= script.rfind("]]"));
        if script.is_some_and(|script| {
            script.contains("PASTE") && script.split(' ').any(|word| word.trim_start_matches('[') == "PASTE")
        }) {
            self.note("did not add the cells that the LifeViewer script pastes");
        }
        self.comment_bytes += text.len() + "#C \n".len();
        if self.metadata.comments.len() < MAX_COMMENTS && self.comment_bytes <= MAX_COMMENT_BYTES {
            self.metadata.comments.push(text.into());
        } else {
            self.note("dropped the comments beyond the first 100,000 lines or 2 MiB");
        }
    }

    /// Golly's `Pos=x,y Gen=n`.
    fn extended_header(&mut self, fields: &str) -> Result<()> {
        let compact = fields.to_ascii_lowercase().replace(char::is_whitespace, "");
        let value_of = |key| {
            let (_, rest) = compact.split_once(key)?;
            rest.split(char::is_alphabetic).next().map(|value| value.trim_end_matches(','))
        };
        if let Some(position) = value_of("pos=") {
            let position = position.split_once(',').and_then(|(x, y)| integer(x).zip(integer(y)));
            self.position =
                Some(position.ok_or_else(|| Error::invalid("Pos needs two whole numbers, as in Pos=-3,5"))?);
            self.placement.has_position = true;
        }
        value_of("gen=").map_or(Ok(()), |generation| self.set_generation(generation))
    }

    fn set_generation(&mut self, text: &str) -> Result<()> {
        let generation = integer(&text.replace(',', "")).filter(|generation| !generation.is_negative());
        self.generation = generation
            .ok_or_else(|| Error::invalid(format!("{} is not a generation from 0 to 2^1024", quoted(text))))?;
        check_generation(&self.generation)
    }
}

fn integer(text: &str) -> Option<BigInt> {
    (text.len() <= MAX_DIGITS).then(|| text.parse().ok())?
}
