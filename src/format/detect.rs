//! Finds where the pattern starts in a text, and in which format.
//!
//! Any text may surround a pattern, so the surest signs are looked for first: a header, then runs, then lists, then
//! several rows of a table or picture. A lone row counts only when there is nothing else in the text.

use super::cleanup::strip_prefix_any_case;
use super::draft::{coordinates, is_blank};
use super::matrix::{lists, table};
use super::picture::Alphabet;
use super::text::Text;
use super::{Format, apgcode, rle};
use crate::{Error, Result};

const FIRST_WINDOW: usize = 16 << 10;
const LAST_WINDOW: usize = 2 << 20;

/// Where a pattern starts, and what its reader must know beforehand.
pub(super) struct Start {
    pub format: Format,
    pub offset: usize,
    /// For a picture.
    pub alphabet: Alphabet,
    /// For a table.
    pub blanks_are_dead: bool,
}

impl Start {
    fn new(format: Format, offset: usize) -> Self {
        Self { format, offset, alphabet: Alphabet::DOTTED, blanks_are_dead: false }
    }
}

/// Looks ahead, and consumes nothing.
pub(super) fn detect(text: &mut Text) -> Result<Start> {
    let mut wanted = FIRST_WINDOW;
    loop {
        let window = text.peek(wanted)?;
        refuse_other_documents(window)?;
        let is_whole = window.len() < wanted;
        let is_last = is_whole || wanted >= LAST_WINDOW;
        let is_empty = window.trim().is_empty();
        if let Some(found) = by_header(window) {
            return Ok(found);
        } else if !is_empty && let Some(found) = by_shape(window, is_last)? {
            return Ok(found);
        } else if is_last {
            return Err(Error::invalid(match (is_whole, is_empty) {
                (true, true) => "the file is empty",
                (true, false) => "no pattern found: expected RLE, a picture, a matrix, macrocell or an apgcode",
                (false, _) => "no pattern found in the first 2 MiB",
            }));
        }
        wanted = (window.len() * 8).min(LAST_WINDOW);
    }
}

fn refuse_other_documents(window: &str) -> Result<()> {
    let starts_with = |prefix: &str| strip_prefix_any_case(window.trim_start(), prefix).is_some();
    if ["<!doctype html", "<html", "<head"].into_iter().any(starts_with) {
        return Err(Error::invalid(
            "this is an HTML page, not a pattern; save the pattern's own file, or copy its text",
        ));
    } else if starts_with("@rule") {
        return Err(Error::unsupported("this is a rule table, which is not supported"));
    }
    Ok(())
}

/// Each line with its offset.
fn lines(window: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    window.split('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
}

fn is_comment(line: &str) -> bool {
    // A spreadsheet writes these where a formula has failed.
    const FORMULA_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    let line = line.trim_start();
    line.starts_with(['#', '!']) && !FORMULA_ERRORS.iter().any(|error| line.starts_with(error))
}

fn is_golly_script(line: &str) -> bool {
    ["local g = golly()", "import golly", "from glife"].iter().any(|start| line.starts_with(start))
}

fn by_header(window: &str) -> Option<Start> {
    // Some RLE files start with `#Life 1.05`, so that counts only if no RLE header follows the comments.
    let mut life = None;
    for (start, line) in lines(window).take_while(|(_, line)| !is_golly_script(line)) {
        let after = |marker| strip_prefix_any_case(line.trim_start(), marker).map(str::trim);
        match after("#life") {
            Some(version) if version.starts_with("1.05") => life = Some(Start::new(Format::Life105, start)),
            Some(version) if version.starts_with("1.06") => life = Some(Start::new(Format::Life106, start)),
            _ if after("#mcell").is_some() => return Some(Start::new(Format::MCell, start)),
            _ if after("[m2]").is_some() => return Some(Start::new(Format::Macrocell, start)),
            _ if is_comment(line) || is_blank(line) => {}
            _ => match rle::header::find(line) {
                Some(column) => return Some(Start::new(Format::Rle, start + column)),
                None if life.is_some() => break,
                None => {}
            },
        }
    }
    life
}

fn by_shape(window: &str, is_last: bool) -> Result<Option<Start>> {
    if window.lines().any(is_golly_script) {
        return Err(Error::unsupported("unsupported kind of file: this is a script for Golly"));
    }
    let content = || lines(window).filter(|(_, line)| !is_comment(line) && !is_blank(line));
    let first = |find: fn(&str) -> Option<usize>| content().find_map(|(start, line)| Some(start + find(line)?));
    if let Some(start) = first(rle::symbols::find_bare_runs) {
        return Ok(Some(Start::new(Format::Rle, start)));
    }
    if let Some(start) = content().find_map(|(start, line)| Some(start + lists::find(&window[start..], line.len())?)) {
        return Ok(Some(Start::new(Format::Json, start)));
    }

    let alphabet = Alphabet::of(window);
    let picture_rows = lines(window).filter(|(_, line)| !is_blank(line) && alphabet.is_row(line));
    let table_rows = content().filter(|(_, line)| table::is_row(line));
    let picture_count = picture_rows.clone().count();
    let table_count = table_rows.clone().count();
    let is_alone = is_last && content().all(|(_, line)| alphabet.is_row(line) || table::is_row(line));
    let needed = if is_alone { 1 } else { 2 };
    // Dividing lines of dashes or stars look like rows of a picture, so a table wins against those.
    let only_dividers = picture_rows.clone().all(|(_, line)| line.trim().trim_matches(['-', '*', '#', '_']).is_empty());
    let is_table = table_count >= needed && (table_count >= picture_count || only_dividers);
    if is_table && let Some((start, _)) = table_rows.clone().next() {
        let blanks_are_dead = table::blanks_are_dead(table_rows.map(|(_, line)| line));
        let start = if blanks_are_dead { first_blank_row(window, start) } else { start };
        return Ok(Some(Start { blanks_are_dead, ..Start::new(Format::Csv, start) }));
    }
    let code = first(apgcode::find).map(|start| Start::new(Format::Apgcode, start));
    let is_picture = picture_count >= needed && !(only_dividers && code.is_some());
    if is_picture && let Some((start, _)) = picture_rows.clone().next() {
        return Ok(Some(picture_start(window, start, alphabet.checked()?)));
    }
    // When a paste has lost its line ends, the first comment seems to hold the whole pattern.
    let in_comment =
        || lines(window).find_map(|(start, line)| Some(Start::new(Format::Rle, start + rle::header::find(line)?)));
    Ok(if is_last { code.or_else(in_comment) } else { None })
}

/// Moves the start of a table up over the rows that hold only separators.
fn first_blank_row(window: &str, start: usize) -> usize {
    let rows = window[..start].split_inclusive('\n').rev();
    start - rows.take_while(|row| row.len() > 1 && is_blank(&row[..row.len() - 1])).map(str::len).sum::<usize>()
}

fn picture_start(window: &str, first_row: usize, alphabet: Alphabet) -> Start {
    let before = window[..first_row].trim_end_matches('\n');
    let above = before.rfind('\n').map_or(0, |end| end + 1);
    match before[above..].trim_start() {
        line if line.strip_prefix("#P").and_then(coordinates).is_some() => Start::new(Format::Life105, above),
        // After the comments of a .cells file, empty lines are rows.
        line if line.starts_with('!') => Start { alphabet, ..Start::new(Format::Cells, before.len() + 1) },
        _ => Start { alphabet, ..Start::new(Format::Cells, first_row) },
    }
}
