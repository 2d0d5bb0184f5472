//! The headings of the help, in their order. A command's own options come before them.
//!
//! Clap orders headings by their first option, so each command declares its options in this order. Rare options are
//! marked `hide_short_help`: `--help` shows them, and `-h` does not.

pub const WORLD: &str = "Rule, board and soup";
pub const READING: &str = "Reading files";
pub const RESOURCES: &str = "Resources";
pub const LONG_RUNS: &str = "Long runs";
