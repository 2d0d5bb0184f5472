//! The engines, and the choice among them. They all give the same cells.
//!
//! Each implements [`Stepper`] and is listed in [`registry`]. A [`Runner`] holds a universe's cells in one of them, and
//! moves the cells to another when the [`chooser`] says so.

mod bit_planes;
mod byte_tiles;
mod cell_list;
mod chooser;
mod cycle;
mod dense;
mod hashlife;
mod options;
pub(crate) mod packed;
mod plain_rows;
mod reference;
mod registry;
mod runner;
mod stepper;
#[cfg(test)]
mod tests;
mod tiles;
mod world;

pub(crate) use cell_list::{Cell, CellStepper};
pub(crate) use options::Resources;
pub use options::{Engine, Options};
pub(crate) use runner::Runner;
pub(crate) use stepper::Slice;
use stepper::Stepper;
pub(crate) use world::World;
