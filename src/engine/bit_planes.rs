//! Between a pattern's layers and the kernel's planes. They differ only in whether the first holds the fading cells.

use std::array;

use num_bigint::BigInt;

use crate::pattern::{MAX_LAYERS, Rows, Tree};
use crate::{Pattern, Result};

pub fn planes_from_layers<'a>(layers: &'a [&Rows; MAX_LAYERS], planes: usize) -> impl Iterator<Item = Rows> + 'a {
    let ages = &layers[1..planes];
    let alive = ages.iter().fold(*layers[0], |alive, age| array::from_fn(|y| alive[y] & !age[y]));
    std::iter::once(alive).chain(ages.iter().map(|&age| *age))
}

/// Calls `add` with the plane, the x and the y of each run of 64 cells that is not empty. They are counted from (`left`,
/// `top`), and the pattern has no cell before that.
pub fn for_each_word(
    pattern: &Pattern,
    (left, top): (&BigInt, &BigInt),
    planes: usize,
    mut add: impl FnMut(usize, [usize; 2], u64),
) -> Result<()> {
    for block in pattern.blocks(left, top)? {
        for (plane, rows) in planes_from_layers(&block.layers, planes).enumerate() {
            for (y, &word) in (block.y..).zip(&rows).filter(|&(_, &word)| word != 0) {
                add(plane, [block.x.max(0) as usize, y as usize], word >> (-block.x).max(0));
            }
        }
    }
    Ok(())
}

/// A leaf for each layer.
pub fn layers_from_planes(mut planes: impl Iterator<Item = Rows>) -> Vec<Tree> {
    let mut occupied = planes.next().expect("there is always a first plane");
    let mut layers = vec![Tree::Empty];
    for age in planes {
        occupied.iter_mut().zip(&age).for_each(|(occupied, age)| *occupied |= age);
        layers.push(Tree::leaf(&age));
    }
    layers[0] = Tree::leaf(&occupied);
    layers
}
