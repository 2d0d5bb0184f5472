//! What links and autosaves hold: the board as a gzipped pattern file, and for an autosave its start and edits too.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::board::Board;
use super::budget::Budget;
use super::editor::Selection;
use super::export::write;
use super::job::{Job, Loaded, Output};
use super::listener::ProgressListener;
use super::load::read_file;
use super::previews::preview;
use super::reply::{Answer, Body, Outcome, Snapshot, Thumbnail};
use super::request::TaskKind;
use super::state::Lab;
use super::wire::WireWindow;
use super::words::rule_title;
use crate::work::Progress;
use crate::{Format, PatternFile, RandomUpdate};

/// Up to this many cells, RLE may be shorter than macrocell, so both are tried.
const MOST_CELLS_AS_RLE: u32 = 100_000;
/// Patterns that take more memory than these would not fit in a message, or in a link.
const LARGEST_AUTOSAVED: u64 = 20 << 20;
const LARGEST_LINKED: u64 = 8 << 20;
const MOST_EDITS_SAVED: usize = 32;
const THUMBNAIL_SIDE: u16 = 96;

/// The first comment of a file is this and the board's [`RandomUpdate`], unless that is the default. It must never change.
const RANDOM_UPDATE_MARK: &str = "gliderlab random updating: ";

impl Lab {
    /// An autosave is of the user's own board, and a link of the one on the screen.
    pub(super) fn snapshot_job(&self, automatic: bool) -> Job {
        let (history, editor) = if automatic { self.own_work() } else { (&self.history, &self.editor) };
        let present = history.timeline().present();
        let revision = present.serial;
        let lineage = history.timeline().lineage;
        // Lifting and putting back a piece changes no revision, so nothing would replace an autosave made in between.
        let is_tentative = matches!(&editor.selection, Selection::Lifted(lifted) if lifted.below.is_some());
        let board = if automatic && is_tentative { present.board.clone() } else { editor.whole(&present.board) };
        let past = Vec::from_iter(history.timeline().origins().filter(|_| automatic).cloned());
        let memory = self.budget.quarter();
        let kind = if automatic { TaskKind::Autosave } else { TaskKind::Export };
        Job::new(kind, "Making the link", async move |listener| {
            let largest = if automatic { LARGEST_AUTOSAVED } else { LARGEST_LINKED };
            let Some(room) = largest.checked_sub(board.pattern.memory()) else {
                return Ok(Output::Answer(Answer::new(Body::Snapshot { too_large: true, lineage, snapshot: None })));
            };
            let kept = fitting(&past, room);
            let mut files = Vec::new();
            for board in [&board].into_iter().chain(kept.iter().copied()) {
                files.push(zipped(board, memory, listener).await?);
            }
            let picture = preview(&board, THUMBNAIL_SIDE);
            let snapshot = Snapshot {
                revision,
                handmade: board.origin.is_handmade || kept.iter().any(|earlier| earlier.origin.is_handmade),
                name: board.name(),
                rule: rule_title(&board.rule),
                generation: board.generation.to_string(),
                population: board.pattern.population().to_string(),
                lengths: files.iter().map(Vec::len).collect(),
                start_kept: past.is_empty() || !kept.is_empty(),
                thumbnail: Thumbnail { window: WireWindow::of(picture.window()), hexagonal: board.is_hexagonal() },
            };
            let bytes = [&files.concat(), picture.shades()].concat();
            let body = Body::Snapshot { too_large: false, lineage, snapshot: Some(snapshot) };
            Ok(Output::Answer(Answer { bytes, ..Answer::new(body) }))
        })
    }
}

/// The start, and as many of the latest edits as there is room for.
fn fitting(past: &[Board], mut room: u64) -> Vec<&Board> {
    let mut fits = |board: &&Board| room.checked_sub(board.pattern.memory()).map(|left| room = left).is_some();
    let Some(start) = past.first().filter(&mut fits) else { return Vec::new() };
    let edits = past[1..].iter().rev().take(MOST_EDITS_SAVED).take_while(fits).count();
    [start].into_iter().chain(&past[past.len() - edits..]).collect()
}

fn stored(board: &Board) -> PatternFile {
    let mut file = board.to_file();
    let comments = &mut file.metadata.comments;
    // A comment of the user's own must not pass for the mark.
    if board.update != RandomUpdate::default() || comments.first().is_some_and(|it| it.starts_with(RANDOM_UPDATE_MARK))
    {
        comments.insert(0, format!("{RANDOM_UPDATE_MARK}{}", board.update));
    }
    file
}

fn restored(mut file: PatternFile, is_handmade: bool) -> Outcome<Board> {
    let Some(marked) = file.metadata.comments.first().and_then(|first| first.strip_prefix(RANDOM_UPDATE_MARK)) else {
        return Ok(Board::restored(&file, is_handmade));
    };
    let parse = || {
        let (synchrony, rest) = marked.strip_prefix("synchrony ")?.split_once(", noise ")?;
        let (noise, seed) = rest.split_once(", update seed ")?;
        Some(RandomUpdate::new(synchrony.parse().ok()?, noise.parse().ok()?, seed.parse().ok()?))
    };
    let update = parse().ok_or("its line on random updating is damaged")??;
    update.check(&file.rule, file.topology)?;
    file.metadata.comments.remove(0);
    Ok(Board { update, ..Board::restored(&file, is_handmade) })
}

async fn zipped(board: &Board, memory: u64, listener: &ProgressListener) -> Outcome<Vec<u8>> {
    let file = stored(board);
    let is_small = board.pattern.population() <= MOST_CELLS_AS_RLE.into();
    let effort = if is_small { Compression::default() } else { Compression::fast() };
    let mut progress = Progress::new(|()| listener.check());
    let macrocell = gzip(&write(&file, Format::Macrocell, memory, listener)?.bytes, effort, &mut progress).await?;
    let Some(Ok(rle)) = is_small.then(|| write(&file, Format::Rle, memory, listener)) else { return Ok(macrocell) };
    Ok(std::cmp::min_by_key(gzip(&rle.bytes, effort, &mut progress).await?, macrocell, Vec::len))
}

/// It goes in slices, so that a run's frames go on during an autosave.
async fn gzip(bytes: &[u8], effort: Compression, progress: &mut Progress<'_>) -> crate::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), effort);
    for chunk in bytes.chunks(1 << 14) {
        progress.report(&()).await?;
        encoder.write_all(chunk)?;
    }
    Ok(encoder.finish()?)
}

/// Opens the files of a snapshot, which lie end to end in `bytes`: the present, and then the past from its start.
pub fn restore_job(lengths: Vec<usize>, bytes: Vec<u8>, is_handmade: bool, budget: &Budget) -> Job {
    let options = budget.for_reading();
    Job::new(TaskKind::Load, "Opening the board", async move |listener| {
        let mut rest = bytes.as_slice();
        let mut files = lengths.iter().map(|&length| -> Outcome<_> {
            read_file(rest.split_off(..length).ok_or("it has been cut short")?, &options, listener)
        });
        let present = files.next().ok_or("it is empty")??;
        let mut loaded = Loaded {
            board: restored(present.clone(), is_handmade)?,
            ..Loaded::new("opening a pattern", &present, None)
        };
        let past = files.map(|file| restored(file?, is_handmade)).collect::<Outcome<Vec<_>>>();
        let is_in_order = |past: &Vec<Board>| {
            past.iter().chain([&loaded.board]).is_sorted_by(|earlier, later| earlier.generation < later.generation)
        };
        match past.ok().filter(is_in_order) {
            Some(past) => loaded.past = past,
            None => loaded.notes.push("The start of this board could not be opened, so its past begins here.".into()),
        }
        Ok(Output::Loaded(loaded))
    })
}
