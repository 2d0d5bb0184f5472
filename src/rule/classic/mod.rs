//! Rules of many states that are built in, each written from its published definition.

mod ant;
mod von_neumann;
mod wireworld;

pub(super) use ant::Ant;
pub(super) use von_neumann::VonNeumannRule;
pub(super) use wireworld::WireWorld;
