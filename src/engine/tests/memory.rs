//! Engines that fill their memory budget.

use proptest::prelude::*;

use super::*;
use crate::ErrorKind;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_full_budget_leaves_a_true_generation(engine in prop::sample::select(&[Engine::Tiles, Engine::HashLife, Engine::Auto][..]), seed: u64, memory in 20_000..90_000u64) {
        let seeds: Rule = "B2/S".parse().unwrap();
        let mut run = Run::soup(&seeds, 20, seed, &Resources { memory, ..resources(engine) });
        let error = run.try_advance(1_000_000).unwrap_err();
        prop_assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("memory budget of"), "{}", error);
        prop_assert_eq!(run.advance(0), Run::soup(&seeds, 20, seed, &resources(Engine::Tiles)).advance(run.generation));
    }

    #[test]
    fn a_full_budget_leaves_a_true_generation_of_many_states(rule in prop::sample::select(&["B2/SSuper", "R2,C3,S,B2"][..]), seed: u64, memory in 60_000..200_000u64) {
        let rule: Rule = rule.parse().unwrap();
        let mut run = Run::soup(&rule, 20, seed, &Resources { memory, ..resources(Engine::Auto) });
        prop_assert_eq!(run.try_advance(1_000_000).unwrap_err().kind(), ErrorKind::Limit);
        prop_assert_eq!(run.advance(0), Run::soup(&rule, 20, seed, &resources(Engine::Tiles)).advance(run.generation));
    }

    #[test]
    fn constant_collection_changes_nothing(seed: u64, memory in 40_000..120_000u64, generations in 200..1500u32) {
        let cramped = Run::soup(&Rule::life(), 60, seed, &Resources { memory, ..resources(Engine::HashLife) }).advance(generations);
        prop_assert_eq!(cramped, Run::soup(&Rule::life(), 60, seed, &resources(Engine::Tiles)).advance(generations));
    }

    #[test]
    fn threads_share_a_store_that_grows_and_is_collected(seed: u64, threads in 2..9usize, memory in 500_000..2_000_000u64) {
        let threaded = Run::soup(&Rule::life(), 200, seed, &Resources { threads, memory, ..resources(Engine::HashLife) }).advance(2000);
        prop_assert_eq!(threaded, Run::soup(&Rule::life(), 200, seed, &resources(Engine::Tiles)).advance(2000));
    }
}

#[test]
fn a_store_with_room_for_less_than_a_step_gives_up() {
    let seeds: Rule = "B2/S".parse().unwrap();
    for seed in 0..400 {
        let mut run =
            Run::soup(&seeds, 20, seed, &Resources { memory: 12_000 + 50 * seed, ..resources(Engine::HashLife) });
        assert_eq!(run.try_advance(1_000_000).unwrap_err().kind(), ErrorKind::Limit);
    }
}
