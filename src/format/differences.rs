//! Where a result differs from what was expected, in words and as a picture.

use std::fmt::Write;

use num_bigint::BigInt;

use super::{Format, PatternFile};
use crate::words::counted;
use crate::{Pattern, Rect};

/// The largest picture of differences, in cells. At two characters a cell it fits a plain terminal.
const LARGEST_PICTURE: u64 = 40;
const MOST_LISTED: usize = 20;
/// Up to this many differences are sorted, so that those which are listed are the first in reading order.
const MOST_SORTED: usize = 100_000;

impl PatternFile {
    /// Says how these cells differ from the `expected` ones, if they do. Those must have been read onto the plane. It
    /// is no part of the API.
    #[doc(hidden)]
    pub fn differences_from(&self, expected: &Self) -> Option<String> {
        let board = self.shown_area();
        let size = expected.placement.frame.filter(|_| !expected.placement.has_position);
        let is_matrix = matches!(expected.metadata.format, Some(Format::Csv | Format::Json | Format::Npy));
        if let Some((width, height)) = size.filter(|_| is_matrix && self.topology.is_bounded())
            && (width, height) != board.saturating_size()
        {
            let found = format!("{}x{}", board.width(), board.height());
            return Some(format!("The board is {found}, but one of {width}x{height} was expected."));
        }
        let expected = self.placed_here(expected, &board);
        let differing = self.pattern.differing_cells(&expected);
        let around = differing.bounds()?;

        let count = differing.population();
        let verb = if count == 1.into() { "differs" } else { "differ" };
        let mut report = format!("{} {verb} from what was expected.", counted(&count, "cell"));
        if let Some((found, wanted)) = self.pattern.bounds().zip(expected.bounds())
            && let (dx, dy) = (found.x() - wanted.x(), found.y() - wanted.y())
            && expected.moved(&dx, &dy) == self.pattern
        {
            _ = write!(report, " The result has the expected shape, but moved by ({dx}, {dy}).");
        }
        let is_small = |area: &Rect| *area.width().max(area.height()) <= LARGEST_PICTURE.into();
        let close_up = Rect::new(around.x() - 2, around.y() - 2, around.width() + 4, around.height() + 4);
        let close_up = Pattern::filled(&close_up, 1).crop(&Rect::of_grid(self.topology, &close_up)).bounds();
        let mut areas = [Some(board), close_up].into_iter().flatten().map(|area| area.spanning(&around));
        if let Some(area) = areas.find(is_small) {
            report += &picture(&self.pattern, &expected, &area);
        }
        let mut cells: Vec<_> = differing.cells().take(MOST_SORTED).map(|(x, y, _)| (y, x)).collect();
        cells.sort_unstable();
        report.push('\n');
        for (y, x) in cells.iter().take(MOST_LISTED) {
            let [found, wanted] = [&self.pattern, &expected].map(|cells| state_name(cells.get(x.clone(), y.clone())));
            _ = write!(report, "\n{} is {found}, but should be {wanted}", self.place_name(x, y));
        }
        if count > MOST_LISTED.into() {
            _ = write!(report, "\nand {} more", count - MOST_LISTED);
        }
        Some(report)
    }

    /// A file's cells in this one's world. Without a position they lie where they would as a start, except that a
    /// picture or a matrix of just the right size lies where it would have been written from.
    fn placed_here(&self, file: &Self, board: &Rect) -> Pattern {
        let Some(bounds) = file.pattern.bounds().filter(|_| !file.placement.has_position) else {
            return file.pattern.clone();
        };
        let claimed = file.placement.frame.map(|(width, height)| Rect::new(0, 0, width, height));
        let frame = claimed.filter(|frame| frame.contains(&bounds)).unwrap_or(bounds);
        let shows_board = !matches!(file.metadata.format, Some(Format::Rle | Format::Apgcode));
        let fits = |area: &Rect| shows_board && (area.width(), area.height()) == (frame.width(), frame.height());
        let cropped = self.pattern.bounds().filter(|_| !self.topology.is_bounded());
        let (x, y) = match [Some(board.clone()), cropped].into_iter().flatten().find(fits) {
            Some(area) => (area.x().clone(), area.y().clone()),
            None if self.topology.is_plane() => return file.pattern.clone(),
            None => (-(frame.width() / 2u8), -(frame.height() / 2u8)),
        };
        file.pattern.moved(&(x - frame.x()), &(y - frame.y()))
    }

    fn place_name(&self, x: &BigInt, y: &BigInt) -> String {
        let (left, top) = self.topology.top_left();
        match self.topology.is_bounded() {
            true => format!("({x}, {y}), in row {} and column {},", y - top + 1, x - left + 1),
            false => format!("({x}, {y})"),
        }
    }
}

fn state_name(state: u8) -> String {
    match state {
        0 => "dead".into(),
        1 => "alive".into(),
        _ => format!("in state {state}"),
    }
}

fn picture(found: &Pattern, expected: &Pattern, area: &Rect) -> String {
    const MEANINGS: [(char, &str); 4] =
        [('O', "as expected"), ('+', "should be dead"), ('-', "should not be dead"), ('x', "in another state")];
    let symbol = |x, y| match [found, expected].map(|cells| cells.get(area.x() + x, area.y() + y)) {
        [0, 0] => ".",
        [found, expected] if found == expected => "O",
        [_, 0] => "+",
        [0, _] => "-",
        _ => "x",
    };
    let (width, height) = area.saturating_size();
    let rows =
        Vec::from_iter((0..height).map(|y| Vec::from_iter((0..width).map(|x| symbol(x, y))).join(" "))).join("\n");
    let used = MEANINGS.iter().filter(|(symbol, _)| rows.contains(*symbol));
    let legend = Vec::from_iter(used.map(|(symbol, meaning)| format!("{symbol} {meaning}"))).join(", ");
    format!("\n\n{rows}\n\n{legend}; the top left is ({}, {})", area.x(), area.y())
}
