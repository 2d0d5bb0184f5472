//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// Property tests that try the same cases on every run. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` choose others.
pub fn seeded(cases: u32) -> Config {
    let from_environment = Config::default();
    let is_set = |name| std::env::var_os(name).is_some();
    Config {
        cases: if is_set("PROPTEST_CASES") { from_environment.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { from_environment.rng_seed } else { RngSeed::Fixed(1970) },
        failure_persistence: None,
        ..from_environment
    }
}
