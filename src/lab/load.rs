//! Reading patterns and making soups, and putting a new board in place of the present one.

use super::board::{Board, Recipe, Soup};
use super::budget::Budget;
use super::history::Change;
use super::job::{Job, Loaded, Output};
use super::keyframe::Keyframe;
use super::listener::ProgressListener;
use super::reply::{Answer, Body, Outcome};
use super::request::{Source, TaskKind};
use super::state::Lab;
use super::timeline::Timeline;
use super::wire::Cell;
use crate::format::{Bundle, Metered, ZIP_MAGIC};
use crate::work::Progress;
use crate::{PatternFile, ReadOptions, library};

/// Longer text is no name, and is read in a way that can be cancelled.
const LONGEST_NAME: usize = 100;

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

pub fn soup_job(board: &Board, soup: Soup, run: bool, budget: &Budget) -> Job {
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
        self.editor.reset();
        self.player.before_override = None;
        self.frame_due = true;
        let has_no_past = self.history.timeline().keyframes().len() == 1;
        let changes_nothing = has_no_past && past.is_empty() && board.is_same_as(self.board());
        // Nobody wants to undo their way back to the empty board that a lab starts with.
        let has_no_changes = self.history.next_undo().is_none() && self.history.next_redo().is_none();
        let is_unused = has_no_past && has_no_changes && self.board().pattern.is_empty();
        let keyframe = |board| Keyframe::new(board, None, self.screen.shows_graph, &self.history.memory);
        let mut keyframes = past.into_iter().chain([board]).map(keyframe);
        let mut timeline = Timeline::new(keyframes.next().expect("there is at least the board"));
        keyframes.for_each(|origin| timeline.rewrite(origin));
        *(if changes_nothing || is_unused { self.history.amend() } else { self.history.change(change) }) = timeline;
    }
}
