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

/// Rules of 3x3 blocks, B0 and Generations included.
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

/// Larger than Life and HROT rules of every shape, up to a range.
pub fn range_rules(longest: u64) -> impl Strategy<Value = Rule> {
    let shapes = prop::sample::select(Vec::from_iter("MMNNC2BD+X*#HA3LG@WW".chars()));
    let states = prop_oneof![4 => Just(2), 2 => 3..6u64, 1 => Just(256)];
    (shapes, 1..=longest, states, any::<u64>()).prop_filter_map(
        "a count is out of reach",
        |(shape, range, states, seed)| {
            let random = |index: u64, below: u64| split_mix(seed, index) % below;
            let hex = |first: u64, count: u64| {
                String::from_iter((first..first + count).map(|at| format!("{:X}", random(at, 16))))
            };
            let cells = (2 * range + 1).pow(2);
            let mut data = match shape {
                '@' => hex(100, range * (range + 1)),
                'W' => hex(100, cells * (1 + random(0, 2))),
                _ => String::new(),
            };
            if shape == 'W' && random(1, 2) == 0 {
                data += &format!(",{}", hex(1000, states));
            }
            if !data.is_empty() && random(2, 3) == 0 {
                data += "L";
            }
            let most = if shape == 'G' { (range + 1).pow(4) / 2 } else { cells / (1 + random(3, 4)) };
            let run = |at: u64| format!("{}..{}", random(at, most), random(at, most) + random(at + 1, most / 2 + 1));
            let births = if states == 2 && random(4, 5) == 0 { format!("0..{}", random(5, most)) } else { run(6) };
            let lists = match random(8, 3) {
                2 => format!("S{},{},B{births},{}", run(10), run(12), run(14)),
                middle => format!("M{middle},S{},B{births}", run(10)),
            };
            format!("R{range},C{states},{lists},N{shape}{data}").parse().ok()
        },
    )
}

/// Rules of range 1 with many states: random tables, and those that are built in.
pub fn many_state_rules() -> impl Strategy<Value = Rule> {
    let names = ["WireWorld", "Ant-RLUN", "Hutton32", "LifeHistory", "B2/S34HSuper", "B36/S23Investigator"];
    let built_in = prop::sample::select(Vec::from(names)).prop_map(|name| name.parse().unwrap());
    let states = prop_oneof![4 => 2..6u64, 1 => Just(256)];
    let tables = (states, any::<u64>())
        .prop_filter_map("it fills empty space", |(states, seed)| random_table(states, seed).parse().ok());
    prop_oneof![built_in, tables]
}

/// The text of a rule file.
pub fn random_table(states: u64, seed: u64) -> String {
    let mut index = 0;
    let mut random = |below: u64| {
        index += 1;
        split_mix(seed, index) % below
    };
    let (neighborhood, neighbors, symmetries) = [
        ("vonNeumann", 4, "none permute rotate4 rotate4reflect reflect_horizontal"),
        ("Moore", 8, "none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"),
        ("hexagonal", 6, "none permute rotate2 rotate3 rotate6 rotate6reflect"),
        ("oneDimensional", 2, "none permute reflect"),
    ][random(4) as usize];
    let symmetries = Vec::from_iter(symmetries.split(' '));
    let symmetry = symmetries[random(symmetries.len() as u64) as usize];
    let mut text =
        format!("@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{neighborhood}\nsymmetries:{symmetry}\n");
    for name in 'a'..='l' {
        let members = Vec::from_iter((0..4).map(|_| random(states.min(5)).to_string()));
        text += &format!("var {name}={{{}}}\n", members.join(","));
    }
    for _ in 0..30 {
        let mut entry =
            |_| if random(4) == 0 { random(2).to_string() } else { char::from(b'a' + random(12) as u8).to_string() };
        let mut entries = Vec::from_iter((0..=neighbors).map(&mut entry));
        // One live cell keeps empty space empty.
        entries[random(neighbors + 1) as usize] = "1".into();
        let result =
            if random(2) == 0 { random(states).to_string() } else { entries[random(neighbors) as usize].clone() };
        text += &format!("{},{result}\n", entries.join(","));
    }
    text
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
