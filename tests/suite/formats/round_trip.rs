//! What is written reads back the same.

use gliderlab::{BigInt, Format, Metadata, Pattern, PatternFile, Rule, Topology};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{cornered, read, write};

/// Solid runs and scattered cells, on both sides of every word and leaf boundary.
fn pattern(states: u16) -> impl Strategy<Value = Pattern> {
    let run = (-140i64..140, -70i64..70, prop_oneof![1i64..4, 1i64..200], 1..states);
    prop::collection::vec(run, 0..60).prop_map(|runs| {
        let cells =
            runs.into_iter().flat_map(|(x, y, length, state)| (x..x + length).map(move |x| (x, y, state as u8)));
        Pattern::from_states(cells)
    })
}

fn rule_and_pattern() -> impl Strategy<Value = (Rule, Pattern)> {
    let rules = prop::sample::select(vec!["B36/S23", "B2/S34H", "B2-a/S12", "/2/3", "345/2/30", "1/2/256"]);
    rules
        .prop_map(|text| text.parse::<Rule>().unwrap())
        .prop_flat_map(|rule| (Just(rule.clone()), pattern(rule.states())))
}

fn far() -> impl Strategy<Value = BigInt> {
    (any::<i16>(), prop_oneof![Just(0u32), 0u32..1000]).prop_map(|(number, shift)| BigInt::from(number) << shift)
}

fn words() -> impl Strategy<Value = String> {
    "[!-~é猫][ -~é猫\u{a0}]{0,20}[!-~]|x = 1, y = 1, rule = B/S o!"
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn rle_and_macrocell_keep_everything(
        (rule, pattern) in rule_and_pattern(),
        (x, y, generation) in (far(), far(), far()),
        (name, author, comments) in (prop::option::of(words()), prop::option::of(words()), prop::collection::vec(words(), 0..3)),
        on_grid: bool,
    ) {
        let (pattern, topology) = match on_grid {
            true => (pattern, ":K700*,141".parse().unwrap()),
            false => (pattern.shift(x, y).unwrap(), Topology::plane()),
        };
        let mut metadata = Metadata::default();
        metadata.name = name;
        metadata.author = author;
        metadata.comments = comments;
        let file = PatternFile::new(pattern, rule, topology).with_generation(generation.magnitude().clone());
        for format in [Format::Rle, Format::Macrocell] {
            metadata.format = Some(format);
            let (text, notes) = write(&file.clone().with_metadata(metadata.clone()), format);
            let back = read(text);
            prop_assert_eq!(back.pattern(), file.pattern());
            prop_assert_eq!((back.rule(), back.topology(), back.generation()), (file.rule(), topology, file.generation()));
            prop_assert_eq!(back.metadata(), &metadata);
            let is_for_golly = |note: &String| note.contains("Golly");
            prop_assert!(notes.iter().all(is_for_golly) && back.notes().is_empty(), "{:?} {:?}", notes, back.notes());
        }
    }

    #[test]
    fn life106_keeps_places_and_cells_keeps_shapes(pattern in pattern(2), x: i32, y: i32) {
        let file = PatternFile::new(pattern.shift(x, y).unwrap(), Rule::life(), Topology::plane());
        prop_assert_eq!(read(write(&file, Format::Life106).0).pattern().clone(), file.pattern().clone());
        prop_assert_eq!(read(write(&file, Format::Cells).0).pattern().clone(), cornered(&pattern));
    }

    #[test]
    fn matrices_keep_the_board(width in prop_oneof![1u64..4, 1u64..140], height in 1u64..5, density in 0.0..1.3f64, seed: u64) {
        let mut options = gliderlab::ReadOptions::default();
        options.edges = Some(gliderlab::Edges::Dead);
        let file = PatternFile::soup(width, height, (density - 0.15).clamp(0.0, 1.0), seed, &options).unwrap();
        for format in [Format::Csv, Format::Json] {
            let (text, notes) = write(&file, format);
            let back = read(text);
            prop_assert_eq!((back.pattern(), back.topology()), (file.pattern(), Topology::walls(width, height).unwrap()));
            // One row, or a few short ones, can also be read in another way.
            let is_plain = height > 1 && width > 3;
            prop_assert!(notes.is_empty() && (back.notes().is_empty() || !is_plain), "{:?} {:?}", notes, back.notes());
        }
    }
}
