//! The first rows of a table or of a list in brackets, and the lines of sizes that they may start with.

use super::values::{self, is_digits};

/// The most lines of sizes and counts above a board.
pub(super) const MAX_HEAD: usize = 3;

pub(super) type Row<'a> = Vec<&'a str>;

/// The first rows of a board, of which there is at least one.
pub(super) struct Sample<'a> {
    pub rows: &'a [Row<'a>],
    pub first_line: u64,
    pub states: u16,
}

/// How many empty fields a row starts with.
pub(super) fn margin(row: &[&str]) -> usize {
    row.iter().take_while(|field| field.is_empty()).count()
}

/// A row without the empty fields at its ends.
pub(super) fn filled<'a>(row: &'a [&'a str]) -> &'a [&'a str] {
    let start = margin(row);
    &row[start..row.iter().rposition(|field| !field.is_empty()).map_or(start, |last| last + 1)]
}

impl Sample<'_> {
    /// With more than ten states, a lone number is more likely one cell.
    pub fn is_digit_row(&self, row: &[&str]) -> bool {
        matches!(filled(row), [word] if is_digits(word) && self.states <= 10)
    }

    pub fn width(&self, row: &[&str]) -> usize {
        if self.is_digit_row(row) { filled(row)[0].len() } else { filled(row).len() }
    }

    pub fn is_state(&self, word: &str) -> bool {
        word.is_empty() || values::cell(word, self.states).is_some()
    }

    pub fn are_states(&self, rows: &[Row]) -> bool {
        rows.iter().all(|row| match self.is_digit_row(row) {
            true => filled(row)[0].bytes().all(|digit| u16::from(digit - b'0') < self.states),
            false => row.iter().all(|word| self.is_state(word)),
        })
    }

    /// The numbers in the first rows, if they are few and positive, and could not be a row of live cells.
    pub fn head_numbers(&self, head: usize) -> Option<Vec<u64>> {
        let words = self.rows[..head].iter().flatten().filter(|word| !matches!(**word, "" | "x" | "×"));
        let numbers: Option<Vec<u64>> = words.take(5).map(|word| word.parse().ok().filter(|&it| it > 0)).collect();
        numbers.filter(|numbers| numbers.len() < 5 && (head == 0 || numbers.iter().any(|&number| number > 1)))
    }

    /// How many rows give the size of the matrix below them, and its width and height if they give both.
    pub fn size_lines(&self) -> Option<(usize, Option<(u64, u64)>)> {
        (1..self.rows.len().min(MAX_HEAD + 1)).find_map(|head| {
            let numbers = self.head_numbers(head)?;
            let (above, body) = self.rows.split_at(head);
            let width = self.width(&body[0]) as u64;
            let is_as_wide = |row: &Row| self.width(row) as u64 == width;
            let could_be_row = |row: &Row| is_as_wide(row) && self.are_states(std::slice::from_ref(row));
            if width < 2 || could_be_row(&above[head - 1]) || !could_be_row(&body[0]) {
                return None;
            }
            let sizes = numbers.windows(2).filter_map(|pair| match *pair {
                [first, second] if second == width => Some((width, first)),
                [first, second] if first == width => Some((width, second)),
                [first, second] if body.len() == 1 && first.checked_mul(second) == Some(width) => Some((first, second)),
                _ => None,
            });
            let height = body.iter().take_while(|row| could_be_row(row)).count() as u64;
            let size = sizes.min_by_key(|size| size.1 != height);
            // A row that is as long as the others must be right about them, or it is a mistake in the matrix.
            let is_exact = height > 1 && size.is_some_and(|size| size.1 == height);
            let gives_one_side =
                numbers.len() <= head && (numbers.contains(&width) || numbers.contains(&(body.len() as u64)));
            (is_exact || !above.iter().any(is_as_wide) && (size.is_some() || gives_one_side)).then_some((head, size))
        })
    }
}
