use std::fs;
use std::ops::ControlFlow;

use gliderlab::library::{self, Category};
use gliderlab::{
    IdentifyOptions, Names, Neighborhood, ReadOptions, Rule, Topology, Transform, Universe, identify, identify_with,
};

use super::{cells, of};
use crate::support::advanced;

/// A pattern some generations on, and turned.
fn in_disguise(pattern: &str, rule: &str, generations: u32) -> Universe {
    let mut later = advanced(pattern, rule, generations);
    let is_hexagonal = later.rule().neighborhood() == Neighborhood::Hexagonal;
    let turn = if is_hexagonal { Transform::FlipDiagonal } else { Transform::TurnClockwise };
    later.set_pattern(later.pattern().transform(turn).shift(7, -100).unwrap()).unwrap();
    later
}

#[test]
fn each_of_over_600_named_objects_is_known_in_another_phase_and_orientation() {
    let lines = include_str!("../../../src/objects/names.txt").lines().filter(|line| line.starts_with('x'));
    let named = Vec::from_iter(lines.map(|line| line.split_once(' ').unwrap()));
    assert!(named.len() > 600);
    for (code, name) in named {
        let found = identify(&in_disguise(code, "life", 3)).unwrap();
        assert_eq!((found.apgcode(), found.name()), (Some(code), Some(name)));
    }
}

#[test]
fn each_library_pattern_is_named_in_another_phase_and_orientation() {
    let mut options = IdentifyOptions::default();
    options.max_generations = Some(200);
    let mut unnamed = Vec::new();
    for entry in library::all() {
        let generations = if entry.category() == Category::Methuselah { 0 } else { 3 };
        let found =
            identify_with(&in_disguise(entry.id(), entry.rule(), generations), &options, |_| ControlFlow::Continue(()));
        let name = found.unwrap().name();
        unnamed.extend(name.is_none().then_some(entry.id()));
    }
    assert_eq!(unnamed, [""; 0]);
    assert_eq!(identify(&in_disguise("gosper-gun", "life", 1001)).unwrap().name(), Some("Gosper glider gun"));
    let gun_and_more = cells("gosper-gun") | cells("pulsar").shift(-40, -40).unwrap();
    assert_eq!(identify(&Universe::new(gun_and_more, Rule::life(), Topology::plane()).unwrap()).unwrap().name(), None);
    assert_eq!(of("bo$2o$b2o!", "life").name(), Some("R-pentomino"));
    assert_eq!(of("bo$2o$b2o!", "highlife").name(), None);
}

#[test]
fn a_folder_of_patterns_gives_names() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("dancer.rle", "b3o$3o!"),
        ("a.rle", "#N My <seed>\n2o$o$b3o$4bo!"),
        ("broken.rle", "x = 3, y = 3\nb!o?$"),
        ("other.rle", "x = 2, y = 2, rule = B36/S23\n2o$2o!"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut options = IdentifyOptions::default();
    options.names = Names::from_folder(folder.path(), &ReadOptions::default()).unwrap();
    assert!(matches!(options.names.notes(), [note] if note.contains("broken.rle")), "{:?}", options.names.notes());
    let said = |pattern, generations| {
        identify_with(&in_disguise(pattern, "life", generations), &options, |_| ControlFlow::Continue(())).unwrap()
    };
    assert_eq!(said("toad", 1).name(), Some("dancer"));
    assert_eq!(said("2o$o$b3o$4bo!", 0).name(), Some("My <seed>"));
    assert_eq!(said("b3o9b2o$3o10b2o!", 1).to_string(), "1 block, 1 dancer: together, an oscillator of period 2.");
    assert!(
        Names::from_folder(folder.path().join("missing"), &ReadOptions::default())
            .unwrap_err()
            .to_string()
            .contains("missing")
    );
}
