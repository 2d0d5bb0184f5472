//! Matrices with one row on each line: CSV with any separator, Markdown tables, and plain digits.

use super::{MatrixBuilder, is_digits, number};
use crate::format::draft::{Draft, is_blank};
use crate::format::text::Text;
use crate::{Error, Pattern, Result};

/// How many fields are looked at to tell a row from other text.
const SAMPLE: usize = 16;

/// The fields of a line, and whether they are set off by more than spaces, so that some can be empty.
fn fields(line: &str) -> (impl Iterator<Item = &str>, bool) {
    let mut line = line.trim_matches(' ');
    // R starts each row with its number, as in `[2,]`.
    if let Some((_, row)) = line.strip_prefix('[').and_then(|rest| rest.split_once(",]")) {
        line = row;
    }
    // Where a decimal comma is possible, another separator is there too.
    let inner = line.trim_matches([' ', '\t', ',', ';', '|']);
    let among = |text: &str| [b';', b'|', b'\t', b','].into_iter().find(|&mark| text.contains(char::from(mark)));
    let separator = among(inner).or_else(|| among(line).filter(|_| !inner.contains(' '))).unwrap_or(b' ');
    let line = match separator {
        b' ' | b'|' => inner,
        b',' => line.trim_end_matches(';').trim_matches('\t'),
        _ => line,
    };
    let mut in_quotes = false;
    let ends_field = move |character: char| {
        in_quotes ^= character == '"';
        character == char::from(separator) && !in_quotes
    };
    let fields = line.split(ends_field).map(|field| match field.len() {
        1 if field != " " => field,
        _ => field.trim_matches([' ', '\t', '"']),
    });
    (fields.filter(move |field| separator != b' ' || !field.is_empty()), separator != b' ')
}

/// Whether a line is a row of a table, perhaps with a mistake in it.
pub(in crate::format) fn is_row(line: &str) -> bool {
    let (fields, separated) = fields(line);
    let mut fields = fields.peekable();
    let has_corner = fields.peek() == Some(&"");
    let sample: Vec<&str> = fields.filter(|field| !field.is_empty()).take(SAMPLE).collect();
    let numbers = sample.iter().filter(|field| number(field).is_some() || is_digits(field)).count();
    let all_bits = || sample.iter().filter_map(|field| number(field)).all(|value| value == 0.0 || value == 1.0);
    match sample[..] {
        [] => false,
        [_] => numbers == 1,
        _ if separated => {
            has_corner && numbers == 0
                || numbers * 2 > sample.len()
                || number(sample[0]).is_some()
                || numbers * 2 == sample.len() && sample[0].starts_with('#')
        }
        _ => numbers * 3 >= sample.len() * 2 && (number(sample[0]).is_some() || all_bits()),
    }
}

/// Whether this is a spreadsheet in which only the live cells are filled in.
pub(in crate::format) fn blanks_are_dead<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let has_zero = |row: &str| fields(row).0.any(|field| number(field) == Some(0.0) || is_digits(field));
    !rows.clone().any(has_zero) && rows.any(|row| fields(row).0.any(str::is_empty))
}

fn is_markdown_divider(line: &str) -> bool {
    line.contains('-') && line.contains('|') && line.bytes().all(|byte| b"|-: ".contains(&byte))
}

/// Whether the first row holds the names or the numbers of the columns.
fn is_heading(row: &[&str], states: u16) -> bool {
    let names: Vec<Option<f64>> = row.iter().filter(|field| !field.is_empty()).map(|field| number(field)).collect();
    let counts_from = |first: u16| (u32::from(first)..).zip(&names).all(|(index, name)| *name == Some(index.into()));
    let is_no_state = names.last().copied().flatten().is_some_and(|last| last >= states.into());
    names.len() > 1 && (names.iter().all(Option::is_none) || is_no_state && (counts_from(0) || counts_from(1)))
}

#[derive(Default)]
struct TableParser {
    matrix: MatrixBuilder,
    blanks_are_dead: bool,
    /// How many empty fields the heading starts with, and how many names follow.
    heading: Option<(usize, usize)>,
    /// The first row is also how pandas heads two columns. The second row will tell.
    may_be_heading: bool,
    /// The number of empty fields that every row starts with.
    margin: usize,
    /// The first column numbers or names the rows.
    has_labels: bool,
    /// An empty line has come since the last row.
    after_gap: bool,
}

pub(in crate::format) fn read(text: &mut Text, draft: &mut Draft, blanks_are_dead: bool) -> Result<Pattern> {
    let mut table = TableParser { matrix: MatrixBuilder::new(draft)?, blanks_are_dead, ..TableParser::default() };
    if blanks_are_dead {
        draft.note("read the empty fields as dead cells");
    }
    let belongs = |line: &str| is_row(line) || is_blank(line) || is_markdown_divider(line);
    draft.rows(text, &belongs, &mut |draft, _, line| table.line(line, draft))?;
    table.matrix.finish(draft)
}

impl TableParser {
    fn skip_heading(&mut self, empty: usize, names: usize, draft: &mut Draft) {
        draft.note("skipped the row of column headings");
        self.heading = Some((empty, names));
    }

    fn line(&mut self, line: &str, draft: &mut Draft) -> Result<()> {
        if is_markdown_divider(line) || is_blank(line) && !(self.blanks_are_dead && line.contains([',', ';', '\t'])) {
            self.after_gap = self.matrix.height > 0 && !is_markdown_divider(line);
            return Ok(());
        } else if self.after_gap {
            draft.note("skipped the empty lines between the rows of the matrix");
        }
        let row: Vec<&str> = fields(line).0.collect();
        let margin = row.iter().take_while(|field| field.is_empty()).count();
        if self.blanks_are_dead {
            row.iter().try_for_each(|field| self.matrix.push(if field.is_empty() { "0" } else { field }))?;
            return self.matrix.end_row();
        }
        let all_fields = row.len();
        let row = &row[..row.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)];
        if std::mem::take(&mut self.may_be_heading) && margin == 0 {
            self.matrix = MatrixBuilder::new(draft)?;
            self.skip_heading(1, 2, draft);
        }
        if self.matrix.height == 0 {
            if self.heading.is_none() && is_heading(row, self.matrix.states.count) {
                self.skip_heading(margin + usize::from(line.starts_with("  ")), row.len() - margin, draft);
                return Ok(());
            }
            self.may_be_heading = self.heading.is_none() && row == ["", "0", "1"];
            self.margin = margin;
            if row.len() > margin + 1 && (row.len() < all_fields || margin > 0 && !self.may_be_heading) {
                draft.note("skipped the empty columns beside the matrix");
            }
            // Labels fill the column that the heading leaves empty.
            self.has_labels = self.heading.is_some_and(|(empty, names)| empty > margin && row.len() - margin > names);
            if self.has_labels {
                draft.note("skipped the column of row labels");
            }
        }
        let skipped = self.margin.min(margin) + usize::from(self.has_labels);
        if margin < self.margin {
            let row = self.matrix.height + 1;
            return Err(Error::invalid(format!(
                "row 1 starts with an empty field, but row {row} does not; write every dead cell as 0"
            )));
        }
        match row.get(skipped..).unwrap_or_default() {
            // With more than ten states, a lone number is more likely one cell.
            [digits] if is_digits(digits) && self.matrix.states.count <= 10 => self.matrix.push_digits(digits)?,
            values => values.iter().try_for_each(|value| self.matrix.push(value))?,
        }
        self.matrix.end_row()
    }
}
