//! Matrices of states and lists of cells, as spreadsheets and programming languages print them.
//!
//! [`table`] and [`lists`] cut their text into rows of words, and [`layout`] decides what those rows stand for.

mod brackets;
mod builder;
mod cell_list;
mod coordinates;
pub(super) mod errors;
mod headings;
mod in_memory;
mod infer_style;
mod keyed;
mod layout;
pub(super) mod lists;
pub(super) mod npy;
mod sample;
pub(super) mod table;
mod table_line;
mod values;
mod write;

pub(super) use infer_style::infer_style;
pub(super) use write::write;
