//! A neighbourhood as a few cells to read, and running sums that rebuild the rest.
//!
//! The sums of two cells side by side differ only at the edges of the shape. Taking that difference along each
//! direction in which an edge runs leaves just the corners: four *taps* for a square of any range. Running sums along
//! the same directions then undo the differences. A curved or broken edge keeps a few taps for each of its cells.

use crate::rule::{Capabilities, RangeRule, Shape};

/// The cells that are taken at once. Rows are padded to a multiple of it.
pub(crate) const CHUNK: usize = 32;

pub type Direction = (isize, isize);

pub const RIGHT: Direction = (1, 0);
const DOWN: Direction = (0, 1);
const DOWN_RIGHT: Direction = (1, 1);
const DOWN_LEFT: Direction = (-1, 1);

/// Differences move taps at most this far beyond the range.
pub const SPILL: usize = 2;

#[derive(Clone, Copy)]
pub struct Tap {
    pub dx: isize,
    pub dy: isize,
    pub weight: i32,
}

pub struct Filter {
    pub taps: Vec<Tap>,
    pub directions: &'static [Direction],
}

impl Filter {
    pub fn new(rule: &RangeRule, is_upside_down: bool) -> Self {
        let directions: &[Direction] = match rule.shape() {
            Shape::Moore | Shape::Cross | Shape::Hash => &[DOWN, RIGHT],
            Shape::VonNeumann | Shape::Saltire => &[DOWN_RIGHT, DOWN_LEFT],
            Shape::Hexagonal | Shape::Asterisk | Shape::Tripod => &[DOWN, DOWN_RIGHT, RIGHT],
            Shape::Star => &[DOWN, DOWN_RIGHT, DOWN_LEFT, RIGHT],
            Shape::Gaussian => &[DOWN, DOWN, RIGHT, RIGHT],
            Shape::Checkerboard | Shape::AlignedCheckerboard => &[DOWN_RIGHT],
            Shape::Circular | Shape::Euclidean | Shape::Triangular | Shape::Custom(_) => &[DOWN],
        };
        let range = rule.range() as isize;
        let reach = range + 2 * SPILL as isize;
        let weight = |x: isize, y: isize| match x.abs().max(y.abs()) <= range {
            true => rule.weight((x as i64, if is_upside_down { -y } else { y } as i64)),
            false => 0,
        };
        // From the bottom up, each difference needs only the row below from the one before it.
        let mut rows_below = vec![vec![0; 2 * reach as usize + 1]; directions.len()];
        let mut taps = Vec::new();
        for dy in (-reach..=range).rev() {
            let mut row = Vec::from_iter((-reach..=reach).map(|dx| weight(dx, dy)));
            for (&(step_x, step_y), below) in directions.iter().zip(&mut rows_below) {
                let last = std::mem::replace(below, row.clone());
                let other = if step_y == 0 { below } else { &last };
                let pairs =
                    row.iter_mut().skip(usize::from(step_x < 0)).zip(other.iter().skip(usize::from(step_x > 0)));
                pairs.for_each(|(weight, other)| *weight -= other);
            }
            taps.extend((-reach..).zip(row).filter(|&(_, weight)| weight != 0).map(|(dx, weight)| Tap {
                dx,
                dy,
                weight,
            }));
        }
        Self { taps, directions }
    }
}
