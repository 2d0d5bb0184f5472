//! The common names of objects.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::{Neighborhood, Rule};

/// Each apgcode with its name.
fn named_codes() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("names.txt").lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
}

/// The names are those of Life. They hold for the same shape and period in other rules on eight neighbours.
pub(crate) fn name_of(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| named_codes().collect());
    NAMES.get(apgcode).copied().filter(|_| rule.neighborhood() == Neighborhood::Moore)
}
