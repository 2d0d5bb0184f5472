//! Small pictures of boards, and the list of the library's patterns with one of each.

use super::board::Board;
use super::budget::Budget;
use super::reply::{Answer, Body, LibraryEntry, Outcome};
use super::wire::WireWindow;
use crate::render::{Raster, Window};
use crate::{PatternFile, Rule, library};

const PREVIEW_SIDE: u16 = 160;

/// A small picture of all the cells.
pub fn preview(board: &Board, side: u16) -> Raster {
    let window = board.pattern.bounds().map(|bounds| Window::covering(&bounds, side, side));
    Raster::new(&board.pattern, &board.rule, &window.unwrap_or_default())
}

pub fn list_library(budget: &Budget) -> Outcome {
    let options = budget.for_reading();
    let mut entries = Vec::new();
    let mut bytes = Vec::new();
    for entry in library::all() {
        let board = Board::from_file(&PatternFile::parse(entry.id(), &options)?, None);
        let preview = preview(&board, PREVIEW_SIDE);
        let rule = (board.rule != Rule::life()).then(|| board.rule.name().unwrap_or(entry.rule()).to_owned());
        let credit = [entry.discoverer().map(str::to_owned), entry.year().map(|year| year.to_string())];
        let facts: Vec<String> = [rule, Some(entry.behavior())].into_iter().chain(credit).flatten().collect();
        entries.push(LibraryEntry {
            key: entry.id(),
            name: entry.name(),
            category: entry.category().to_string(),
            about: entry.description(),
            facts: facts.join(" · "),
            hexagonal: board.is_hexagonal(),
            window: WireWindow::of(preview.window()),
        });
        bytes.extend(preview.shades());
    }
    Ok(Answer { bytes, ..Answer::new(Body::Library(entries)) })
}
