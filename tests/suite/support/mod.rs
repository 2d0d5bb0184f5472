//! What the integration tests share.

#[cfg(feature = "cli")]
mod program;

use gliderlab::{BigInt, PatternFile, ReadOptions, Universe};
#[cfg(feature = "cli")]
pub use program::*;

/// A universe from RLE text or a library name, and a rule that may have a grid suffix.
pub fn universe(pattern: &str, rule: &str) -> Universe {
    let mut options = ReadOptions::default();
    options.rule = Some(rule.into());
    PatternFile::parse(pattern, &options).unwrap().into_universe().unwrap()
}

/// The same, some generations later.
pub fn advanced(pattern: &str, rule: &str, generations: impl Into<BigInt>) -> Universe {
    let mut universe = universe(pattern, rule);
    universe.advance(generations).unwrap();
    universe
}

/// The engines that can run a world, besides the reference.
pub fn fast_engines(rule: &gliderlab::Rule, grid: gliderlab::Topology) -> Vec<gliderlab::Engine> {
    use gliderlab::Engine::{Dense, HashLife, Tiles};
    match grid.edges() {
        _ if grid.is_plane() => vec![Tiles, HashLife],
        _ if grid.is_bounded() && rule.births_from_nothing() => vec![Dense],
        gliderlab::Edges::Dead if rule.states() <= 129 => vec![Dense, Tiles, HashLife],
        _ => vec![Dense, Tiles],
    }
}
