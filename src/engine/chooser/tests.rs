//! The chooser's decisions, on a fake clock.

use super::*;

const OPERATION: f64 = 0.8e-9;

fn cell() -> Pattern {
    Pattern::from_cells([(0, 0)])
}

/// Plays out a run on a fake clock. The tiles take a microsecond for a generation, and HashLife delivers nothing
/// until it has had `warm_up` in one turn, and then everything. All of it takes `slowdown` times as long.
/// Returns the time taken, and the engine that finished.
fn play(pattern: &Pattern, generations: u64, warm_up: f64, slowdown: u32) -> (f64, Role) {
    let [operation, tile_cost, warm_up] = [OPERATION, 1e-6, warm_up].map(|time| time * f64::from(slowdown));
    let mut chooser = Chooser::new(pattern, FlatEngine::Tiles, &1.into(), operation);
    let mut engine = Role::Flat;
    let mut left = generations;
    let mut clock = 0.0;
    while left > 0 {
        if chooser.calls_for_switch(engine, &left.into(), None) {
            engine = if engine == Role::Flat { Role::Adaptive } else { Role::Flat };
            chooser.record_switch(engine, true, Duration::ZERO, &1.into());
        }
        let time = chooser.until_next_decision().min(Duration::from_millis(20) * slowdown);
        let done = match engine {
            Role::Flat => left.min((time.as_secs_f64() / tile_cost) as u64),
            _ => left * u64::from(chooser.turn_time >= warm_up),
        };
        chooser.record(engine, &done.into(), time, || 1.into());
        left -= done;
        clock += time.as_secs_f64();
    }
    (clock, engine)
}

#[test]
fn little_is_lost_on_hashlife_when_it_never_pays() {
    for (pattern, most) in [(Pattern::soup(100, 100, 0.5, 1, u64::MAX).unwrap(), 11.0), (cell(), 13.0)] {
        let (time, engine) = play(&pattern, 10_000_000, f64::MAX, 1);
        assert!(engine == Role::Flat && time < most, "{time}");
    }
}

#[test]
fn a_probe_ends_a_trial_that_only_seemed_to_win() {
    let mut chooser = Chooser::new(&cell(), FlatEngine::Tiles, &1_000_000_000.into(), OPERATION);
    let remaining = BigInt::from(1_000_000);
    // HashLife takes a microsecond for a generation. The population grows, but the tiles would take half of that.
    let loses = |turn: u32| {
        chooser.record(Role::Adaptive, &1000.into(), Duration::from_millis(1), || (200 * turn).into());
        if chooser.calls_for_probe(Role::Adaptive).is_some() {
            chooser.record_probe(Some((100.into(), Duration::from_micros(50))));
        }
        chooser.calls_for_switch(Role::Adaptive, &remaining, None)
    };
    assert!((1..1000).any(loses));
}

#[test]
fn a_built_pattern_is_given_time_to_repeat() {
    let (time, engine) = play(&cell(), 100_000, 0.005, 1);
    assert!(engine == Role::Adaptive && time < 0.03, "{time}");
}

#[test]
fn a_slower_machine_makes_the_same_choices() {
    for (generations, warm_up) in [(300, 1e-5), (30_000, 1e-3), (30_000, 0.01), (3_000_000, 0.1)] {
        let [quick, slow] = [1, 50].map(|slowdown| play(&cell(), generations, warm_up, slowdown));
        assert!(slow.1 == quick.1 && (slow.0 / quick.0 - 50.0).abs() < 2.0, "{quick:?} {slow:?}");
    }
}

#[test]
fn many_single_steps_do_not_stand_in_the_way_of_a_jump() {
    let mut chooser = Chooser::new(&cell(), FlatEngine::Tiles, &1.into(), OPERATION);
    chooser.record_start(Duration::from_millis(5));
    for _ in 0..10_000 {
        assert!(!chooser.calls_for_switch(Role::Flat, &1.into(), None));
        chooser.record(Role::Flat, &1.into(), Duration::from_millis(5), || 1.into());
    }
    assert!(chooser.calls_for_switch(Role::Flat, &1000.into(), None));
}

#[test]
fn only_a_very_long_jump_starts_in_hashlife() {
    let starts_flat =
        |generations: u64| Chooser::new(&cell(), FlatEngine::Tiles, &generations.into(), OPERATION).starts_flat;
    assert!(starts_flat(100_000) && !starts_flat(1 << 30));
}

#[test]
fn a_slow_start_is_got_over_when_the_tiles_are_hopeless() {
    let (time, engine) = play(&cell(), 1 << 50, 5.0, 1);
    assert!(engine == Role::Adaptive && time < 20.0, "{time}");
}
