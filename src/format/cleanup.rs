//! The one clean-up in front of all readers. It undoes what editors, mail, chat and forums do to text, and keeps
//! every line on its own number.
//!
//! Afterwards lines end in `\n`, the only other white space is the space and the tab, and quote marks and code tags
//! are gone. The words of comments stay as they were written.

const TAGS: &[&str] = &["[code]", "[/code]", "[quote]", "[/quote]", "<pre>", "</pre>", "<code>", "</code>", "`", "~~~"];

/// Cleans a text that arrives in pieces.
#[derive(Default)]
pub(super) struct Cleaner {
    /// The last piece ended inside a very long line.
    mid_line: bool,
    removed_markup: bool,
}

impl Cleaner {
    /// Whether any quote marks or code tags were taken away.
    pub fn removed_markup(&self) -> bool {
        self.removed_markup
    }

    /// Moves `text` to `clean`. If `more` follows, the last line stays behind unless it is the only one.
    pub fn clean(&mut self, text: &mut String, more: bool, clean: &mut String) {
        let piece = &text[..if more { whole_lines(text) } else { text.len() }];
        if piece.bytes().fold(true, |plain, byte| plain & is_plain(byte)) {
            clean.push_str(piece);
        } else {
            let mut rest = piece;
            while !rest.is_empty() {
                let (line, after) = rest.split_at(rest.bytes().position(is_line_end).unwrap_or(rest.len()));
                self.clean_line(line, !more || !after.is_empty(), clean);
                if !after.is_empty() {
                    clean.push('\n');
                    self.mid_line = false;
                }
                // A file that went through two conversions ends its lines in CR CR LF.
                let ends = ["\r\r\n", "\r\n", "\r", "\n"];
                rest = ends.iter().find_map(|end| after.strip_prefix(end)).unwrap_or(after);
            }
        }
        self.mid_line = piece.bytes().last().map_or(self.mid_line, |last| !is_line_end(last));
        text.drain(..piece.len());
    }

    fn clean_line(&mut self, line: &str, complete: bool, clean: &mut String) {
        if !self.mid_line && is_remark(line) {
            clean.extend(line.chars().filter(|&c| !c.is_control() || c == '\t'));
            return;
        }
        let plain: String;
        let mut line = line;
        if !line.bytes().fold(true, |printable, byte| printable & matches!(byte, b' '..=b'~' | b'\t')) {
            plain = line.chars().filter_map(plain_form).collect();
            line = &plain;
        }
        let mut bare = if self.mid_line { line } else { without_opening_markup(line) };
        while let Some(shorter) = TAGS.iter().find_map(|tag| strip_suffix_any_case(bare.trim_end(), tag)) {
            if !complete {
                break;
            }
            bare = shorter;
        }
        self.removed_markup |= bare.len() < line.len();
        clean.push_str(bare);
    }
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Written without branches, so that a whole chunk is checked with vector instructions.
fn is_plain(byte: u8) -> bool {
    let markup = (byte == b'`') | (byte == b'>') | (byte == b']');
    (byte.wrapping_sub(b' ') < b'~' - b' ') & !markup | (byte == b'\n') | (byte == b'\t')
}

/// The length of the part that can be cleaned now. The last CRs wait, because a LF may follow them.
fn whole_lines(text: &str) -> usize {
    let settled = text.len() - text.bytes().rev().take(2).take_while(|&byte| byte == b'\r').count();
    text.as_bytes()[..settled].iter().rposition(|&byte| is_line_end(byte)).map_or(settled, |end| end + 1)
}

fn is_remark(line: &str) -> bool {
    ["#C ", "#N ", "#O ", "#D ", "!"].iter().any(|mark| line.starts_with(mark))
}

/// The ASCII character that a typographic one stands for, or `None` if it is invisible.
fn plain_form(character: char) -> Option<char> {
    match character {
        '\t' => Some('\t'),
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => None,
        '\u{fe0e}' | '\u{fe0f}' | '\x1a' => None,
        '\u{2010}'..='\u{2013}' | '−' => Some('-'),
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

pub(super) fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub(super) fn strip_suffix_any_case<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}
