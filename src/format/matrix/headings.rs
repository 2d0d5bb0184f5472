//! Telling the cells of a matrix from its headings, labels and margins.

use std::ops::Range;

use super::builder::Fields;
use super::cell_list::Column;
use super::sample::{Row, Sample, filled, margin};
use super::values::{integer, is_digits, number, symbol};
use crate::format::draft::Draft;

/// Whether the values count up in steps of one, from 0 or 1.
fn counts_up<'a>(mut words: impl Iterator<Item = &'a str>) -> bool {
    let first = words.next().and_then(integer).filter(|first| matches!(first, 0 | 1));
    first.is_some_and(|first| (first + 1..).zip(words).all(|(index, word)| integer(word) == Some(index)))
}

/// A name without its number, and the number.
pub(super) fn stem_and_number(name: &str) -> (&str, Option<u64>) {
    let (stem, number) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    (stem, number.parse().ok())
}

/// Whether some column comes before one of the same name with a lower number.
fn is_shuffled(names: &[&str]) -> bool {
    let parts = || names.iter().map(|name| stem_and_number(name)).filter(|(_, number)| number.is_some());
    parts().zip(parts().skip(1)).any(|(left, right)| left.0 == right.0 && left.1 > right.1)
}

/// The first stretch of names such as `cell_0`, `cell_1` and so on.
fn numbered_names(row: &[&str]) -> Option<Range<usize>> {
    let parts: Vec<(&str, Option<u64>)> = row.iter().map(|name| stem_and_number(name)).collect();
    let follows = |a: &(&str, Option<u64>), b: &(&str, Option<u64>)| {
        a.0 == b.0 && a.1.is_some() && a.1 == b.1.and_then(|index| index.checked_sub(1))
    };
    let mut stretches =
        parts.chunk_by(follows).scan(0, |end, names| Some(std::mem::replace(end, *end + names.len())..*end));
    stretches.find(|stretch| stretch.len() > 2)
}

/// Whether a line of words above a table says something of its layout.
pub(super) fn gives_layout(row: &[&str]) -> bool {
    Column::all_named(row.iter().copied()).is_some()
        || numbered_names(row).is_some()
        || row.len() > 8 && is_shuffled(row)
}

/// The side of a square of so many cells, unless it is too small to be a board.
fn square_side(cells: usize) -> Option<u64> {
    Some(cells.isqrt()).filter(|side| side * side == cells && *side > 2).map(|side| side as u64)
}

impl Sample<'_> {
    /// Whether the first row holds the names or the numbers of the columns.
    pub fn has_heading(&self) -> bool {
        let [first, body @ ..] = self.rows else { return false };
        let names = filled(first);
        if names.len() < 2 {
            return false;
        } else if names.iter().all(|name| number(name).is_none()) {
            let are_numbers = body.iter().flatten().all(|word| word.is_empty() || number(word).is_some());
            let others = names.iter().filter(|name| !name.is_empty() && **name != names[0]).collect::<Vec<_>>();
            let has_three = others.iter().any(|name| *name != others[0]);
            return has_three
                || are_numbers && !body.is_empty() && !others.is_empty()
                || !self.are_states(&self.rows[..1]);
        }
        // This is also how pandas heads two columns, above its labels.
        let has_labels = body.first().is_some_and(|row| filled(row).len() == names.len() + 1)
            && counts_up(body.iter().filter_map(|row| filled(row).first().copied()));
        let numbers = if number(names[0]).is_some() { names } else { &names[1..] };
        !body.is_empty() && counts_up(numbers.iter().copied()) && (has_labels || !self.is_state(names[names.len() - 1]))
    }

    /// Works out which fields of the rows are cells, and how they are written.
    pub fn find_cells(&self, heading: Option<&Row>, rows: &[Row], fields: &mut Fields, draft: &mut Draft) {
        let Some(first) = rows.first() else { return };
        let margin = margin(first);
        let flat = heading.and_then(|names| {
            let cells = numbered_names(names)?;
            let side = square_side(cells.len())?;
            let has_other_columns = filled(names).len() > cells.len() && side > 4 && rows.len() != cells.len();
            (rows.len() == 1 || has_other_columns).then_some((cells, side))
        });
        let has_labels = flat.is_none() && self.has_labels(heading, rows);
        let skipped = if has_labels { margin + 1 } else { 0 };
        let range = flat.as_ref().map_or(skipped..usize::MAX, |(cells, _)| cells.clone());
        let words = || rows.iter().flat_map(|row| row.iter().take(range.end).skip(range.start));

        let has_zero = |word: &&str| number(word) == Some(0.0) || is_digits(word) || symbol(word) == Some(0);
        fields.blanks_are_dead = !words().any(has_zero) && words().any(|word| word.is_empty());
        let symbols = || words().filter_map(|word| symbol(word));
        fields.has_live_number = words().any(|word| number(word).is_some_and(|value| value != 0.0 && value != 255.0));
        let may_have_symbols = symbols().next().is_some() || words().all(|word| word.is_empty());
        fields.has_symbols = may_have_symbols && !(symbols().any(|state| state == 1) && fields.has_live_number);
        let is_digit_row = |row: &Row| self.is_digit_row(row.get(skipped..).unwrap_or_default());
        fields.has_digit_rows = filled(&first[skipped..]).len() == 1 && rows.iter().any(is_digit_row);
        fields.margin = if fields.blanks_are_dead || flat.is_some() { 0 } else { margin };
        let start = range.start.max(fields.margin);
        fields.cells = Some(start..range.end).filter(|cells| *cells != (0..usize::MAX));

        let notes = [
            (heading.is_some(), "skipped the row of column headings"),
            (
                heading.is_some_and(|names| is_shuffled(names)),
                "read the columns as they come, though their numbers are out of order",
            ),
            (has_labels, "skipped the column of row labels"),
            (fields.blanks_are_dead, "read the empty fields as dead cells"),
            (
                !fields.blanks_are_dead && (2..first.len()).contains(&filled(first).len()),
                "skipped the empty columns beside the matrix",
            ),
        ];
        notes.into_iter().filter(|(applies, _)| *applies).for_each(|(_, note)| draft.note(note));

        let length = self.width(first) as u64;
        let stated = draft.hints.size().filter(|&(width, height)| rows.len() == 1 && length > width.max(height));
        if let Some((width, height)) = flat.map(|(_, side)| (side, side)).or(stated) {
            draft.note(format!("read one row of values as a board of {width} by {height}, from the top row down"));
            fields.fold_at = Some(width);
            fields.height = Some(height);
        } else if let Some(side) =
            square_side(length as usize).filter(|_| rows.len() == 1 && draft.hints.size().is_none())
        {
            draft.note(format!("read a board of one row; if it is a square one, put the line {side}x{side} above it"));
        }
    }

    /// Whether the first column numbers or names the rows.
    fn has_labels(&self, heading: Option<&Row>, rows: &[Row]) -> bool {
        let labels = || rows.iter().filter_map(|row| filled(row).first().copied());
        let length = filled(&rows[0]).len();
        let has_corner = heading.is_some_and(|names| {
            length == filled(names).len() + 1 && (margin(names) > margin(&rows[0]) || counts_up(labels()))
        });
        let are_numbers = counts_up(labels()) && rows.len() > 2 && !labels().all(|label| self.is_state(label));
        let are_names = rows.len() > 1
            && labels().all(|label| number(label).is_none())
            && labels().zip(labels().skip(1)).all(|(above, below)| above != below)
            && rows.iter().all(|row| filled(row).iter().skip(1).all(|word| number(word).is_some()))
            && labels().any(|label| symbol(label) != Some(0) || label.starts_with(char::is_alphabetic));
        length > 1 && (has_corner || are_numbers || are_names)
    }
}
