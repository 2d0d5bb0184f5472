//! Saying what a pattern is.
//!
//! An [`Observation`] runs the pattern and keeps its populations. [`classify`] reaches a [`Verdict`] from them, with
//! the help of [`scenes`], [`gun`], [`growth`] and [`look_ahead`]. [`builder`] turns that into the [`Identification`]
//! that users get, and adds what [`lifespan`], [`measure`], [`puffer`] and [`arrival`] find.

mod arrival;
mod builder;
mod classify;
mod entry_points;
mod growth;
mod gun;
mod in_library;
mod json;
mod kind;
mod lifespan;
mod look_ahead;
mod measure;
mod names;
mod names_folder;
mod object;
mod observation;
mod puffer;
mod report;
mod scenes;
mod sentences;
mod statistics;
mod symmetry;
#[cfg(test)]
mod tests;
mod trend;
mod verdict;

pub(crate) use classify::Budget;
#[cfg(any(test, feature = "lab"))]
pub(crate) use entry_points::identify_in_slices;
pub use entry_points::{IdentifyOptions, identify, identify_with};
pub use kind::{Growth, Kind};
pub use names::Names;
pub use object::{Object, Tally};
pub(crate) use observation::Observation;
pub use report::Identification;
pub(crate) use scenes::LIGHT_LIST_WORK;
pub use statistics::Statistics;
pub(crate) use verdict::Verdict;
