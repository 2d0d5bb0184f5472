//! Matrices in brackets: JSON, and the lists and arrays of Python, NumPy, MATLAB, C, Rust and their like.

use super::{MatrixBuilder, is_digits, number};
use crate::format::draft::Draft;
use crate::format::text::{MAX_LINE, Text};
use crate::{Error, Pattern, Result};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
/// How far ahead of a bracket its first value is looked for.
const LOOKAHEAD: usize = 200;
const MAX_DEPTH: usize = 8;

fn wrongly_nested() -> Error {
    Error::invalid("a matrix is one list of rows, but these lists are nested in another way")
}

fn ends_word(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | ',' | ';' | '[' | ']' | '{' | '}' | '(' | ')')
}

/// Where a matrix starts within the first `line_length` bytes of `text`, if one does.
pub(in crate::format) fn find(text: &str, line_length: usize) -> Option<usize> {
    text[..line_length].match_indices(OPENERS).map(|(start, _)| start).find(|&start| {
        let before = &text[..start];
        let end = (start..=text.len().min(start + LOOKAHEAD)).rfind(|&end| text.is_char_boundary(end));
        let ahead = &text[start..end.unwrap_or(start)];
        // An index or a call, as in `board[3][3]` and `array(`.
        if before.ends_with(|c: char| c.is_alphanumeric() || c == ']') {
            return false;
        }
        let mut inside = ahead;
        while let Some(rest) = ["[", "{", "(", "vec!", "array("].iter().find_map(|open| inside.strip_prefix(open)) {
            inside = rest.trim_start();
        }
        let is_nested = ahead[..ahead.len() - inside.len()].matches(OPENERS).count() > 1;
        let first = inside.split(ends_word).next().unwrap_or_default();
        if number(first).is_none() {
            // Lists with a mistake in the first place, or with nothing in them, are for the reader to refuse.
            let goes_on = is_nested && inside[first.len()..].trim_start_matches(']').starts_with(',');
            return goes_on || text.trim().trim_matches(['[', ']', ' ']).is_empty();
        }
        // One pair of brackets may also be a footnote, a year, or R's row number.
        let stands_alone = (before.trim().is_empty() || before.trim_end().ends_with(['=', ':', '(']))
            && !inside[first.len()..].starts_with(",]")
            && !ahead.lines().next().and_then(|line| line.split_once(CLOSERS)).is_some_and(|(_, after)| {
                after.starts_with(' ') && after.trim_start().starts_with(char::is_alphanumeric)
            });
        is_nested || stands_alone
    })
}

#[derive(Default)]
struct ListParser {
    matrix: MatrixBuilder,
    word: String,
    depth: usize,
    /// The depth at which the values stand.
    value_depth: Option<usize>,
    /// The list that holds the rows has been closed.
    rows_ended: bool,
    after_comma: bool,
    in_comment: bool,
}

pub(in crate::format) fn read(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    let mut parser = ListParser { matrix: MatrixBuilder::new(draft)?, ..ListParser::default() };
    loop {
        let ahead = text.peek(1)?;
        if ahead.is_empty() {
            return Err(Error::invalid("the file ends before the matrix's closing bracket"));
        }
        let mut used = 0;
        let mut closed = Ok(false);
        for character in ahead.chars() {
            used += character.len_utf8();
            closed = parser.character(character);
            if !matches!(closed, Ok(false)) {
                break;
            }
        }
        text.consume(used);
        if closed? && !(parser.value_depth == Some(1) && skip_to_next_row(text)?) {
            break;
        } else if parser.matrix.row.len().max(parser.word.len()) > MAX_LINE {
            return Err(Error::limit("a row of a matrix can have at most 67,108,864 cells"));
        }
    }
    let pattern = parser.matrix.finish(draft)?;
    let ahead = text.peek(LOOKAHEAD)?;
    let punctuation = ahead.len() - ahead.trim_start_matches([')', '}', ';', ',', ' ']).len();
    text.consume(punctuation);
    draft.rest(text)?;
    Ok(pattern)
}

/// A loop that prints each row leaves out the outer brackets.
fn skip_to_next_row(text: &mut Text) -> Result<bool> {
    let ahead = text.peek(LOOKAHEAD)?;
    let next = ahead.trim_start_matches([' ', '\t', '\n', ',']);
    let gap = ahead.len() - next.len();
    let has_row = next.starts_with(OPENERS);
    text.consume(if has_row { gap } else { 0 });
    Ok(has_row)
}

impl ListParser {
    /// Says whether this character closed the outermost bracket.
    fn character(&mut self, character: char) -> Result<bool> {
        if self.in_comment && character != '\n' {
            return Ok(false);
        }
        self.in_comment = matches!(character, '#' | '%') || character == '/' && self.word.is_empty();
        if !self.in_comment && !ends_word(character) {
            self.word.push(character);
            return Ok(false);
        }
        if OPENERS.contains(&character) && number(&self.word).is_none() {
            // The name of a constructor, such as `vec!` or `array`.
            self.word.clear();
        }
        self.end_word()?;
        match character {
            ',' if self.after_comma => self.matrix.push("")?,
            ',' => self.after_comma = true,
            '[' | '{' | '(' if self.depth == MAX_DEPTH => return Err(wrongly_nested()),
            '[' | '{' | '(' => self.depth += 1,
            ']' | '}' | ')' => {
                if self.value_depth == Some(self.depth) && (self.depth > 1 || !self.matrix.row.is_empty()) {
                    self.matrix.end_row()?;
                } else if self.value_depth.is_some_and(|depth| depth > self.depth) {
                    self.rows_ended = true;
                } else if self.value_depth.is_none() {
                    return Err(Error::invalid("the first row of the matrix has no cells"));
                }
                self.depth = self.depth.saturating_sub(1);
                self.after_comma = false;
                return Ok(self.depth == 0);
            }
            // MATLAB ends rows with a semicolon or a line break. NumPy wraps long rows, but has inner brackets.
            ';' | '\n' if self.depth == 1 && !self.after_comma && !self.matrix.row.is_empty() => {
                self.matrix.end_row()?
            }
            ';' if self.depth > 1 => return Err(Error::invalid("unexpected ';' inside a row of the matrix")),
            _ => {}
        }
        Ok(false)
    }

    fn end_word(&mut self) -> Result<()> {
        if self.word.is_empty() {
            return Ok(());
        }
        let digits = self.word.trim_matches(['"', '\'']);
        if self.depth == 1 && digits.len() < self.word.len() && is_digits(digits) {
            self.matrix.push_digits(digits)?;
            self.matrix.end_row()?;
        } else {
            self.matrix.push(&self.word)?;
        }
        if self.rows_ended || *self.value_depth.get_or_insert(self.depth) != self.depth {
            return Err(wrongly_nested());
        }
        self.word.clear();
        self.after_comma = false;
        Ok(())
    }
}
