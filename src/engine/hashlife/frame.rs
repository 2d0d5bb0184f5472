//! Gives the root the empty border that a jump needs.

use std::array;

use num_bigint::BigInt;

use super::store::{BASE_LEVEL, EMPTY, Id, Pause, Store};
use super::writer::Writer;

/// The root's grandchildren are nodes, never leaves.
pub const LEAST_LEVEL: u32 = BASE_LEVEL + 2;

/// A root with the same centre, and its level. Nothing can leave its middle half in so many generations, because the
/// cells start in the middle quarter, an eighth of the side away.
pub fn framed(writer: &mut Writer, mut root: Id, mut level: u32, generations: &BigInt) -> Result<(Id, u32), Pause> {
    let store = writer.store;
    while level > LEAST_LEVEL && has_empty_border(store, root) {
        let quadrants = store.quadrants(root);
        root = writer.node(array::from_fn(|at| store.quadrants(quadrants[at])[3 - at]))?;
        level -= 1;
    }
    let top = (level + 2).max((generations - 1u8).bits() as u32 + 3);
    for _ in level..top {
        let quadrants = store.quadrants(root);
        let mut padded = [EMPTY; 4];
        for at in 0..4 {
            padded[at] = writer.node(array::from_fn(|part| if part == 3 - at { quadrants[at] } else { EMPTY }))?;
        }
        root = writer.node(padded)?;
    }
    Ok((root, top))
}

fn has_empty_border(store: &Store, node: Id) -> bool {
    let outer_parts_are_empty = |(at, &quadrant): (usize, &Id)| {
        store.quadrants(quadrant).iter().enumerate().all(|(part, &id)| part == 3 - at || id == EMPTY)
    };
    store.quadrants(node).iter().enumerate().all(outer_parts_are_empty)
}
