//! Saying what a pattern is.
//!
//! An [`Observation`] runs the pattern and keeps its populations. [`classify`] reaches a [`Verdict`] from them, with
//! the help of [`scenes`], [`gun`], [`growth`] and [`look_ahead`]. [`builder`] turns that into the [`Identification`]
//! that users get, and adds what [`lifespan`], [`measure`], [`puffer`] and [`arrival`] find.

mod arrival;
mod builder;
mod classify;
mod growth;
mod gun;
mod in_library;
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

#[cfg(any(test, feature = "lab"))]
pub(crate) use builder::identify_in_slices;
pub use builder::{IdentifyOptions, identify, identify_with};
pub(crate) use classify::Budget;
pub use names::Names;
pub use object::{Growth, Kind, Object, Tally};
pub(crate) use observation::Observation;
pub use report::Identification;
pub(crate) use scenes::LIGHT_LIST_WORK;
pub use statistics::Statistics;
pub(crate) use verdict::Verdict;
