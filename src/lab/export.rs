//! Files out: patterns, pictures, the snapshots that links and autosaves hold, and the command that makes a board.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::board::{Board, Recipe, Soup};
use super::budget::Budget;
use super::job::{Job, Output};
use super::listener::ProgressListener;
use super::reply::{Answer, Body, Outcome};
use super::request::{ExportFormat, TaskKind};
use super::screen::aging_film;
use super::state::Lab;
use crate::render::{Film, Style};
use crate::work::Progress;
use crate::{BigInt, Format, Options, PatternFile, Rect, Topology, WriteOptions};

/// Enough past frames for the ages and trails of a still.
const AGING_FRAMES: usize = 40;
const STILL_SIZE: u32 = 2048;
const GIF_SIZE: u32 = 800;
const MOST_GIF_FRAMES: u32 = 1000;
/// Up to this many cells, RLE may be shorter than macrocell, so both are tried.
const MOST_CELLS_AS_RLE: u32 = 100_000;

/// Patterns that take more memory than these would not fit in a message, or in a link.
const LARGEST_AUTOSAVED: u64 = 20 << 20;
const LARGEST_LINKED: u64 = 8 << 20;

/// A command's start of more cells than this goes in a file of its own.
const MOST_CELLS_INLINE: u32 = 3000;
/// A command's result of more cells than this is saved as macrocell.
const MOST_CELLS_LISTED: u32 = 10_000_000;
const START_FILE: &str = "gliderlab-start.mc";

impl Lab {
    pub(super) fn export_job(&self, format: ExportFormat, area: Option<Rect>, frames: Option<u32>) -> Job {
        let board = self.board().clone();
        let timeline = self.history.timeline();
        let options = self.budget.for_analysis();
        let viewpoint = self.screen.viewpoint.unwrap_or_default();
        let stride = self.stride();
        let fps = 1.0 / self.player.pace.period(&self.player.guard).as_secs_f64();
        let style = Style { area, pixels: STILL_SIZE, memory: options.memory, ..self.screen.style.clone() };
        let (film, style) = match format {
            ExportFormat::Spacetime => self.screen.stack(timeline, &viewpoint, &self.stack_stride()),
            _ => (aging_film(timeline, AGING_FRAMES), style),
        };
        Job::new(TaskKind::Export, "Making the file", async move |listener| {
            let part = |area| PatternFile::new(board.pattern.crop(area), board.rule.clone(), Topology::plane());
            let file = || style.area.as_ref().map_or_else(|| board.to_file(), part);
            Ok(Output::Answer(match format {
                ExportFormat::Rle => write(&file(), Format::Rle, options.memory, listener)?,
                ExportFormat::Mc => write(&file(), Format::Macrocell, options.memory, listener)?,
                ExportFormat::Png => Answer::of_bytes(film.png(&style)?),
                ExportFormat::Svg => Answer::of_bytes(film.svg(&style)?),
                ExportFormat::Spacetime => Answer::of_bytes(film.spacetime_png(&style, &viewpoint)?),
                ExportFormat::Gif => {
                    let frames = frames.unwrap_or(1).clamp(1, MOST_GIF_FRAMES);
                    gif(&board, &Style { pixels: GIF_SIZE, fps, ..style }, frames, stride, options, listener).await?
                }
            }))
        })
    }
}

pub fn snapshot_job(board: &Board, automatic: bool, budget: &Budget) -> Job {
    let board = board.clone();
    let memory = budget.quarter();
    let kind = if automatic { TaskKind::Autosave } else { TaskKind::Export };
    Job::new(kind, "Making the link", async move |listener| {
        if board.pattern.memory() > if automatic { LARGEST_AUTOSAVED } else { LARGEST_LINKED } {
            return Ok(Output::Answer(Answer::new(Body::Snapshot { worked: false, too_large: true })));
        }
        let file = board.to_file();
        let is_small = board.pattern.population() <= MOST_CELLS_AS_RLE.into();
        let macrocell = write(&file, Format::Macrocell, memory, listener)?;
        let rle = is_small.then(|| write(&file, Format::Rle, memory, listener).ok()).flatten();
        let effort = if is_small { Compression::default() } else { Compression::fast() };
        let zipped = rle.iter().chain([&macrocell]).filter_map(|text| gzip(&text.bytes, effort).ok());
        let bytes = zipped.min_by_key(Vec::len).ok_or("it cannot be compressed")?;
        let worked = !matches!(board.origin.recipe, Some(Recipe::Soup(_))) && !board.pattern.is_empty();
        Ok(Output::Answer(Answer { bytes, ..Answer::new(Body::Snapshot { worked, too_large: false }) }))
    })
}

/// A pattern as the bytes of a file, with notes on what the format could not hold.
fn write(file: &PatternFile, format: Format, memory: u64, listener: &ProgressListener) -> Outcome {
    let mut bytes = Vec::new();
    let notes = file.write_with(&mut bytes, &WriteOptions { format: Some(format), memory }, |_| listener.check())?;
    Ok(Answer { body: None, bytes, notes })
}

fn gzip(bytes: &[u8], effort: Compression) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), effort);
    encoder.write_all(bytes)?;
    encoder.finish()
}

async fn gif(
    board: &Board,
    style: &Style,
    frames: u32,
    stride: BigInt,
    options: Options,
    listener: &ProgressListener,
) -> Outcome {
    // Half of the memory steps, and half holds the frames. Half of the bar is for each of the two passes.
    let memory = options.memory / 2;
    let mut universe = board.universe()?;
    universe.set_options(Options { memory, ..options })?;
    let report = |done: u32| listener.report("Making the GIF", Some(f64::from(done) / f64::from(2 * frames)));
    let mut recording = Progress::new(|&done| report(done));
    let film = Film::record_in_slices(&mut universe, frames, stride, memory, &mut recording).await?;
    Ok(Answer::of_bytes(film.gif_in_slices(style, &mut Progress::new(|&done| report(frames + done))).await?))
}

pub fn command_job(board: &Board, budget: &Budget) -> Job {
    let board = board.clone();
    let memory = budget.quarter();
    Job::new(TaskKind::Export, "Making the command", async move |listener| {
        command(&board, memory, listener).map(Output::Answer)
    })
}

/// The shell command that gives the cells on the board.
fn command(board: &Board, memory: u64, listener: &ProgressListener) -> Outcome {
    let origin = &board.origin;
    let rule = quoted(&format!("{}{}", board.rule, board.topology));
    let mut start_file = None;
    let start = match origin.recipe {
        Some(Recipe::Soup(Soup { width, height, density, seed })) => {
            format!("gliderlab run --random {width}x{height} --density {density} --seed {seed} --rule {rule}")
        }
        Some(Recipe::Library(id)) => format!("gliderlab run {} --rule {rule}", quoted(id)),
        // The name and the comments stay out, as they are other people's text.
        None => {
            let file = board.origin_file();
            let few = origin.pattern.population() <= MOST_CELLS_INLINE.into();
            match few.then(|| write(&file, Format::Rle, memory, listener).ok()).flatten() {
                Some(rle) => {
                    let lines: Vec<String> = String::from_utf8_lossy(&rle.bytes).lines().map(quoted).collect();
                    format!("printf '%s\\n' {} | gliderlab run -", lines.join(" "))
                }
                None => {
                    start_file = Some(write(&file, Format::Macrocell, memory, listener)?.bytes);
                    format!("gliderlab run {START_FILE}")
                }
            }
        }
    };
    let spread = board.pattern.bounds().is_some_and(|bounds| {
        [bounds.x(), bounds.y(), bounds.width(), bounds.height()].iter().any(|number| number.bits() > 30)
    });
    let extension = if spread || board.pattern.population() > MOST_CELLS_LISTED.into() { "mc" } else { "rle" };
    let line = format!("{start} --gens {} --out board.{extension}", &board.generation - &origin.generation);
    let body = Body::Command { line, file: start_file.is_some().then_some(START_FILE) };
    Ok(Answer { bytes: start_file.unwrap_or_default(), ..Answer::new(body) })
}

/// A word as a POSIX shell needs it.
fn quoted(word: &str) -> String {
    let plain = !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "/:-".contains(letter));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
