//! A fast, exact laboratory for Conway's Game of Life and its relatives.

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
