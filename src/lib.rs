//! A fast, exact laboratory for Conway's Game of Life and its relatives.
//!
//! | To | Use |
//! |---|---|
//! | advance an m by n array | [`step_board`], or [`BoardStepper`] for any rule |
//! | read or write a pattern | [`PatternFile`], and the built-in [`library`] |
//! | build and combine patterns | [`Pattern`] |
//! | run one for any number of generations | [`Universe`], with a [`Rule`] and a [`Topology`] |
//! | ask what it is | [`identify`] |
//! | count objects in soups, or compare rules | [`Census`], [`Sweep`] |
//! | draw it | [`render`] |
//!
//! ```
//! use gliderlab::{PatternFile, ReadOptions, parse_count};
//!
//! let (mut universe, _) = PatternFile::parse("gosper-gun", &ReadOptions::default())?.into_universe()?;
//! universe.advance(parse_count("3e20")?)?;
//! assert_eq!(universe.population().to_string(), "50000000000000000036");
//! # Ok::<(), gliderlab::Error>(())
//! ```

mod analysis;
mod board;
mod engine;
mod error;
mod format;
mod kernel;
pub mod library;
mod limits;
mod number;
mod pattern;
pub mod render;
mod rule;
mod save;
#[cfg(test)]
mod testing;
mod topology;
mod universe;

pub use analysis::{Census, CensusObject, Identification, IdentifyOptions, Kind, Object, Shard, Tally, identify};
pub use analysis::{Explanation, Fate, explain};
pub use analysis::{Measures, Meter, Statistic, Sweep, SweepPlan, SweepRow, Turnover};
pub use board::{BoardStepper, step_board};
pub use engine::{Engine, Options};
pub use error::{Error, ErrorKind, Result};
pub use format::{Format, Metadata, PatternFile, ReadOptions, replace_file};
pub use num_bigint::BigInt;
pub use number::{parse_bytes, parse_count};
pub use pattern::{Pattern, Rect, Transform};
pub use rule::{NamedRule, Neighborhood, Rule, RuleSet, parse_rule};
pub use save::WriteOptions;
pub use topology::{Edges, Topology};
pub use universe::Universe;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
