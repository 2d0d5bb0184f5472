//! The board as a pattern file or a picture.

use super::board::Board;
use super::budget::Budget;
use super::job::{Job, Output};
use super::listener::ProgressListener;
use super::reply::{Answer, Outcome};
use super::request::{ExportFormat, TaskKind};
use super::screen::aging_film;
use super::spacetime::Spacetime;
use super::state::Lab;
use crate::render::{Film, Raster, Style, Window};
use crate::work::Progress;
use crate::{BigInt, Format, Options, PatternFile, Rect, WriteOptions};

/// Enough past frames for the ages and trails of a still.
const AGING_FRAMES: usize = 40;
const STILL_SIZE: u32 = 2048;
const GIF_SIZE: u32 = 800;
const MOST_GIF_FRAMES: u32 = 1000;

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
                let Spacetime { film, style, .. } = self.spacetime(&viewpoint);
                job_that_writes(async move |_| Ok(Answer::of_bytes(film.spacetime_png(&style, &viewpoint)?)))
            }
            (ExportFormat::Png | ExportFormat::Svg, _) => self.still_job(board, format, style),
            (ExportFormat::Gif, _) => {
                let frames = frames.unwrap_or(1).clamp(1, MOST_GIF_FRAMES);
                let stride = self.stride();
                let fps = self.player.pace.guarded_fps(&self.player.guard);
                let style = Style { pixels: GIF_SIZE, fps, ..style };
                job_that_writes(async move |listener| gif(&board, &style, frames, stride, options, listener).await)
            }
        }
    }

    /// A picture with the tint, or the ages and trails, that the screen has.
    fn still_job(&mut self, board: Board, format: ExportFormat, style: Style) -> Job {
        self.screen.refresh(self.history.timeline());
        let on_screen = self.screen.raster().clone();
        let is_tinted = self.screen.tint;
        let film = aging_film(&board, self.history.timeline(), AGING_FRAMES);
        job_that_writes(async move |_| {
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

fn job_that_writes(work: impl AsyncFnOnce(&ProgressListener) -> Outcome + Send + 'static) -> Job {
    Job::new(TaskKind::Export, "Making the file", async move |listener| work(listener).await.map(Output::Answer))
}

pub fn file_job(file: PatternFile, format: Format, budget: &Budget) -> Job {
    let memory = budget.quarter();
    job_that_writes(async move |listener| write(&file, format, memory, listener))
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
