//! Finds where the pattern starts in a text, and in which format.
//!
//! A header settles it. Without one, each reader says how well it [`Fit`]s the text, and the best fit wins. All the
//! rest is left to [`super::surroundings`], which tells the user of it.

use super::fit::{DOUBTFUL, Fit};
use super::matrix::{lists, table};
use super::picture::{self, Dialect};
use super::strings::{coordinates, is_blank, is_comment, line_above, lines, strip_prefix_any_case};
use super::text::{LONGEST_PREAMBLE, Text};
use super::{Format, apgcode, rle};
use crate::{Error, Result};

const FIRST_WINDOW: usize = 16 << 10;
/// The weight of an apgcode. It loses to any board, since it may be just the title of one.
const APGCODE: usize = DOUBTFUL + 1;

/// Where a pattern starts, and what its reader must know beforehand.
pub(super) struct Start {
    pub format: Format,
    pub offset: usize,
    /// Its header gives the rule, so other text is not searched for one.
    pub names_rule: bool,
    /// For a picture.
    pub dialect: Dialect,
}

impl Start {
    fn new(format: Format, offset: usize) -> Self {
        Self { format, offset, names_rule: format == Format::Macrocell, dialect: Dialect::DOTTED }
    }
}

/// Looks ahead, and consumes nothing.
pub(super) fn detect(text: &mut Text) -> Result<Start> {
    // Rows of zeros are a table or a picture, which shows only at the first live cell.
    let later = text.peek(FIRST_WINDOW)?.as_bytes().get(FIRST_WINDOW / 2..FIRST_WINDOW);
    let is_zeros = later.is_some_and(|later| later.iter().all(|byte| b"0 \n".contains(byte)));
    let is_picture = is_zeros && table::has_picture_row(text.peek(LONGEST_PREAMBLE)?);
    let mut wanted = if is_picture { LONGEST_PREAMBLE } else { FIRST_WINDOW };
    loop {
        let window = text.peek(wanted)?;
        refuse_other_documents(window)?;
        let is_whole = window.len() < wanted;
        let is_last = is_whole || wanted >= LONGEST_PREAMBLE;
        // Long comments can pass for a picture, so a header is first sought beyond them.
        let is_comments = || 4 * window.lines().filter(|line| is_comment(line)).count() > 3 * window.lines().count();
        let is_clear =
            |(found, weight): &(Start, usize)| *weight > APGCODE && !found.dialect.is_all_dead && !is_comments();
        if let Some(found) = by_header(window) {
            return Ok(found);
        } else if window.lines().any(is_golly_script) {
            return Err(Error::unsupported("unsupported kind of file: this is a script for Golly"));
        } else if let Some((found, _)) = by_fit(window).filter(|fit| is_last || is_clear(fit)) {
            return Ok(Start { dialect: found.dialect.checked()?, ..found });
        } else if is_last {
            return in_comment(window).ok_or_else(|| {
                Error::invalid(match (is_whole, window.trim().is_empty()) {
                    (true, true) => "the file is empty",
                    (true, false) => {
                        "no pattern found: expected RLE, a picture, a matrix, coordinates, macrocell or an apgcode"
                    }
                    (false, _) => "no pattern found in the first 2 MiB",
                })
            });
        }
        wanted = (window.len() * 8).min(LONGEST_PREAMBLE);
    }
}

/// Where a pattern starts in a text that lies before or after the one that is read.
pub(super) fn find_another(window: &str) -> Option<usize> {
    let by_fit = || by_fit(window).filter(|&(_, weight)| weight > APGCODE).map(|(start, _)| start);
    by_header(window).or_else(by_fit).map(|start| start.offset)
}

fn refuse_other_documents(window: &str) -> Result<()> {
    let starts_with = |prefix: &str| strip_prefix_any_case(window.trim_start(), prefix).is_some();
    if ["<!doctype html", "<html", "<head"].into_iter().any(starts_with) {
        return Err(Error::invalid(
            "this is an HTML page, not a pattern; save the pattern's own file, or copy its text",
        ));
    } else if starts_with("@rule") {
        return Err(Error::invalid("this looks like a rule file, but those start with @RULE in capitals and a name"));
    }
    Ok(())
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
                // Several such lines together are the coordinates of cells.
                Some(0) if rle::header::is_repeated(&window[start..]) => break,
                Some(column) => {
                    let names_rule = line[column..].contains("rule");
                    return Some(Start { names_rule, ..Start::new(Format::Rle, start + column) });
                }
                None if life.is_some() => break,
                None => {}
            },
        }
    }
    life
}

/// The best fit, with its weight. Of two that are equal, the one that is listed first wins.
fn by_fit(window: &str) -> Option<(Start, usize)> {
    let code = || {
        let mut content = lines(window).filter(|(_, line)| !is_comment(line));
        content.find_map(|(start, line)| Some(Fit { offset: start + apgcode::find(line)?, weight: APGCODE }))
    };
    let plain = |format, fit: Option<Fit>| fit.map(|fit| (Start::new(format, fit.offset), fit.weight));
    let readers: [&dyn Fn() -> Option<(Start, usize)>; 5] = [
        &|| plain(Format::Rle, rle::symbols::find(window)),
        &|| plain(Format::Json, lists::find(window)),
        &|| plain(Format::Csv, table::find(window)),
        &|| picture::find(window).map(|(fit, dialect)| (picture_start(window, fit.offset, dialect), fit.weight)),
        &|| plain(Format::Apgcode, code()),
    ];
    let mut best: Option<(Start, usize)> = None;
    for reader in readers {
        let weight = best.as_ref().map_or(0, |(_, weight)| *weight);
        // No other reader can explain most of the text if this one does.
        let is_table = best.as_ref().is_some_and(|(start, _)| start.format == Format::Csv);
        if weight > APGCODE
            && weight > window.len() - window.len() / 16
            && !(is_table && table::has_picture_row(window))
        {
            break;
        }
        best = reader().filter(|found| found.1 > weight).or(best);
    }
    best
}

/// When a paste has lost its line ends, the first comment seems to hold the whole pattern.
fn in_comment(window: &str) -> Option<Start> {
    lines(window).find_map(|(start, line)| Some(Start::new(Format::Rle, start + rle::header::find(line)?)))
}

fn picture_start(window: &str, first_row: usize, dialect: Dialect) -> Start {
    let (above, line) = line_above(window, first_row, str::is_empty).unwrap_or_default();
    match line.trim_start() {
        text if text.strip_prefix("#P").and_then(coordinates).is_some() => Start::new(Format::Life105, above),
        // After the comments of a .cells file, empty lines are rows.
        text if text.starts_with('!') => Start { dialect, ..Start::new(Format::Cells, above + line.len() + 1) },
        _ => Start { dialect, ..Start::new(Format::Cells, first_row) },
    }
}
