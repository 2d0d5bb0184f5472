//! Known patterns give their published figures.

use gliderlab::{BigInt, Meter, Pattern};

use crate::support::{advanced, universe};

const GOSPER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const SIMKIN_GUN: &str =
    "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!";
const PULSAR: &str =
    "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";

#[test]
fn methuselahs_peak_and_settle_when_they_should() {
    // The pattern, its lifespan, the population then, and the peak with its generation.
    let cases = [
        ("b2o$2o$bo!", 1103, 116, (319, 821)),
        ("bo$3bo$2o2b3o!", 5206, 633, (1057, 4408)),
        ("6bo$2o$bo3b3o!", 130, 0, (40, 94)),
        ("o3b3o$3o2bo$bo!", 17331, 1744, (2117, 12916)),
        ("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055, 1625, (2495, 24153)),
    ];
    for (rle, lifespan, settled, (peak, peak_generation)) in cases {
        let mut world = advanced(rle, "Life", peak_generation);
        assert_eq!(world.population(), peak.into(), "{rle}");
        world.advance(lifespan - 1 - peak_generation).unwrap();
        let [last_unsettled, first, second, third] = [(); 4].map(|()| {
            let population = world.population();
            world.advance(1).unwrap();
            population
        });
        assert_eq!([&first, &third], [&settled.into(); 2], "{rle}");
        assert_ne!(last_unsettled, second, "{rle}");
    }
}

#[test]
fn guns_add_one_glider_in_each_period_for_ever() {
    for (gun, period) in [(GOSPER_GUN, 30), (SIMKIN_GUN, 120)] {
        for periods in [1.into(), 7.into(), 1000.into(), BigInt::from(10).pow(40)] {
            assert_eq!(advanced(gun, "Life", &periods * period).population(), 36 + 5 * periods);
        }
    }
}

#[test]
fn a_cell_can_be_set_beside_a_trillion_generations_of_gliders() {
    let mut gun = advanced(GOSPER_GUN, "Life", 10u64.pow(12));
    assert_eq!(gun.population(), 166_666_666_713u64.into());
    gun.set_pattern(gun.pattern().with_cell(10i64.pow(11), -(10i64.pow(11)), 1).unwrap()).unwrap();
    assert_eq!(gun.population(), 166_666_666_714u64.into());
}

#[test]
fn the_highlife_replicator_copies_itself() {
    const REPLICATOR: &str = "2b3o$bo2bo$o3bo$o2bo$3o!";
    let mut world = universe(REPLICATOR, "HighLife");
    let copies = world.pattern().shift(2, 2).unwrap().union(&world.pattern().shift(-2, -2).unwrap());
    assert_eq!(advanced(REPLICATOR, "HighLife", 12).pattern(), copies);
    for periods in 1..=32u32 {
        world.advance(12).unwrap();
        assert_eq!(world.population(), (12 << periods.count_ones()).into());
    }
    assert_eq!(advanced(REPLICATOR, "B34/S23", 12).population(), 68.into());
}

#[test]
fn oscillators_and_spaceships_have_their_periods_and_displacements() {
    let cases = [
        ("Life", "3o!", 2, (0, 0)),
        ("Life", PULSAR, 3, (0, 0)),
        ("Life", "3o$3o$3o$3b3o$3b3o$3b3o!", 8, (0, 0)),
        ("Life", "2bo4bo$2ob4ob2o$2bo4bo!", 15, (0, 0)),
        ("Life", "3o$o$bo!", 4, (-1, -1)),
        ("Life", "3b2o$bo4bo$o$o5bo$6o!", 4, (-2, 0)),
        ("Life", "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!", 7, (-1, 0)),
        ("Life", "b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o!", 10, (0, -1)),
        ("B2/S34H", "2o$obo$b2o!", 3, (0, 0)),
        ("B2/S34H", "4bo$ob2o$b3o$3o$bobo!", 5, (0, 0)),
        ("B2o/S2m34H", "2o$o$o$o$3bo!", 4, (-2, -2)),
        ("B245/S3H", "obo$4bo$2bo$bo2bobo$3bo$5bo!", 10, (0, -2)),
        ("B2/S35H", "o$4bo$bo2bo$3bo!", 12, (0, 0)),
    ];
    let corner = |pattern: &Pattern| pattern.bounds().map(|it| (it.x().clone(), it.y().clone())).unwrap();
    for (rule, rle, period, (dx, dy)) in cases {
        let mut world = universe(rle, rule);
        let start = world.pattern();
        let first_return = (1..=period).find_map(|generation| {
            world.advance(1).unwrap();
            let (x, y) = corner(&world.pattern());
            (world.pattern() == start.shift(x.clone(), y.clone()).unwrap()).then_some((generation, x, y))
        });
        assert_eq!(first_return, Some((period, dx.into(), dy.into())), "{rule} {rle}");

        let laps = 10i64.pow(15);
        assert_eq!(advanced(rle, rule, laps * period).pattern(), start.shift(laps * dx, laps * dy).unwrap());
    }
}

#[test]
fn information_gain_equals_that_of_pena_and_sayamas_code() {
    for (generation, population, gain) in [(0, 143.0, 0.987_676_717_707), (10, 59.0, 0.704_639_656_443)] {
        let torus = advanced("soup:check_0", "B3/S23:T16,16", generation);
        let measures = Meter::new(torus.topology()).unwrap().measure(&torus.pattern());
        assert_eq!(measures.density, population / 256.0);
        assert!((measures.gain - gain).abs() < 1e-12, "{measures:?}");
    }
}
