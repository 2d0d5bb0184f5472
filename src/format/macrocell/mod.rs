//! Golly's macrocell format: a quadtree with one node on each line, children before their parents.
//!
//! The top-left cell of the root's south-east quarter is (0, 1), not (0, 0).
//!
//! A line may name any earlier node. For a chaotic pattern, a table of all the nodes that are smaller than our leaves
//! takes eight times the memory of the cells. So the writer names only recent ones, and the reader may forget the others
//! when memory is short.

mod digest;
mod read;
mod write;

use num_bigint::BigInt;
pub(super) use read::read;
pub(super) use write::write;

use crate::Pattern;
use crate::pattern::{BRANCH_BYTES, LEAF_BYTES, LEAF_LEVEL};

/// Two-state files spell out squares of 8 by 8 cells.
const PICTURE_LEVEL: u32 = 3;

/// The level of the smallest root that holds a pattern, unless that is empty.
fn root_level(pattern: &Pattern) -> Option<u32> {
    let bounds = pattern.bounds()?;
    let reach = [-bounds.x(), bounds.right(), 1 - bounds.y(), bounds.bottom() - 1].into_iter().max()?;
    Some(LEAF_LEVEL.max((reach - 1u32).bits() as u32 + 1))
}

/// The top-left cell of a root of this level.
fn corner(level: u32) -> (BigInt, BigInt) {
    let half = BigInt::from(1) << (level - 1);
    (-&half, 1 - half)
}

/// For how many lines the reader is sure to remember a small node. They take a few hundredths of its budget.
fn remembered_lines(memory: u64) -> usize {
    const LEAST: u64 = 1 << 16;
    (memory / 4096).max(LEAST).try_into().unwrap_or(usize::MAX)
}

/// What the trees of a file take. A leaf's share covers the branches of a full tree.
fn tree_bytes(leaves: u64, branches: u64) -> u64 {
    leaves * LEAF_BYTES + branches.saturating_sub(leaves / 3) * BRANCH_BYTES
}
