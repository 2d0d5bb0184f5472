//! Golly's macrocell format: a quadtree with one node on each line, children before their parents.
//!
//! The top-left cell of the root's south-east quarter is (0, 1), not (0, 0).

mod read;
mod write;

use num_bigint::BigInt;
pub(super) use read::read;
pub(super) use write::write;

/// Two-state files spell out squares of 8 by 8 cells.
const PICTURE_LEVEL: u32 = 3;

/// The top-left cell of a root of this level.
fn corner(level: u32) -> (BigInt, BigInt) {
    let half = BigInt::from(1) << (level - 1);
    (-&half, 1 - half)
}
