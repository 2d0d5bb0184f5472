use super::*;
use crate::work::{Progress, run_to_end};
use crate::{PatternFile, ReadOptions, Rule, Topology};

fn cells_of(text: &str, rule: &str) -> Vec<Cell> {
    let options = ReadOptions { rule: Some(rule.into()), ..ReadOptions::default() };
    list_cells(PatternFile::parse(text, &options).unwrap().pattern(), &Default::default()).unwrap()
}

fn codes(cells: &[Cell], rule: &str) -> Vec<String> {
    let mut recognizer = Recognizer::new(&rule.parse().unwrap(), Topology::plane()).unwrap();
    let start = Phase { cells: cells.to_vec(), odd: false };
    let cluster = run_to_end(recognizer.cluster(&start, 100, &mut Progress::none())).unwrap().expect("it repeats");
    let mut codes: Vec<String> = cluster.parts().map(|part| part.apgcode.unwrap().to_string()).collect();
    codes.sort();
    codes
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
    assert_eq!("W30".parse::<Rule>().unwrap().capabilities().symmetries().len(), 1);
    assert_eq!("B2/S013V".parse::<Rule>().unwrap().capabilities().symmetries().len(), 8);
    let code = codes(&cells_of("2A$2B!", "/2/3"), "/2/3");
    assert_eq!(code, ["xq1_03_3"]);
    assert_eq!(codes(&cells_of(&code[0], "/2/3"), "/2/3"), code);
}
