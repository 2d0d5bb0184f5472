//! A fast, exact laboratory for Conway's Game of Life and its relatives.

mod error;

pub use error::{Error, ErrorKind, Result};
pub use num_bigint::BigInt;
