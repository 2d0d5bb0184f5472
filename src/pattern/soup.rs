//! Random soups. Their cells are a promise: a size, a density and a seed give the same soup for good.
//!
//! Every 64 cells of a row have a SplitMix64 stream of their own, keyed by the seed and their position. Each cell takes
//! one bit from each number of the stream as the binary digits of a fraction, and lives if that is below the density.
//! Only as many digits are drawn as it takes to decide, so the probability is exact and a density of 0.5 needs one.

use std::array;

use num_bigint::BigInt;

use super::{LEAF_BYTES, LEAF_LEVEL, Pattern, Tree};
use crate::limits::check_memory;
use crate::{Error, Result};

/// What SplitMix64 adds to its state for each number, and the two factors that mix the state into that number.
pub(crate) const SPLIT_MIX_STEP: u64 = 0x9e37_79b9_7f4a_7c15;
pub(crate) const SPLIT_MIX_FACTORS: [u64; 2] = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];

impl Pattern {
    /// A random rectangle with its top-left cell at (0, 0), in which each cell lives with probability `density`.
    ///
    /// The same arguments give the same cells on every platform and in every version. It fails if the density is not
    /// from 0 to 1, or if the soup needs more than `memory` bytes, at a little over one bit for each cell.
    pub fn soup(width: u64, height: u64, density: f64, seed: u64, memory: u64) -> Result<Self> {
        let soup = Soup::new(density, seed)?;
        let leaves = u128::from(width.div_ceil(64)) * u128::from(height.div_ceil(64));
        check_memory(|| format!("a soup of {width}x{height} cells"), leaves.saturating_mul(LEAF_BYTES.into()), memory)?;
        let level = LEAF_LEVEL.max(u64::BITS - width.max(height).saturating_sub(1).leading_zeros());
        Ok(Self::from_layers(BigInt::ZERO, BigInt::ZERO, level, vec![soup.tree(0, 0, level, (width, height))]))
    }
}

/// An endless soup. Every finite one is its top-left corner.
#[derive(Clone, Copy)]
pub(crate) struct Soup {
    density: f64,
    key: u64,
}

impl Soup {
    pub fn new(density: f64, seed: u64) -> Result<Self> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::invalid(format!("a density is a number from 0 to 1, not {density}")));
        }
        Ok(Self { density, key: split_mix(seed, 0) })
    }

    pub fn density(self) -> f64 {
        self.density
    }

    /// The seed of the streams of one row's words.
    #[inline]
    pub fn row_key(self, y: u64) -> u64 {
        split_mix(self.key, y)
    }

    /// The cells of row `y` from x = 64 * `column` on, lowest bit first.
    pub fn word(self, column: u64, y: u64) -> u64 {
        if self.density == 1.0 {
            return u64::MAX;
        }
        let stream = split_mix(self.row_key(y), column);
        let mut alive = 0;
        let mut undecided = u64::MAX;
        let mut rest = self.density;
        let mut drawn = 0;
        // Doubling, and taking 1 from a number between 1 and 2, are both exact in floating point.
        while undecided != 0 && rest > 0.0 {
            let digits = split_mix(stream, drawn);
            rest *= 2.0;
            drawn += 1;
            if rest >= 1.0 {
                rest -= 1.0;
                alive |= undecided & !digits;
                undecided &= digits;
            } else {
                undecided &= !digits;
            }
        }
        alive
    }

    fn tree(self, x: u64, y: u64, level: u32, size: (u64, u64)) -> Tree {
        if x >= size.0 || y >= size.1 {
            Tree::Empty
        } else if level == LEAF_LEVEL {
            let columns = u64::MAX >> (64 - (size.0 - x).min(64));
            let row = |y| if y < size.1 { self.word(x / 64, y) & columns } else { 0 };
            Tree::leaf(&array::from_fn(|down| row(y + down as u64)))
        } else {
            let half = 1 << (level - 1);
            let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
            Tree::branch(corners.map(|(x, y)| self.tree(x, y, level - 1, size)))
        }
    }
}

/// Number `index` of the SplitMix64 stream that starts from `seed`.
#[inline]
pub(crate) fn split_mix(seed: u64, index: u64) -> u64 {
    let mut z = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(SPLIT_MIX_STEP));
    z = (z ^ (z >> 30)).wrapping_mul(SPLIT_MIX_FACTORS[0]);
    z = (z ^ (z >> 27)).wrapping_mul(SPLIT_MIX_FACTORS[1]);
    z ^ (z >> 31)
}
