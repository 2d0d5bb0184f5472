//! Mutated files never panic or hang, and whatever loads can be saved and read back.
//!
//! For a long run: `PROPTEST_CASES=1000000 PROPTEST_RNG_SEED=7 cargo test mutated`.

use gliderlab::{Format, PatternFile, parse_rule};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::homemade::cases;
use super::pasted::SPELLINGS;
use super::{options, read, write};

const RULES: &[&str] = &[
    "B36/S23:T30+5,20",
    "b2-ak3nr/s12H",
    "345/2/4:K8*+1,6",
    "MAPFAMgVwhXAP4AP4B+gH4A6A",
    "g4b2s345",
    "LifeHistory:S9",
];

const FRAGMENTS: &[&str] = &[
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    ";",
    "|",
    "\"",
    "$",
    "!",
    "#",
    "[",
    "]",
    "(",
    "-",
    ".",
    "*",
    "0",
    "1",
    "7",
    "64",
    "o",
    "pA",
    "z",
    "_",
    "/",
    ":",
    "é",
    "…",
    "\u{feff}",
    "> ",
    "```",
    "4611686018427387904",
    "18446744073709551615",
    "x = 1, y = 1",
    ", rule = ",
    "#R ",
    "#P ",
    "#G ",
    "#L ",
    "#BOARD 3x0\n",
    ":T5,0",
    ":P2000000000,1",
    "/2/256",
    "\n7 1 0 2 0",
    "vec!",
    "{",
    "}",
    "'",
    "=",
    "+--+",
    "\"width\": 2, ",
    "3 3\n",
];

fn mutations(originals: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let fragment = prop_oneof![
        8 => select(FRAGMENTS).prop_map(|text| text.as_bytes().to_vec()),
        1 => select(originals.clone()),
        3 => prop::collection::vec(any::<u8>(), 0..2),
    ];
    let edit = (any::<Index>(), prop_oneof![3 => 0..2usize, 1 => 0..30usize], fragment);
    (select(originals), prop::collection::vec(edit, 1..6)).prop_map(|(original, edits)| {
        edits.into_iter().fold(original, |mut bytes, (at, removed, added)| {
            let start = at.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), added);
            bytes
        })
    })
}

fn files() -> Vec<Vec<u8>> {
    let with_rules = RULES.iter().map(|rule| format!("x = 3, y = 2, rule = {rule}\n.2A$A.A!"));
    let others =
        ["#MCell\n#RULE /2/30\n#BOARD 9x9\n#L aA2B", ",a,b\n0,0,1\n1,1,0", ",1,\n,,\n1,,", "rule = /2/3\nxq1_3_03"];
    let texts = SPELLINGS.iter().chain(&others).map(|&text| text.to_owned()).chain(with_rules);
    let binary: [&[u8]; 4] = [
        include_bytes!("../../inputs/homemade/npy.npy"),
        include_bytes!("../../inputs/homemade/png.png"),
        include_bytes!("../../inputs/homemade/pbm.pbm"),
        b"P5 2 2 300\n\0\0\0\x01\x01\0\0\0",
    ];
    texts.map(String::into_bytes).chain(binary.map(Vec::from)).collect()
}

fn boards() -> Vec<Vec<u8>> {
    cases().into_iter().map(|(_, text)| text.into_bytes()).collect()
}

fn config() -> Config {
    let config = Config { failure_persistence: None, ..Config::default() };
    let is_long_run = std::env::var_os("PROPTEST_CASES").is_some();
    if is_long_run { config } else { Config { cases: 10_000, rng_seed: RngSeed::Fixed(5), ..config } }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn mutated_files_are_refused_or_sound(bytes in prop_oneof![mutations(files()), mutations(boards())]) {
        if let Ok(file) = PatternFile::read(&bytes[..], &options(|options| options.memory = 8 << 20)) {
            prop_assert!(u16::from(file.pattern().max_state()) < file.rule().states());
            let back = read(write(&file, Format::Macrocell).0);
            prop_assert_eq!((back.pattern(), back.rule(), back.topology()), (file.pattern(), file.rule(), file.topology()));
        }
    }

    #[test]
    fn mutated_rules_are_refused_or_print_as_themselves(bytes in mutations(RULES.iter().map(|&rule| rule.into()).collect())) {
        if let Ok((rule, grid)) = parse_rule(&String::from_utf8_lossy(&bytes)) {
            let grid = grid.unwrap_or_default();
            let (again, grid_again) = parse_rule(&format!("{rule}{grid}")).unwrap();
            prop_assert_eq!((again, grid_again.unwrap_or_default()), (rule, grid));
        }
    }
}
