//! Plaintext `.cells` files, and other pictures made of characters.
//!
//! [`mod@find`] tries the [`margins`] and each [`alphabet`] that a text may have, and keeps the [`Dialect`] that explains
//! most of it. [`mod@read`] then takes the rows in that dialect.

mod alphabet;
mod dialect;
mod find;
mod infer_style;
mod margins;
mod read;
mod write;

pub(super) use dialect::Dialect;
pub(super) use find::find;
pub(super) use infer_style::infer_style;
pub(super) use read::read;
pub(super) use write::write;
