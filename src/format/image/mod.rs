//! Images, in which a pixel or a square of pixels is a cell.

mod decode;

use std::io::{BufRead, Seek};

use decode::{Color, Origin, Pixels, WHITE};
use rustc_hash::FxHashMap;

use super::Format;
use super::canvas::Canvas;
use super::draft::Draft;
use crate::{Error, Pattern, Result};

/// The colours that come after so many others are not counted.
const MAX_COLORS: usize = 4096;
/// The largest cell size that is suggested.
const LARGEST_CELL: u32 = 128;

pub(super) fn read(input: impl BufRead + Seek, format: Format, draft: &mut Draft) -> Result<Pattern> {
    let states = draft.begin_cells()?.count;
    let memory = draft.overrides.memory;
    let pixels = if format == Format::Png { Pixels::of_png(input, memory) } else { Pixels::of_pnm(input, memory) }?;
    let pixels_per_cell = draft.overrides.pixels_per_cell;
    let side = pixels_per_cell.unwrap_or(1);
    let advice = || likely_cell_side(&pixels).map(|side| format!("; its cells seem to be {side} pixels wide"));
    // Grid lines take one more pixel.
    if [pixels.width, pixels.height].iter().any(|&length| length < side || length % side > 1) {
        let Pixels { width, height, .. } = pixels;
        let advice = advice().unwrap_or_default();
        return Err(Error::invalid(format!(
            "an image of {width} by {height} pixels is not made of cells of {side}{advice}"
        )));
    } else if pixels_per_cell.is_none()
        && let Some(advice) = advice()
    {
        draft.note(format!(
            "read each pixel of the image as a cell{advice}; to read it so, give that number of pixels per cell"
        ));
    }
    let width = pixels.width / side;
    let height = pixels.height / side;
    let middle = |cell: u32| cell * side + side / 2;
    let colors =
        || (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| pixels.color(middle(x), middle(y)));

    let (dead, threshold) = match pixels.origin {
        Origin::Bitmap => (WHITE, 0),
        // The trails of cells that have died are faint, and newborn cells are paler than old ones.
        Origin::Rendered => (pixels.palette[0], distance(pixels.palette[0], pixels.palette[1]) / 4),
        Origin::Any => {
            let dead = commonest(colors());
            draft.note(format!(
                "read the image's commonest colour, {}, as dead; if most cells are alive, save it as PBM, where black is alive",
                name(dead)
            ));
            (dead, colors().map(|color| distance(dead, color)).max().unwrap_or(0) * 2 / 5)
        }
    };
    let has_states = pixels.origin == Origin::Rendered && states > 2;
    if pixels.origin == Origin::Rendered && !has_states {
        draft.note("read the cells of the picture as live or dead; it does not hold their rule");
    }
    let mut canvas = Canvas::new(memory);
    for y in 0..height {
        canvas.start_row(0, y.into());
        for x in 0..width {
            let index = pixels.sample(middle(x), middle(y), 0);
            canvas.push(match has_states {
                true if index < states => index as u8,
                true => {
                    return Err(Error::invalid(format!("the picture was not drawn under a rule of {states} states")));
                }
                false => u8::from(distance(dead, pixels.color(middle(x), middle(y))) > threshold),
            })?;
        }
        canvas.end_row()?;
    }
    draft.set_board(width.into(), height.into())?;
    canvas.finish()
}

fn distance(a: Color, b: Color) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

/// Of two colours that are equally common, the lighter.
fn commonest(colors: impl Iterator<Item = Color>) -> Color {
    let mut counts: FxHashMap<Color, u64> = FxHashMap::default();
    for color in colors {
        if counts.len() < MAX_COLORS || counts.contains_key(&color) {
            *counts.entry(color).or_default() += 1;
        }
    }
    counts.into_iter().max_by_key(|&(color, count)| (count, color)).map_or(WHITE, |(color, _)| color)
}

fn name(color: Color) -> String {
    let [red, green, blue, opacity] = color.map(|level| level >> 8);
    if opacity == 0 { "transparent".into() } else { format!("#{red:02x}{green:02x}{blue:02x}") }
}

/// The largest side of squares that are each of one colour, apart from grid lines, if the image is made of such.
fn likely_cell_side(pixels: &Pixels) -> Option<u32> {
    let Pixels { width, height, .. } = *pixels;
    let is_made_of = |side: u32| {
        let line = width % side;
        let is_inside = move |at: &u32| at % side >= line;
        let corner = |at: u32| at / side * side + line;
        let row_fits =
            |y| (0..width - line).filter(is_inside).all(|x| pixels.color(x, y) == pixels.color(corner(x), corner(y)));
        line < 2 && height % side == line && side > 1 + 2 * line && (0..height - line).filter(is_inside).all(row_fits)
    };
    let is_blank = || (0..height).all(|y| (0..width).all(|x| pixels.color(x, y) == pixels.color(0, 0)));
    (2..=LARGEST_CELL.min(width.min(height) / 2)).rev().find(|&side| is_made_of(side)).filter(|_| !is_blank())
}
