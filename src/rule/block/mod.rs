//! Rules that are a table of the 512 blocks of 3x3 cells: Life-like, Hensel, hexagonal, von Neumann, MAP and Wolfram
//! rules, each with or without the fading states of Generations.

pub(super) mod birth_survival;
mod capabilities;
pub(super) mod map;
mod rule_range;
pub(super) mod shapes;
mod table;
pub(super) mod wolfram;
mod words;

pub(crate) use rule_range::Situations;
pub(crate) use table::BlockRule;
pub(super) use table::parse_states;
