//! Rules that a file defines, as a table of transitions or as a decision tree, with up to 256 states.

mod file;
mod looks;
mod matching;
mod sections;
mod transitions;
mod tree;

pub(crate) use file::TableRule;
pub(crate) use sections::{is_definition, name_in};
pub(super) use sections::{section, with_heading};
