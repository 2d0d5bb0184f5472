//! The shape of the world: the endless plane, or a grid with walls or joined edges.

mod across;
mod edges;
mod grid;
mod suffix;
#[cfg(test)]
mod tests;

pub use edges::Edges;
pub use grid::Topology;
