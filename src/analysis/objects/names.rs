//! The common names of objects.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::{Neighborhood, Rule};

/// Each apgcode with its name.
pub(super) fn named_codes() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("names.txt").lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
}

/// The names are those of Life. They hold for the same shape and period in other rules on eight neighbours.
pub(crate) fn name_of(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| named_codes().collect());
    NAMES.get(apgcode).copied().filter(|_| rule.neighborhood() == Neighborhood::Moore)
}

/// A count with its noun, as in "1 block", "2 loaves" and "3 x eater 1".
pub(crate) fn counted(count: u64, name: &str) -> String {
    let is_phrase = name.split(' ').any(|word| ["and", "at", "on", "with", "siamese"].contains(&word));
    match name.strip_suffix("loaf") {
        _ if count == 1 => format!("1 {name}"),
        _ if is_phrase || name.contains('_') || name.ends_with(|last: char| !last.is_lowercase() || last == 's') => {
            format!("{count} x {name}")
        }
        Some(start) => format!("{count} {start}loaves"),
        None => format!("{count} {name}s"),
    }
}
