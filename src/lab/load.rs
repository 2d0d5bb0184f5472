//! Whole new boards, the library, and changes of rule and edges.

use super::board::{Board, Recipe, Soup};
use super::budget::Budget;
use super::history::Change;
use super::job::{Job, Loaded, Output};
use super::keyframe::Keyframe;
use super::listener::ProgressListener;
use super::reply::{Answer, Body, LibraryEntry, Outcome};
use super::request::TaskKind;
use super::state::Lab;
use super::timeline::Timeline;
use super::wire::WireWindow;
use crate::format::Metered;
use crate::render::{Raster, Window};
use crate::work::Progress;
use crate::{PatternFile, ReadOptions, Rule, Topology, library};

const PREVIEW_SIDE: u16 = 160;

/// Reads a pattern of the library, or else the contents of a file. The page can never name a file on the host.
fn read(
    name: Option<String>,
    bytes: &[u8],
    options: &ReadOptions,
    listener: &ProgressListener,
) -> Outcome<(PatternFile, Option<Recipe>)> {
    let typed_name = str::from_utf8(bytes).ok().filter(|text| text.len() < 100).map(str::trim);
    match (name.as_deref().or(typed_name).and_then(library::find), typed_name) {
        (Some(entry), _) => Ok((PatternFile::parse(entry.id(), options)?, Some(Recipe::Library(entry.id())))),
        _ if name.is_some() => Err("the library has no such pattern".into()),
        (None, Some(text)) => Ok((PatternFile::parse(text, options)?, None)),
        (None, None) => {
            Ok((PatternFile::read(Metered::new(bytes, Progress::new(|_| listener.check())), options)?, None))
        }
    }
}

/// Reads a pattern that is to float over the board, or else to replace it.
pub fn read_job(board: &Board, name: Option<String>, bytes: &[u8], is_paste: bool, budget: &Budget) -> Job {
    let asked_under = (board.rule.clone(), board.topology);
    let bytes = bytes.to_vec();
    let options = budget.for_reading();
    Job::new(TaskKind::Load, "Reading the pattern", async move |listener| {
        let (file, recipe) = read(name, &bytes, &options, listener)?;
        Ok(if is_paste { Output::ToPaste(file) } else { Output::Loaded(Loaded { file, recipe, asked_under }) })
    })
}

pub fn soup_job(board: &Board, soup: Soup, budget: &Budget) -> Job {
    let asked_under = (board.rule.clone(), board.topology);
    let overrides = budget.for_converting_to(&board.rule, board.topology);
    Job::new(TaskKind::Load, "Making a soup", async move |_| {
        let file = overrides.soup(soup.width, soup.height, soup.density, soup.seed)?;
        Ok(Output::Loaded(Loaded { file, recipe: Some(Recipe::Soup(soup)), asked_under }))
    })
}

impl Lab {
    pub(super) fn show_loaded(&mut self, Loaded { file, recipe, asked_under }: Loaded) -> Outcome {
        let mut board = Board::from_file(&file, recipe);
        let mut notes = file.notes().to_vec();
        // A rule or a grid that the user chose during the wait wins over the file's.
        let now = self.board();
        let rule = if now.rule == asked_under.0 { file.rule() } else { &now.rule };
        let grid = if now.topology == asked_under.1 { file.topology() } else { now.topology };
        if *rule != board.rule || grid != board.topology {
            let (converted, more_notes) = board.converted(rule, grid, &self.budget)?;
            board = converted;
            notes.extend(more_notes);
        }
        let is_soup = matches!(recipe, Some(Recipe::Soup(_)));
        self.replace_board(if is_soup { "the restart" } else { "opening a pattern" }, board);
        Ok(Answer::of_notes(notes))
    }

    pub(super) fn replace_board(&mut self, change: Change, board: Board) {
        self.stop_and_discard();
        // Nobody wants to undo their way back to the empty board that a lab starts with.
        let is_unused = self.history.next_changes() == [None; 2] && self.board().pattern.is_empty();
        let timeline = Timeline::new(Keyframe::new(board, None, self.screen.shows_graph, &self.history.memory));
        *(if is_unused { self.history.amend() } else { self.history.change(change) }) = timeline;
        self.frame_due = true;
    }

    /// The grid stays, unless the rule came with one.
    pub(super) fn set_rule(&mut self, (rule, grid): (Rule, Option<Topology>)) -> Outcome {
        self.convert_board("the change of rule", rule, grid.unwrap_or(self.board().topology))
    }

    pub(super) fn convert_board(&mut self, change: Change, rule: Rule, grid: Topology) -> Outcome {
        let (board, notes) = self.board().converted(&rule, grid, &self.budget)?;
        if !board.has_rule_and_grid_of(self.board()) {
            let origin = self.keyframe_in_place_of(board, self.present());
            self.discard_moves();
            self.history.change(change).rewrite(origin);
        }
        Ok(Answer::of_notes(notes))
    }
}

pub fn list_library(budget: &Budget) -> Outcome {
    let options = budget.for_reading();
    let mut entries = Vec::new();
    let mut bytes = Vec::new();
    for entry in library::all() {
        let board = Board::from_file(&PatternFile::parse(entry.id(), &options)?, None);
        let window = board.pattern.bounds().map(|bounds| Window::covering(&bounds, PREVIEW_SIDE, PREVIEW_SIDE));
        let preview = Raster::new(&board.pattern, &board.rule, &window.unwrap_or_default());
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
