//! Whole new boards, the library, and changes of rule, edges and random updating.

use std::sync::Arc;

use super::board::{Board, Recipe};
use super::budget::Budget;
use super::editor::{Editor, Selection};
use super::history::Change;
use super::job::{Job, Loaded, Output};
use super::keyframe::Keyframe;
use super::listener::ProgressListener;
use super::reply::{Answer, Body, LibraryEntry, Outcome};
use super::request::{NewSoup, Source, TaskKind};
use super::state::Lab;
use super::timeline::Timeline;
use super::wire::{Cell, WireWindow};
use crate::engine::World;
use crate::format::{Bundle, Metered, ZIP_MAGIC};
use crate::render::{Raster, Window};
use crate::rule::{read_definition, rule_name_of_file};
use crate::work::Progress;
use crate::{PatternFile, RandomUpdate, ReadOptions, Rule, Topology, library};

const PREVIEW_SIDE: u16 = 160;
/// Longer text is no name, and is read in a way that can be cancelled.
const LONGEST_NAME: usize = 100;
const MOST_KNOWN_RULES: usize = 16;

/// Reads the contents of a file as the command line does.
pub fn read_file(bytes: &[u8], options: &ReadOptions, listener: &ProgressListener) -> Outcome<PatternFile> {
    Ok(PatternFile::read(Metered::new(bytes, Progress::new(|_| listener.check())), options)?)
}

/// The page can never name a file on the host.
fn read(
    source: &Source,
    bytes: &[u8],
    options: &ReadOptions,
    listener: &ProgressListener,
) -> Outcome<(PatternFile, Option<Recipe>)> {
    let may_be_name = !source.file && bytes.len() <= LONGEST_NAME;
    let text = str::from_utf8(bytes).ok().filter(|_| may_be_name);
    match (source.library.as_deref().or(text).and_then(library::find), text) {
        (Some(entry), _) => Ok((PatternFile::parse(entry.id(), options)?, Some(Recipe::Library(entry.id())))),
        _ if source.library.is_some() => Err("the library has no such pattern".into()),
        (None, Some(text)) => Ok((PatternFile::parse(text, options)?, None)),
        (None, None) => Ok((read_file(bytes, options, listener)?, None)),
    }
}

/// Reads a pattern that is to float about a cell, or else to replace the board.
pub fn read_job(source: Source, bytes: Vec<u8>, paste_at: Option<Cell>, options: ReadOptions) -> Job {
    let options = ReadOptions { member: source.member.clone(), ..options };
    Job::new(TaskKind::Load, "Reading the pattern", async move |listener| {
        let must_choose = paste_at.is_none() && options.member.is_none() && bytes.starts_with(ZIP_MAGIC);
        let members = if must_choose { Bundle::open(&bytes)?.patterns() } else { Vec::new() };
        if members.len() > 1 {
            return Ok(Output::Answer(Answer::new(Body::Members { members })));
        }
        let (file, recipe) = read(&source, &bytes, &options, listener)?;
        Ok(match paste_at {
            Some(centre) => Output::ToPaste(Box::new(file), centre),
            None => Output::Loaded(Loaded::new("opening a pattern", &file, recipe)),
        })
    })
}

pub fn soup_job(board: &Board, NewSoup { soup, run }: NewSoup, budget: &Budget) -> Job {
    let overrides = budget.for_converting_to(&board.rule, board.topology);
    let update = board.update;
    Job::new(TaskKind::Load, "Making a soup", async move |_| {
        let file = overrides.soup(soup.width, soup.height, soup.density, soup.seed)?;
        let mut loaded = Loaded { run, ..Loaded::new("the restart", &file, Some(Recipe::Soup(soup))) };
        loaded.board.update = update;
        Ok(Output::Loaded(loaded))
    })
}

impl Lab {
    /// A pattern may name the board's rule, or one whose file the user has opened.
    pub(super) fn read_options(&self) -> ReadOptions {
        let known_rules = self.opened_rules.iter().chain([&self.board().rule]).cloned().collect();
        ReadOptions { known_rules, ..self.budget.for_reading() }
    }

    /// Gives the board the rule of a file.
    pub(super) fn define_rule(&mut self, file_name: &str, bytes: &[u8]) -> Outcome {
        let memory = self.budget.quarter();
        let rule = read_definition(bytes, memory)
            .and_then(|text| Rule::define(rule_name_of_file(file_name), &text, 0, memory));
        let rule = rule.map_err(|error| error.at(file_name))?;
        self.opened_rules.truncate(MOST_KNOWN_RULES - 1);
        self.opened_rules.insert(0, rule.clone());
        self.set_rule((rule, None))
    }

    pub(super) fn show_loaded(&mut self, Loaded { change, board, past, notes, run }: Loaded) -> Answer {
        self.replace_board(change, past, board);
        if run {
            self.run();
        }
        Answer {
            notes,
            ..Answer::new(Body::Opened {
                lineage: self.history.timeline().lineage,
                edition: self.board().origin.serial,
            })
        }
    }

    /// `past` is the start and the edits that led to the board.
    pub(super) fn replace_board(&mut self, change: Change, past: Vec<Board>, board: Board) {
        self.stop_and_discard();
        self.put_down_lifted();
        self.editor = Editor::default();
        self.player.before_override = None;
        self.frame_due = true;
        let has_no_past = self.history.timeline().keyframes().len() == 1;
        let changes_nothing = has_no_past && past.is_empty() && board.is_same_as(self.board());
        // Nobody wants to undo their way back to the empty board that a lab starts with.
        let is_unused = has_no_past && self.history.next_changes() == [None; 2] && self.board().pattern.is_empty();
        let keyframe = |board| Keyframe::new(board, None, self.screen.shows_graph, &self.history.memory);
        let mut keyframes = past.into_iter().chain([board]).map(keyframe);
        let mut timeline = Timeline::new(keyframes.next().expect("there is at least the board"));
        keyframes.for_each(|origin| timeline.rewrite(origin));
        *(if changes_nothing || is_unused { self.history.amend() } else { self.history.change(change) }) = timeline;
    }

    /// The grid stays, unless the rule came with one.
    pub(super) fn set_rule(&mut self, (rule, grid): (Rule, Option<Topology>)) -> Outcome {
        self.convert_board("the change of rule", rule, grid.unwrap_or(self.board().topology))
    }

    pub(super) fn convert_board(&mut self, change: Change, rule: Rule, grid: Topology) -> Outcome {
        if (&rule, grid) == (&self.board().rule, self.board().topology) {
            return Ok(Answer::default());
        }
        let (update, note) = fitting_update(self.board().update, &rule, grid)?;
        let (origin, mut notes) = self.origin_in(&World { rule, topology: grid, update })?;
        notes.extend(note.map(str::to_owned));
        self.history.change(change).rewrite(origin);
        if let Selection::Area(area) = &self.editor.selection {
            self.select(Some(area.clone()));
        }
        Ok(Answer::of_notes(notes))
    }

    /// One undo takes back a whole drag of a slider.
    pub(super) fn set_random_update(&mut self, update: RandomUpdate) -> Outcome<()> {
        update.check(&self.board().rule, self.board().topology)?;
        if update != self.board().update {
            let (origin, _) = self.origin_in(&World { update, ..self.board().world() })?;
            self.history.extend("the change of random updating").rewrite(origin);
        }
        Ok(())
    }

    /// The present cells as a start in another world. What was being computed in the old one is thrown away.
    fn origin_in(&mut self, world: &World) -> Outcome<(Arc<Keyframe>, Vec<String>)> {
        self.put_down_lifted();
        let (board, notes) = self.board().converted(world, &self.budget)?;
        self.discard_moves();
        Ok((self.keyframe_in_place_of(board, self.present()), notes))
    }
}

/// As much of the random updating as a rule and a grid allow, and a note if that is not all.
fn fitting_update(update: RandomUpdate, rule: &Rule, grid: Topology) -> Outcome<(RandomUpdate, Option<&'static str>)> {
    let (synchrony, note) = match update.check(rule, grid) {
        Ok(()) => return Ok((update, None)),
        Err(_) if grid.is_bounded() => (update.synchrony(), "Noise is now off, as it needs a rule of two states."),
        Err(_) => (1.0, "Random updating is now off, as it needs wrap-around or walls."),
    };
    Ok((RandomUpdate::new(synchrony, 0.0, update.update_seed())?, Some(note)))
}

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
