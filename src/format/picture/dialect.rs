//! A picture's dialect says which lines are its rows, and which cells each row stands for.

use super::alphabet::Alphabet;
use super::margins::{LINES_SEEN, Margins};
use crate::format::canvas::{Canvas, MAX_COORDINATE};
use crate::format::symbols::{deadness, either_could_be_alive, starts_remark};
use crate::{Error, Result};

fn is_space(character: char) -> bool {
    character == ' ' || character == '\t'
}

/// Whether a row has spaces, but not between every two characters.
fn has_stray_space(row: &str) -> bool {
    row.contains(is_space) && row.split(is_space).any(|word| word.chars().count() > 1)
}

fn is_stars(line: &str) -> bool {
    line.chars().all(|c| c == '*' || is_space(c))
}

/// Whether a line that starts with `#` goes on like `### Input`.
fn is_markdown_heading(line: &str) -> bool {
    matches!(line.trim_start_matches('#').as_bytes(), [b' ', b'A'..=b'Z', b'a'..=b'z', ..])
}

#[derive(Clone, Copy)]
pub(in crate::format) struct Dialect {
    pub(super) margins: Margins,
    pub(super) alphabet: Alphabet,
    /// The dead and the live byte of rows that need no closer look.
    usual: Option<[u8; 2]>,
    /// The length of a typical row, which helps to tell a row from a sentence or a dividing line.
    width: usize,
    /// `#` is a live cell, and does not start a comment.
    hashes_live: bool,
    /// Even so, a `#` alone is an empty line of the comments above the picture.
    has_hash_comments: bool,
    /// A line of dashes is a row, and not a divider or the start of a signature.
    dashes_are_dead: bool,
    /// Some row has stars among other symbols, so a line of stars is a row too.
    stars_live: bool,
    /// The symbol that live cells have in rows that also have dead ones.
    pub(super) alive: Option<char>,
    /// Nothing else stands for a dead cell.
    pub(super) spaces_are_dead: bool,
    /// The rows are filled up with spaces, so a line of spaces is a row too.
    pub(super) is_padded_with_spaces: bool,
    /// Each cell is two characters wide, and the first whole one starts in this column.
    pub(super) double_from: Option<usize>,
    /// It looks as if they were, but its symbols are the common ones, which are always a cell each.
    pub(super) may_be_double: bool,
    /// No live cell has been seen, so much of the dialect is still unknown.
    pub is_all_dead: bool,
    /// A number repeats the next cell, as in the files of dblife.
    has_counts: bool,
    /// Two symbols, of which neither is plainly the live one.
    ambiguous: Option<(char, char)>,
}

impl Default for Dialect {
    fn default() -> Self {
        Self::DOTTED
    }
}

/// The cells of a line.
pub(in crate::format) struct Row<'a> {
    pub cells: &'a str,
    pub has_remark: bool,
    /// It has characters that are no cells, for the reader to point at.
    pub is_damaged: bool,
}

impl Dialect {
    /// The `.` and `*` of Life 1.05, with nothing around them.
    pub const DOTTED: Self = Self {
        margins: Margins::None,
        alphabet: Alphabet::Common,
        usual: Some(*b".*"),
        width: 0,
        hashes_live: false,
        has_hash_comments: false,
        dashes_are_dead: false,
        stars_live: false,
        alive: None,
        spaces_are_dead: false,
        is_padded_with_spaces: false,
        double_from: None,
        may_be_double: false,
        is_all_dead: false,
        has_counts: false,
        ambiguous: None,
    };

    /// The dialect of the lines that may be rows in this alphabet, if there are any.
    pub(super) fn of(window: &str, margins: Margins, alphabet: Alphabet) -> Option<Self> {
        let is_common = margins == Margins::None && alphabet == Alphabet::Common;
        // A first guess at the two symbols, so that most lines take the quick path of `row`.
        let last_row = window.trim_end().rsplit('\n').nth(1).unwrap_or_default();
        let seen = |symbols: &[u8]| symbols.iter().copied().find(|symbol| last_row.as_bytes().contains(symbol));
        let usual = is_common.then(|| [seen(b". ").unwrap_or(b'.'), seen(b"O*#X").unwrap_or(b'O')]);
        let mut dialect = Self {
            margins,
            alphabet,
            usual,
            hashes_live: true,
            dashes_are_dead: true,
            stars_live: true,
            ..Self::DOTTED
        };
        let found = window.split('\n').filter_map(|line| dialect.row(line)).filter(|row| !row.is_damaged);
        let mut rows: Vec<&str> = found.take(LINES_SEEN).map(|row| row.cells).collect();
        let is_alive = |c| alphabet.state(c) == Some(1);
        let is_dead = |c| alphabet.state(c) == Some(0);
        let starts_with = |row: &str, mark| row.trim_start().starts_with(mark);

        dialect.hashes_live = margins != Margins::None
            || !rows.iter().any(|row| !starts_with(row, '#') && row.contains(|c| is_alive(c) && c != '#'));
        // Where rows are filled up with dead cells, none is as short as that.
        dialect.has_hash_comments = rows.iter().any(|row| row.len() > 1 && row.ends_with(is_dead))
            && window.split('\n').take(2).any(|line| line.starts_with("# ") && dialect.find_non_cell(line).is_some());
        dialect.dashes_are_dead = rows.iter().any(|row| row.contains('-') && row.contains(is_alive));
        rows.retain(|row| !dialect.is_comment_or_divider(row.trim()));
        let dead = rows.iter().find_map(|row| row.chars().find(|&c| is_dead(c)));
        dialect.spaces_are_dead = dead.is_none();
        let typical =
            rows.iter().cycle().skip(rows.len() / 2).take(rows.len()).find(|row| dead.is_none() || !is_stars(row));
        dialect.width = typical.map_or(0, |row| dialect.length(row));
        let mixed = rows.iter().filter(|row| row.contains(is_dead));
        dialect.alive = mixed.flat_map(|row| row.chars()).find(|&c| is_alive(c));
        dialect.stars_live = dialect.alive.is_none() || rows.iter().any(|row| row.contains('*') && !is_stars(row));
        let alive = dialect.alive.or_else(|| rows.iter().find_map(|row| row.chars().find(|&c| is_alive(c))));

        let other = |first: char| rows.iter().flat_map(|row| row.chars()).find(|&c| c != first && !is_space(c));
        dialect.ambiguous = match (alphabet, dead, alive) {
            (Alphabet::Own { dead, alive }, ..) => {
                Some((dead, alive)).filter(|_| dead != ' ' && deadness(dead) == deadness(alive))
            }
            (Alphabet::Common, None, Some(first)) => other(first).map(|second| (first, second)),
            (Alphabet::Common, Some(first), None) => {
                let shares_row = |&second: &char| rows.iter().any(|row| row.contains(first) && row.contains(second));
                other(first).filter(|&second| first != '…' && second != '…').filter(shares_row).map(|it| (first, it))
            }
            _ => None,
        };
        let is_plaintext = window.trim_start().starts_with('!');
        dialect.has_counts = is_plaintext && is_common && !dialect.spaces_are_dead;
        dialect.is_padded_with_spaces = dialect.spaces_are_dead
            && rows.iter().any(|row| row.ends_with(' '))
            && rows.iter().all(|row| row.chars().count() == rows[0].chars().count());
        let double_from = alive.filter(|_| !is_plaintext).and_then(|alive| dialect.double_cells(&rows, alive));
        let has_pairs = |alive: char| rows.iter().any(|row| row.contains(&format!("{alive}{alive}")));
        dialect.may_be_double = double_from.is_some()
            && alphabet == Alphabet::Common
            && alive.is_some_and(|alive| if has_pairs(alive) { alive.is_ascii() } else { margins == Margins::None });
        dialect.double_from = double_from.filter(|_| !dialect.may_be_double);
        dialect.is_all_dead = alive.is_none();
        let is_simple = margins == Margins::None && dialect.double_from.is_none();
        let bytes = Some(dead.unwrap_or(' '))
            .zip(alive)
            .filter(|(dead, alive)| is_simple && dead.is_ascii() && alive.is_ascii());
        dialect.usual = bytes.map(|(dead, alive)| [dead as u8, alive as u8]);
        (!rows.is_empty()).then_some(dialect)
    }

    /// The column at which cells of two characters start, if that reading is much the likelier one.
    fn double_cells(&self, rows: &[&str], alive: char) -> Option<usize> {
        let states = |row: &&str| -> Vec<u8> {
            self.trimmed(row)
                .chars()
                .map(|c| self.alphabet.state(c).unwrap_or(if self.spaces_are_dead { 0 } else { 2 }))
                .collect()
        };
        if alive == 'O' && !self.spaces_are_dead {
            return None;
        }
        let rows: Vec<Vec<u8>> = rows.iter().map(states).collect();
        let first = rows.iter().find_map(|row| row.iter().position(|&state| state == 1))?;
        let from = if self.spaces_are_dead { first % 2 } else { 0 };
        let all_pairs = |test: &dyn Fn(&[u8]) -> bool| {
            rows.iter().all(|row| {
                !row.iter().take(from).any(|&state| state == 1)
                    && row.get(from..).unwrap_or_default().chunks(2).all(test)
            })
        };
        let has = |cells: &[u8]| rows.iter().any(|row| row.windows(cells.len()).any(|it| it == cells));
        let is_spaced_out = self.spaces_are_dead && has(&[1, 0, 1]) && all_pairs(&|pair| pair.get(1) != Some(&1));
        // Blocks are all that people draw with every cell beside another, and their rows come in pairs too.
        let is_unlike_blocks = || {
            let mut runs = rows.chunk_by(|above, below| above == below).filter(|run| run[0].contains(&1));
            rows.len() > 2
                && rows.iter().any(|row| row.len() >= 6)
                && runs.clone().count() > 1
                && runs.any(|run| run.len() == 1)
        };
        let is_doubled = all_pairs(&|pair| matches!(pair, [0, 0] | [1, 1]) || self.spaces_are_dead && pair == [0])
            && has(&[0])
            && (matches!(alive, '█' | '▓' | '[') || alive != 'O' && is_unlike_blocks());
        (is_spaced_out || is_doubled).then_some(from)
    }

    fn trimmed<'a>(&self, cells: &'a str) -> &'a str {
        match (self.spaces_are_dead, self.is_padded_with_spaces) {
            (false, _) => cells.trim(),
            (true, false) => cells.trim_end(),
            (true, true) => cells,
        }
    }

    pub(super) fn length(&self, cells: &str) -> usize {
        self.trimmed(cells).chars().count()
    }

    pub(super) fn ends_in_dead_cell(&self, cells: &str) -> bool {
        cells.trim_end().ends_with(|c| self.alphabet.state(c) == Some(0))
    }

    /// Refuses a picture in which either symbol could be the live one.
    pub fn checked(self) -> Result<Self> {
        self.ambiguous.map_or(Ok(self), |(first, second)| Err(either_could_be_alive(first, second)))
    }

    fn is_usual(&self, line: &str) -> bool {
        let is_made_of =
            |[dead, alive]: [u8; 2]| line.bytes().fold(true, |all, it| all & ((it == dead) | (it == alive)));
        !line.trim_ascii().is_empty() && self.usual.is_some_and(is_made_of)
    }

    fn is_comment_or_divider(&self, cells: &str) -> bool {
        match cells.chars().next() {
            Some('!') => true,
            Some('#') if is_markdown_heading(cells) => true,
            Some('#') if !self.hashes_live => {
                cells.contains(' ') || !self.is_mixed(cells) || self.find_non_cell(cells).is_some()
            }
            Some('-') => !self.dashes_are_dead,
            Some('*') => self.has_other_stars(cells) && cells.len() != self.width.max(3),
            _ => false,
        }
    }

    /// Whether a line is all stars, though the live cells of other rows have another symbol.
    pub(super) fn has_other_stars(&self, line: &str) -> bool {
        !self.stars_live && is_stars(line) && line.matches('*').count() > 2
    }

    fn is_mixed(&self, cells: &str) -> bool {
        [0, 1].iter().all(|&state| cells.contains(|c| self.alphabet.state(c) == Some(state)))
    }

    /// The offset of the first character that is no cell, space or count.
    fn find_non_cell(&self, text: &str) -> Option<usize> {
        let is_strange = |c| self.alphabet.state(c).is_none() && !is_space(c);
        text.char_indices().find(|&(at, c)| is_strange(c) && !self.is_count(&text[at..])).map(|(at, _)| at)
    }

    fn is_count(&self, text: &str) -> bool {
        let after_digits = || text.bytes().take(20).find(|byte| !byte.is_ascii_digit());
        self.has_counts && matches!(after_digits(), Some(b'.' | b'O'))
    }

    /// The row that a line is, perhaps with a mistake in it.
    pub fn row<'a>(&self, line: &'a str) -> Option<Row<'a>> {
        if self.has_hash_comments && line.trim_end() == "#" {
            return None;
        } else if self.is_usual(line) {
            return Some(Row { cells: line, has_remark: false, is_damaged: false });
        }
        let (inside, has_remark) = self.margins.inside(line)?;
        let whole = |is_damaged| Row { cells: inside, has_remark, is_damaged };
        if inside.trim().is_empty() {
            let is_padding = self.is_padded_with_spaces && inside.len() >= self.width;
            return (self.margins != Margins::None || is_padding).then(|| whole(false));
        } else if self.is_comment_or_divider(inside.trim()) {
            return None;
        }
        let Some(strange) = self.find_non_cell(inside) else {
            return Some(whole(self.spaces_are_dead && inside.trim_end().contains('\t')));
        };
        let beside_words = self.before_remark(inside, strange).or_else(|| self.after_label(inside));
        let row = beside_words.map(|cells| Row { cells, has_remark: true, is_damaged: false });
        row.or_else(|| self.is_damaged_row(inside.trim()).then(|| whole(true)))
    }

    fn before_remark<'a>(&self, line: &'a str, strange: usize) -> Option<&'a str> {
        let is_marked = starts_remark(&line[strange..]);
        let end = if is_marked { strange } else { line[..strange].rfind(is_space)? };
        let mut cells = line[..end].trim_end();
        // The remark may itself start with symbols, such as `--` or `#`.
        if !self.spaces_are_dead && cells.contains(|c| self.alphabet.state(c) == Some(0)) {
            let indent = cells.len() - cells.trim_start().len();
            let is_spaced_out = cells[indent..].chars().nth(1).is_some_and(is_space);
            cells = &cells
                [..cells[indent..].find(if is_spaced_out { "  " } else { " " }).map_or(cells.len(), |at| indent + at)];
        }
        let word = cells.trim_start();
        let is_caption = line.trim_end().ends_with(word);
        let looks_like_cells = self.is_mixed(word) || word.contains("OO") || self.length(cells) == self.width;
        // Among cells that are spaced out, one more character is a mistake.
        let is_remark = (line[end..].trim().chars().nth(1).is_some() || !word.contains(is_space)) && !is_caption;
        (!word.is_empty() && (is_marked || is_remark && word.chars().nth(1).is_some() && looks_like_cells))
            .then_some(cells)
    }

    fn after_label<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (_, cells) = line.split_once(':')?;
        let cells = cells.strip_prefix(' ').unwrap_or(cells);
        let fits = if self.width == 0 { self.is_mixed(cells) } else { self.length(cells) == self.width };
        (fits && self.length(cells) > 2 && self.find_non_cell(cells).is_none()).then_some(cells)
    }

    fn is_damaged_row(&self, line: &str) -> bool {
        let start = &line[..self.find_non_cell(line).unwrap_or(0)];
        if start.len() > 2 && !start.contains(is_space) && (self.is_mixed(start) || start.contains("OO")) {
            return true;
        } else if has_stray_space(line) {
            return false;
        }
        let cells = line.chars().filter(|&c| self.alphabet.state(c).is_some()).count();
        let mut others = line.chars().filter(|&c| self.alphabet.state(c).is_none() && !is_space(c));
        match others.clone().count() {
            // Zeros that were typed for O.
            _ if cells > 0 && self.length(line) == self.width && others.clone().all(|c| c == '0') => true,
            1 if cells >= 2 => line.contains('.') || !others.any(char::is_lowercase),
            count => cells >= 4 * count || line.ends_with(['O', 'o', '*']) && others.all(|c| c.is_ascii_digit()),
        }
    }

    /// Puts the cells on the canvas, in the row that it is at, and says whether the row has counts, as in `3O`.
    pub fn draw(&self, cells: &str, canvas: &mut Canvas) -> Result<bool> {
        let cells = self.trimmed(cells);
        if let Some([_, alive]) = self.usual.filter(|_| self.is_usual(cells)) {
            return canvas.push_bytes(cells.as_bytes(), alive).map(|()| false);
        }
        if !self.spaces_are_dead && has_stray_space(cells) {
            return Err(Error::invalid("a space in this row could be a dead cell or nothing; write dead cells as '.'"));
        }
        let mut count: u64 = 0;
        let mut has_counts = false;
        let mut first_half = 0;
        for (column, (at, character)) in cells.char_indices().enumerate() {
            let state = match (self.alphabet.state(character), character) {
                (Some(state), _) => state,
                (None, ' ') if self.spaces_are_dead => 0,
                (None, ' ' | '\t') if !self.spaces_are_dead => continue,
                (None, '0'..='9') if count > 0 || character != '0' && self.is_count(&cells[at..]) => {
                    count = count
                        .saturating_mul(10)
                        .saturating_add(u64::from(character as u8 - b'0'))
                        .min(MAX_COORDINATE + 1);
                    has_counts = true;
                    continue;
                }
                _ => return Err(Error::invalid(format!("unexpected character {character:?} in the picture"))),
            };
            if self.double_from.is_some_and(|from| column % 2 != from) {
                if state > std::mem::take(&mut first_half) {
                    return Err(Error::invalid("cells are two characters wide in the rows above, but not in this one"));
                }
            } else if count > 0 || character == '…' {
                canvas.push_run(if count > 0 { std::mem::take(&mut count) } else { 3 }, state)?;
            } else {
                first_half = state;
                canvas.push(state)?;
            }
        }
        Ok(has_counts)
    }
}
