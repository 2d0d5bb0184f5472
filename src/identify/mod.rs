//! Saying what a pattern is.
//!
//! An [`Observation`] runs the pattern and keeps its populations. [`classify`] reaches a [`Verdict`] from them, with
//! the help of [`scenes`], [`gun`] and [`growth`]. [`builder`] turns that into the [`Identification`] that users get.

mod builder;
mod classify;
mod growth;
mod gun;
mod object;
mod observation;
mod report;
mod scenes;
#[cfg(test)]
mod tests;
mod trend;
mod verdict;

#[cfg(any(test, feature = "lab"))]
pub(crate) use builder::identify_in_slices;
pub use builder::{IdentifyOptions, identify, identify_with};
pub(crate) use classify::Budget;
pub use object::{Kind, Object, Tally};
pub(crate) use observation::Observation;
pub use report::Identification;
pub(crate) use scenes::LIGHT_LIST_WORK;
pub(crate) use verdict::Verdict;
