//! A fast, exact laboratory for Conway's Game of Life and its relatives.

mod error;
mod rule;
mod topology;

pub use error::{Error, ErrorKind, Result};
pub use num_bigint::BigInt;
pub use rule::{NamedRule, Neighborhood, Rule, parse_rule};
pub use topology::{Edges, Topology};
