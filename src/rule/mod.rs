//! Rules: their families, spellings and names.
//!
//! A [`Rule`] holds one of the families, each of which has a folder here. All other code asks it for
//! [`Capabilities`], except the kernels, which are each written for one family.

mod block;
mod capabilities;
mod catalog;
#[cfg(test)]
mod cross;
mod family;
mod fate;
mod foreign;
mod markup;
mod names;
mod neighborhood;
mod notation;
mod parse;
mod set;
mod speed;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use block::BlockRule;
pub(crate) use capabilities::{Capabilities, Offset, Symmetry};
pub use catalog::NamedRule;
pub use family::Rule;
pub use fate::Fate;
pub(crate) use markup::Markup;
pub use neighborhood::Neighborhood;
pub use parse::parse_rule;
pub use set::RuleSet;
