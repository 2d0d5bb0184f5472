//! Telling a list of cells from a matrix.

use super::cell_list::Column;
use super::sample::{MAX_HEAD, Row, Sample, filled};
use super::values::integer;
use crate::format::draft::Draft;

impl Sample<'_> {
    /// The columns of a list of cells that names them, in a heading or beside each value.
    pub fn named_columns(&self) -> Option<(usize, Vec<Column>)> {
        let first = &self.rows[0];
        let beside = Column::named_beside(first.iter().copied());
        let above = || {
            let columns = Column::all_named(first.iter().copied())?;
            // The columns of a matrix may be called x, y, z.
            let has_other_name = first.iter().zip(&columns).any(|(name, &it)| !name.is_empty() && it == Column::Other);
            let is_state = |(name, word): (&&str, &&str)| name.is_empty() || self.is_state(word);
            let is_matrix = has_other_name
                && !columns.contains(&Column::State)
                && self.rows[1..].iter().all(|row| first.iter().zip(row).all(is_state));
            (!is_matrix).then_some((1, columns))
        };
        beside.map(|columns| (0, columns)).or_else(above)
    }

    /// The columns of pairs or triples that cannot be a matrix, and how many rows of sizes and counts come first.
    pub fn bare_columns(&self, draft: &mut Draft) -> Option<(usize, Vec<Column>)> {
        let lengths = || self.rows.iter().map(|row| filled(row).len());
        let length = [3, 2].into_iter().max_by_key(|&length| lengths().filter(|&it| it == length).count())?;
        let head = lengths().take(MAX_HEAD.min(self.rows.len() - 1)).rposition(|it| it != length);
        let mut head = head.map_or(0, |last| last + 1);
        let mut numbers = self.head_numbers(head)?;
        let whole = |row: &Row| -> Option<Vec<i128>> {
            Some(filled(row)).filter(|row| row.len() == length)?.iter().map(|word| integer(word)).collect()
        };
        let cells: Vec<Vec<i128>> = self.rows[head..].iter().filter_map(whole).collect();
        // Boards of plain digits may be printed side by side.
        let words = || self.rows[head..].iter().flatten();
        let are_digit_rows = words().all(|word| word.bytes().all(|byte| matches!(byte, b'0' | b'1')))
            && words().any(|word| word.len() > 1 && word.starts_with('0'));
        if are_digit_rows || cells.len() * 2 <= self.rows.len() - head || !self.is_cell_list(&cells, draft) {
            return None;
        }
        // A cell far beyond all the others would die at once, so it is more likely the board's size.
        let is_beyond = |cell: &Vec<i128>| {
            (0..2).all(|axis| (0..=cells[0][axis]).contains(&cell[axis]))
                && (0..2).any(|axis| cells[0][axis] - cell[axis] > 1)
        };
        if head == 0
            && length == 2
            && cells.len() > 3
            && cells[1..].iter().all(is_beyond)
            && let Some(size) = self.head_numbers(1)
        {
            draft.note("read the first pair as the board's size; if it is a cell, put it last");
            numbers = size;
            head = 1;
        } else if head > 0 {
            draft.note("skipped the numbers above the cells, which give the board's size or counts");
        }
        if let [width, height, ..] = numbers[..]
            && filled(&self.rows[0]).len() > 1
        {
            draft.hints.set_size(self.first_line, width, height);
        }
        let names = if length == 2 { "x, y" } else { "x, y, state" };
        draft.note(format!(
            "read the numbers as the {names} of each cell; if rows come first, head them with row,column"
        ));
        let margin = self.rows[head].iter().take_while(|field| field.is_empty()).map(|_| Column::Other);
        Some((head, margin.chain([Column::X, Column::Y, Column::State].into_iter().take(length)).collect()))
    }

    /// Pairs and triples that can be read in both ways are a matrix, with a note.
    fn is_cell_list(&self, cells: &[Vec<i128>], draft: &mut Draft) -> bool {
        let is_state = |value: &i128| (0..self.states.into()).contains(value);
        let mut places: Vec<&[i128]> = cells.iter().map(|cell| &cell[..2]).collect();
        places.sort_unstable();
        places.dedup();
        let beyond_states = |axis: usize| cells.iter().filter(|cell| !is_state(&cell[axis])).count();
        let states = || cells.iter().filter_map(|cell| cell.get(2));
        let is_all_alive = states().all(|&state| state != 0);
        let is_distinct = places.len() == cells.len();
        match (beyond_states(0), beyond_states(1)) {
            _ if !states().all(is_state) => false,
            (0, 0) => {
                if is_distinct && is_all_alive && cells.len() > cells[0].len() && self.states == 2 {
                    draft.note("read the rows as a matrix; if each is the place of a cell, head them with x,y");
                }
                false
            }
            // One wrong value in a matrix is a mistake.
            (across, down) if across + down == 1 => is_distinct && is_all_alive && cells.len() > 2,
            (across, down) => is_all_alive || is_distinct && across > 0 && down > 0,
        }
    }
}
