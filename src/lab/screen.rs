//! What the page is looking at, and the frames that show it.

use std::sync::Arc;

use crate::render::{Color, Film, Raster, Style, Theme, Viewpoint, Window};
use crate::{BigInt, Rect};
use num_traits::ToPrimitive;
use serde::Deserialize;
use serde_json::json;

use super::Lab;
use super::moment::Moment;
use super::protocol::{self, Big, Cell, Refusal, window_json};
use super::timeline::Timeline;

/// Enough for an 8K screen of hexagons.
const MOST_SAMPLES: u64 = 1 << 26;
const MOST_SPACETIME_PIXELS: u64 = 1 << 22;
/// Ages are worked out afresh from as many past frames as add up to this many samples.
const REPLAY_SAMPLES: u64 = 8 << 20;
/// Across more generations than this, ages and trails would mean nothing.
const WIDEST_AGING_GAP: u8 = 4;
/// A window of more samples than this is cut down to where the pattern is.
const LEAST_CROPPED: u64 = 1 << 18;
/// Room round the pattern for its trails, in samples.
const TRAIL_ROOM: u32 = 64;
/// In three dimensions, more cells than this across are a blur.
const WIDEST_STACK: u32 = 128;

#[derive(Deserialize)]
pub struct Look {
    window: WireWindow,
    theme: WireTheme,
    grid_lines: bool,
    follow: bool,
    probe: Option<Cell>,
    tint: bool,
    graph: bool,
    spacetime: Option<WireViewpoint>,
}

#[derive(Deserialize)]
struct WireWindow {
    x: Big,
    y: Big,
    level: u32,
    columns: u32,
    rows: u32,
}

#[derive(Deserialize)]
struct WireTheme {
    live: String,
    dead: String,
    grid: String,
    accent: String,
    age: bool,
    trails: bool,
}

#[derive(Deserialize)]
struct WireViewpoint {
    turn: f64,
    tilt: f64,
    zoom: f64,
    depth: u32,
    width: u16,
    height: u16,
}

#[derive(Default)]
pub struct Screen {
    pub style: Style,
    pub probe: Option<Cell>,
    pub viewpoint: Option<Viewpoint>,
    window: Window,
    follow: bool,
    tint: bool,
    graph: bool,
    shown: Option<Shown>,
}

/// The last raster, from which the next takes its ages.
struct Shown {
    raster: Raster,
    tinted: bool,
    serial: u64,
    generation: BigInt,
}

fn samples(window: &Window) -> u64 {
    u64::from(window.columns()) * u64::from(window.rows())
}

impl Screen {
    fn look_at(&mut self, look: Look) -> Result<(), Refusal> {
        let WireWindow { x, y, level, columns, rows } = look.window;
        let window = Window::new(x.0, y.0, level, columns, rows)?;
        let pixels = look.spacetime.as_ref().map_or(0, |seen| u64::from(seen.width) * u64::from(seen.height));
        if samples(&window) > MOST_SAMPLES || pixels > MOST_SPACETIME_PIXELS {
            return Err("the window is too large to draw".into());
        }
        let wire = look.theme;
        let mut theme = Theme::default();
        theme.live = wire.live.parse()?;
        theme.dead = wire.dead.parse()?;
        theme.grid = wire.grid.parse()?;
        theme.accent = wire.accent.parse()?;
        theme.age = wire.age;
        theme.trails = wire.trails;
        self.style.theme = theme;
        self.style.grid_lines = look.grid_lines;
        self.window = window;
        self.follow = look.follow;
        self.probe = look.probe;
        self.tint = look.tint;
        self.graph = look.graph;
        self.viewpoint = look.spacetime.map(|wire| {
            let mut seen = Viewpoint::default();
            seen.turn = wire.turn;
            seen.tilt = wire.tilt;
            seen.zoom = wire.zoom;
            seen.depth = wire.depth;
            seen.width = wire.width.into();
            seen.height = wire.height.into();
            seen
        });
        Ok(())
    }

    pub fn shows_graph(&self) -> bool {
        self.graph
    }

    /// The samples to send: those asked for, unless the view follows the pattern, or most of them are surely empty.
    fn window_for(&self, moment: &Moment) -> Window {
        let asked = &self.window;
        let Some(bounds) = moment.bounds.as_ref().filter(|_| self.follow || samples(asked) > LEAST_CROPPED) else {
            return asked.clone();
        };
        let side = |length: u32| u16::try_from(length).unwrap_or(u16::MAX);
        let least_level = || Window::covering(bounds, side(asked.columns()), side(asked.rows())).level();
        let level = if self.follow { asked.level().max(least_level()) } else { asked.level() };
        let axis = |start: &BigInt, length: &BigInt, asked_start: &BigInt, asked_length: u32| {
            // Whole multiples of the room keep the window's size steady as the pattern breathes.
            let first = ((start >> level >> TRAIL_ROOM.ilog2()) - 1u32) * TRAIL_ROOM;
            let end = (((start + length) >> level >> TRAIL_ROOM.ilog2()) + 2u32) * TRAIL_ROOM;
            let (first, end): (BigInt, BigInt) = if self.follow {
                (first, end)
            } else {
                (first.max(asked_start.clone()), end.min(asked_start + asked_length))
            };
            let count = (end - &first).to_u32().unwrap_or(0);
            (first, count)
        };
        let (x, columns) = axis(bounds.x(), bounds.width(), asked.x(), asked.columns());
        let (y, rows) = axis(bounds.y(), bounds.height(), asked.y(), asked.rows());
        Window::new(x, y, level, columns, rows).unwrap_or_else(|_| asked.clone())
    }

    /// Brings the raster up to date, and says whether it shows another generation than before.
    fn refresh(&mut self, timeline: &Timeline) -> bool {
        let moment = timeline.present();
        let scene = &moment.scene;
        let window = self.window_for(moment);
        let same =
            |shown: &Shown| (shown.serial, shown.tinted, shown.raster.window()) == (moment.serial, self.tint, &window);
        if self.shown.as_ref().is_some_and(same) {
            return false;
        }
        let earlier = self.shown.take();
        let universe = self.tint.then(|| scene.universe().ok()).flatten();
        let raster = universe.map(|universe| Raster::of_fates(&universe, &window)).unwrap_or_else(|| {
            let mut raster = Raster::new(&scene.pattern, &scene.rule, &window);
            if !(self.style.theme.age || self.style.theme.trails) || window.level() > 0 || scene.rule.states() > 2 {
                return raster;
            }
            let carried = earlier
                .as_ref()
                .filter(|earlier| leads_to(earlier, timeline))
                .is_some_and(|earlier| raster.carry_on_from(&earlier.raster, earlier.generation < scene.generation));
            if carried {
                raster
            } else {
                aging_film(timeline, (REPLAY_SAMPLES / samples(&window).max(1)).min(64) as usize).raster(&window)
            }
        });
        let serial = moment.serial;
        let generation = scene.generation.clone();
        self.shown = Some(Shown { raster, tinted: self.tint, serial, generation });
        earlier.is_some_and(|earlier| earlier.generation != scene.generation)
    }

    /// The stack of recent generations, and the style that shows the part of it that can be made out.
    pub fn stack(&self, timeline: &Timeline, viewpoint: &Viewpoint, stride: &BigInt) -> (Film, Style) {
        let moment = timeline.present();
        let mut style = self.style.clone();
        let board = moment.scene.grid_along(&moment.bounds.clone().unwrap_or_else(|| Rect::new(0, 0, 0, 0)));
        if board.width().max(board.height()) > &WIDEST_STACK.into() {
            let seen = &self.window;
            let axis = |start: &BigInt, length: u32| {
                let cells = (BigInt::from(length) << seen.level()).min(WIDEST_STACK.into());
                (((start + length / 2) << seen.level()) - &cells / 2u32, cells)
            };
            let (x, width) = axis(seen.x(), seen.columns());
            let (y, height) = axis(seen.y(), seen.rows());
            style.area = Some(Rect::new(x, y, width, height));
        }
        (film(timeline, viewpoint.depth as usize, stride), style)
    }
}

/// Whether the present is what was shown, or an edit of it, or follows it by no more than a few skipped frames.
fn leads_to(shown: &Shown, timeline: &Timeline) -> bool {
    let present = timeline.present();
    let past = &timeline.moments()[..timeline.position()];
    let is_close = |moment: &&Arc<Moment>| present.generation() - moment.generation() <= (2 * WIDEST_AGING_GAP).into();
    shown.serial == present.serial
        || (shown.generation == *present.generation() && !past.is_empty())
        || past.iter().rev().take_while(is_close).any(|moment| moment.serial == shown.serial)
}

/// The present, and as many frames before it as may give it ages and trails.
pub fn aging_film(timeline: &Timeline, frames: usize) -> Film {
    film(timeline, frames, &WIDEST_AGING_GAP.into())
}

fn film(timeline: &Timeline, frames: usize, widest_gap: &BigInt) -> Film {
    let scene = &timeline.present().scene;
    Film::new(timeline.recent(frames, widest_gap), scene.rule.clone(), scene.topology)
}

impl Lab {
    pub(super) fn look_at(&mut self, look: Look) -> Result<(), Refusal> {
        let depth = |screen: &Screen| screen.viewpoint.map(|viewpoint| viewpoint.depth);
        let before = depth(&self.screen);
        self.screen.look_at(look)?;
        if depth(&self.screen) != before {
            self.refill();
        }
        Ok(())
    }

    /// A stack is of single generations, except during a run that skips some.
    pub(super) fn stack_stride(&self) -> BigInt {
        if self.player.running { self.stride() } else { 1.into() }
    }

    pub(super) fn frame(&mut self) -> Vec<u8> {
        let timeline = self.history.timeline();
        let stack = self.screen.viewpoint.and_then(|viewpoint| {
            let (film, style) = self.screen.stack(timeline, &viewpoint, &self.stack_stride());
            Some((film.spacetime(&style, &viewpoint).ok()?, viewpoint))
        });
        if let Some((image, viewpoint)) = stack {
            let window = json!({"x": "0", "y": "0", "level": 0, "columns": viewpoint.width, "rows": viewpoint.height});
            return self.encode_frame(window, true, image.palette(), image.pixels());
        }
        let moved_on = self.screen.refresh(timeline);
        let raster = &self.screen.shown.as_ref().expect("the screen has just been refreshed").raster;
        if moved_on && self.player.running && self.player.pace.guard {
            self.player.guard.observe(raster.brightness() / samples(&self.screen.window).max(1) as f64);
        }
        self.encode_frame(
            window_json(raster.window()),
            false,
            &raster.palette(&self.screen.style.theme),
            raster.shades(),
        )
    }

    fn encode_frame(
        &self,
        window: serde_json::Value,
        spacetime: bool,
        palette: &[Color; 256],
        shades: &[u8],
    ) -> Vec<u8> {
        let header = json!({"type": "frame", "status": self.status(), "window": window, "spacetime": spacetime});
        protocol::encode(&header, &[palette.map(|color| color.0).as_flattened(), shades])
    }
}
