use proptest::prelude::*;

use super::names::named_codes;
use super::physics::Physics;
use super::*;
use crate::engine::World;
use crate::engine::reference::next_generation;
use crate::testing::seeded;
use crate::{PatternFile, ReadOptions, Rule, Topology};

fn cells_of(text: &str, rule: &str) -> Vec<Cell> {
    let options = ReadOptions { rule: Some(rule.into()), ..ReadOptions::default() };
    list_cells(PatternFile::parse(text, &options).unwrap().pattern(), &Default::default()).unwrap()
}

fn codes(cells: &[Cell], rule: &str) -> Vec<String> {
    let mut catalog = Catalog::new(&rule.parse().unwrap(), Topology::plane()).unwrap();
    let cluster = catalog.recognize(cells, false, 100, &mut || Ok(())).unwrap().expect("it repeats");
    let mut codes: Vec<String> = cluster.parts().map(|part| part.apgcode.unwrap().to_string()).collect();
    codes.sort();
    codes
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn lists_step_as_the_reference_engine_does(
        rule in prop::sample::select(vec![
            "B3/S23", "B1/S0", "B2/S34H", "B13/S01V", "B2-a/S12", "345/2/4", "B013/S23", "B0123478/S01234678", "W30",
        ]),
        grid in prop::sample::select(vec![
            "", ":P5,4", ":T5,4", ":T1,2", ":T0,3", ":P4,0", ":T6+2,4", ":T5,4-1", ":K6*+1,4", ":K5,4*", ":C5,4", ":S4",
        ]),
        places in prop::collection::vec((-4..4i64, -4..4i64, 0..3u16), 0..40),
        odd: bool,
    ) {
        let world = World { rule: rule.parse().unwrap(), topology: grid.parse().unwrap() };
        let Some(physics) = Physics::new(&world.rule, world.topology) else {
            prop_assert!(world.rule.births_from_nothing() && world.topology.is_bounded());
            return Ok(());
        };
        let places = places.into_iter().filter(|&(x, y, _)| seams::on_grid(world.topology, x, y));
        let cells = places.map(|(x, y, state)| ((x, y), (1 + state % (world.rule.states() - 1)) as u8)).collect();
        let listed = |cells: &crate::engine::reference::Cells| {
            let mut list: Vec<Cell> = cells.iter().map(|(&(x, y), &state)| Cell { x, y, state }).collect();
            list.sort();
            list
        };
        prop_assert_eq!(physics.step(&listed(&cells), odd), listed(&next_generation(&world, &cells, odd)));
    }
}

#[test]
fn each_named_code_is_canonical_from_another_phase_and_orientation() {
    let catalog = Catalog::new(&Rule::life(), Topology::plane()).unwrap();
    let periodic: Vec<_> = named_codes().filter(|(code, _)| code.starts_with('x')).collect();
    assert!(periodic.len() > 100);
    for (code, name) in periodic {
        let later = catalog.advanced(cells_of(code, "life"), false, 3);
        let mut turned: Vec<Cell> = later.iter().map(|cell| Cell { x: -cell.y, y: cell.x + 7, state: 1 }).collect();
        turned.sort();
        assert_eq!(codes(&turned, "life"), [code], "{name}");
    }
}

#[test]
fn parts_that_do_not_need_each_other_are_separated() {
    let cases: [(&str, &[&str]); 4] = [
        ("2ob2o$2ob2o!", &["xs4_33"; 2]),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", &["xp2_7"; 4]),
        ("2o3bo$2o3bo$5bo!", &["xp2_7", "xs4_33"]),
        ("2o$o2bo$2b2o!", &["xs6_39c"]),
    ];
    for (rle, expected) in cases {
        assert_eq!(codes(&cells_of(rle, "life"), "life"), expected, "{rle}");
    }
    let in_three_but_not_in_two = "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!";
    let parts = codes(&cells_of(in_three_but_not_in_two, "life"), "life");
    assert_eq!(parts, ["xs4_33", "xs6_bd", "xs6_bd", "xs8_32qk", "xs8_32qk"]);
}

#[test]
fn hexagons_have_twelve_orientations() {
    let rule = "B2o/S2m34H";
    let mut cells = cells_of("2o$o$o$o$3bo!", rule);
    let expected = codes(&cells, rule);
    assert!(expected[0].starts_with("xq4_"), "{expected:?}");
    for _ in 0..5 {
        cells = cells.iter().map(|cell| Cell { x: cell.x - cell.y, y: cell.x, state: 1 }).collect();
        cells.sort();
        assert_eq!(codes(&cells, rule), expected);
    }
}

#[test]
fn a_code_keeps_to_the_symmetries_of_its_rule_and_can_be_read_back() {
    assert_eq!(code::symmetries(&"W30".parse().unwrap()).len(), 1);
    assert_eq!(code::symmetries(&"B2/S013V".parse().unwrap()).len(), 8);
    let code = codes(&cells_of("2A$2B!", "/2/3"), "/2/3");
    assert_eq!(code, ["xq1_03_3"]);
    assert_eq!(codes(&cells_of(&code[0], "/2/3"), "/2/3"), code);
}
