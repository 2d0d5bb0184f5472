//! Files out: patterns, pictures, and the snapshots that links and autosaves hold.

use std::io::Write;

use crate::render::{Film, Style};
use crate::{BigInt, Format, Options, PatternFile, Topology, WriteOptions};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Lab;
use super::moment::{Recipe, Scene};
use super::protocol::{Answer, Area, Asker, Refusal};
use super::screen::aging_film;
use super::task::{Kind, Ticket};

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

#[derive(Deserialize)]
pub struct Export {
    format: Product,
    area: Option<Area>,
    frames: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Product {
    Rle,
    Mc,
    Png,
    Svg,
    Gif,
    Spacetime,
}

type Make = Box<dyn FnOnce(&Ticket) -> Result<Answer, Refusal> + Send>;

fn file_answer(bytes: crate::Result<impl Into<Vec<u8>>>) -> Result<Answer, Refusal> {
    Ok(Answer::new(Value::Null, bytes?.into()))
}

impl Lab {
    pub(super) fn export(&mut self, Export { format, area, frames }: Export, asker: Asker) {
        let scene = self.scene().clone();
        let timeline = self.history.timeline();
        let options = self.allowance.side_job();
        let mut style = self.screen.style.clone();
        style.area = area.map(|area| area.0);
        style.pixels = STILL_SIZE;
        style.memory = options.memory;
        let recent = aging_film(timeline, AGING_FRAMES);
        let make: Make = match format {
            Product::Rle | Product::Mc => Box::new(move |_| {
                let part = |area| PatternFile::new(scene.pattern.crop(area), scene.rule.clone(), Topology::plane());
                let file = style.area.as_ref().map_or_else(|| scene.to_file(), part);
                written(
                    &file,
                    if matches!(format, Product::Mc) { Format::Macrocell } else { Format::Rle },
                    options.memory,
                )
            }),
            Product::Png => Box::new(move |_| file_answer(recent.png(&style))),
            Product::Svg => Box::new(move |_| file_answer(recent.svg(&style))),
            Product::Gif => {
                style.pixels = GIF_SIZE;
                style.fps = 1.0 / self.player.pace.period(&self.player.guard).as_secs_f64();
                let frames = frames.unwrap_or(1).clamp(1, MOST_GIF_FRAMES);
                let stride = self.stride();
                Box::new(move |ticket| file_answer(animate(&scene, &style, frames, stride, options, ticket)))
            }
            Product::Spacetime => {
                let viewpoint = self.screen.viewpoint.unwrap_or_default();
                let (stack, style) = self.screen.stack(timeline, &viewpoint, &self.stack_stride());
                Box::new(move |_| file_answer(stack.spacetime_png(&style, &viewpoint)))
            }
        };
        self.start(Kind::Export, "Making the file", asker, make);
    }

    pub(super) fn snapshot(&mut self, automatic: bool, asker: Asker) {
        let scene = self.scene().clone();
        let memory = self.allowance.quarter();
        let (kind, limit) =
            if automatic { (Kind::Autosave, LARGEST_AUTOSAVED) } else { (Kind::Export, LARGEST_LINKED) };
        self.start(kind, "Making the link", asker, move |_| {
            if scene.pattern.memory() > limit {
                return Ok(Answer::new(json!({"too_large": true}), Vec::new()));
            }
            let file = scene.to_file();
            let small = scene.pattern.population() <= MOST_CELLS_AS_RLE.into();
            let macrocell = written(&file, Format::Macrocell, memory)?;
            let rle = small.then(|| written(&file, Format::Rle, memory).ok()).flatten();
            let effort = if small { Compression::default() } else { Compression::fast() };
            let zipped = rle.iter().chain([&macrocell]).filter_map(|text| gzip(&text.bytes, effort).ok());
            let untouched_soup = matches!(scene.origin.recipe, Some(Recipe::Soup { .. }));
            let worked = !untouched_soup && !scene.pattern.is_empty();
            Ok(Answer::new(json!({"worked": worked}), zipped.min_by_key(Vec::len).ok_or("it cannot be compressed")?))
        });
    }
}

/// A pattern as the bytes of a file, with notes on what the format could not hold.
pub fn written(file: &PatternFile, format: Format, memory: u64) -> Result<Answer, Refusal> {
    let mut options = WriteOptions::default();
    let mut bytes = Vec::new();
    options.format = Some(format);
    options.memory = memory;
    let notes = file.write(&mut bytes, &options)?;
    Ok(Answer { value: Value::Null, bytes, notes })
}

fn gzip(bytes: &[u8], effort: Compression) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), effort);
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn animate(
    scene: &Scene,
    style: &Style,
    frames: u32,
    stride: BigInt,
    mut options: Options,
    ticket: &Ticket,
) -> crate::Result<Vec<u8>> {
    // Half of the memory steps, and half holds the frames. Half of the bar is for each of the two passes.
    options.memory /= 2;
    let mut universe = scene.universe()?;
    let memory = options.memory;
    universe.set_options(options)?;
    let report = |done: u32| ticket.report("Making the GIF", Some(f64::from(done) / f64::from(2 * frames)));
    Film::record(&mut universe, frames, stride, memory, report)?.gif(style, |done| report(frames + done))
}
