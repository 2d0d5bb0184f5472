//! Finding a picture in a text.

use super::alphabet::Alphabet;
use super::dialect::Dialect;
use super::margins::{LINES_SEEN, Margins};
use crate::format::fit::{DOUBTFUL, Fit, fit_rows};
use crate::format::strings;

/// How many lines tell a banner from the top row of a picture.
const BANNER_LINES_SEEN: usize = 30;

/// The dialect that explains most of the text.
pub(in crate::format) fn find(window: &str) -> Option<(Fit, Dialect)> {
    let mut best: Option<(Fit, Dialect)> = None;
    let all: usize = window.split('\n').filter(|line| !line.starts_with('!')).map(|line| line.trim().len()).sum();
    let guess = Margins::guess(window);
    for margins in guess.into_iter().chain([Margins::None]) {
        if best.is_some() && guess.is_some_and(Margins::is_ring) {
            break;
        }
        let rows = window
            .split('\n')
            .filter(|line| !line.starts_with('!'))
            .take(LINES_SEEN)
            .filter_map(|line| margins.inside(line))
            .map(|(inside, _)| inside);
        let learned = std::iter::once_with(|| Alphabet::learn(rows)).flatten();
        for alphabet in std::iter::once(Alphabet::Common).chain(learned) {
            let dialect = Dialect::of(window, margins, alphabet);
            let found =
                dialect.and_then(|dialect| Some((below_banner(window, fit(window, &dialect)?, &dialect), dialect)));
            best = best.filter(|best| found.is_none_or(|found| found.0.weight <= best.0.weight)).or(found);
            if best.is_some_and(|(fit, _)| fit.weight >= all) {
                return best;
            }
        }
    }
    best
}

pub(super) fn may_be_divider(marks: &str) -> bool {
    marks.len() > 2 && b"-*#_".iter().any(|&mark| marks.bytes().all(|byte| byte == mark))
}

fn fit(window: &str, dialect: &Dialect) -> Option<Fit> {
    let weigh = |line: &str, divider_weight| {
        let Some(row) = dialect.row(line) else { return dialect.margins.is_border(line).then_some(0) };
        let marks = line.trim();
        Some(match (row.is_damaged, may_be_divider(marks)) {
            (true, _) => marks.len() / 2,
            (_, true) => divider_weight,
            _ => marks.len(),
        })
    };
    let found = fit_rows(window, true, &|line| weigh(line, 0));
    let is_common = dialect.alphabet == Alphabet::Common;
    // Lines of stars or dashes are a picture only if nothing else is.
    let dividers = || Some(Fit { weight: DOUBTFUL, ..fit_rows(window, true, &|line| weigh(line, 1))? });
    found.filter(|fit| is_common || fit.weight > DOUBTFUL).or_else(|| dividers().filter(|_| is_common))
}

/// Moves a fit past lines of `#`, if they enclose a title or are wider than the full rectangle below them.
fn below_banner(window: &str, found: Fit, dialect: &Dialect) -> Fit {
    let lines: Vec<(usize, &str)> = strings::lines(&window[found.offset..]).take(BANNER_LINES_SEEN).collect();
    let top = lines[0].1.trim();
    if dialect.margins != Margins::None || !top.starts_with('#') || !may_be_divider(top) {
        return found;
    }
    let is_title = |line: &str| dialect.row(line).is_none() || !dialect.spaces_are_dead && line.contains("#  ");
    let head = lines.iter().take_while(|(_, line)| line.trim() == top || is_title(line)).count();
    let last = lines[..head].iter().rposition(|(_, line)| line.trim() == top).unwrap_or(0);
    let has_title = lines[..last].iter().any(|(_, line)| line.trim() != top && !line.trim().is_empty());
    let rows: Vec<&str> = lines[head..].iter().map_while(|(_, line)| dialect.row(line)).map(|row| row.cells).collect();
    let is_wider = rows.len() > 1
        && rows.iter().all(|row| dialect.length(row) == dialect.length(rows[0]) && dialect.length(row) < top.len())
        && rows.iter().any(|row| dialect.ends_in_dead_cell(row));
    let start = lines.get(last + 1).filter(|_| has_title || is_wider).map(|(offset, _)| found.offset + offset);
    let below = start.and_then(|start| Some(start + fit(&window[start..], dialect)?.offset));
    Fit { offset: below.unwrap_or(found.offset), ..found }
}
