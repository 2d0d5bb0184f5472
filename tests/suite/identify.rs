//! What `identify` says of patterns whose nature is known.

use std::ops::ControlFlow;

use gliderlab::{
    BigInt, ErrorKind, Identification, IdentifyOptions, Kind, Options, PatternFile, Rect, Universe, identify_with,
};

use crate::support::{advanced, universe};

const GLIDER: &str = "bo$2bo$3o!";
const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";
const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$\
                          11bo3bo$12b2o!";
const SIMKIN_GUN: &str =
    "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!";

fn within(universe: &Universe, generations: Option<u64>) -> Identification {
    let mut options = IdentifyOptions::default();
    options.max_generations = generations;
    identify_with(universe, &options, |_| ControlFlow::Continue(())).unwrap()
}

fn of(pattern: &str, rule: &str) -> Identification {
    within(&universe(pattern, rule), None)
}

fn tally(found: &Identification) -> String {
    found.objects().iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

#[test]
fn periodic_patterns_in_every_family_of_rules() {
    let cases = [
        ("2o$2o!", "life", Kind::StillLife, 1, (0, 0)),
        ("3o$3o$3o$3b3o$3b3o$3b3o!", "life", Kind::Oscillator, 8, (0, 0)),
        ("bo2bo$o$o3bo$4o!", "life", Kind::Spaceship, 4, (-2, 0)),
        ("b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!", "life", Kind::Spaceship, 7, (-1, 0)),
        ("b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o!", "life", Kind::Spaceship, 10, (0, -1)),
        ("4bo$ob2o$b3o$3o$bobo!", "B2/S34H", Kind::Oscillator, 5, (0, 0)),
        ("2o$o$o$o$3bo!", "B2o/S2m34H", Kind::Spaceship, 4, (-2, -2)),
        ("obo$4bo$2bo$bo2bobo$3bo$5bo!", "B245/S3H", Kind::Spaceship, 10, (0, -2)),
        ("2A$2B!", "/2/3", Kind::Spaceship, 1, (0, -1)),
        (GLIDER, "B0123478/S01234678", Kind::Spaceship, 4, (1, 1)),
        ("o!", "B0/S", Kind::Oscillator, 2, (0, 0)),
    ];
    for (pattern, rule, kind, period, displacement) in cases {
        let found = of(pattern, rule);
        assert_eq!((found.kind(), found.period(), found.displacement()), (kind, Some(period), Some(displacement)));
        assert_eq!((found.lifespan(), found.objects().len()), (Some(0), 1), "{pattern}");
        let again = of(found.apgcode().unwrap(), rule);
        assert_eq!((again.apgcode(), again.period()), (found.apgcode(), found.period()), "{pattern}");
    }
}

#[test]
fn a_pentadecathlon_is_the_same_from_any_generation() {
    for generation in 0..15 {
        let found = within(&advanced(PENTADECATHLON, "life", generation), None);
        assert_eq!(found.to_string(), "Pentadecathlon: an oscillator of period 15.");
        assert_eq!(found.apgcode(), Some("xp15_4r4z4r4"));
    }
}

#[test]
fn two_gliders_twenty_cells_apart_are_two_gliders() {
    let found = of("bo19bo$2bo19bo$3o17b3o!", "life");
    assert_eq!((tally(&found).as_str(), found.name()), ("2 gliders", None));
    let places: Vec<&Rect> = found.objects_at_start().iter().map(|object| object.bounds()).collect();
    assert_eq!(places, [&Rect::new(0, 0, 3, 3), &Rect::new(20, 0, 3, 3)]);
}

#[test]
fn a_mixed_scene_is_listed() {
    let found = of("2o5b2o5b3o$2o5b2o9$21bo$22bo$20b3o!", "life");
    assert_eq!(found.to_string(), "2 blocks, 1 blinker, 1 glider.");
    assert_eq!((found.kind(), found.lifespan(), found.period()), (Kind::Settles, Some(0), Some(4)));
}

#[test]
fn a_loop_of_gliders_is_one_oscillator() {
    let playles_loop = "32b2o$32bobo$34bo4b2o$30b4ob2o2bo2bo$30bo2bo3bobob2o$33bobobobo$34b2obobo$38bo2$24b2o$25bo8bo$25\
        bobo5b2o$26b2o$40bo$41bo$39b3o4$36b2o$27b2o7bo$28b2o7b3o$27bo11bo2$65bo$63b3o$62bo$52bobo7b2o$53\
        b2o$53bo$70b2o$71bo$3b2o66bob2o$4bo9b2o47bo5b3o2bo$2bo10bobo47b2o3bo3b2o$2b5o8bo5b2o45b2obo$7bo1\
        3bo32b2o15bo$4b3o12bobo31bobo12b3o$3bo15b2o32bo13bo$3bob2o45b2o5bo8b5o$b2o3bo3b2o47bobo10bo$o2b3\
        o5bo47b2o9bo$2obo66b2o$3bo$3b2o$21bo$20b2o$11b2o7bobo$12bo$9b3o$9bo2$35bo11bo$35b3o7b2o$38bo7b2o\
        $37b2o4$33b3o$33bo$34bo$47b2o$40b2o5bobo$40bo8bo$49b2o2$36bo$35bobob2o$35bobobobo$32b2obobo3bo2b\
        o$32bo2bo2b2ob4o$34b2o4bo$40bobo$41b2o!";
    let found = of(playles_loop, "life");
    assert_eq!((found.kind(), found.period(), found.objects_at_start().len()), (Kind::Oscillator, Some(53), 1));
    assert!(found.apgcode().unwrap().starts_with("xp53_"));
}

#[test]
fn a_distant_collision_is_waited_for() {
    let on_course = "bo$2bo$3o198$200b2o$200b2o!";
    assert!(of(on_course, "life").lifespan().unwrap() > 780);
    let early = within(&universe(on_course, "life"), Some(500));
    assert_eq!((early.kind(), early.objects_at_start().len()), (Kind::Unknown, 2));
}

#[test]
fn methuselahs_have_their_published_lifespans() {
    let found = of("b2o$2o$bo!", "life");
    assert_eq!(
        found.to_string(),
        "R-pentomino: it settles after 1103 generations into 8 blocks, 6 gliders, 4 beehives, 4 blinkers, 1 boat, 1 loaf, 1 ship."
    );
    assert_eq!(of("bo$3bo$2o2b3o!", "life").lifespan(), Some(5206));
    assert_eq!(of("6bo$2o$bo3b3o!", "life").to_string(), "Diehard: it dies out after 130 generations.");
    assert_eq!(within(&universe("b2o$2o$bo!", "life"), Some(800)).kind(), Kind::Unknown);
    assert_eq!(of("x = 0, y = 0\n!", "life").kind(), Kind::Empty);
}

#[test]
fn guns_are_told_by_what_they_fire() {
    for (gun, period) in [(GOSPER_GUN, 30), (SIMKIN_GUN, 120)] {
        for generation in [0, 1001] {
            let found = within(&advanced(gun, "life", generation), None);
            assert_eq!((found.kind(), found.period(), tally(&found)), (Kind::Gun, Some(period), "1 glider".into()));
            let guns: Vec<_> = found.objects_at_start().iter().filter(|object| object.kind() == Kind::Gun).collect();
            assert_eq!(guns.iter().map(|gun| gun.label()).collect::<Vec<_>>(), [format!("period {period} gun")]);
        }
    }
}

#[test]
fn other_growth_is_not_a_gun() {
    let engine = of("6bo$4bob2o$4bobo$4bo$2bo$obo!", "life");
    assert_eq!((engine.kind(), engine.name()), (Kind::Growth, Some("Ten-cell infinite growth")));
    assert_eq!(within(&advanced("ten-cell-growth", "life", 700), None).name(), Some("block-laying switch engine"));
    assert_eq!(engine.apgcode(), Some("yl144_1_16_afb5f3db909e60548f086e22ee3353ac"));
    assert_eq!(of("2o$obo!", "B12/S0123").kind(), Kind::Growth);
}

/// Chris Cain's sawtooth is back at 181 cells in generations 6,960 and 849,120, and rises steadily in between.
#[test]
fn a_sawtooth_is_not_steady_growth() {
    let sawtooth = "5bob2o$5b2obo3$69b2obo$69bob2o$6bo$2o3bo3b3o$2o2bo6bo$5bo5bo$6b2ob2o$69b2o5b2o$69b2o5b2o2$72b2o$27b2o43b\
        2o$27b2o2$24b2o5b2o$24b2o5b2o16b2o$18bo30b2o9bobo$16bobo41bobobo$17b2o26b2o5b2o11b2o$45b2o5b2o10bo20$50b\
        o$39bo8b3o$39bobo5bo$39b2o6b2o3$45bo$44bobo$39bo3bo3bo$37b2o5b3o$38b2o2b2o3b2o11$17b4o24b2o$15b2o4b2o22b\
        2o$15b2o5bo$17b2obobo$22bo9bo4bo$18bo3bo7b2ob4ob2o$18bo4bo8bo4bo$20b3o3bo$20b2o4bo$26b2o$28bo$28b3o3$31b\
        o$30bob5o$29b2o5bo$29b2o3bo2bo$37bo$31b2obo2bo$34bo2bo$35b2o$35b2o!";
    assert_eq!(within(&universe(sawtooth, "life"), Some(12_000)).kind(), Kind::Unknown);
    let puffer = of("space-rake", "life").to_string();
    assert!(puffer.contains("It grows steadily, by 5 cells every 20 generations, for at least "), "{puffer}");
}

#[test]
#[ignore = "needs Golly's patterns"]
fn a_gun_of_25_000_cells_that_fires_long_ships_is_a_gun() {
    let path = "/usr/share/golly/Patterns/Life/Guns/Cordership-gun-p784.rle";
    let found = within(&PatternFile::read_path(path, &Default::default()).unwrap().into_universe().unwrap(), None);
    // It fires every 784 generations, but 133 of its cells take twice as long to come back.
    assert_eq!((found.kind(), found.period(), found.objects()[0].count()), (Kind::Gun, Some(1568), 2));
}

#[test]
fn a_scene_keeps_to_the_memory_budget() {
    let mut blocks = universe(&"2o2b2o$2o2b2o3$".repeat(2000), "life");
    let mut options = Options::default();
    options.memory = 3 << 20;
    blocks.set_options(options).unwrap();
    let error = gliderlab::identify(&blocks).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().starts_with("taking 16000 cells apart"), "{error}");
}

#[test]
fn bounded_boards() {
    for grid in [":T8,8", ":T1000,999", ":T0,20"] {
        let found = of(GLIDER, &format!("life{grid}"));
        assert_eq!((found.name(), found.period()), (Some("glider"), Some(4)), "{grid}");
    }
    let walled = of(GLIDER, "life:P10,10");
    assert_eq!((walled.kind(), tally(&walled)), (Kind::Settles, "1 block".into()));
    let klein = of(GLIDER, "life:K12*,10");
    assert_eq!((klein.kind(), tally(&klein)), (Kind::Oscillator, "1 glider".into()));

    assert_eq!(of("x = 8, y = 8\no6bo7$o6bo!", "life:T8,8").name(), Some("block"));
    assert_eq!(of("x = 8, y = 8\nb2o7$5b2o!", "life:K8*,8").name(), Some("block"));
    let round_the_world = of("x = 6, y = 2\n6o2$!", "life:T6,2");
    assert_ne!(round_the_world.kind(), Kind::Unknown);
    assert!(round_the_world.objects().iter().all(|row| row.apgcode().is_none()));

    let flashing = of("x = 0, y = 0\n!", "B0/S:T4,4");
    assert_eq!((flashing.kind(), flashing.period()), (Kind::Oscillator, Some(2)));
}

#[test]
fn objects_far_away_keep_their_place() {
    let mut far = universe(GLIDER, "life");
    let distance: BigInt = BigInt::from(1) << 100;
    far.set_pattern(far.pattern().shift(distance.clone(), -5).unwrap()).unwrap();
    assert_eq!(within(&far, None).objects_at_start()[0].bounds(), &Rect::new(distance, -5, 3, 3));
}

#[test]
fn it_can_be_cancelled() {
    let cancelled =
        identify_with(&universe("b2o$2o$bo!", "life"), &IdentifyOptions::default(), |_| ControlFlow::Break(()));
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[cfg(feature = "cli")]
#[test]
fn the_command_prints_the_agreed_json() {
    let expected = concat!(
        r#"{"kind":"spaceship","name":"glider","apgcode":"xq4_153","period":4,"dx":1,"dy":1,"lifespan":0,"#,
        r#""objects":[{"apgcode":"xq4_153","name":"glider","count":1}],"speed":"c/4 diagonal","#
    );
    let printed = crate::support::stdout(&["identify", GLIDER, "--json"]);
    assert!(printed.starts_with(expected), "{printed}");
}
