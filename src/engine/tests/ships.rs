//! Ships that the tiles take out and move by arithmetic, against HashLife.

use proptest::prelude::*;

use super::*;
use crate::engine::tiles::Tiles;

proptest! {
    #![proptest_config(seeded(40))]

    /// In the other rules gliders fade, or fly under a flashing background.
    #[test]
    fn escaped_ships_meet_what_they_would_have(rule in prop::sample::select(&["B3/S23", "B3/S23", "B3/S23", "345/2/4", "B013568/S01"][..]), count in 1..30u64, seed: u64, steps in prop::collection::vec(1..2500u32, 1..4)) {
        let rule: Rule = rule.parse().unwrap();
        let (start, longest) = if rule == Rule::life() { (fleet(count, 900, seed), u32::MAX) } else { (soup_for(&rule, 5, 5, seed), 150) };
        let world = on_plane(rule);
        let [mut tiles, mut hashlife] = [Engine::Tiles, Engine::HashLife].map(|engine| Run::new(&start, &world, &resources(engine)));
        for step in steps {
            prop_assert_eq!(tiles.advance(step.min(longest)), hashlife.advance(step.min(longest)));
        }
    }
}

/// The property above would also hold if no ship ever left the tiles.
#[test]
fn the_ships_of_a_fleet_are_taken_out() {
    let ships = fleet(12, 900, 1);
    assert!(escaped_counts(&ships, 2500).iter().any(|&count| count > 1));
}

#[test]
fn escaped_ships_cost_nothing() {
    let world = on_plane(Rule::life());
    let r_pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
    let [tiles, hashlife] = [Engine::Tiles, Engine::HashLife]
        .map(|engine| Run::new(&r_pentomino, &world, &resources(engine)).advance(10u64.pow(15) + 1));
    assert_eq!(tiles, hashlife);

    let photon = Pattern::from_states([(0, 0, 2), (1, 0, 1), (0, 1, 2), (1, 1, 1)]);
    for (rule, ships) in [("/2/3", &photon), ("AntiLife", &r_pentomino)] {
        let world = on_plane(rule.parse().unwrap());
        let [tiles, hashlife] = [Engine::Tiles, Engine::HashLife]
            .map(|engine| Run::new(ships, &world, &resources(engine)).advance(10u64.pow(15)));
        assert!(tiles == hashlife && tiles != *ships, "{rule}");
    }
}

/// These ships are too many to be taken out as one, and run into the glider from behind.
#[test]
fn an_overtaken_ship_is_put_back() {
    let glider = Pattern::from_cells([(1, 0), (0, 1), (0, 2), (1, 2), (2, 2)]).shift(-150, -120).unwrap();
    let chase = (0..12).fold(glider, |all, row| all.union(&light_spaceship().shift(0, 8 * row).unwrap()));
    assert_ne!(chase.advance(1200).unwrap().population(), chase.population());
    let counts = escaped_counts(&chase, 1200);
    assert!(counts.windows(2).any(|pair| pair == [1, 0]), "{counts:?}");
}

/// How many ships are out of the tiles, every 20 generations of Life. The cells must end as they do in HashLife.
fn escaped_counts(start: &Pattern, generations: u64) -> Vec<usize> {
    let world = on_plane(Rule::life());
    let mut tiles = Tiles::start(start, &world, &resources(Engine::Tiles)).unwrap();
    let mut counts = Vec::new();
    let mut generation = 0;
    while generation < generations {
        let remaining = &BigInt::from(20.min(generations - generation));
        generation += low_bits(&tiles.advance(&Slice { remaining, generation, deadline: Instant::now() }).unwrap());
        counts.push(tiles.escaped_ships());
    }
    assert_eq!(tiles.pattern(), Run::new(start, &world, &resources(Engine::HashLife)).advance(generations));
    counts
}
