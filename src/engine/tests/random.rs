//! Random updating on plain rows, against the reference engine.

use proptest::prelude::*;

use super::*;
use crate::{BoardStepper, Edges, Fate, Options, RandomUpdate, Universe, explain};

fn probabilities() -> impl Strategy<Value = f64> {
    prop_oneof![3 => 0.0..1.0, 2 => prop::sample::select(&[0.0, 1e-300, 0.001, 0.5, 0.75, 1.0 - 1e-16, 1.0][..])]
}

/// Noise is left out where the rule has no use for it.
fn rules_and_updates() -> impl Strategy<Value = (Rule, RandomUpdate)> {
    (rules(), probabilities(), probabilities(), any::<u64>()).prop_map(|(rule, synchrony, noise, seed)| {
        let noise = if rule.states() > 2 { 0.0 } else { noise };
        (rule, RandomUpdate::new(synchrony, noise, seed).unwrap())
    })
}

fn grids() -> impl Strategy<Value = Topology> {
    let sizes = prop_oneof![(1..70u64, 1..30u64), (around(64, 9), 1..10u64)];
    (sizes, 0..8usize).prop_map(|((width, height), shape)| {
        let suffix = match shape {
            0 => format!(":K{width}*,{height}"),
            1 => format!(":C{width},{height}"),
            2 => format!(":S{height}"),
            3 => format!(":T{width}+1,{height}"),
            4 | 5 => format!(":P{width},{height}"),
            _ => format!(":T{width},{height}"),
        };
        suffix.parse().unwrap()
    })
}

fn filled(rule: &Rule, grid: Topology) -> Pattern {
    super::filled(&World::new(rule.clone(), grid), 0, 1)
}

fn universe(rule: &Rule, grid: Topology, update: RandomUpdate, engine: Engine) -> Universe {
    let mut universe = Universe::new(filled(rule, grid), rule.clone(), grid).unwrap();
    universe.set_random_update(update).unwrap();
    universe.set_options(Options { engine, ..Options::default() }).unwrap();
    universe
}

fn states(universe: &Universe) -> Vec<u8> {
    crate::PatternFile::from_universe(universe).to_matrix(None, u64::MAX).unwrap().0
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn random_updating_equals_the_reference((rule, update) in rules_and_updates(), grid in grids(), threads in 1..3usize) {
        let world = World { update, ..World::new(rule.clone(), grid) };
        assert_like_reference(&filled(&rule, grid), &world, &[Engine::Auto], threads, &[1, 3]);
    }

    #[test]
    fn a_board_that_is_read_often_equals_the_reference(rule in rules(), grid in grids()) {
        let mut reference = universe(&rule, grid, RandomUpdate::default(), Engine::Reference);
        reference.advance(3).unwrap();
        let world = World::new(rule.clone(), grid);
        for isa in Isa::available() {
            let mut run = Run::new(&filled(&rule, grid), &world, &Resources { isa, is_read_often: true, ..resources(Engine::Auto) });
            prop_assert_eq!(run.advance(3), reference.pattern());
            let mut frame = vec![9; states(&reference).len()];
            run.runner.copy_states(&Rect::of_grid(grid, &Rect::new(0, 0, 0, 0)), &mut frame).unwrap();
            prop_assert_eq!(frame, states(&reference));
        }
    }

    #[test]
    fn arrays_get_the_bits_of_their_generation((rule, update) in rules_and_updates(), width in 1..70usize, height in 1..9usize, start: u64) {
        let mut reference = universe(&rule, Topology::torus(width as u64, height as u64).unwrap(), update, Engine::Reference);
        reference.set_generation(start).unwrap();
        let mut cells = states(&reference);
        let mut stepper = BoardStepper::new(rule, Edges::Wrap, width, height, &Options::default()).unwrap();
        stepper.set_random_update(update, start).unwrap();
        for generations in [1, 2] {
            stepper.step(&mut cells, generations).unwrap();
        }
        reference.advance(3).unwrap();
        prop_assert_eq!(cells, states(&reference));
    }
}

#[test]
fn a_rule_of_another_family_is_updated_at_random() {
    let rule = "R2,C0,M1,S5..9,B5..7,NM".parse().unwrap();
    let grid = Topology::torus(30, 30).unwrap();
    let [before, by_rule, by_chance] = [0.0, 1.0, 0.5].map(|synchrony| {
        let mut universe = universe(&rule, grid, RandomUpdate::new(synchrony, 0.0, 0).unwrap(), Engine::Auto);
        universe.advance(1).unwrap();
        universe.pattern()
    });
    assert_eq!(before, filled(&rule, grid));
    let [kept, changed] = [&by_rule, &before].map(|other| by_chance.differing_cells(other));
    assert!((&kept & &changed).is_empty() && !kept.is_empty() && !changed.is_empty());
}

/// Stored links and published seeds rely on these cells.
#[test]
fn the_random_bits_never_change() {
    let update = RandomUpdate::new(0.7, 0.1, 5).unwrap();
    let mut universe = universe(&Rule::life(), Topology::torus(70, 2).unwrap(), update, Engine::Auto);
    universe.advance(3).unwrap();
    let rows = [
        "..O.....OO..OO.OOO.......OOO.O.......O.O...O.O.......O.O.OO..O..OO.O",
        "OO....O.....OO.....O.....OOO.O............O.O.......OO...O..O....OOO",
    ];
    assert_eq!(universe.pattern().shift(35, 1), rows.join("\n").parse());
}

#[test]
fn why_and_the_tint_tell_what_chance_does() {
    use crate::render::{Raster, Window};
    let update = RandomUpdate::new(0.5, 0.2, 0).unwrap();
    let now = universe(&Rule::life(), Topology::torus(10, 10).unwrap(), update, Engine::Auto);
    let mut next = now.clone();
    next.advance(1).unwrap();
    let tints = Raster::of_fates(&now, &Window::new(-6, -6, 0, 12, 12).unwrap());
    let mut shades = std::collections::HashMap::new();
    for (x, y) in (-5..5).flat_map(|y| (-5..5).map(move |x| (x, y))) {
        let found = explain(&now, x, y).unwrap();
        assert_eq!(found.next_state(), next.pattern().get(x, y));
        assert_eq!(matches!(found.fate(), Fate::IsBorn | Fate::Survives), found.next_state() == 1);
        let shade = tints.shades()[(12 * (y + 6) + x + 6) as usize];
        assert_eq!(*shades.entry(found.fate()).or_insert(shade), shade, "{found}");
    }
}

#[test]
fn what_random_updating_cannot_do_is_refused() {
    let noisy = RandomUpdate::new(1.0, 0.1, 0).unwrap();
    let refusal = |rule: &str, grid: &str| {
        let mut universe = Universe::new(Pattern::default(), rule.parse().unwrap(), grid.parse().unwrap()).unwrap();
        let message = universe.set_random_update(noisy).unwrap_err().to_string();
        assert_eq!(universe.random_update(), RandomUpdate::default());
        message
    };
    assert!(refusal("Life", "").contains("not the endless plane"));
    assert!(refusal("Life", ":T0,9").contains("not an endless tube"));
    assert!(refusal("/2/3", ":T9,9").contains("has 3 states"));
    assert!([-0.1, 1.1, f64::NAN].iter().all(|&bad| RandomUpdate::new(bad, 0.0, 0).is_err()));

    let mut universe = universe(&Rule::life(), Topology::torus(9, 9).unwrap(), noisy, Engine::Auto);
    assert!(universe.advance(10u64.pow(12)).unwrap_err().to_string().contains("far jump does not apply"));
    assert!(crate::identify(&universe).unwrap_err().to_string().contains("does not apply to random updating"));
    let tiles = universe.set_options(Options { engine: Engine::Tiles, ..Options::default() });
    assert!(tiles.unwrap_err().to_string().contains("cannot update cells at random"));
    assert_eq!(*universe.generation(), BigInt::ZERO);
}
