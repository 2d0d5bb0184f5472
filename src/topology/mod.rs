//! The shape of the world: the endless plane, or a grid with walls or joined edges.

mod across;
mod grid;
mod suffix;
#[cfg(test)]
mod tests;

pub use grid::{Edges, Topology};
