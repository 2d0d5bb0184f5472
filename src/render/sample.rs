//! Reads a pattern into the samples of a window, going down its trees only as far as one sample.
//!
//! Samples are cut along the trees' own grid, which is then laid on the nearest samples of the window. So a picture
//! of single cells is exact, and a coarser one is true to within half a sample.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};

use super::{Window, shade};
use crate::Pattern;
use crate::pattern::{LEAF_LEVEL, LEAF_SIDE, Rows, Tree, bytes_from_bits};

/// Places within a tree that is at most 2^this samples wide fit an `i64`.
const SMALL_SPAN: u32 = 60;

/// Row by row: each cell's state, or where samples are larger than cells, the shade of each one's density.
pub(super) fn sample(pattern: &Pattern, window: &Window) -> Vec<u8> {
    let cells = if window.level < LEAF_LEVEL { 1u16 << (2 * window.level) } else { 0 };
    let lit = (1..=cells).map(|count| shade::of_density(f32::from(count) / f32::from(cells)));
    let by_count = std::iter::once(0).chain(lit).collect();
    let mut sampler = Sampler { window, shades: vec![0; window.columns * window.rows], weight: 1, by_count };
    let level = pattern.level();
    let (x, y) = pattern.origin();
    let half = BigInt::one() << level.min(window.level) >> 1;
    let left = ((x + &half) >> window.level) - &window.x;
    let top = ((y + &half) >> window.level) - &window.y;
    let layers = if window.level == 0 { pattern.layers().len() } else { 1 };
    for layer in 0..layers {
        sampler.weight = 1 << layer.saturating_sub(1);
        sampler.visit_large(pattern.layer(layer), level, &left, &top);
    }
    sampler.shades
}

struct Sampler<'a> {
    window: &'a Window,
    shades: Vec<u8>,
    /// What a cell of the present layer adds to its state.
    weight: u8,
    /// For samples that are smaller than a leaf, the shade for each number of live cells.
    by_count: Vec<u8>,
}

impl Sampler<'_> {
    fn visit_large(&mut self, tree: &Tree, level: u32, left: &BigInt, top: &BigInt) {
        let span = level.saturating_sub(self.window.level);
        let side = BigInt::one() << span;
        let overlaps = |start: &BigInt, length: usize| (start + &side).is_positive() && *start < BigInt::from(length);
        if tree.is_empty() || !overlaps(left, self.window.columns) || !overlaps(top, self.window.rows) {
            return;
        }
        if let (..=SMALL_SPAN, Some(left), Some(top)) = (span, left.to_i64(), top.to_i64()) {
            return self.visit(tree, level, left, top);
        }
        let half = side >> 1;
        for (index, quadrant) in tree.quadrants().iter().enumerate() {
            self.visit_large(quadrant, level - 1, &(left + &half * (index % 2)), &(top + &half * (index / 2)));
        }
    }

    fn visit(&mut self, tree: &Tree, level: u32, left: i64, top: i64) {
        let side = 1i64 << level.saturating_sub(self.window.level);
        let columns = self.window.columns as i64;
        if tree.is_empty() || left >= columns || top >= self.window.rows as i64 || left + side <= 0 || top + side <= 0 {
            return;
        }
        if side == 1 {
            let density = match tree.saturating_population() {
                u64::MAX => 1.0,
                population => population as f32 * 0.25f32.powi(self.window.level as i32),
            };
            self.shades[(top * columns + left) as usize] = shade::of_density(density);
        } else if level == LEAF_LEVEL {
            self.leaf(tree.rows(), left, top);
        } else {
            for (index, quadrant) in (0..).zip(tree.quadrants()) {
                self.visit(quadrant, level - 1, left + side / 2 * (index % 2), top + side / 2 * (index / 2));
            }
        }
    }

    fn leaf(&mut self, rows: &Rows, left: i64, top: i64) {
        let level = self.window.level;
        let columns = self.window.columns;
        let side = (LEAF_SIDE >> level) as i64;
        let first = (-left).max(0) as usize;
        let end = side.min(columns as i64 - left) as usize;
        for row in (-top).max(0)..side.min(self.window.rows as i64 - top) {
            let band = &rows[(row as usize) << level..][..1 << level];
            if band.iter().all(|&bits| bits == 0) {
                continue;
            }
            let line = if level == 0 { bytes_from_bits(band[0]) } else { densities(band, level, &self.by_count) };
            let start = (top + row) as usize * columns + left.max(0) as usize;
            for (shade, value) in self.shades[start..].iter_mut().zip(&line[first..end]) {
                *shade = shade.wrapping_add(value.wrapping_mul(self.weight));
            }
        }
    }
}

/// The shades of the samples along a band of 2^`level` rows. `by_count` has the shade for each number of live cells.
fn densities(band: &[u64], level: u32, by_count: &[u8]) -> [u8; LEAF_SIDE] {
    // The lower half of each field of 2, 4, 8 ... 64 bits.
    const LOW: [u64; 6] = [u64::MAX / 3, u64::MAX / 5, u64::MAX / 17, u64::MAX / 257, u64::MAX / 65537, u64::MAX >> 32];
    let halves = |bits: u64, level: u32| [bits, bits >> (1 << level)].map(|half| half & LOW[level as usize]);
    // Samples are counted side by side within a word, the even ones and the odd ones apart so that each has room.
    let mut counts = [0, 0];
    for &bits in band {
        let [even, odd] = halves((0..level).fold(bits, |sums, level| halves(sums, level).iter().sum()), level);
        counts = [counts[0] + even, counts[1] + odd];
    }
    let width = 2 << level;
    let mut shades = [0; LEAF_SIDE];
    for pair in shades[..LEAF_SIDE >> level].as_chunks_mut().0 {
        *pair = counts.map(|fields| by_count[(fields & u64::MAX >> (64 - width)) as usize]);
        counts = counts.map(|fields| fields.unbounded_shr(width));
    }
    shades
}
