//! Generations to be drawn, and the pictures that can be made of them.

use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

use num_bigint::BigInt;

use super::layout::Layout;
use super::{Color, Image, Raster, Style, Viewpoint, Window, shade, spacetime, svg};
use crate::limits::{UNCOUNTED_BYTES, check_memory};
use crate::platform::yield_to_host;
use crate::work::{Progress, run_to_end};
use crate::{Error, ErrorKind, Neighborhood, Pattern, Rect, Result, Rule, Topology, Universe};

/// Pictures of up to this many pixels are drawn at twice the size and shrunk, if they have slanting edges.
const LARGEST_SMOOTHED: usize = 1 << 23;
/// Empty cells on each side of a pattern.
const MARGIN: u32 = 2;

/// Generations of one world, earliest first. A still picture shows the last, with ages and trails from the others.
#[derive(Clone, Debug)]
pub struct Film {
    rule: Rule,
    topology: Topology,
    frames: Vec<Pattern>,
    /// The memory of recorded frames, and of the engine that made them.
    recorded_bytes: u64,
    /// In a period map, the period and the colour of each state from 1.
    legend: Vec<(u64, Color)>,
}

impl Film {
    /// A film of the given frames. With none, it has one empty frame.
    pub fn new(mut frames: Vec<Pattern>, rule: Rule, topology: Topology) -> Self {
        frames.resize(frames.len().max(1), Pattern::default());
        Self { rule, topology, frames, recorded_bytes: 0, legend: Vec::new() }
    }

    pub(super) fn with_legend(self, legend: Vec<(u64, Color)>) -> Self {
        Self { legend, ..self }
    }

    /// The periods of a period map, the longest first, each with its colour. Other films have none.
    pub fn legend(&self) -> &[(u64, Color)] {
        &self.legend
    }

    /// The present generation alone.
    pub fn still(universe: &Universe) -> Self {
        Self::new(vec![universe.pattern()], universe.rule().clone(), universe.topology())
    }

    /// Runs a universe, and keeps `frames` generations, with `every` from one to the next, starting with the present one.
    ///
    /// They may take `memory` bytes. `progress` is told how many are done, and can cancel.
    pub fn record(
        universe: &mut Universe,
        frames: u32,
        every: impl Into<BigInt>,
        memory: u64,
        progress: impl FnMut(u32) -> ControlFlow<()>,
    ) -> Result<Self> {
        run_to_end(Self::record_in_slices(universe, frames, every, memory, &mut at_each_frame(progress)))
    }

    /// Like [`Film::record`], a slice at a time.
    pub(crate) async fn record_in_slices(
        universe: &mut Universe,
        frames: u32,
        every: impl Into<BigInt>,
        memory: u64,
        progress: &mut Progress<'_, u32>,
    ) -> Result<Self> {
        let mut film = Self::still(universe);
        let every = every.into();
        let size_of_frame = |frame: &Pattern| frame.memory() + size_of::<Pattern>() as u64;
        let first = size_of_frame(&film.frames[0]);
        let mut latest = first;
        let mut bytes = first;
        for done in 1..frames {
            let what = || format!("a film of {} frames", done + 1);
            progress.report(&done).await.map_err(unfinished)?;
            universe.advance_in_slices(every.clone(), &mut progress.part(&done), |_| ()).await?;
            // The next frame is likely to be as large as the last.
            let with_engine = (bytes + latest + universe.engine_bytes()).saturating_sub(UNCOUNTED_BYTES);
            check_memory(what, with_engine.into(), memory.max(universe.options().memory))?;
            let frame = universe.pattern();
            latest = size_of_frame(&frame);
            bytes += latest;
            check_memory(what, (bytes - first).into(), memory)?;
            film.frames.push(frame);
        }
        Ok(Self { recorded_bytes: (bytes + universe.engine_bytes()).saturating_sub(UNCOUNTED_BYTES), ..film })
    }

    /// This style, for a budget that the recorded frames and their universe share with the picture. It is no part of the API.
    #[doc(hidden)]
    pub fn sharing_budget(&self, style: Style) -> Style {
        Style { memory_in_use: self.recorded_bytes, ..style }
    }

    /// The last frame through a window, with the ages and trails that the frames before it leave.
    pub fn raster(&self, window: &Window) -> Raster {
        let aging = window.level == 0 && self.rule.states() == 2;
        let first = self.frames.len().saturating_sub(if aging { shade::HISTORY + 1 } else { 1 });
        let rasters = self.frames[first..].iter().map(|frame| self.raster_of(frame, window));
        let latest = rasters.reduce(|earlier, mut raster| {
            yield_to_host();
            raster.carry_on_from(&earlier, true);
            raster
        });
        latest.expect("a film has a frame")
    }

    fn raster_of(&self, frame: &Pattern, window: &Window) -> Raster {
        Raster::new(frame, &self.rule, window).in_colors(self.legend.iter().map(|entry| entry.1).collect())
    }

    /// The last frame as a PNG file.
    pub fn png(&self, style: &Style) -> Result<Vec<u8>> {
        self.png_of(style, |window| self.raster(window))
    }

    /// Like [`Film::png`], with shades of the caller's making.
    pub(crate) fn png_of(&self, style: &Style, raster: impl FnOnce(&Window) -> Raster) -> Result<Vec<u8>> {
        let layout = self.layout(style, self.last())?;
        let smooth = layout.hexagonal && layout.scale > 1 && layout.width * layout.height <= LARGEST_SMOOTHED;
        let enlarge = if smooth { 2 } else { 1 };
        check_room(layout.bytes() + png_bytes(layout.width * layout.height, enlarge), style)?;
        layout.paint(&raster(&layout.window), &style.theme.for_rule(&self.rule), enlarge).png(enlarge)
    }

    /// The last frame as an SVG file.
    pub fn svg(&self, style: &Style) -> Result<String> {
        self.svg_of(style, |window| self.raster(window))
    }

    /// Like [`Film::svg`], with shades of the caller's making.
    pub(crate) fn svg_of(&self, style: &Style, raster: impl FnOnce(&Window) -> Raster) -> Result<String> {
        let layout = self.layout(style, self.last())?;
        check_room(layout.bytes(), style)?;
        let raster = raster(&layout.window);
        check_room(layout.bytes() + svg::bytes(&raster, &layout), style)?;
        Ok(svg::svg(&raster, &layout, &style.theme.for_rule(&self.rule)))
    }

    /// All the frames as a GIF file that loops. `progress` is told how many are done, and can cancel.
    pub fn gif(&self, style: &Style, progress: impl FnMut(u32) -> ControlFlow<()>) -> Result<Vec<u8>> {
        run_to_end(self.gif_in_slices(style, &mut at_each_frame(progress)))
    }

    /// Like [`Film::gif`], a slice at a time.
    pub(crate) async fn gif_in_slices(&self, style: &Style, progress: &mut Progress<'_, u32>) -> Result<Vec<u8>> {
        if !(style.fps > 0.0 && style.fps.is_finite()) {
            return Err(Error::invalid(format!("an animation cannot show {} frames a second", style.fps)));
        }
        let layout = self.layout(style, &self.frames)?;
        let per_frame = layout.bytes() + png_bytes(layout.width * layout.height, 1);
        check_room(per_frame, style)?;
        let mut raster = self.raster_of(&self.frames[0], &layout.window);
        let theme = style.theme.for_rule(&self.rule);
        let palette = layout.palette(&raster, &theme).map(|color| color.0);
        let width = layout.width as u16;
        let height = layout.height as u16;
        let mut gif = gif::Encoder::new(Vec::new(), width, height, palette.as_flattened()).map_err(io::Error::other)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let delay = style.gif_delay();
        for (done, frame) in (0..).zip(&self.frames) {
            progress.report(&done).await.map_err(unfinished)?;
            if done > 0 {
                let earlier = std::mem::replace(&mut raster, self.raster_of(frame, &layout.window));
                raster.carry_on_from(&earlier, true);
            }
            let buffer = layout.paint(&raster, &theme, 1).pixels.into();
            gif.write_frame(&gif::Frame { width, height, delay, buffer, ..Default::default() })
                .map_err(io::Error::other)?;
            check_room(per_frame + gif.get_ref().len() as u128, style)?;
        }
        Ok(gif.into_inner()?)
    }

    /// The frames stacked in three dimensions, with the last on top. Of the style, only the theme, the area and the memory count.
    pub fn spacetime(&self, style: &Style, viewpoint: &Viewpoint) -> Result<Image> {
        viewpoint.check()?;
        check_room(u128::from(viewpoint.width) * u128::from(viewpoint.height), style)?;
        let frames = &self.frames[self.frames.len().saturating_sub(viewpoint.depth as usize)..];
        Ok(spacetime::draw(frames, &self.area(style, frames), &self.rule, &style.theme, viewpoint))
    }

    /// [`Film::spacetime`] as a PNG file, with smooth edges.
    pub fn spacetime_png(&self, style: &Style, viewpoint: &Viewpoint) -> Result<Vec<u8>> {
        viewpoint.check()?;
        let Viewpoint { width, height, .. } = *viewpoint;
        let enlarge = if width.max(height) <= 4096 { 2 } else { 1 };
        check_room(png_bytes(width as usize * height as usize, enlarge as usize), style)?;
        let larger = Viewpoint { width: width * enlarge, height: height * enlarge, ..*viewpoint };
        self.spacetime(style, &larger)?.png(enlarge as usize)
    }

    fn last(&self) -> &[Pattern] {
        &self.frames[self.frames.len() - 1..]
    }

    fn layout(&self, style: &Style, shown: &[Pattern]) -> Result<Layout> {
        Layout::new(&self.area(style, shown), self.rule.neighborhood() == Neighborhood::Hexagonal, style)
    }

    fn area(&self, style: &Style, shown: &[Pattern]) -> Rect {
        if let Some(area) = &style.area {
            return area.clone();
        }
        let bounds = bounds_with_margin(shown).unwrap_or_else(|| with_margin(Rect::new(0, 0, 0, 0)));
        Rect::of_grid(self.topology, &bounds)
    }
}

/// The box around the cells of all the frames, if there are any, with a margin.
pub(crate) fn bounds_with_margin(frames: &[Pattern]) -> Option<Rect> {
    frames.iter().filter_map(Pattern::bounds).reduce(|all, bounds| all.spanning(&bounds)).map(with_margin)
}

fn with_margin(area: Rect) -> Rect {
    Rect::new(area.x() - MARGIN, area.y() - MARGIN, area.width() + 2 * MARGIN, area.height() + 2 * MARGIN)
}

/// What it takes to draw so many pixels `enlarge` times larger each way, and to encode them.
fn png_bytes(pixels: usize, enlarge: usize) -> u128 {
    pixels as u128 * (enlarge * enlarge + if enlarge > 1 { 4 } else { 1 }) as u128
}

fn check_room(bytes: u128, style: &Style) -> Result<()> {
    check_memory(|| "the picture".into(), bytes + u128::from(style.memory_in_use), style.memory)
}

fn at_each_frame<'a>(mut listener: impl FnMut(u32) -> ControlFlow<()> + 'a) -> Progress<'a, u32> {
    Progress::every(Duration::ZERO, move |&done| listener(done))
}

fn unfinished(_: Error) -> Error {
    Error::new(ErrorKind::Cancelled, "stopped before the picture was done")
}
