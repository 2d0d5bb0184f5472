//! Rules: their families, spellings and names.
//!
//! A [`Rule`] holds one of the families, each of which has a folder here. All other code asks it for
//! [`Capabilities`], except the kernels, which are each written for one family.

mod block;
mod capabilities;
mod catalog;
mod classic;
mod definition;
mod family;
mod fate;
mod foreign;
mod marked;
mod names;
mod neighborhood;
mod notation;
mod parse;
mod range;
mod search;
mod set;
mod speed;
pub(crate) mod symmetry;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use block::{BlockRule, Situations};
pub(crate) use capabilities::{Capabilities, Offset};
pub use catalog::NamedRule;
pub(crate) use definition::{definition_too_long, longest_definition, read_definition};
pub use family::Rule;
pub use fate::Fate;
pub(crate) use marked::BOUNDARY;
pub(crate) use names::can_be_defined;
pub use neighborhood::Neighborhood;
pub use parse::parse_rule;
pub(crate) use parse::{is_built_in, with_grid};
pub(crate) use range::{RangeRule, Shape};
pub(crate) use search::{RuleSearch, rule_name_of_file};
pub use set::RuleSet;
pub(crate) use symmetry::Symmetry;
pub(crate) use table::{is_definition, name_in};
