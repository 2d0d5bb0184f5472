//! Taking a scene apart into still lifes, oscillators and spaceships.
//!
//! Objects are small and far apart, so this works on sorted lists of cells, in four steps:
//!
//! 1. [`scene`] follows all the cells for a while, and finds the *clusters* that keep out of each other's reach.
//! 2. [`orbit`] runs one cluster alone until it comes back, cell for cell.
//! 3. [`separate`] cuts a cluster into the *parts* that do not need each other, as Catagolue does.
//! 4. [`code`] gives each part its canonical apgcode.
//!
//! [`recognizer`] remembers steps 2 to 4 for each shape that it meets. [`find`] and [`rewind`] serve those who build
//! with objects.

mod cells;
mod code;
mod disjoint_sets;
mod find;
mod names;
mod orbit;
mod recognizer;
mod rewind;
mod scene;
mod separate;
#[cfg(test)]
mod tests;
mod track;
mod unwrap;

pub(crate) use crate::engine::Cell;
pub(crate) use cells::{
    Area, MAX_CELLS, Phase, anchored, are_congruent, list_cells, offset, origin_of, pattern_of, turned,
};
pub(crate) use names::name_of;
pub(crate) use orbit::Motion;
pub(crate) use recognizer::{Cluster, Part, Recognizer};
pub(crate) use scene::{Contact, Scene};
pub(crate) use track::Track;
pub(crate) use unwrap::unwrapped;
