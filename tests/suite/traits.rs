//! A pattern works with the standard traits as a set of cells does.

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};

use gliderlab::{BigInt, Pattern, PatternFile, ReadOptions, Rule, Topology, Universe, library};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn cell_sets() -> impl Strategy<Value = BTreeSet<(i64, i64)>> {
    prop::sample::select(&[1i64, 2, 4, 30, 200][..]).prop_flat_map(|reach| {
        prop::collection::btree_set((-reach..reach, -reach..reach), 0..4 * reach.min(9) as usize)
    })
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn operators_are_those_of_sets(left in cell_sets(), right in cell_sets()) {
        let [a, b] = [&left, &right].map(|cells| cells.iter().copied().collect::<Pattern>());
        let expected = [&left | &right, &left & &right, &left - &right, &left ^ &right].map(Pattern::from_iter);
        prop_assert_eq!(&[&a | &b, &a & b.clone(), a.clone() - &b, a.clone() ^ b.clone()], &expected);
        let mut assigned = [(); 4].map(|()| a.clone());
        assigned[0] |= &b;
        assigned[1] &= &b;
        assigned[2] -= &b;
        assigned[3] ^= b;
        prop_assert_eq!(assigned, expected);
    }

    #[test]
    fn what_is_printed_parses_and_hashes_the_same(cells in cell_sets(), last_state in prop_oneof![4 => Just(1u8), 1 => 1..=255u8], far in 0..2u32) {
        let states = (1..=last_state).rev().cycle();
        let near: Pattern = cells.into_iter().zip(states).map(|((x, y), state)| (x, y, state)).collect();
        let pattern = near.shift((BigInt::from(1) << (200 * far)) - 1, 0).unwrap();
        let parsed: Pattern = pattern.to_string().parse().unwrap();
        prop_assert_eq!(&parsed, &pattern, "{}", pattern);
        let hasher = RandomState::new();
        prop_assert_eq!(hasher.hash_one(parsed), hasher.hash_one(pattern));
    }
}

#[test]
fn small_patterns_have_hashes_of_their_own() {
    let hasher = RandomState::new();
    let pattern =
        |bits: i64| Pattern::from_iter((0..12).filter(|bit| bits >> bit & 1 == 1).map(|bit| (bit % 4, bit / 4)));
    assert_eq!(HashSet::<u64>::from_iter((0..4096).map(|bits| hasher.hash_one(pattern(bits)))).len(), 4096);
}

#[test]
fn a_pattern_with_too_many_cells_to_list_is_printed_and_hashed() {
    let stream = library::find("gosper-gun").unwrap().pattern().advance(10u64.pow(15)).unwrap();
    let text = stream.to_string();
    assert!(text.starts_with("[M2]") && HashSet::from([stream]).contains(&text.parse().unwrap()));
}

#[test]
fn an_entry_has_the_cells_that_its_name_loads() {
    for entry in library::all() {
        assert_eq!(entry.pattern(), *PatternFile::parse(entry.id(), &ReadOptions::default()).unwrap().pattern());
    }
}

#[test]
fn a_cell_is_set_in_the_middle_of_a_run_or_refused() {
    let mut universe = Universe::new("OOO".parse().unwrap(), Rule::life(), Topology::walls(9, 9).unwrap()).unwrap();
    universe.advance(1).unwrap();
    universe.set_cell(1, -1, 0).unwrap();
    assert!(universe.set_cell(5, 0, 1).unwrap_err().to_string().contains("(5, 0) is outside"));
    assert!(universe.set_cell(0, 0, 2).unwrap_err().to_string().contains("state 2"));
    assert_eq!((universe.pattern(), universe.generation()), (Pattern::from_cells([(1, 0), (1, 1)]), &1.into()));
    assert!(universe.frames(5, 0).is_err() && universe.frames(-1, 1).is_err());
}
