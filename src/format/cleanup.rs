//! The one clean-up in front of all readers. It undoes what editors, mail, chat and forums do to text, and keeps
//! every line on its own number.
//!
//! Afterwards lines end in `\n`, the only other white space is the space and the tab, and quote marks and code tags
//! are gone. The words of comments stay as they were written.

use super::strings::{strip_prefix_any_case, strip_suffix_any_case};
use crate::{Error, Result};

const TAGS: &[&str] = &["[code]", "[/code]", "[quote]", "[/quote]", "<pre>", "</pre>", "<code>", "</code>", "`", "~~~"];

/// Cleans a text that arrives in pieces.
#[derive(Default)]
pub(super) struct Cleaner {
    has_started: bool,
    /// The last piece ended inside a very long line.
    mid_line: bool,
    removed_markup: bool,
    lost_letters: bool,
}

impl Cleaner {
    /// What the user should be told of the clean-up so far.
    pub fn notes(&self) -> impl Iterator<Item = &'static str> {
        let markup = self.removed_markup.then_some("skipped the quote marks or code tags around the pattern");
        let letters =
            self.lost_letters.then_some("some letters could not be decoded; save the file as UTF-8 to keep them");
        markup.into_iter().chain(letters)
    }

    /// Moves `text` to `clean`. If `more` follows, the last line stays behind unless it is the only one.
    pub fn clean(&mut self, text: &mut Vec<u8>, more: bool, clean: &mut String) -> Result<()> {
        // UTF-32 and unmarked UTF-16 arrive with NULs between their characters. A long run of them is damage, and stays.
        let is_wide = memchr::memchr(0, text).is_some() && memchr::memmem::find(text, &[0; 8]).is_none();
        if !std::mem::replace(&mut self.has_started, true) && is_binary(&text[..text.len().min(512)], is_wide) {
            return Err(Error::invalid("this is binary data, not a pattern"));
        } else if is_wide {
            text.retain(|&byte| byte != 0);
        }
        let piece = &text[..if more { whole_lines(text) } else { text.len() }];
        if let Some(plain) = as_text_if_all(piece, is_plain) {
            clean.push_str(plain);
        } else {
            let mut rest = piece;
            while !rest.is_empty() {
                let (line, after) = rest.split_at(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
                match as_text_if_all(line, is_plain) {
                    Some(plain) => clean.push_str(plain),
                    None => self.clean_line(line, !more || !after.is_empty(), clean),
                }
                if !after.is_empty() {
                    clean.push('\n');
                    self.mid_line = false;
                }
                // A file that went through two conversions ends its lines in CR CR LF.
                let ends = ["\r\r\n", "\r\n", "\r", "\n"];
                rest = ends.iter().find_map(|end| after.strip_prefix(end.as_bytes())).unwrap_or(after);
            }
        }
        self.mid_line = piece.last().map_or(self.mid_line, |last| !is_line_end(last));
        text.drain(..piece.len());
        Ok(())
    }

    fn clean_line(&mut self, bytes: &[u8], complete: bool, clean: &mut String) {
        if !self.mid_line && is_tagged_comment(bytes) {
            self.lost_letters |= str::from_utf8(bytes).is_err();
            clean.extend(String::from_utf8_lossy(bytes).chars().filter(|&c| !c.is_control() || c == '\t'));
            return;
        }
        let mut plain = String::new();
        let line = as_text_if_all(bytes, |byte| matches!(byte, b' '..=b'~' | b'\t')).unwrap_or_else(|| {
            for chunk in bytes.utf8_chunks() {
                let marks = chunk.invalid().iter().map(|&byte| one_byte_mark(byte));
                self.lost_letters |= marks.clone().any(|mark| mark == char::REPLACEMENT_CHARACTER);
                plain.extend(chunk.valid().chars().chain(marks).filter_map(plain_form));
            }
            &plain
        });
        let mut bare = if self.mid_line { line } else { without_opening_markup(line) };
        while complete && let Some(shorter) = TAGS.iter().find_map(|tag| strip_suffix_any_case(bare.trim_end(), tag)) {
            bare = shorter;
        }
        self.removed_markup |= bare.len() < line.len();
        clean.push_str(bare);
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether more than one byte in 25 is a control code outside a comment. In wide text, NUL does not count.
fn is_binary(start: &[u8], is_wide: bool) -> bool {
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1b..=0x1f | 0x7f);
    if !start.iter().any(|byte| is_control(&byte)) {
        return false;
    }
    let bytes: Vec<u8> = start.iter().copied().filter(|&byte| byte != 0 || !is_wide).collect();
    let lines = bytes.split(is_line_end).filter(|line| !matches!(line, [b'#' | b'!', ..]));
    lines.flatten().filter(is_control).count() * 25 > start.len()
}

/// It never leaves the loop early, so that a whole chunk is checked with vector instructions.
fn as_text_if_all(bytes: &[u8], test: impl Fn(u8) -> bool) -> Option<&str> {
    bytes.iter().fold(true, |all, &byte| all & test(byte)).then(|| str::from_utf8(bytes).ok())?
}

/// Text of such bytes needs no clean-up, since every tag has some other. This is written without branches, for speed.
fn is_plain(byte: u8) -> bool {
    let markup = (byte == b'`') | (byte == b'>') | (byte == b']');
    (byte.wrapping_sub(b' ') < b'~' - b' ') & !markup | (byte == b'\n') | (byte == b'\t')
}

/// The length of the part that can be cleaned now. The last CRs wait, because a LF may follow them. A piece of a long
/// line ends before any character that may be incomplete.
fn whole_lines(text: &[u8]) -> usize {
    let end = text.len() - text.iter().rev().take(2).take_while(|&&byte| byte == b'\r').count();
    let last_character = || (end.saturating_sub(3)..end).rfind(|&at| text[at] >= 0xc0).unwrap_or(end);
    memchr::memrchr2(b'\n', b'\r', &text[..end]).map_or_else(last_character, |at| at + 1)
}

/// Whether a line is a comment of a pattern format, whose words must stay as they are.
fn is_tagged_comment(line: &[u8]) -> bool {
    matches!(line, [b'#', b'C' | b'N' | b'O' | b'D' | b'@', b' ', ..] | [b'!', ..])
}

/// The typographic mark that a byte outside UTF-8 stands for in Windows-1252. These can be among the cells.
fn one_byte_mark(byte: u8) -> char {
    match byte {
        0x84 | 0x93 | 0x94 => '"',
        0x85 => '…',
        0x91 | 0x92 => '\'',
        0x96 => '-',
        0xa0 | 0xad | 0xb7 => char::from(byte),
        // What is left of the byte-order mark of big-endian UTF-32.
        0xfe | 0xff => '\u{feff}',
        _ => char::REPLACEMENT_CHARACTER,
    }
}

/// The ASCII character that a typographic one stands for, or `None` if it is invisible.
fn plain_form(character: char) -> Option<char> {
    match character {
        '\t' => Some('\t'),
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => None,
        '\u{fe0e}' | '\u{fe0f}' | '\x1a' => None,
        '\u{2010}'..='\u{2013}' | '−' => Some('-'),
        // Frames that are drawn with lines become those of plain text.
        '─' | '━' | '═' => Some('-'),
        '│' | '┃' | '║' => Some('|'),
        '\u{250c}'..='\u{254b}' | '\u{2552}'..='\u{2570}' => Some('+'),
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        _ if character.is_whitespace() => Some(' '),
        _ if character.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(character),
    }
}

fn without_opening_markup(mut line: &str) -> &str {
    loop {
        let start = line.trim_start();
        line = if let Some(quoted) = start.strip_prefix('>') {
            quoted.strip_prefix(' ').unwrap_or(quoted)
        } else if start.strip_prefix("```").is_some_and(|language| language.trim_end().chars().all(char::is_alphabetic))
        {
            return "";
        } else if let Some(rest) = TAGS.iter().find_map(|tag| strip_prefix_any_case(start, tag)) {
            rest
        } else {
            return line;
        };
    }
}
