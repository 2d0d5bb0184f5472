//! Files out: patterns, pictures, and the command that makes a board.

use flate2::Crc;

use super::board::{Board, Recipe, Soup};
use super::budget::Budget;
use super::job::{Job, Output};
use super::listener::ProgressListener;
use super::reply::{Answer, Body, Outcome};
use super::request::{ExportFormat, TaskKind};
use super::screen::aging_film;
use super::stack::Stack;
use super::state::Lab;
use crate::render::{Film, Raster, Style, Window};
use crate::work::Progress;
use crate::{BigInt, Format, Options, PatternFile, Rect, WriteOptions};

/// Enough past frames for the ages and trails of a still.
const AGING_FRAMES: usize = 40;
const STILL_SIZE: u32 = 2048;
const GIF_SIZE: u32 = 800;
const MOST_GIF_FRAMES: u32 = 1000;

/// A command's start of more cells than this goes in a file of its own.
const MOST_CELLS_INLINE: u32 = 3000;
/// A command's result of more cells than this is saved as macrocell.
const MOST_CELLS_LISTED: u32 = 10_000_000;

impl Lab {
    /// `area` is the part of the board that a picture shows.
    pub(super) fn export_job(&mut self, format: ExportFormat, area: Option<Rect>, frames: Option<u32>) -> Job {
        let board = self.editor.whole(self.board());
        let options = self.budget.for_analysis();
        let style = Style { area, pixels: STILL_SIZE, memory: options.memory, ..self.screen.style.clone() };
        match (format, self.screen.viewpoint) {
            (ExportFormat::Rle, _) => file_job(board.to_file(), Format::Rle, &self.budget),
            (ExportFormat::Mc, _) => file_job(board.to_file(), Format::Macrocell, &self.budget),
            (ExportFormat::Png, Some(viewpoint)) => {
                let Stack { film, style, .. } = self.stack(&viewpoint);
                export_job(async move |_| Ok(Answer::of_bytes(film.spacetime_png(&style, &viewpoint)?)))
            }
            (ExportFormat::Png | ExportFormat::Svg, _) => self.still_job(board, format, style),
            (ExportFormat::Gif, _) => {
                let frames = frames.unwrap_or(1).clamp(1, MOST_GIF_FRAMES);
                let stride = self.stride();
                let fps = self.player.pace.guarded_fps(&self.player.guard);
                let style = Style { pixels: GIF_SIZE, fps, ..style };
                export_job(async move |listener| gif(&board, &style, frames, stride, options, listener).await)
            }
        }
    }

    /// A picture with the tint, or the ages and trails, that the screen has.
    fn still_job(&mut self, board: Board, format: ExportFormat, style: Style) -> Job {
        self.screen.refresh(self.history.timeline());
        let on_screen = self.screen.raster().clone();
        let is_tinted = self.screen.tint;
        let film = aging_film(&board, self.history.timeline(), AGING_FRAMES);
        export_job(async move |_| {
            let tinted = is_tinted.then(|| board.universe()).transpose()?;
            let raster = |window: &Window| {
                let mut raster = tinted.map_or_else(|| film.raster(window), |all| Raster::of_fates(&all, window));
                raster.carry_on_from(&on_screen, false);
                raster
            };
            Ok(match format {
                ExportFormat::Svg => Answer::of_bytes(film.svg_of(&style, raster)?),
                _ => Answer::of_bytes(film.png_of(&style, raster)?),
            })
        })
    }
}

fn export_job(work: impl AsyncFnOnce(&ProgressListener) -> Outcome + Send + 'static) -> Job {
    Job::new(TaskKind::Export, "Making the file", async move |listener| work(listener).await.map(Output::Answer))
}

pub fn file_job(file: PatternFile, format: Format, budget: &Budget) -> Job {
    let memory = budget.quarter();
    export_job(async move |listener| write(&file, format, memory, listener))
}

/// A pattern as the bytes of a file, with notes on what the format could not hold.
pub fn write(file: &PatternFile, format: Format, memory: u64, listener: &ProgressListener) -> Outcome {
    let mut bytes = Vec::new();
    let notes = file.write_with(&mut bytes, &WriteOptions { format: Some(format), memory }, |_| listener.check())?;
    Ok(Answer { body: None, bytes, notes })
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
    let bytes = film.gif_in_slices(style, &mut Progress::new(|&done| report(frames + done))).await?;
    Ok(Answer { body: None, bytes, notes: Vec::from_iter(style.note_on_gif()) })
}

pub fn command_job(board: Board, budget: &Budget) -> Job {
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
    let start = match origin.recipe.filter(|_| board.rule.definition().is_none()) {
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
                    let bytes = write(&file, Format::Macrocell, memory, listener)?.bytes;
                    let (name, _) = start_file.insert((name_for(&bytes), bytes));
                    format!("gliderlab run {name}")
                }
            }
        }
    };
    let spread = board.pattern.bounds().is_some_and(|bounds| {
        [bounds.x(), bounds.y(), bounds.width(), bounds.height()].iter().any(|number| number.bits() > 30)
    });
    let extension = if spread || board.pattern.population() > MOST_CELLS_LISTED.into() { "mc" } else { "rle" };
    let marks = if board.rule.without_marks().is_some() { " --keep-marks" } else { "" };
    let update = board.update;
    let chance = match update.is_random() {
        true => format!(
            " --synchrony {} --noise {} --update-seed {}",
            update.synchrony(),
            update.noise(),
            update.update_seed()
        ),
        false => String::new(),
    };
    let line =
        format!("{start}{marks}{chance} --gens {} --out board.{extension}", &board.generation - &origin.generation);
    let (file, bytes) = start_file.unzip();
    Ok(Answer { bytes: bytes.unwrap_or_default(), ..Answer::new(Body::Command { line, file }) })
}

/// Browsers rename a download whose name is taken, so the name of a start must differ whenever its contents do.
fn name_for(start: &[u8]) -> String {
    let mut checksum = Crc::new();
    checksum.update(start);
    format!("gliderlab-start-{:08x}.mc", checksum.sum())
}

/// A word as a POSIX shell needs it.
fn quoted(word: &str) -> String {
    let plain = !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "/:-".contains(letter));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
