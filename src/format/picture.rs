//! Plaintext `.cells` files, and other pictures made of characters.

use std::io::Write;

use super::PatternFile;
use super::canvas::Canvas;
use super::draft::Draft;
use super::listing::{Listing, write_metadata};
use super::text::Text;
use crate::{Error, Pattern, Rect, Result};

fn is_alive(character: char) -> bool {
    matches!(character, 'O' | 'o' | '*' | '#' | 'X' | 'x' | '@' | '■' | '█' | '●' | '◼' | '⬛')
}

/// Word processors turn three dots into one `…`.
fn is_dead(character: char) -> bool {
    matches!(character, '.' | '-' | '_' | '·' | '□' | '░' | '○' | '◻' | '⬜' | '…')
}

fn is_cell(character: char) -> bool {
    is_alive(character) || is_dead(character)
}

fn is_space(character: char) -> bool {
    character == ' ' || character == '\t'
}

/// How one picture uses the characters that can mean two things.
#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    /// `#` is a live cell, and does not start a comment.
    hashes_live: bool,
    /// A line of dashes is a row, and not a divider or the start of a signature.
    dashes_are_dead: bool,
    /// Nothing else stands for a dead cell.
    spaces_are_dead: bool,
    /// Two marks that could each be the live one, because the picture has no plainly dead cell.
    ambiguous_marks: Option<(char, char)>,
}

impl Alphabet {
    pub const DOTTED: Self =
        Self { hashes_live: false, dashes_are_dead: false, spaces_are_dead: false, ambiguous_marks: None };

    pub fn of(window: &str) -> Self {
        let rows =
            window.split('\n').filter(|line| !line.is_empty() && line.chars().all(|c| is_cell(c) || is_space(c)));
        let has_other_marks =
            |row: &str| !row.trim_start().starts_with('#') && row.contains(|c| is_alive(c) && c != '#');
        let hashes_live = !rows.clone().any(has_other_marks);
        let rows = rows.filter(|row| hashes_live || !row.trim_start().starts_with('#'));
        let dashes_are_dead = rows.clone().any(|row| row.contains('-') && row.contains(is_alive));
        let spaces_are_dead = !dashes_are_dead && !rows.clone().any(|row| row.contains(|c| is_dead(c) && c != '-'));
        let mut marks = rows.flat_map(str::chars).filter(|&c| spaces_are_dead && is_alive(c));
        let ambiguous_marks = marks.next().and_then(|first| Some((first, marks.find(|&other| other != first)?)));
        Self { hashes_live, dashes_are_dead, spaces_are_dead, ambiguous_marks }
    }

    pub fn checked(self) -> Result<Self> {
        let Some((first, second)) = self.ambiguous_marks else { return Ok(self) };
        Err(Error::invalid(format!(
            "either {first:?} or {second:?} could be the live cell; write the dead ones as '.'"
        )))
    }

    /// Whether a line is a row of the picture, perhaps with a mistake in it.
    pub fn is_row(self, line: &str) -> bool {
        let line = line.trim();
        if line.starts_with('!')
            || line.starts_with('#') && !self.hashes_live
            || line.starts_with('-') && !self.dashes_are_dead
        {
            return false;
        }
        let cells = line.chars().filter(|&c| is_cell(c)).count();
        let mut others = line.chars().filter(|&c| !is_cell(c) && !is_space(c));
        match others.clone().count() {
            0 => true,
            _ if line.contains(' ') => false,
            1 if cells >= 2 => line.contains('.') || !others.any(char::is_lowercase),
            count => cells >= 4 * count,
        }
    }

    pub fn parse_row(self, line: &str, row: &mut Vec<u8>) -> Result<()> {
        let line = if self.spaces_are_dead { line.trim_end() } else { line.trim() };
        let is_spaced_out = || line.split(is_space).all(|word| word.chars().count() <= 1);
        if !self.spaces_are_dead && line.contains(is_space) && !is_spaced_out() {
            return Err(Error::invalid("a space in this row could be a dead cell or nothing; write dead cells as '.'"));
        }
        row.clear();
        for character in line.chars() {
            match character {
                '…' => row.extend([0; 3]),
                _ if is_cell(character) => row.push(u8::from(is_alive(character))),
                ' ' if self.spaces_are_dead => row.push(0),
                ' ' | '\t' if !self.spaces_are_dead => {}
                _ => return Err(Error::invalid(format!("unexpected character {character:?} in the picture"))),
            }
        }
        Ok(())
    }
}

pub(super) fn read(text: &mut Text, draft: &mut Draft, alphabet: Alphabet) -> Result<Pattern> {
    draft.begin_cells()?;
    let mut canvas = Canvas::new(draft.overrides.memory);
    let mut row = Vec::new();
    let mut y = 0;
    let mut size = (0, 0);
    draft.rows(text, &|line| alphabet.is_row(line), &mut |draft, _, line| {
        alphabet.parse_row(line, &mut row)?;
        canvas.add_row(0, y, &row)?;
        y += 1;
        if !row.is_empty() {
            size = (size.0.max(row.len() as u64), y as u64);
        }
        if alphabet.spaces_are_dead && line.trim_end().contains(' ') {
            draft.note("read the spaces in the picture as dead cells");
        } else if !line.is_ascii() && line.contains(['■', '█', '●', '◼', '⬛']) {
            draft.note("read the filled shapes in the picture as live cells");
        }
        Ok(())
    })?;
    draft.placement.frame = Some(size);
    canvas.finish()
}

pub(super) fn write(file: &PatternFile, bounds: &Rect, out: &mut dyn Write, memory: u64) -> Result<()> {
    let listing = Listing::new(&file.pattern, bounds, (bounds.width() + 1) * (bounds.height() + 2), memory)?;
    write_metadata(&file.metadata, ["!Name: ", "!Author: ", "! "], out)?;
    listing.for_each_row(&mut |row| {
        let line: Vec<u8> = row.iter().map(|&state| if state == 0 { b'.' } else { b'O' }).chain([b'\n']).collect();
        Ok(out.write_all(&line)?)
    })
}
