//! Between a pattern's layers and the kernel's planes. They differ only in whether the first holds the fading cells.

use std::array;

use crate::pattern::{MAX_LAYERS, Rows, Tree};

pub fn planes_from_layers<'a>(layers: &'a [&Rows; MAX_LAYERS], planes: usize) -> impl Iterator<Item = Rows> + 'a {
    let ages = &layers[1..planes];
    let alive = ages.iter().fold(*layers[0], |alive, age| array::from_fn(|y| alive[y] & !age[y]));
    std::iter::once(alive).chain(ages.iter().map(|&age| *age))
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
