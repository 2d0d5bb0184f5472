//! Life 1.05, which is blocks of `.` and `*`, and Life 1.06, which is pairs of coordinates.

use std::io::Write;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::canvas::{Canvas, coordinate};
use super::cleanup::strip_prefix_any_case;
use super::draft::{Draft, coordinates};
use super::export::{Listing, too_far};
use super::picture::Style;
use super::text::Text;
use crate::{Error, Pattern, Rect, Result};

fn position(text: &str) -> Result<(i64, i64)> {
    let (x, y) = coordinates(text).ok_or_else(|| Error::invalid("two coordinates expected, as in -3 12"))?;
    Ok((coordinate(x)?, coordinate(y)?))
}

/// Reads the lines that `belong`, and settles the rule just before the first of them.
fn read_lines(
    text: &mut Text,
    draft: &mut Draft,
    belongs: &dyn Fn(&str) -> bool,
    paint: &mut dyn FnMut(&mut Canvas, &str) -> Result<()>,
) -> Result<Pattern> {
    let mut canvas = Canvas::new(draft.setup.memory);
    draft.layout.placed = true;
    draft.rows(text, belongs, &mut |draft, _, line| {
        draft.begin_cells()?;
        paint(&mut canvas, line.trim())
    })?;
    draft.begin_cells()?;
    canvas.finish()
}

pub(super) fn read_blocks(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    fn block_start(line: &str) -> Option<&str> {
        strip_prefix_any_case(line.trim(), "#P").filter(|rest| !rest.starts_with(char::is_alphabetic))
    }
    let belongs = |line: &str| block_start(line).is_some() || !line.trim().is_empty() && Style::DOTTED.holds(line);
    let mut x = 0;
    let mut y = 0;
    let mut row = Vec::new();
    read_lines(text, draft, &belongs, &mut |canvas, line| {
        match block_start(line) {
            Some("") => (x, y) = (0, 0),
            Some(corner) => (x, y) = position(corner)?,
            None => {
                Style::DOTTED.parse_row(line, &mut row)?;
                canvas.add_row(x, y, &row)?;
                y += 1;
            }
        }
        Ok(())
    })
}

pub(super) fn read_pairs(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    let belongs = |line: &str| line.trim_start_matches([' ', '\t', '-', '+']).starts_with(|c: char| c.is_ascii_digit());
    read_lines(text, draft, &belongs, &mut |canvas, line| {
        let (x, y) = position(line)?;
        canvas.add_word(x, y, 1);
        canvas.check_memory()
    })
}

/// Writes nothing but the header and the pairs, which is all that some programs accept.
pub(super) fn write_pairs(pattern: &Pattern, bounds: &Rect, out: &mut dyn Write, memory: u64) -> Result<()> {
    let near = |at: &BigInt| at.to_i128().and_then(|at| coordinate(at).ok()).ok_or_else(too_far);
    let left = near(bounds.x())?;
    let top = near(bounds.y())?;
    near(&(bounds.right() - 1))?;
    near(&(bounds.bottom() - 1))?;
    let listing = Listing::new(pattern, bounds, pattern.population() * 10, memory)?;
    writeln!(out, "#Life 1.06")?;
    listing.for_each_run(|run| {
        Ok((run.x..run.x + run.length).try_for_each(|x| writeln!(out, "{} {}", left + x as i64, top + run.y as i64))?)
    })
}
