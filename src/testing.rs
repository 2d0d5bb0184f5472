//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::pattern::soup::split_mix;
use crate::rule::BlockRule;
use crate::{Neighborhood, Pattern, Rule};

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

/// Rules of every family, B0 and Generations included.
pub fn rules() -> impl Strategy<Value = Rule> {
    #[derive(Clone, Copy, Debug)]
    enum Family {
        Life,
        Counting,
        NearlyCounting,
        Isotropic,
        Arbitrary,
    }
    use {Family::*, Neighborhood::*};
    let families = prop::sample::select(&[Life, Counting, Counting, NearlyCounting, Isotropic, Arbitrary][..]);
    let neighborhoods = prop::sample::select(&[Moore, Moore, Moore, Hexagonal, VonNeumann][..]);
    let states = prop_oneof![6 => Just(2), 2 => 3..10u16, 1 => 3..=256u16];
    (families, neighborhoods, states, any::<u64>()).prop_map(|(family, neighborhood, states, seed)| {
        let lives = |alive: bool, neighbors: u16| {
            let class = match family {
                Life => return neighbors.count_ones() == 3 || alive && neighbors.count_ones() == 2,
                NearlyCounting if split_mix(!seed, least_image(neighbors).into()).is_multiple_of(16) => {
                    16 + least_image(neighbors)
                }
                Counting | NearlyCounting => neighbors.count_ones() as u16,
                Isotropic => least_image(neighbors),
                Arbitrary => neighbors,
            };
            (alive || neighbors != 0 || states == 2) && split_mix(seed, u64::from(2 * class + u16::from(alive))) % 5 < 2
        };
        BlockRule::from_fn(if matches!(family, Life) { Moore } else { neighborhood }, states, lives)
            .unwrap()
            .into_rule()
    })
}

/// The least of a block's eight turns and flips.
fn least_image(block: u16) -> u16 {
    let moved = |block: u16, to: fn(u16) -> u16| (0..9).fold(0, |image, bit| image | (block >> bit & 1) << to(bit));
    let moves: [fn(u16) -> u16; 2] = [|bit| bit % 3 * 3 + bit / 3, |bit| bit / 3 * 3 + 2 - bit % 3];
    (0..8).fold((block, block), |(least, image), step| (least.min(image), moved(image, moves[step % 2]))).0
}

/// A random rectangle at (0, 0), with cells in all of the rule's states.
pub fn soup_for(rule: &Rule, width: u64, height: u64, seed: u64) -> Pattern {
    Pattern::from_states((0..width * height).map(|index| {
        let random = split_mix(seed, index);
        let state = if random.is_multiple_of(8) { (random >> 8) % u64::from(rule.states()) } else { random >> 4 & 1 };
        ((index % width) as i64, (index / width) as i64, state as u8)
    }))
}
