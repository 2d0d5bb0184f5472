//! Generations stacked in three dimensions.
//!
//! The projection is parallel, so every cell's prism looks the same. It is drawn once as a sprite, and stamped from
//! the back of the stack to the front. A pixel's value is its layer's band of colour, times four, plus its face's tone.

use super::layout::{HEX_CORNERS, HEX_ROW, LONGEST_SIDE};
use super::sample::sample;
use super::{Color, Image, Theme, Window};
use crate::{Error, Neighborhood, Pattern, Rect, Result, Rule};

/// A wider stack is drawn with several cells to a prism.
const MOST_PRISMS_ACROSS: u16 = 256;
const SQUARE_CORNERS: [(f64, f64); 4] = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
/// A prism is a little smaller than its cell, so that neighbours can be told apart.
const PRISM_SIZE: f64 = 0.88;
/// Sprites are made at this many offsets within a pixel each way, which keeps the gaps between prisms even.
const PHASES: usize = 3;
/// The pixel value of the box around the stack.
const BOX: u8 = 1;
const PRESENT_BAND: usize = 1;
const BANDS: usize = 64;

type Point = (f64, f64);

/// Where a space-time picture is seen from, and its size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewpoint {
    /// Degrees round the axis of time; -30 by default.
    pub turn: f64,
    /// Degrees from 0, level with the board, to 90, straight above it; 25 by default.
    pub tilt: f64,
    /// At 1, the default, the whole stack fits. It can be from 0.1 to 16.
    pub zoom: f64,
    /// How many frames the stack has room for, up to 1,024; 48 by default.
    pub depth: u32,
    /// Pixels across; 1024 by default.
    pub width: u32,
    /// Pixels down; 1024 by default.
    pub height: u32,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { turn: -30.0, tilt: 25.0, zoom: 1.0, depth: 48, width: 1024, height: 1024 }
    }
}

impl Viewpoint {
    pub(super) fn check(&self) -> Result<()> {
        let ranges = [
            ("turn", self.turn, -360.0..=360.0),
            ("tilt", self.tilt, 0.0..=90.0),
            ("zoom", self.zoom, 0.1..=16.0),
            ("depth", self.depth.into(), 1.0..=1024.0),
            ("width", self.width.into(), 1.0..=LONGEST_SIDE as f64),
            ("height", self.height.into(), 1.0..=LONGEST_SIDE as f64),
        ];
        ranges.iter().find(|(_, value, range)| !range.contains(value)).map_or(Ok(()), |(name, value, range)| {
            let limits = format!("from {} to {}", range.start(), range.end());
            Err(Error::invalid(format!("a space-time picture's {name} must be {limits}, not {value}")))
        })
    }
}

struct Projection {
    /// Sines and cosines.
    turn: (f64, f64),
    tilt: (f64, f64),
    scale: f64,
}

impl Projection {
    fn nearness(&self, (x, y): Point) -> f64 {
        x * self.turn.0 + y * self.turn.1
    }

    /// Pixels from the middle of the picture, for a point of the board at a depth below the middle of the stack.
    fn project(&self, (x, y): Point, depth: f64) -> Point {
        let down = self.nearness((x, y)) * self.tilt.0 + depth * self.tilt.1;
        ((x * self.turn.1 - y * self.turn.0) * self.scale, down * self.scale)
    }
}

pub(super) fn draw(frames: &[Pattern], area: &Rect, rule: &Rule, theme: &Theme, viewpoint: &Viewpoint) -> Image {
    let hexagonal = rule.neighborhood() == Neighborhood::Hexagonal;
    let window = Window::covering(area, MOST_PRISMS_ACROSS, MOST_PRISMS_ACROSS);
    let columns = window.columns as f64;
    let rows = window.rows as f64;
    let depth = f64::from(viewpoint.depth);
    let on_board = |column: f64, row: f64| {
        let x = column - columns / 2.0;
        let y = row - rows / 2.0;
        if hexagonal { (x - y / 2.0, y * HEX_ROW) } else { (x, y) }
    };
    let corners = [(0.0, 0.0), (columns, 0.0), (columns, rows), (0.0, rows)].map(|(x, y)| on_board(x, y));

    // The scale suits every turn, so that the stack keeps its size as it goes round.
    let width = viewpoint.width as usize;
    let height = viewpoint.height as usize;
    let diameter = 2.0 * corners.iter().map(|&(x, y)| x.hypot(y)).fold(4.0, f64::max);
    let turn = viewpoint.turn.to_radians().sin_cos();
    let tilt = viewpoint.tilt.to_radians().sin_cos();
    let fit = (width as f64 / diameter).min(height as f64 / (diameter * tilt.0 + depth * tilt.1));
    let view = Projection { turn, tilt, scale: (0.9 * fit * viewpoint.zoom).min(512.0) };
    let place = |point: Point, below_top: f64| {
        let (x, y) = view.project(point, below_top - depth / 2.0);
        (x + width as f64 / 2.0, y + height as f64 / 2.0)
    };

    let mut image = Image { width, height, pixels: vec![0; width * height], palette: palette(theme) };
    for (index, &corner) in corners.iter().enumerate() {
        draw_line(&mut image, place(corner, 0.0), place(corner, depth));
        for level in [0.0, depth] {
            draw_line(&mut image, place(corner, level), place(corners[(index + 1) % 4], level));
        }
    }

    let center = |at: usize| on_board((at % window.columns) as f64 + 0.5, (at / window.columns) as f64 + 0.5);
    let mut back_to_front: Vec<(usize, Point)> = (0..window.columns * window.rows).map(|at| (at, center(at))).collect();
    back_to_front.sort_by(|a, b| view.nearness(a.1).total_cmp(&view.nearness(b.1)));
    let sprites = sprites(&view, if hexagonal { &HEX_CORNERS } else { &SQUARE_CORNERS });
    // Fading cells would hide the live ones. A sample of several cells has a density, not a state.
    let is_drawn = |state: u8| window.level > 0 || rule.capabilities().is_live(state);
    for (age, frame) in frames.iter().rev().enumerate().rev() {
        let band = if age == 0 { PRESENT_BAND } else { 2 + (age - 1) * (BANDS - 2) / viewpoint.depth as usize };
        let states = sample(frame, &window);
        for &(_, point) in back_to_front.iter().filter(|&&(at, _)| states[at] > 0 && is_drawn(states[at])) {
            stamp(&mut image, &sprites, place(point, age as f64 + 0.5), 4 * band as u8);
        }
    }
    image
}

fn palette(theme: &Theme) -> [Color; 256] {
    let brightness = |color: Color| color.0.map(u32::from).iter().sum::<u32>();
    // The present must stand out from the past, whether the board is light or dark.
    let on_dark = brightness(theme.dead) < brightness(theme.live);
    std::array::from_fn(|value| {
        let band = value / 4;
        let tone = value % 4;
        let lit = |color: Color| match tone {
            0 => color.mix(Color([255; 3]), if on_dark { 0.1 } else { 0.3 }),
            _ => color.mix(Color([0; 3]), [0.08, 0.24, 0.42][tone - 1]),
        };
        match band {
            0 if value == usize::from(BOX) => theme.dead.mix(theme.live, 0.2),
            0 => theme.dead,
            PRESENT_BAND => lit(theme.live),
            _ => lit(theme.accent).mix(theme.dead, 0.7 * (band - 2) as f64 / BANDS as f64),
        }
    })
}

fn draw_line(image: &mut Image, from: Point, to: Point) {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).ceil().max(1.0);
    for share in (0..=steps as usize).map(|step| step as f64 / steps) {
        let x = from.0 + (to.0 - from.0) * share;
        let y = from.1 + (to.1 - from.1) * share;
        if (0.0..image.width as f64).contains(&x) && (0.0..image.height as f64).contains(&y) {
            image.pixels[y as usize * image.width + x as usize] = BOX;
        }
    }
}

/// A run of pixels of one tone, placed from the centre of a prism.
struct Span {
    y: i64,
    start: i64,
    end: i64,
    tone: u8,
}

/// For each phase, the spans of the faces that can be seen.
fn sprites(view: &Projection, outline: &[Point]) -> Vec<Vec<Span>> {
    let size = if view.scale < 3.0 { 1.0 } else { PRISM_SIZE };
    let corner = |(x, y): Point, depth: f64| view.project((x * size, y * size), depth * size);
    let mut faces = vec![(outline.iter().map(|&point| corner(point, -0.5)).collect::<Vec<_>>(), 0)];
    for (index, &from) in outline.iter().enumerate() {
        let to = outline[(index + 1) % outline.len()];
        let outward = (from.0 + to.0, from.1 + to.1);
        if view.nearness(outward) > 0.0 {
            let rightward = view.project(outward, 0.0).0 / view.scale;
            let tone = 1 + u8::from(rightward > -0.35) + u8::from(rightward > 0.35);
            faces.push((vec![corner(from, -0.5), corner(to, -0.5), corner(to, 0.5), corner(from, 0.5)], tone));
        }
    }
    let sprite = |phase: usize| {
        let offset = [phase % PHASES, phase / PHASES].map(|step| (step as f64 + 0.5) / PHASES as f64);
        let mut spans: Vec<Span> = faces.iter().flat_map(|(face, tone)| fill(face, offset, *tone)).collect();
        if spans.is_empty() {
            spans.push(Span { y: 0, start: 0, end: 1, tone: 0 });
        }
        spans
    };
    (0..PHASES * PHASES).map(sprite).collect()
}

/// The pixels whose centres lie in a convex polygon.
fn fill(polygon: &[Point], [dx, dy]: [f64; 2], tone: u8) -> Vec<Span> {
    let reach = polygon.iter().map(|point| point.1.abs()).fold(0.0, f64::max) as i64 + 2;
    let span = |y: i64| {
        let level = y as f64 + 0.5 - dy;
        let edges =
            polygon.iter().zip(polygon.iter().cycle().skip(1)).filter(|(a, b)| (a.1 <= level) != (b.1 <= level));
        let crossings = edges.map(|(a, b)| (a.0 + (b.0 - a.0) * (level - a.1) / (b.1 - a.1) + dx).round() as i64);
        let start = crossings.clone().min()?;
        let end = crossings.max()?;
        (start < end).then_some(Span { y, start, end, tone })
    };
    (-reach..=reach).filter_map(span).collect()
}

fn stamp(image: &mut Image, sprites: &[Vec<Span>], (x, y): Point, band: u8) {
    let phase = |at: f64| (((at - at.floor()) * PHASES as f64) as usize).min(PHASES - 1);
    let left = x.floor() as i64;
    let top = y.floor() as i64;
    let width = image.width as i64;
    for span in &sprites[phase(y) * PHASES + phase(x)] {
        let row = top + span.y;
        let start = (left + span.start).max(0);
        let end = (left + span.end).min(width);
        if (0..image.height as i64).contains(&row) && start < end {
            image.pixels[(row * width + start) as usize..(row * width + end) as usize].fill(band + span.tone);
        }
    }
}
