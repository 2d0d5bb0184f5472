//! The symbols and the punctuation with which a matrix was written.
//!
//! A style is believed only if it accounts for all of the sample: each state has one spelling, and the same text stands
//! between all cells and between all rows. Other matrices are written back as plain CSV or JSON.

use std::ops::Range;

use super::brackets::OPENERS;
use super::sample::MAX_HEAD;
use super::values;
use crate::format::strings::lines;
use crate::format::text_style::{STYLE_SAMPLE, TextStyle};

fn is_punctuation(character: char) -> bool {
    " \t\n,;|[](){}\"'".contains(character)
}

/// `sample` is the start of a table, or of a list in brackets, that has been read as a board of this size.
pub(in crate::format) fn infer_style(sample: &str, is_list: bool, size: (u64, u64), states: u16) -> Option<TextStyle> {
    let starts = lines(sample).take(if is_list { 1 } else { MAX_HEAD + 1 });
    let mut readings = starts.flat_map(|(start, _)| [false, true].map(|has_words| (&sample[start..], has_words)));
    let is_cut = sample.len() + char::MAX.len_utf8() > STYLE_SAMPLE;
    readings.find_map(|(text, has_words)| Reading { text, has_words, is_list, is_cut, states }.style(size))
}

/// One way to see the cells in a text.
struct Reading<'a> {
    text: &'a str,
    /// A cell is a word or a number, and not one character.
    has_words: bool,
    is_list: bool,
    /// The text may end before the board does.
    is_cut: bool,
    states: u16,
}

impl<'a> Reading<'a> {
    /// The place and the state of each cell. Whatever else there is counts as text between them.
    fn cells(&self) -> impl Iterator<Item = (Range<usize>, u8)> {
        let whole = if self.is_cut { self.text.trim_end_matches(|c| !is_punctuation(c)) } else { self.text };
        let pieces = whole.split(is_punctuation).flat_map(|word| word.split_inclusive(|_| !self.has_words));
        pieces.filter_map(|piece| {
            let state = values::cell(piece, self.states);
            let start = piece.as_ptr().addr() - self.text.as_ptr().addr();
            Some((start..start + piece.len(), state.or((piece == "255").then_some(1))?))
        })
    }

    fn style(&self, (width, height): (u64, u64)) -> Option<TextStyle> {
        let text = self.text;
        let mut symbols = [None; 2];
        let [mut between_cells, mut between_rows] = [None; 2];
        let mut first_row = 0..0;
        let mut end = 0;
        let mut count = 0;
        for (index, (place, state)) in (0..width * height).zip(self.cells()) {
            let spelling = &text[place.clone()];
            if symbols.get_mut(usize::from(state)).is_some_and(|known| *known.get_or_insert(spelling) != spelling) {
                return None;
            }
            match index % width {
                _ if index == 0 => first_row = place.clone(),
                0 => self.agree(&mut between_rows, &text[end..place.start])?,
                _ => self.agree(&mut between_cells, &text[end..place.start])?,
            }
            end = place.end;
            first_row.end = if index < width { end } else { first_row.end };
            count += 1;
        }
        let is_whole = count == width * height;
        if !is_whole && !self.is_cut {
            return None;
        }
        let mut style = TextStyle::plain(symbols, between_cells?, (width, height));
        let before = &text[..first_row.start];
        if self.is_list {
            style.before = self.is_neutral(before).then_some(before)?.into();
            style.after = closing(before, if is_whole { &text[end..] } else { "" }) + "\n";
            // A flat list would not show where its rows end.
            let ends_row = |gap: &&str| {
                gap.contains(OPENERS) || gap.contains([';', '"', '\'']) && gap.trim() != style.between_cells.trim()
            };
            style.between_rows = between_rows.filter(ends_row)?.into();
        } else {
            if between_rows.is_some_and(|gap| !gap.contains('\n')) {
                return None;
            }
            let margins = [before.rsplit('\n').next()?, text[first_row.end..].split('\n').next()?];
            let [left, right] = margins.map(|margin| self.is_neutral(margin).then_some(margin));
            style.before = left?.into();
            style.after = format!("{}\n", right?);
            style.between_rows = between_rows.map_or_else(|| format!("{}{}", style.after, style.before), Into::into);
        }
        Some(style)
    }

    /// Whether text says nothing of one row or generation in particular. A list may have constructors, such as `vec!`.
    fn is_neutral(&self, text: &str) -> bool {
        text.chars().all(|c| is_punctuation(c) || self.is_list && (c.is_ascii_alphabetic() || c == '!'))
    }

    /// Takes in the text between two cells. Spaces that only line columns up may vary, and the fewest are kept.
    fn agree(&self, known: &mut Option<&'a str>, gap: &'a str) -> Option<()> {
        let marks = |gap: &'a str| gap.bytes().filter(|&byte| byte != b' ');
        let earlier = known.or_else(|| self.is_neutral(gap).then_some(gap))?;
        *known = Some(std::cmp::min_by_key(earlier, gap, |gap| gap.len()));
        (gap == earlier || gap.is_empty() == earlier.is_empty() && marks(gap).eq(marks(earlier))).then_some(())
    }
}

/// What closes the brackets and quotes of `opening`: as `rest` has it, or else as briefly as can be.
fn closing(opening: &str, rest: &str) -> String {
    let closer = |mark| match OPENERS.iter().position(|&opener| opener == mark) {
        Some(index) => Some([']', '}', ')'][index]),
        None => matches!(mark, '"' | '\'').then_some(mark),
    };
    // The brackets of a type, as in `new int[]`, are closed already.
    let closers: String = opening.replace("[]", "").chars().rev().filter_map(closer).collect();
    let rest = &rest[..rest.find(|c| !is_punctuation(c)).unwrap_or(rest.len())];
    let length = closers.chars().try_fold(0, |from, closer| Some(from + rest[from..].find(closer)? + 1));
    length.map_or(closers, |length| rest[..length].into())
}
