//! Cuts nested brackets into rows of words: JSON, and the lists of Python, NumPy, MATLAB, C, Rust and their like.

use super::values::{number, symbol};
use crate::format::symbols::is_dead;
use crate::{Error, Result};

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
const MAX_DEPTH: usize = 8;
/// How much of a line of comment is kept.
const LONGEST_REMARK: usize = 1000;

/// Takes the rows.
pub(super) trait Rows {
    fn push(&mut self, word: &str) -> Result<()>;
    fn end_row(&mut self) -> Result<()>;
    /// Whether it wants no more.
    fn is_complete(&self) -> bool;
    /// Whether it takes the rows beyond an empty line or a comment, where there are no outer brackets.
    fn takes_groups(&self) -> bool;
}

fn wrongly_nested() -> Error {
    Error::invalid("a matrix is one list of rows, but these lists are nested in another way")
}

/// How the strings of a list are read. Once one is plainly a row, or is spaced out, all are taken to be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Strings {
    are_rows: bool,
    are_spaced_out: bool,
}

/// Where the parser is within a comment.
#[derive(Clone, Copy)]
enum Comment {
    AfterSlash,
    ToLineEnd,
    /// Between `/*` and `*/`.
    Block,
    BlockAfterStar,
}

impl Comment {
    /// `None` if the character ends the comment.
    fn after(self, character: char) -> Option<Self> {
        match (self, character) {
            (Self::BlockAfterStar, '/') | (Self::AfterSlash | Self::ToLineEnd, '\n') => None,
            (Self::Block | Self::BlockAfterStar, '*') => Some(Self::BlockAfterStar),
            (Self::AfterSlash, '*') | (Self::Block | Self::BlockAfterStar, _) => Some(Self::Block),
            _ => Some(Self::ToLineEnd),
        }
    }
}

#[derive(Default)]
pub(super) struct Parser {
    pub strings: Strings,
    /// A value, with its name if it has one, as in `x:3`.
    word: String,
    /// The quote that is open.
    quote: Option<char>,
    is_quoted: bool,
    has_names: bool,
    depth: usize,
    /// The depth at which the values stand.
    value_depth: Option<usize>,
    row_is_open: bool,
    after_comma: bool,
    comment: Option<Comment>,
    remark: String,
    /// A line of comment has just ended.
    has_remark: bool,
    /// Rows without outer brackets have gone on after an empty line or a comment.
    pub has_groups: bool,
    /// The rows that have come without outer brackets, and the line ends since the last.
    loose_rows: usize,
    line_ends: usize,
    is_done: bool,
}

impl Parser {
    pub fn new(strings: Strings) -> Self {
        Self { strings, ..Self::default() }
    }

    /// Whether the rows have all come. Otherwise the text ends too early, if it ends now.
    pub fn is_closed(&self) -> bool {
        self.is_done || self.depth == 0
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn is_nested(&self) -> bool {
        self.value_depth.is_some_and(|depth| depth > 1)
    }

    pub fn has_names(&self) -> bool {
        self.has_names
    }

    pub fn word_length(&self) -> usize {
        self.word.len()
    }

    /// The line of comment at which [`Self::feed`] has stopped.
    pub fn remark(&self) -> Option<&str> {
        self.has_remark.then_some(&self.remark)
    }

    /// Returns how many bytes it used. After an error, the last of them is at fault.
    pub fn feed(&mut self, text: &str, rows: &mut impl Rows) -> (usize, Result<()>) {
        let mut used = 0;
        if std::mem::take(&mut self.has_remark) {
            self.remark.clear();
        }
        // The end of the text ends a comment too.
        self.has_remark = text.is_empty() && self.comment.is_some();
        while !self.is_done
            && !self.has_remark
            && let Some(character) = text[used..].chars().next()
        {
            if self.depth == 0 && self.loose_rows > 0 {
                // A loop that prints each row leaves out the outer brackets. A line without a row ends its board.
                let starts_comment = character == '#' || text[used..].starts_with("//");
                self.line_ends += usize::from(character == '\n');
                let is_gap = self.line_ends > 1 && self.loose_rows > 1 || starts_comment && self.line_ends > 0;
                if self.comment.is_none() && OPENERS.contains(&character) {
                    self.has_groups |= is_gap;
                } else if self.comment.is_none() {
                    let is_other = !starts_comment && !" \t\n,;-".contains(character);
                    self.is_done = is_other || is_gap && !rows.takes_groups();
                    if self.is_done || !starts_comment {
                        used += usize::from(!self.is_done);
                        continue;
                    }
                }
            }
            used += character.len_utf8();
            let mut outcome = self.character(character, rows);
            if character == ',' && self.row_is_open && self.quote.is_none() && self.comment.is_none() {
                // Nearly all of a large matrix is one digit and a comma, again and again.
                while outcome.is_ok()
                    && let [b'0'..=b'9', b',', ..] = text.as_bytes()[used..]
                {
                    outcome = rows.push(&text[used..=used]);
                    used += 2;
                }
            }
            if outcome.is_err() {
                return (used, outcome);
            }
        }
        (used, Ok(()))
    }

    #[inline]
    fn character(&mut self, character: char, rows: &mut impl Rows) -> Result<()> {
        if let Some(quote) = self.quote {
            match character {
                '\n' => return Err(Error::invalid("a quote in this line is never closed")),
                _ if character == quote => self.quote = None,
                _ => self.word.push(character),
            }
            return Ok(());
        } else if let Some(comment) = self.comment {
            self.comment = comment.after(character);
            self.has_remark = self.comment.is_none() || character == '\n';
            if self.remark.len() < LONGEST_REMARK {
                self.remark.push(character);
            }
            if self.comment.is_some() || character != '\n' {
                return Ok(());
            }
        }
        let awaits_value = || self.word.ends_with(':') && !self.is_quoted;
        match character {
            '0'..='9' => self.word.push(character),
            ',' => {
                self.end_word(rows)?;
                if std::mem::replace(&mut self.after_comma, true) {
                    rows.push("")?;
                }
            }
            ' ' | '\t' | '\n' if awaits_value() => {}
            ' ' | '\t' => self.end_word(rows)?,
            '"' | '\'' if self.word.is_empty() || awaits_value() => {
                self.quote = Some(character);
                self.is_quoted = true;
            }
            ':' | '=' if !self.word.is_empty() => {
                self.word.push(':');
                self.is_quoted = false;
                self.has_names = true;
            }
            '#' | '%' | '/' if character != '/' || self.word.is_empty() => {
                self.end_word(rows)?;
                self.comment = Some(if character == '/' { Comment::AfterSlash } else { Comment::ToLineEnd });
            }
            '[' | '{' | '(' => self.open(rows)?,
            ']' | '}' | ')' => self.close(rows)?,
            ';' | '\n' => {
                self.end_word(rows)?;
                // MATLAB ends rows with a semicolon or a line break. NumPy wraps long rows, but has inner brackets.
                if self.depth == 1 && !self.after_comma && !self.has_names && self.row_is_open {
                    self.end_row(rows)?;
                } else if character == ';' && self.depth > 1 {
                    return Err(Error::invalid("unexpected ';' inside a row of the matrix"));
                }
            }
            _ => self.word.push(character),
        }
        Ok(())
    }

    fn open(&mut self, rows: &mut impl Rows) -> Result<()> {
        if self.word.ends_with(':') && self.depth > 0 {
            return Err(wrongly_nested());
        } else if number(&self.word).is_none() {
            // The name of a constructor, such as `vec!` or `array`.
            self.word.clear();
            self.is_quoted = false;
        }
        self.end_word(rows)?;
        if self.depth == MAX_DEPTH || self.row_is_open {
            return Err(wrongly_nested());
        }
        self.depth += 1;
        self.after_comma = false;
        Ok(())
    }

    fn close(&mut self, rows: &mut impl Rows) -> Result<()> {
        self.end_word(rows)?;
        let value_depth = *self.value_depth.get_or_insert(self.depth);
        let is_loose_row = self.depth == 1 && self.row_is_open;
        if self.row_is_open || value_depth == self.depth && self.depth > 1 {
            self.end_row(rows)?;
        }
        self.depth -= 1;
        self.after_comma = false;
        self.loose_rows += usize::from(is_loose_row);
        self.line_ends = 0;
        // Of several boards in one list, the first is read. Cells that carry their coordinates may be in any lists.
        let ends_board = self.depth + 1 < value_depth && !self.has_names;
        self.is_done |= self.depth == 0 && !is_loose_row || ends_board;
        Ok(())
    }

    fn end_row(&mut self, rows: &mut impl Rows) -> Result<()> {
        self.row_is_open = false;
        rows.end_row()?;
        self.is_done = rows.is_complete();
        Ok(())
    }

    #[inline]
    fn end_word(&mut self, rows: &mut impl Rows) -> Result<()> {
        let is_quoted = std::mem::take(&mut self.is_quoted);
        if self.word.is_empty() && !is_quoted {
            return Ok(());
        } else if self.word == "new" {
            self.word.clear();
            return Ok(());
        } else if *self.value_depth.get_or_insert(self.depth) != self.depth {
            return Err(wrongly_nested());
        }
        let is_row = is_quoted && !self.has_names && !self.row_is_open && self.strings.is_row(&self.word, self.depth);
        if is_row {
            self.strings.push_row(&self.word, rows)?;
        } else {
            rows.push(if is_quoted { self.word.trim() } else { &self.word })?;
        }
        self.word.clear();
        self.after_comma = false;
        self.row_is_open = true;
        if is_row && self.depth == 1 { self.end_row(rows) } else { Ok(()) }
    }
}

impl Strings {
    /// Whether a string is a row, such as `".O."`, `"010"` or `"3,4"`, and not one cell.
    fn is_row(self, string: &str, depth: usize) -> bool {
        let is_inner = depth > 1;
        let is_decimal = matches!(string.as_bytes(), [b'0'..=b'9', b'.', b'0', ..]) && number(string).is_some();
        let is_word =
            string.len() > 1 && (symbol(string).is_some() || number(string).is_some() && string.contains(['e', 'E']));
        let looks_like_row = !is_inner || string.contains(is_dead) && !string.contains(|c: char| c.is_ascii_digit());
        self.are_rows || string.chars().nth(1).is_some() && !is_decimal && !is_word && looks_like_row
    }

    fn push_row(&mut self, row: &str, rows: &mut impl Rows) -> Result<()> {
        self.are_rows = true;
        self.are_spaced_out |= row.contains(' ') && row.contains(|c: char| c.is_ascii_digit() || is_dead(c));
        if self.are_spaced_out || row.contains(',') {
            return row.split([',', ' ']).filter(|word| !word.is_empty()).try_for_each(|word| rows.push(word));
        }
        row.chars().try_for_each(|cell| rows.push(cell.encode_utf8(&mut [0; 4]).trim()))
    }
}
