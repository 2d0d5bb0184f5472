//! Jumps that skip the cycles of a grid.

use proptest::prelude::*;

use super::*;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn far_jumps_on_small_boards_land_in_phase(rule in rules(), width in 1..5u64, height in 1..4u64, seed: u64, jump in 20_000..40_000u32) {
        let world = World::new(rule, Topology::torus(width, height).unwrap());
        let pattern = filled(&world, 0, seed);
        let mut in_short_steps = Run::new(&pattern, &world, &resources(Engine::Dense));
        (0..jump / 5000).for_each(|_| in_short_steps.try_advance(5000).unwrap());
        prop_assert_eq!(Run::new(&pattern, &world, &resources(Engine::Dense)).advance(jump), in_short_steps.advance(jump % 5000));
    }

    #[test]
    fn far_jumps_with_many_states_land_in_phase(rule in prop_oneof![many_state_rules(), range_rules(2)], side in 1..4u64, seed: u64, jump in 17_000..18_000u32) {
        let world = World::new(rule, Topology::torus(side, 2).unwrap());
        let pattern = filled(&world, 0, seed);
        let mut in_short_steps = Run::new(&pattern, &world, &resources(Engine::Tiles));
        in_short_steps.advance(jump / 2);
        prop_assert_eq!(Run::new(&pattern, &world, &resources(Engine::Tiles)).advance(jump), in_short_steps.advance(jump - jump / 2));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn far_jumps_on_grids_land_in_phase(topology in grids_of((18..28u64, 18..28u64)), count in 1..3u64, seed: u64, jump: u64) {
        let world = World::new(Rule::life(), topology);
        let ships = fleet(count, 8, seed);
        let expected = Run::new(&ships, &world, &resources(Engine::Dense)).advance(jump);
        for engine in quick_engines(&world).into_iter().skip(1).chain([Engine::Auto]) {
            prop_assert_eq!(&Run::new(&ships, &world, &resources(engine)).advance(jump), &expected, "{} on {}", engine, topology);
        }
    }
}

#[test]
fn a_huge_grid_costs_what_its_cells_do() {
    let glider = glider();
    let small = Resources { memory: 10 << 20, ..resources(Engine::Auto) };
    let torus = World::new(Rule::life(), Topology::torus(20_011, 20_011).unwrap());
    assert_eq!(Run::new(&glider, &torus, &small).advance(80_044 * 10u64.pow(12) + 40), glider.shift(10, 10).unwrap());
    let tube = World::new(Rule::life(), Topology::torus(0, 100).unwrap());
    assert_eq!(Run::new(&glider, &tube, &small).advance(4 * 10u64.pow(15)), glider.shift(10u64.pow(15), 0).unwrap());
}
