//! Matrices of states and lists of cells, as spreadsheets and programming languages print them.
//!
//! [`table`] and [`lists`] cut their text into rows of words, and [`layout`] decides what those rows stand for.

mod brackets;
mod builder;
mod cell_list;
mod coordinates;
pub(super) mod errors;
mod headings;
mod keyed;
mod layout;
pub(super) mod lists;
mod memory;
pub(super) mod npy;
mod sample;
pub(super) mod table;
mod text_style;
mod values;
mod write;

pub(super) use text_style::text_style;
pub(super) use write::write;
