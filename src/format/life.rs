//! Life 1.05, which is blocks of `.` and `*`, and Life 1.06, which is pairs of coordinates.

use std::io::Write;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::canvas::{Canvas, checked_coordinate};
use super::draft::Draft;
use super::listing::{Listing, too_far};
use super::picture::Dialect;
use super::strings::{coordinates, strip_prefix_any_case};
use super::text::Text;
use crate::{Error, Pattern, Rect, Result};

fn position(text: &str) -> Result<(i64, i64)> {
    let (x, y) = coordinates(text).ok_or_else(|| Error::invalid("two coordinates expected, as in -3 12"))?;
    Ok((checked_coordinate(x)?, checked_coordinate(y)?))
}

/// Reads the lines that `belong`, and parses the rule just before the first of them.
fn read_lines(
    text: &mut Text,
    draft: &mut Draft,
    belongs: &dyn Fn(&str) -> bool,
    read_line: &mut dyn FnMut(&mut Canvas, &str) -> Result<()>,
) -> Result<Pattern> {
    let mut canvas = Canvas::new(draft.overrides.memory);
    draft.placement.has_position = true;
    draft.rows(text, belongs, &mut |draft, _, line| {
        draft.begin_cells()?;
        read_line(&mut canvas, line.trim())
    })?;
    draft.begin_cells()?;
    canvas.finish()
}

pub(super) fn read_blocks(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    fn block_start(line: &str) -> Option<&str> {
        strip_prefix_any_case(line.trim(), "#P").filter(|rest| !rest.starts_with(char::is_alphabetic))
    }
    let belongs = |line: &str| block_start(line).is_some() || Dialect::DOTTED.row(line).is_some();
    let mut x = 0;
    let mut y = 0;
    read_lines(text, draft, &belongs, &mut |canvas, line| {
        if let Some(corner) = block_start(line) {
            (x, y) = if corner.is_empty() { (0, 0) } else { position(corner)? };
        } else {
            canvas.start_row(x, y);
            Dialect::DOTTED.draw(line, canvas)?;
            canvas.end_row()?;
            y += 1;
        }
        Ok(())
    })
}

pub(super) fn read_pairs(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    let belongs = |line: &str| {
        line.bytes().find(|byte| !matches!(byte, b' ' | b'\t' | b'-' | b'+')).is_some_and(|byte| byte.is_ascii_digit())
    };
    read_lines(text, draft, &belongs, &mut |canvas, line| {
        let (x, y) = position(line)?;
        canvas.add_word(x, y, 1);
        canvas.check_memory()
    })
}

/// Writes nothing but the header and the pairs, which is all that some programs accept.
pub(super) fn write_pairs(pattern: &Pattern, bounds: &Rect, out: &mut dyn Write, memory: u64) -> Result<()> {
    let to_i64 = |at: &BigInt| at.to_i128().and_then(|at| checked_coordinate(at).ok()).ok_or_else(too_far);
    let left = to_i64(bounds.x())?;
    let top = to_i64(bounds.y())?;
    let right = to_i64(&(bounds.right() - 1))?;
    let bottom = to_i64(&(bounds.bottom() - 1))?;
    let digits = |first: i64, last: i64| first.to_string().len().max(last.to_string().len());
    let bytes = pattern.population() * (digits(left, right) + digits(top, bottom) + 2);
    let listing = Listing::for_file(pattern, bounds, (left, top), bytes, memory)?;
    writeln!(out, "#Life 1.06")?;
    listing.for_each_run(|run| {
        Ok((run.x..run.x + run.length).try_for_each(|x| writeln!(out, "{} {}", left + x as i64, top + run.y as i64))?)
    })
}
