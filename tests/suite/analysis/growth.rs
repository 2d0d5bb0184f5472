use std::ops::ControlFlow;

use gliderlab::{Growth, IdentifyOptions, Kind, PatternFile, Tally, identify, identify_with};

use super::of;
use crate::support::universe;

const HWSS_GUN: &str = "6b3o$7bob3o$6b2o2bo2bo$6b5o3bo$7bo4b3o30b3o$12bo29b3obo$7bo32bo2bo2b2o$6bobo30bo3b5o$7bo31b3o4bo$13b2o26bo$13b\
    2o31bo$45bobo$b2o43bo$b2o36b2o$39b2o2$51b2o$8b3o40b2o$7bo3bo$6bo5bo$6bo5bo$6bo5bo30b3o$7bo3bo30bo3bo$8b3o30bo5\
    bo$41bo5bo$2b2o7b2o28bo5bo$3bo7bo30bo3bo$3o9b3o28b3o$o13bo9bo$22bobo16b2o7b2o$23b2o17bo7bo$39b3o9b3o$29bo9bo13\
    bo$29bobo$29b2o4$18b2o$15bo$14bobo2b2o$12bobob3o2bo$12bo2b6o$15b2ob2o6b2o$14b6o2bo2bobo$13bo2b3obobo3bo$14b2o2\
    bobo$19bo$15b2o!";
const BACKRAKE_3: &str = "4b3o6bo5bo6b3o4b$4bo2bo4b3o3b3o4bo2bo4b$4bo7bob2ob2obo7bo4b$4bo3bo15bo3bo4b$4bo3bo15bo3bo4b$4bo5bo2bo5bo2bo5bo\
    4b$5bobo3b2obo3bob2o3bobo5b$12b2o5b2o12b4$2b3o23b3o2b$bo2bo23bo2bob$4bo23bo4b$o3bo23bo3bo$o3bo23bo3bo$4bo23bo4\
    b$bobo25bobob20$5b3o17b3o5b$4bo2bo17bo2bo4b$7bo17bo7b$3bo3bo17bo3bo3b$7bo17bo7b$4bobo19bobo4b55$7b3o13b3o7b$6b\
    o2bo13bo2bo6b$9bo13bo9b$5bo3bo13bo3bo5b$9bo13bo9b$6bobo15bobo!";
const BLINKER_PUFFER_2: &str = "13b3ob$12b5o$11b2ob3o$12b2o3b3$9bobo5b$2bo5bo2bo5b$b5o3bobo5b$2o3b2ob2o7b$bo7bo7b$2b2o2bo2bo7b$10bo6b$2b2o2bo2\
    bo7b$bo7bo7b$2o3b2ob2o7b$b5o3bobo5b$2bo5bo2bo5b$9bobo5b3$12b2o3b$11b2ob3o$12b5o$13b3o!";
const PUFFERFISH_COMPANION: &str = "3bo7bo$2b3o5b3o$b2o2bo3bo2b2o$3b3o3b3o2$4bo5bo$2bo2bo3bo2bo$o5bobo5bo$2o4bobo4b2o$6bobo$3bobo3bobo$4bo5bo4$15b\
    o$4b2o3b2o3b3o$4b2o3b2o2bo2b2o$13bo3bo$17bo$16bo$11bobo$4b2o7bo$4b2o$13b2o$11bobo$12bo!";
const PERIOD_154_PUFFER: &str = "19bo11bo$18bobo9bobo$17b2ob2o7b2ob2o$17bo15bo$17b3o2bo5bo2b3o$15bo7bo3bo7bo$16b2o2b2ob2ob2ob2o2b2o$16bobo4bo3b\
    o4bobo$13b3ob3o2b2o3b2o2b3ob3o$13b2ob4ob3o3b3ob4ob2o$14b4o4b2o3b2o4b4o$15bo5b2o5b2o5bo$19bo2bo5bo2bo$18b3obo5b\
    ob3o$17bo5b2ob2o5bo$16b3ob2ob2ob2ob2ob3o$13b2ob2o15b2ob2o$12b2ob2ob2ob4ob4ob2ob2ob2o$22b2o3b2o$13bo23bo$10b2ob\
    2o6bo7bo6b2ob2o$11b2o8b2o5b2o8b2o2$22b3ob3o$9bo31bo$8b3o29b3o$7b2ob2o12b3o12b2ob2o$6b3o14bo3bo14b3o$6b2o14bo5b\
    o14b2o$6b3o15bobo15b3o$8bo14bobobo14bo$24bobo$7b2o13b2obob2o13b2o$4b2obo13bobobobobo13bob2o$4bo2bo12bobo5bobo1\
    2bo2bo$6bo17b3o17bo$2b2o16b2o2b3o2b2o16b2o$bob2o41b2obo$bob2o41b2obo$2o47b2o$2obo43bob2o$2b3o41b3o$2b3o41b3o!";
const BOATSTRETCHER: &str = "10bo10b$9b2o10b$9bobo3bo5b$13b2o6b$14bo2bo3b$12b2obo2bo2b$8b3ob2o4bo2b$7bo2bo4bo5b$6bo4bo4b2o3b$b2o3bo5bobob2o\
    3b$2o4b2o9bo3b$2bo5bo9bo2b$5b2o2bo6b3o2b$3bob2o11bobo$3b2o4bo9b2o$2bo2bobo13b$8b2o2bo8b$4bo3b3obo8b$5b2o4b3o7b\
    $14bo6b$13b2o!";
const WICKSTRETCHER: &str = "26bobo9b$26bo2bo8b$10bo15bo3bo7b$9bobo18b2o6b$2bo4b3obo5bo14bo5b$bobo2bo4b2o3bobo7b2o2bob2o4b$bobo2bob2o3bo3bo\
    8b3o2b3o3bo$2ob2obobob2o8bo12bo2b2o$bo4b2o4b2o3bob2o12b2o2bo$bob2o2bo3bobob2o2bob2ob3o11b$2bo3b3obobo2bo4bo3b3\
    o11b$3b2o3bobo2bo5b2o12b2o2bo$5b2obob2obobo3bo13bo2b2o$5bob2obo2bob2o4bo4b3o2b3o3bo$11b2o7b2o4b2o2bob2o4b$32bo\
    5b$30b2o6b$26bo3bo7b$26bo2bo8b$26bobo!";
const LIMITED_SPACEFILLER: &str = "2bobobob4obobo$bob2obo2bo2b2o$2bobo4b3ob3o$3obo5bob2o$3o4b2o4b3o$2o5b8o$bo2bo5b3o$o2b2o4bo2b2o$o2bobob3o4bo$2o\
    2b4o3b3o$3o2b2obo3b4o$3bo5bob2ob2o$o4b6o2b2o$4ob3obob2o$2b4ob2o3bobo$ob2o4b4ob2o!";
const MAX: &str = "20b3o$19bo2bo$19bo2bo$13b3o3bo3bo$12bo2bo2bo3bo$5b2o4bo3bo2bo6bo$5bo5bo10bo3bo$2b4o7bo3bobo2b5o$2bo7bobo11bo$4\
    bo2b2ob3ob2o$6bo3bobobo2bo2b2obo$b2obo3bobo2bo2bobo3bob2o$3bob2o2bo2bobobo3bo$11b2ob3ob2o2bo$2bo11bobo7bo$5o2b\
    obo3bo7b4o$o3bo10bo5bo$bo6bo2bo3bo4b2o$4bo3bo2bo2bo$3bo3bo3b3o$4bo2bo$4bo2bo$4b3o!";

/// `expected` has the class, the period, the move, the start of the apgcode, and the output of a period.
fn assert_grows(pattern: &str, expected: &str) {
    let found = of(pattern, "life");
    let code = found.apgcode().unwrap().rsplit_once('_').unwrap().0;
    let output = Vec::from_iter(found.objects().iter().map(Tally::to_string)).join(", ");
    let moved = found.displacement().unwrap_or_default();
    assert_eq!(
        format!("{} {} {moved:?} {code} {output}", found.growth().unwrap(), found.period().unwrap()).trim(),
        expected
    );
}

#[test]
fn guns_and_rakes() {
    assert_grows("gosper-gun", "gun 30 (0, 0) yl30_1_5 1 glider");
    assert_grows(HWSS_GUN, "gun 48 (0, 0) yl48_2_31 1 heavyweight spaceship");
    assert_grows(BACKRAKE_3, "rake 64 (0, -32) yl64_1_20 4 gliders");
    assert_eq!(of("gosper-gun", "life").apgcode(), Some("yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03"));
    assert_eq!(of(HWSS_GUN, "life").apgcode(), Some("yl48_2_31_1ab449a00e59d5994ce4770c23f86067"));
}

#[test]
fn puffers_have_the_period_of_their_cells() {
    assert_grows(BLINKER_PUFFER_2, "puffer 8 (-4, 0) yl8_1_3 1 blinker");
    assert_grows(PUFFERFISH_COMPANION, "puffer 36 (0, -18) yl36_1_22 4 blocks, 1 beehive");
    assert_grows(PERIOD_154_PUFFER, "puffer 154 (0, -66) yl154_1_94 10 blinkers, 10 blocks, 2 beehives, 2 ships");
    assert_grows("6bo$4bob2o$4bobo$4bo$2bo$obo!", "puffer 288 (-24, -24) yl144_1_16 8 blocks");
}

#[test]
fn the_puffer_train_has_period_140() {
    let output = "44 blinkers, 28 beehives, 16 blocks, 8 loaves, 4 boats";
    assert_grows(
        "b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!",
        &format!("puffer 140 (0, -70) yl210_1_660 {output}"),
    );
}

#[test]
fn wickstretchers() {
    assert_grows(BOATSTRETCHER, "wickstretcher 4 (-1, -1) yl4_1_4");
    assert_grows(WICKSTRETCHER, "wickstretcher 4 (1, 0) yl20_1_8");
}

#[test]
fn quadratic_growth() {
    for (pattern, period, rise) in [(MAX, 4, 8), ("breeder", 960, 2400)] {
        let found = of(pattern, "life");
        assert_eq!(
            (found.kind(), found.growth(), found.period()),
            (Kind::Growth, Some(Growth::Quadratic), Some(period))
        );
        assert!(found.to_string().contains(&format!("it gains {rise} cells more")), "{found}");
    }
    assert_eq!(of("pulsar", "life").growth(), None);
}

#[test]
fn growth_that_stops_is_not_growth() {
    let soup = universe(LIMITED_SPACEFILLER, "B2-a5/S1e2-a35678");
    assert_eq!(identify(&soup).unwrap().kind(), Kind::Settles);
    let mut options = IdentifyOptions::default();
    options.max_generations = Some(6500);
    let early = identify_with(&soup, &options, |_| ControlFlow::Continue(())).unwrap();
    assert!(early.kind() == Kind::Unknown && early.to_string().contains("has stopped rising"), "{early}");
}

#[test]
#[ignore = "needs Golly's patterns"]
fn spiral_growth_settles() {
    let file = PatternFile::read_path("/usr/share/golly/Patterns/Life-Like/spiral-growth.rle", &Default::default());
    let found = identify(&file.unwrap().into_universe().unwrap()).unwrap();
    assert_eq!((found.kind(), found.period()), (Kind::Settles, Some(2)));
}
