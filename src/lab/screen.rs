//! What the page is looking at, and the pictures that show it.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::board::Board;
use super::keyframe::Keyframe;
use super::reply::Outcome;
use super::request::{Look, WireViewpoint};
use super::timeline::Timeline;
use super::wire::Cell;
use crate::render::{Film, Raster, Style, Viewpoint, Window};
use crate::{BigInt, Pattern, Rect, Rule};

/// Enough for an 8K screen of hexagons.
const MOST_SAMPLES: u64 = 1 << 26;
const MOST_SPACETIME_PIXELS: u64 = 1 << 22;
/// Ages are worked out afresh from as many past frames as add up to this many samples.
const REPLAY_SAMPLES: u64 = 8 << 20;
/// Across more generations than this, ages and trails would mean nothing.
const WIDEST_AGING_GAP: u8 = 8;
/// A window of more samples than this is cut down to where the pattern is.
const LEAST_CROPPED: u64 = 1 << 18;
/// Room round the pattern for its trails, in samples.
const TRAIL_ROOM: u32 = 64;

#[derive(Default)]
pub struct Screen {
    pub style: Style,
    pub probe: Option<Cell>,
    pub viewpoint: Option<Viewpoint>,
    pub shows_graph: bool,
    pub window: Window,
    pub tint: bool,
    follow: bool,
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
    pub fn look_at(&mut self, look: Look) -> Outcome<()> {
        let window = look.window.into_window()?;
        let pixels = look.spacetime.as_ref().map_or(0, |seen| u64::from(seen.width) * u64::from(seen.height));
        if samples(&window) > MOST_SAMPLES || pixels > MOST_SPACETIME_PIXELS {
            return Err("the window is too large to draw".into());
        }
        self.style.theme = look.theme.into_theme()?;
        self.style.grid_lines = look.grid_lines;
        self.window = window;
        self.follow = look.follow;
        self.probe = look.probe;
        self.tint = look.tint;
        self.shows_graph = look.graph;
        self.viewpoint = look.spacetime.map(|seen| {
            let WireViewpoint { turn, tilt, zoom, depth, width, height } = seen;
            Viewpoint { turn, tilt, zoom, depth, width, height }
        });
        Ok(())
    }

    /// How many generations the space-time view stacks, if it is open.
    pub fn depth(&self) -> Option<u32> {
        self.viewpoint.map(|viewpoint| viewpoint.depth)
    }

    /// The raster that [`Screen::refresh`] last made.
    pub fn raster(&self) -> &Raster {
        &self.shown.as_ref().expect("the screen has been refreshed").raster
    }

    /// The share of the view that is lit.
    pub fn brightness(&self) -> f64 {
        self.raster().brightness() / samples(&self.window).max(1) as f64
    }

    /// The samples to send: those asked for, unless the view follows the pattern, or most of them are surely empty.
    fn window_for(&self, bounds: Option<&Rect>) -> Window {
        let asked = &self.window;
        let Some(bounds) = bounds.filter(|_| self.follow || samples(asked) > LEAST_CROPPED) else {
            return asked.clone();
        };
        let side = |length: u32| u16::try_from(length).unwrap_or(u16::MAX);
        let least_level = || Window::covering(bounds, side(asked.columns()), side(asked.rows())).level();
        let level = if self.follow { asked.level().max(least_level()) } else { asked.level() };
        let axis = |start: &BigInt, length: &BigInt, asked_start: &BigInt, asked_length: u32| {
            // Whole multiples of the room keep the window's size steady as the pattern grows and shrinks.
            let first = ((start >> level >> TRAIL_ROOM.ilog2()) - 1u32) * TRAIL_ROOM;
            let end = (((start + length) >> level >> TRAIL_ROOM.ilog2()) + 2u32) * TRAIL_ROOM;
            let first: BigInt = if self.follow { first } else { first.max(asked_start.clone()) };
            let end: BigInt = if self.follow { end } else { end.min(asked_start + asked_length) };
            let count = (end - &first).to_u32().unwrap_or(0);
            (first, count)
        };
        let (x, columns) = axis(bounds.x(), bounds.width(), asked.x(), asked.columns());
        let (y, rows) = axis(bounds.y(), bounds.height(), asked.y(), asked.rows());
        Window::new(x, y, level, columns, rows).unwrap_or_else(|_| asked.clone())
    }

    /// Brings the raster up to date, and says whether it shows another generation than before.
    pub fn refresh(&mut self, timeline: &Timeline) -> bool {
        let keyframe = timeline.present();
        let board = &keyframe.board;
        let window = self.window_for(keyframe.bounds.as_ref());
        let same = |shown: &Shown| {
            (shown.serial, shown.tinted, shown.raster.window()) == (keyframe.serial, self.tint, &window)
        };
        if self.shown.as_ref().is_some_and(same) {
            return false;
        }
        let earlier = self.shown.take();
        let universe = self.tint.then(|| board.universe().ok()).flatten();
        let raster = universe.map(|universe| Raster::of_fates(&universe, &window)).unwrap_or_else(|| {
            let mut raster = Raster::new(&board.pattern, &board.rule, &window);
            if !(self.style.theme.age || self.style.theme.trails) || window.level() > 0 || board.rule.states() > 2 {
                return raster;
            }
            if let Some(earlier) = earlier.as_ref().filter(|earlier| leads_to(earlier, timeline))
                && raster.carry_on_from(&earlier.raster, earlier.generation < board.generation)
            {
                return raster;
            }
            aging_film(board, timeline, (REPLAY_SAMPLES / samples(&window).max(1)).min(64) as usize).raster(&window)
        });
        let generation = board.generation.clone();
        self.shown = Some(Shown { raster, tinted: self.tint, serial: keyframe.serial, generation });
        earlier.is_some_and(|earlier| earlier.generation != board.generation)
    }

    /// Samples to draw over the board: 2 for the cells of the floating piece, and 1 for those that it has vacated.
    pub fn overlay(&self, [piece, vacated]: [Pattern; 2]) -> (Window, Vec<u8>) {
        let window = self.window_for(piece.union(&vacated).bounds().as_ref());
        let [piece, vacated] = [piece, vacated].map(|cells| Raster::new(&cells, &Rule::life(), &window));
        let shade = |(&piece, &vacated): (&u8, &u8)| if piece > 0 { 2 } else { vacated.min(1) };
        (window, piece.shades().iter().zip(vacated.shades()).map(shade).collect())
    }
}

/// Whether the present is what was shown, or an edit of it, or follows it by no more than a few skipped frames.
fn leads_to(shown: &Shown, timeline: &Timeline) -> bool {
    let present = timeline.present();
    let past = &timeline.keyframes()[..timeline.position()];
    let is_close = |keyframe: &&Arc<Keyframe>| present.generation() - keyframe.generation() <= WIDEST_AGING_GAP.into();
    shown.serial == present.serial
        || (shown.generation == *present.generation() && !past.is_empty())
        || past.iter().rev().take_while(is_close).any(|keyframe| keyframe.serial == shown.serial)
}

/// A board at the present generation, and as many frames before it as may give it ages and trails.
pub fn aging_film(board: &Board, timeline: &Timeline, frames: usize) -> Film {
    let mut frames = timeline.recent(frames, |gap| *gap <= WIDEST_AGING_GAP.into());
    frames.splice(frames.len() - 1.., [board.pattern.clone()]);
    Film::new(frames, board.rule.clone(), board.topology)
}
