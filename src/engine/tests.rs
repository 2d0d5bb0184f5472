//! Every engine, instruction set and thread count against the reference engine.

mod far_jumps;
mod memory;
mod random;
mod ships;

use std::time::Duration;

use num_bigint::BigInt;
use proptest::prelude::*;

use super::registry::EngineEntry;
use super::*;
use crate::kernel::Isa;
use crate::pattern::low_bits;
use crate::pattern::soup::split_mix;
use crate::platform::Instant;
use crate::testing::{many_state_rules, range_rules, rules, seeded, soup_for};
use crate::{Pattern, Rect, Result, Rule, Topology, Transform};

/// An engine that is driven slice by slice, each with its deadline already past, so that it pauses all it can.
struct Run {
    runner: Runner,
    generation: BigInt,
}

impl Run {
    fn new(pattern: &Pattern, world: &World, resources: &Resources) -> Self {
        let mut runner = Runner::new(pattern.clone(), world.clone(), resources.clone()).unwrap();
        if resources.engine != Engine::Auto {
            runner.start(&BigInt::ZERO).unwrap();
        }
        Self { runner, generation: BigInt::ZERO }
    }

    /// A square soup on the plane.
    fn soup(rule: &Rule, side: u64, seed: u64, resources: &Resources) -> Self {
        Self::new(&soup_for(rule, side, side, seed), &on_plane(rule.clone()), resources)
    }

    fn try_advance(&mut self, generations: impl Into<BigInt>) -> Result<()> {
        let target = &self.generation + generations.into();
        let give_up = Instant::now() + Duration::from_secs(120);
        while self.generation < target {
            assert!(Instant::now() < give_up, "stuck at generation {}", self.generation);
            let remaining = &target - &self.generation;
            let slice =
                Slice { remaining: &remaining, generation: low_bits(&self.generation), deadline: Instant::now() };
            self.generation += self.runner.advance(&slice)?;
        }
        assert_eq!(self.generation, target);
        Ok(())
    }

    #[track_caller]
    fn advance(&mut self, generations: impl Into<BigInt>) -> Pattern {
        self.try_advance(generations).unwrap();
        let pattern = self.runner.pattern();
        assert_eq!((self.runner.population(), self.runner.bounds()), (pattern.population(), pattern.bounds()));
        pattern
    }
}

fn resources(engine: Engine) -> Resources {
    Resources {
        engine,
        threads: 1,
        memory: 1 << 30,
        extra_copies: 0,
        collections_left: u64::MAX,
        is_read_often: false,
        isa: Isa::available()[0],
    }
}

fn on_plane(rule: Rule) -> World {
    World::new(rule, Topology::plane())
}

/// Takes the steps on each engine with every instruction set, and compares the cells after each.
fn assert_like_reference(pattern: &Pattern, world: &World, engines: &[Engine], threads: usize, steps: &[u32]) {
    let mut reference = Run::new(pattern, world, &resources(Engine::Reference));
    let expected: Vec<Pattern> = steps.iter().map(|&step| reference.advance(step)).collect();
    for &engine in engines {
        for isa in Isa::available() {
            let mut run = Run::new(pattern, world, &Resources { isa, threads, ..resources(engine) });
            assert_eq!(&run.advance(0), pattern, "{engine} on {isa:?}");
            for (&step, expected) in steps.iter().zip(&expected) {
                assert_eq!(&run.advance(step), expected, "{engine} on {isa:?} at generation {}", run.generation);
            }
        }
    }
}

fn quick_engines(world: &World) -> Vec<Engine> {
    let engines = [Engine::Dense, Engine::Tiles, Engine::HashLife];
    engines.into_iter().filter(|&engine| EngineEntry::find(engine, world).is_some()).collect()
}

fn glider() -> Pattern {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

fn light_spaceship() -> Pattern {
    Pattern::from_cells([(1, 0), (4, 0), (0, 1), (0, 2), (4, 2), (0, 3), (1, 3), (2, 3), (3, 3)])
}

/// Gliders and light spaceships at seeded places in a square around the origin, heading every way.
fn fleet(count: u64, side: u64, seed: u64) -> Pattern {
    (0..count).fold(Pattern::default(), |fleet, index| {
        let [kind, turns, x, y] = [0, 1, 2, 3].map(|part| split_mix(seed, 4 * index + part));
        let ship = if kind.is_multiple_of(3) { light_spaceship() } else { glider() };
        let ship = (0..turns % 4).fold(ship, |ship, _| ship.transform(Transform::TurnClockwise));
        fleet.union(&ship.shift((x % side) as i64 - side as i64 / 2, (y % side) as i64 - side as i64 / 2).unwrap())
    })
}

/// A length within one of a multiple of `unit`.
fn around(unit: u64, most: u64) -> impl Strategy<Value = u64> {
    (1..=most, 0..3u64).prop_map(move |(count, nudge)| count * unit + nudge - 1)
}

fn board_sizes() -> impl Strategy<Value = (u64, u64)> {
    prop_oneof![
        3 => (1..12u64, 1..12u64),
        3 => (around(64, 3), prop_oneof![1..40u64, around(4, 8)]),
        1 => (1..4u64, around(128, 9)),
        1 => (around(64, 20), 1..20u64),
    ]
}

fn grids_of(sizes: impl Strategy<Value = (u64, u64)>) -> impl Strategy<Value = Topology> {
    (sizes, 0..14, -9..9).prop_map(|((w, h), kind, shift)| {
        let suffix = match kind {
            0..4 => format!("P{w},{h}"),
            4..8 => format!("T{w},{h}"),
            8 if shift % 2 == 0 => format!("T{w}{shift:+},{h}"),
            8 | 9 => format!("T{w},{h}{shift:+}"),
            10 => format!("K{w}*+{},{h}", shift & 1),
            11 => format!("K{w},{h}*+{}", shift & 1),
            12 => format!("C{w},{h}"),
            _ => format!("S{}", w.min(70)),
        };
        suffix.parse().unwrap()
    })
}

/// The plane, strips and tubes.
fn endless() -> impl Strategy<Value = Topology> {
    (1..20u64, 0..7usize).prop_map(|(side, kind)| {
        let grids = [format!("P{side},0"), format!("P0,{side}"), format!("T{side},0"), format!("T0,{side}")];
        grids.get(kind).map_or_else(Topology::plane, |suffix| suffix.parse().unwrap())
    })
}

fn untwisted() -> impl Strategy<Value = Topology> {
    (1..45u64, 1..25u64, any::<bool>())
        .prop_map(|(w, h, wraps)| if wraps { Topology::torus(w, h) } else { Topology::walls(w, h) }.unwrap())
}

/// A soup that fills the grid, or has the given length along an infinite axis.
fn filled(world: &World, length: u64, seed: u64) -> Pattern {
    let topology = world.topology;
    let (left, top) = world.topology.top_left();
    let width = topology.width().unwrap_or(length);
    let height = topology.height().unwrap_or(length);
    soup_for(&world.rule, width, height, seed).shift(left, top).unwrap()
}

fn far_offsets() -> impl Strategy<Value = BigInt> {
    (-200..200, -1..=1, 0..300u32).prop_map(|(near, sign, bits)| (BigInt::from(sign) << bits) + near)
}

fn steps(longest: u32) -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(prop_oneof![1..5u32, 1..longest], 1..4)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn bounded_boards_equal_the_reference(rule in rules(), topology in grids_of(board_sizes()), seed: u64, steps in steps(20)) {
        let world = World::new(rule, topology);
        assert_like_reference(&filled(&world, 0, seed), &world, &quick_engines(&world), 1, &steps);
    }

    #[test]
    fn ranges_equal_the_reference(rule in range_rules(4), topology in prop_oneof![endless(), untwisted()], far in far_offsets(), threads in 1..3usize, seed: u64, steps in prop::collection::vec(1..4u32, 1..3)) {
        let world = World::new(rule, topology);
        let pattern = filled(&world, 14, seed).shift(if topology.width().is_none() { far } else { BigInt::ZERO }, 0).unwrap();
        assert_like_reference(&pattern, &world, &quick_engines(&world), threads, &steps);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn strips_and_tubes_equal_the_reference(rule in rules(), kind in 0..4, side in 1..9u64, far in far_offsets(), seed: u64, steps in steps(150)) {
        let (width, height) = if kind % 2 == 0 { (side, 0) } else { (0, side) };
        let topology = if kind < 2 { Topology::walls(width, height) } else { Topology::torus(width, height) }.unwrap();
        let world = World::new(rule, topology);
        let (dx, dy) = if width == 0 { (far, BigInt::ZERO) } else { (BigInt::ZERO, far) };
        assert_like_reference(&filled(&world, 20, seed).shift(dx, dy).unwrap(), &world, &quick_engines(&world), 1, &steps);
    }

    #[test]
    fn the_plane_equals_the_reference(rule in rules(), size in (1..70u64, 1..30u64), x in far_offsets(), y in far_offsets(), seed: u64, steps in steps(24)) {
        let pattern = soup_for(&rule, size.0, size.1, seed).shift(x, y).unwrap();
        assert_like_reference(&pattern, &on_plane(rule), &[Engine::Tiles, Engine::HashLife], 1, &steps);
    }

    #[test]
    fn many_states_equal_the_reference_on_grids(rule in many_state_rules(), topology in grids_of((1..40u64, 1..40u64)), threads in 1..3usize, seed: u64, steps in steps(20)) {
        let world = World::new(rule, topology);
        assert_like_reference(&filled(&world, 0, seed), &world, &quick_engines(&world), threads, &steps);
    }

    #[test]
    fn many_states_equal_the_reference_without_end(rule in many_state_rules(), topology in endless(), far in far_offsets(), threads in 1..3usize, seed: u64, steps in steps(40)) {
        let world = World::new(rule, topology);
        let pattern = filled(&world, 20, seed).shift(if topology.width().is_none() { far } else { BigInt::ZERO }, 0).unwrap();
        assert_like_reference(&pattern, &world, &[quick_engines(&world), vec![Engine::Auto]].concat(), threads, &steps);
    }

    #[test]
    fn long_runs_agree_across_steps_threads_and_switches(rule in rules(), seed: u64, threads in 1..4usize, steps in prop::collection::vec((1..90u32, any::<bool>()), 1..6)) {
        let mut switching = Run::soup(&rule, 150, seed, &Resources { threads, ..resources(Engine::Tiles) });
        switching.runner.standby = EngineEntry::find(Engine::HashLife, &switching.runner.world);
        for &(step, switches) in &steps {
            switching.advance(step);
            if switches {
                prop_assert!(switching.runner.switch());
            }
        }
        for engine in [Engine::Tiles, Engine::HashLife, Engine::Auto] {
            let in_one_go = Run::soup(&rule, 150, seed, &Resources { threads, ..resources(engine) }).advance(switching.generation.clone());
            prop_assert_eq!(in_one_go, switching.advance(0), "{}", engine);
        }
    }

    #[test]
    fn settling_soups_wake_when_they_should(seed: u64, steps in prop::collection::vec(prop_oneof![1..20u32, 1..2000u32], 1..12)) {
        let [mut tiles, mut hashlife] = [Engine::Tiles, Engine::HashLife].map(|engine| Run::soup(&Rule::life(), 50, seed, &resources(engine)));
        for step in steps {
            prop_assert_eq!(tiles.advance(step), hashlife.advance(step));
        }
    }

    #[test]
    fn ships_cross_every_kind_of_edge(topology in grids_of((60..200u64, 60..200u64)), count in 1..6u64, seed: u64, steps in prop::collection::vec(1..900u32, 1..4)) {
        let world = World::new(Rule::life(), topology);
        let ships = fleet(count, 44, seed);
        let mut dense = Run::new(&ships, &world, &resources(Engine::Dense));
        let engines = quick_engines(&world).into_iter().skip(1).chain([Engine::Auto]);
        let mut runs = Vec::from_iter(engines.map(|engine| Run::new(&ships, &world, &resources(engine))));
        for step in steps {
            let expected = dense.advance(step);
            for run in &mut runs {
                prop_assert_eq!(&run.advance(step), &expected, "{} on {}", run.runner.resources.engine, topology);
            }
        }
    }

    #[test]
    fn edits_between_steps_take_effect(rule in rules(), seed: u64, edits in prop::collection::vec((1..12u32, -40..40, -40..40), 1..4)) {
        let start = soup_for(&rule, 12, 12, seed);
        let results = [Engine::Reference, Engine::Tiles, Engine::HashLife, Engine::Auto].map(|engine| {
            let mut run = Run::soup(&rule, 12, seed, &resources(engine));
            for &(step, x, y) in &edits {
                let edited = run.advance(step).union(&start.shift(x, y).unwrap());
                run.runner.set_pattern(edited);
            }
            run.advance(3)
        });
        prop_assert!(results.iter().all(|result| *result == results[0]));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    /// These are too large for the reference engine. Tiles, which it vouches for, run the board with a copy of itself
    /// all around, and single generations, which it also vouches for, stand in for deep passes between walls.
    #[test]
    fn deep_passes_and_threads_change_nothing(rule in rules(), width in around(64, 50), height in around(512, 4), threads in 1..4usize, seed: u64, generations in 9..30u32) {
        prop_assume!(!rule.births_from_nothing());
        let width = width.max(1000);
        let [torus, walls] = [Topology::torus, Topology::walls].map(|grid| World::new(rule.clone(), grid(width, height).unwrap()));
        let (left, top) = torus.topology.top_left();
        let pattern = Pattern::soup(width, height, 0.4, seed, u64::MAX).unwrap().shift(left, top).unwrap();
        let surroundings = Rect::new(left - 30, top - 30, width + 60, height + 60);
        let copy = |index: i64| pattern.shift((index % 3 - 1) * width as i64, (index / 3 - 1) * height as i64).unwrap().crop(&surroundings);
        let surrounded = (0..9).fold(Pattern::default(), |all, index| all.union(&copy(index)));
        let wrapped = Run::new(&surrounded, &on_plane(rule), &resources(Engine::Tiles)).advance(generations).crop(&Rect::new(left, top, width, height));
        let mut singly = Run::new(&pattern, &walls, &resources(Engine::Dense));
        (0..generations).for_each(|_| singly.try_advance(1).unwrap());
        for (world, expected) in [(&torus, wrapped), (&walls, singly.advance(0))] {
            for isa in Isa::available() {
                let resources = Resources { isa, threads, ..resources(Engine::Dense) };
                prop_assert!(Run::new(&pattern, world, &resources).advance(generations) == expected, "{:?} {}", isa, world.topology);
            }
        }
    }
}

#[test]
fn sums_beyond_16_bits_are_exact() {
    let world = World::new("R16,C0,S28000-36000,B30000-70000,NG".parse().unwrap(), Topology::torus(40, 3).unwrap());
    assert_like_reference(&filled(&world, 0, 1), &world, &[Engine::Tiles], 1, &[1]);
}

#[test]
fn an_irregular_neighbourhood_is_stepped_in_strips() {
    let rule: Rule = format!("R4,C0,S9-20,B10-14,N@{}", "9D3A6".repeat(4)).parse().unwrap();
    let world = World::new(rule, Topology::torus(32, 32).unwrap());
    let pattern = filled(&world, 0, 1);
    assert_like_reference(&pattern, &world, &[Engine::Tiles], 2, &[2]);

    // The board lies on four tiles, and each slice steps one area.
    let mut runner = Run::new(&pattern, &world, &resources(Engine::Tiles)).runner;
    let slice = Slice { remaining: &1.into(), generation: 0, deadline: Instant::now() };
    let slices =
        1 + std::iter::repeat_with(|| runner.advance(&slice).unwrap()).take_while(|done| *done == BigInt::ZERO).count();
    assert!(slices > 4, "{slices}");
}

#[test]
fn a_tube_has_no_end_within_reach_of_the_tiles() {
    let tube = World::new(Rule::life(), Topology::torus(0, 100).unwrap());
    let far_apart = glider().union(&glider().shift((1i64 << 62) - 20, 0).unwrap());
    assert_like_reference(&far_apart, &tube, &[Engine::Tiles], 1, &[120]);
}

/// This is small enough for Miri, which runs it on the portable kernel.
#[test]
fn a_small_soup_runs_through_every_circuit_and_engine() {
    for rule in ["B3/S23", "B36/S23", "B3/S2-i34q", "345/2/4H"] {
        let torus = World::new(rule.parse().unwrap(), Topology::torus(6, 6).unwrap());
        assert_like_reference(&filled(&torus, 0, 1), &torus, &[Engine::Dense], 1, &[2]);
    }
    let soup = soup_for(&Rule::life(), 6, 6, 1);
    assert_like_reference(&soup, &on_plane(Rule::life()), &[Engine::Tiles, Engine::HashLife], 1, &[1]);
}
