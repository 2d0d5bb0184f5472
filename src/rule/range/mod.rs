//! Larger than Life and HROT: rules that add up a neighbourhood of any range and shape, and look the total up in a list
//! for birth or one for survival. Further states fade as in Generations.

mod counting;
pub(super) mod notation;
mod shape;

pub(crate) use counting::RangeRule;
pub(crate) use shape::Shape;
