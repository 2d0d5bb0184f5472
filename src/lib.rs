//! A fast, exact laboratory for Conway's Game of Life and its relatives.
//!
//! | To | Use |
//! |---|---|
//! | advance an m by n array | [`step_board`], or [`BoardStepper`] for any rule |
//! | read or write a pattern | [`PatternFile`], and the built-in [`library`] |
//! | build and combine patterns | [`Pattern`] |
//! | run one for any number of generations | [`Universe`], with a [`Rule`] and a [`Topology`] |
//! | take every generation, or update cells at random | [`Universe::frames`], [`RandomUpdate`] |
//! | ask what it is | [`identify`] |
//! | count objects in soups, or compare rules | [`Census`], [`Sweep`] |
//! | draw it | [`render`] |
//!
//! ```
//! use gliderlab::{PatternFile, ReadOptions, parse_count};
//!
//! let mut universe = PatternFile::parse("gosper-gun", &ReadOptions::default())?.into_universe()?;
//! universe.advance(parse_count("3e20")?)?;
//! assert_eq!(universe.population().to_string(), "50000000000000000036");
//! # Ok::<(), gliderlab::Error>(())
//! ```
//!
//! Throughout:
//!
//! - x grows rightwards and y downwards. Generations, populations and coordinates are [`BigInt`]s, and any integer
//!   will do where one is asked for.
//! - Whatever can fail gives an [`Error`], whose message names the cause and the place.
//! - Options are structs: start from `default()`, and set the fields that you need.
//! - Long work takes a `progress` function, in most cases through a twin whose name ends in `_with`. If that answers
//!   `ControlFlow::Break`, the work ends with [`ErrorKind::Cancelled`].
//! - Every type is `Send` and `Sync`.

mod board;
mod bytes;
mod census;
mod decode;
mod engine;
mod error;
mod explain;
mod format;
mod frames;
mod identify;
mod kernel;
// For the program and the page. It is no part of the API, and may change in any release.
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
pub mod library;
mod limits;
mod number;
mod objects;
mod pattern;
mod platform;
mod random_update;
pub mod render;
mod rule;
mod save;
mod shard;
mod sweep;
#[cfg(test)]
mod testing;
mod topology;
mod universe;
mod words;
// For the program and the Python module. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod work;

pub use board::{BoardStepper, step_board};
pub use bytes::parse_bytes;
pub use census::{Census, CensusObject};
pub use engine::{Engine, Options};
pub use error::{Error, ErrorKind, Result};
pub use explain::{Explanation, explain};
pub use format::{Format, Metadata, PatternFile, ReadOptions};
#[doc(hidden)]
pub use frames::FramePlan;
pub use identify::{
    Growth, Identification, IdentifyOptions, Kind, Names, Object, Statistics, Tally, identify, identify_with,
};
pub use num_bigint::BigInt;
pub use number::parse_count;
pub use pattern::{Pattern, Rect, Transform};
pub use platform::replace_file;
pub use random_update::RandomUpdate;
pub use rule::{Fate, NamedRule, Neighborhood, Rule, RuleSet, parse_rule};
pub use save::WriteOptions;
pub use shard::Shard;
pub use sweep::{Measures, Meter, Statistic, Sweep, SweepPlan, SweepRow, Turnover};
pub use topology::{Edges, Topology};
pub use universe::Universe;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = concat!("```\n", include_str!("../examples/glider.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/period.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/synchrony.rs"), "```")]
struct ExamplePrograms;
