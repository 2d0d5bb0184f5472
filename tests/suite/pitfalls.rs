//! Faults that other Life programs have shipped, tried on every engine that takes the grid.

use gliderlab::{Engine, Options, Pattern, Rect, Transform, Universe, parse_rule};

use crate::support::{fast_engines, universe};

fn cells(rle: &str, x: i64, y: i64) -> Pattern {
    universe(rle, "Life").pattern().shift(x, y).unwrap()
}

/// The cells after some generations, on which all the engines must agree.
fn after(start: &Pattern, rule: &str, generations: u64) -> Pattern {
    let (rule, grid) = parse_rule(rule).unwrap();
    let fast = fast_engines(&rule, grid.unwrap_or_default());
    let run = |engine| {
        let mut world = Universe::new(start.clone(), rule.clone(), grid.unwrap_or_default()).unwrap();
        let mut options = Options::default();
        options.engine = engine;
        world.set_options(options).unwrap();
        world.advance(generations).unwrap();
        world.pattern()
    };
    let expected = run(Engine::Reference);
    for &engine in fast.iter().chain(&[Engine::Auto]) {
        assert_eq!(run(engine), expected, "{engine}");
    }
    expected
}

#[test]
fn border_cells_take_part() {
    assert_eq!(after(&cells("bo$2o!", -1, -1), "B3/S23:P3,3", 1), cells("2o$2o!", -1, -1));
}

#[test]
fn gliders_wrap_in_all_four_directions() {
    let mut glider = cells("bo$2bo$3o!", -1, -1);
    for _ in 0..4 {
        assert_eq!(after(&glider, "B3/S23:T8,8", 32), glider);
        glider = glider.transform(Transform::TurnClockwise);
    }
}

#[test]
fn eight_neighbours_are_not_counted_as_none() {
    assert_eq!(after(&cells("3o$3o$3o!", 0, 0), "B/S8", 1), cells("o!", 1, 1));
}

#[test]
fn half_of_a_rule_may_be_empty() {
    assert_eq!(after(&cells("2o!", 0, 0), "B2/S", 1), cells("2o2$2o!", 0, -1));
}

#[test]
fn an_empty_torus_flashes_under_b0() {
    let populations = [0, 1, 2, 3].map(|generation| after(&Pattern::default(), "B0/S:T4,4", generation).population());
    assert_eq!(populations, [0, 16, 0, 16].map(Into::into));
}

#[test]
fn blinkers_on_the_edges_of_a_tree_lose_no_cell() {
    for side in [8, 16, 64, 128, 1024] {
        for (near, far) in [(0, side - 1), (-side / 2, side / 2 - 1)] {
            let middle = (near + far) / 2;
            let rows = cells("3o!", middle, near).union(&cells("3o!", middle, far));
            let columns = cells("o$o$o!", near, middle).union(&cells("o$o$o!", far, middle));
            for blinkers in [rows, columns] {
                assert_eq!(after(&blinkers, "Life", 1).population(), 6.into());
                assert_eq!(after(&blinkers, "Life", 2), blinkers);
            }
        }
    }
}

#[test]
fn blinkers_on_the_edges_of_a_macrocell_root_lose_no_cell() {
    for text in [
        "[M2]\n...***$$$*$*$*$\n$$.......*$.......*$.......*$$$..***$\n4 1 0 0 2\n",
        "[M2]\n...***$\n$$.......*$.......*$.......*$\n$$*$*$*$\n$$$$$$$..***$\n4 1 2 3 4\n",
    ] {
        let next = after(&text.parse().unwrap(), "Life", 1);
        assert_eq!((next.population(), next.bounds()), (12.into(), Some(Rect::new(-9, -8, 18, 18))), "{text}");
    }
}

#[test]
fn the_plane_has_no_edge_for_a_spaceship_to_hit() {
    let ship = "bo2bo$o4b$o3bo$4o!";
    assert_eq!(after(&cells(ship, 0, 0), "Life", 20_000), cells(ship, -10_000, 0));
}

#[test]
fn soups_are_unbiased_and_have_no_stripes() {
    const SIDE: usize = 256;
    let soup = |density| Pattern::soup(SIDE as u64, SIDE as u64, density, 1, u64::MAX).unwrap();
    assert_eq!(soup(1.0).population(), (SIDE * SIDE).into());
    let mut columns = [0u32; SIDE];
    let mut rows = [0u32; SIDE];
    for (x, y, _) in soup(0.5).cells() {
        columns[usize::try_from(x).unwrap()] += 1;
        rows[usize::try_from(y).unwrap()] += 1;
    }
    // Both bounds are five standard deviations.
    assert!(columns.iter().chain(&rows).all(|count| count.abs_diff(128) <= 40));
    assert!(rows.iter().sum::<u32>().abs_diff(32_768) <= 640);
}

/// Escaped Schick engines are put back into the tiles as a row of other ships spreads those towards them.
#[test]
fn a_ship_that_is_put_back_leaves_no_spark() {
    let schick = "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!";
    let southward = cells("bo2bo$o$o3bo$4o!", 0, 0).transform(Transform::TurnCounterclockwise);
    let row = (0..12).map(|index| southward.shift(8 * index, 0).unwrap());
    let column = (0..60).map(|index| cells(schick, 20_000 + index * 37 % 200, 2000 + 151 * index));
    let start = row.chain(column).fold(Pattern::default(), |all, ship| all.union(&ship));
    let mut world = Universe::new(start, gliderlab::Rule::life(), Default::default()).unwrap();
    let mut options = Options::default();
    options.engine = Engine::Tiles;
    world.set_options(options).unwrap();
    world.advance(24_004).unwrap();
    assert_eq!(world.population(), 2628.into());
}
