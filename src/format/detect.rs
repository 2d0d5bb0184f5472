//! Finds where the pattern starts in a text, and in which format.
//!
//! Any text may surround a pattern, so the surest signs are looked for first: a header, then runs, then lists, then
//! several rows of a table or picture. A lone row counts only when there is nothing else in the text.

use super::cleanup::strip_prefix_any_case;
use super::draft::{coordinates, is_blank};
use super::matrix::{lists, table};
use super::text::Text;
use super::{Format, apgcode, picture, rle};
use crate::{Error, Result};

const FIRST_WINDOW: usize = 16 << 10;
const LAST_WINDOW: usize = 2 << 20;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Rle,
    Macrocell,
    Life105,
    Life106,
    MCell,
    Apgcode,
    Picture(picture::Style),
    Table { blanks_are_dead: bool },
    Lists,
}

impl Kind {
    pub fn format(self) -> Format {
        match self {
            Self::Rle => Format::Rle,
            Self::Macrocell => Format::Macrocell,
            Self::Life105 => Format::Life105,
            Self::Life106 => Format::Life106,
            Self::MCell => Format::MCell,
            Self::Apgcode => Format::Apgcode,
            Self::Picture(_) => Format::Cells,
            Self::Table { .. } => Format::Csv,
            Self::Lists => Format::Json,
        }
    }
}

/// A kind of pattern, and the offset at which it starts.
type Found = (Kind, usize);

/// Looks ahead, and consumes nothing.
pub(super) fn detect(text: &mut Text) -> Result<Found> {
    let mut wanted = FIRST_WINDOW;
    loop {
        let window = text.peek(wanted)?;
        refuse_other_documents(window)?;
        let is_whole = window.len() < wanted;
        let is_last = window.len() < wanted || wanted >= LAST_WINDOW;
        let is_empty = window.trim().is_empty();
        if !is_empty {
            if let Some(found) = by_header(window) {
                return Ok(found);
            } else if let Some(found) = by_shape(window, is_last)? {
                return Ok(found);
            }
        }
        if is_last {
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
    const FAILURES: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    let line = line.trim_start();
    line.starts_with(['#', '!']) && !FAILURES.iter().any(|failure| line.starts_with(failure))
}

fn is_golly_script(line: &str) -> bool {
    ["local g = golly()", "import golly", "from glife"].iter().any(|start| line.starts_with(start))
}

fn by_header(window: &str) -> Option<Found> {
    // Some RLE files start with `#Life 1.05`, so that counts only if no RLE header follows the comments.
    let mut life = None;
    for (start, line) in lines(window).take_while(|(_, line)| !is_golly_script(line)) {
        let after = |marker| strip_prefix_any_case(line.trim_start(), marker).map(str::trim);
        match after("#life") {
            Some(version) if version.starts_with("1.05") => life = Some((Kind::Life105, start)),
            Some(version) if version.starts_with("1.06") => life = Some((Kind::Life106, start)),
            _ if after("#mcell").is_some() => return Some((Kind::MCell, start)),
            _ if after("[m2]").is_some() => return Some((Kind::Macrocell, start)),
            _ if is_comment(line) || is_blank(line) => {}
            _ => match rle::header::find(line) {
                Some(column) => return Some((Kind::Rle, start + column)),
                None if life.is_some() => break,
                None => {}
            },
        }
    }
    life
}

fn by_shape(window: &str, is_last: bool) -> Result<Option<Found>> {
    if window.lines().any(is_golly_script) {
        return Err(Error::unsupported("unsupported kind of file: this is a script for Golly"));
    }
    let content = || lines(window).filter(|(_, line)| !is_comment(line) && !is_blank(line));
    let first = |find: fn(&str) -> Option<usize>| content().find_map(|(start, line)| Some(start + find(line)?));
    if let Some(start) = first(rle::find_bare_runs) {
        return Ok(Some((Kind::Rle, start)));
    }
    if let Some(start) = content().find_map(|(start, line)| Some(start + lists::find(&window[start..], line.len())?)) {
        return Ok(Some((Kind::Lists, start)));
    }

    let style = picture::Style::of(window);
    let picture_rows = lines(window).filter(|(_, line)| !is_blank(line) && style.holds(line));
    let table_rows = content().filter(|(_, line)| table::holds(line));
    let pictured = picture_rows.clone().count();
    let tabled = table_rows.clone().count();
    let is_alone = is_last && content().all(|(_, line)| style.holds(line) || table::holds(line));
    let enough = if is_alone { 1 } else { 2 };
    // Ruled lines of dashes or stars look like rows of a picture, so a table wins against those.
    let is_ruled = picture_rows.clone().all(|(_, line)| line.trim().trim_matches(['-', '*', '#', '_']).is_empty());
    if let Some((start, _)) = table_rows.clone().next().filter(|_| tabled >= enough && (tabled >= pictured || is_ruled))
    {
        let blanks_are_dead = table::blanks_are_dead(table_rows.map(|(_, line)| line));
        let start = if blanks_are_dead { first_blank_row(window, start) } else { start };
        return Ok(Some((Kind::Table { blanks_are_dead }, start)));
    }
    let code = first(apgcode::find).map(|start| (Kind::Apgcode, start));
    if let Some((start, _)) =
        picture_rows.clone().next().filter(|_| pictured >= enough && !(is_ruled && code.is_some()))
    {
        return Ok(Some(picture_start(window, start, style.checked()?)));
    }
    // When a paste has lost its line ends, the first comment seems to hold the whole pattern.
    let in_comment = || lines(window).find_map(|(start, line)| Some((Kind::Rle, start + rle::header::find(line)?)));
    Ok(if is_last { code.or_else(in_comment) } else { None })
}

/// Moves the start of a table up over the rows that hold only separators.
fn first_blank_row(window: &str, start: usize) -> usize {
    let rows = window[..start].split_inclusive('\n').rev();
    start - rows.take_while(|row| row.len() > 1 && is_blank(&row[..row.len() - 1])).map(str::len).sum::<usize>()
}

fn picture_start(window: &str, first_row: usize, style: picture::Style) -> Found {
    let before = window[..first_row].trim_end_matches('\n');
    let above = before.rfind('\n').map_or(0, |end| end + 1);
    match before[above..].trim_start() {
        line if line.strip_prefix("#P").and_then(coordinates).is_some() => (Kind::Life105, above),
        // After the comments of a .cells file, empty lines are rows.
        line if line.starts_with('!') => (Kind::Picture(style), before.len() + 1),
        _ => (Kind::Picture(style), first_row),
    }
}
