//! The built-in rules and the reading of tables, against Golly on cells in every state.

use std::path::Path;
use std::process::Command;

use gliderlab::{Pattern, PatternFile, ReadOptions, Rule, Topology, Universe};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

const GOLLYS_RULES: &str = "/usr/share/golly/Rules";

/// Golly finds the rule by its name in `rules`.
fn compare(rule: &Rule, algorithm: &str, rules: &Path, random: &mut TestRng) {
    const GENERATIONS: u32 = 3;
    let density = if rule.to_string().contains("Ant") { 0.5 } else { 0.9 };
    let mut state = || u8::from(random.random_bool(density)) * random.random_range(0..rule.states()) as u8;
    let side = if algorithm == "JvN" { 400 } else { 100 };
    let start = Pattern::from_states((0..side * side).map(|at| (at % side, at / side, state())));
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["in.rle", "out.mc"].map(|name| folder.path().join(name));
    PatternFile::new(start.clone(), rule.clone(), Topology::plane()).save(&input, &Default::default()).unwrap();
    let mut command = Command::new("bgolly");
    command.args(["-q", "-a", algorithm, "-m", &GENERATIONS.to_string(), "-s", &format!("{}/", rules.display()), "-o"]);
    let printed = command.args([&output, &input]).output().expect("bgolly is installed");
    let mut options = ReadOptions::default();
    options.keep_marks = true;
    options.rules_dirs = vec![rules.into()];
    let theirs =
        PatternFile::read_path(output, &options).unwrap_or_else(|error| panic!("{rule}: {error}: {printed:?}"));
    let mut universe = Universe::new(start, rule.clone(), Topology::plane()).unwrap();
    universe.advance(GENERATIONS).unwrap();
    assert!(universe.pattern() == *theirs.pattern(), "{rule} {}", rule.definition().unwrap_or_default());
}

#[test]
#[ignore = "needs bgolly and Golly's rules"]
fn built_in_rules_and_gollys_own_files_step_as_in_golly() {
    let random = &mut TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let rules = Path::new(GOLLYS_RULES);
    for name in ["JvN29", "Nobili32", "Hutton32"] {
        compare(&name.parse().unwrap(), "JvN", rules, random);
    }
    let mut compared = 0;
    for path in rules.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        // The first lends only colours, and the others are the names of rules that Golly runs in another way.
        if !["Worm-shared", "Life", "BriansBrain", "StarWars", "Caterpillars"].contains(&name) {
            compare(&ReadOptions::default().find_rule(name).unwrap().0, "RuleLoader", rules, random);
            compared += 1;
        }
    }
    assert!(compared > 40);
}

#[test]
#[ignore = "needs bgolly"]
fn random_tables_step_as_in_golly() {
    let random = &mut TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let folder = tempfile::tempdir().unwrap();
    for (neighborhood, neighbors, symmetries) in [
        ("vonNeumann", 4, "none permute rotate4 rotate4reflect reflect_horizontal"),
        ("Moore", 8, "none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"),
        ("hexagonal", 6, "none permute rotate2 rotate3 rotate6 rotate6reflect"),
        ("oneDimensional", 2, "none permute reflect"),
    ] {
        for symmetry in symmetries.split(' ') {
            let mut text =
                format!("@RULE Random\n@TABLE\nn_states:4\nneighborhood:{neighborhood}\nsymmetries:{symmetry}\n");
            for name in 'a'..='h' {
                let first = random.random_range(0..4);
                text += &format!("var {name}={{{first},{},{}}}\n", (first + 3) % 4, (first + 1) % 4);
            }
            // Golly writes out every permutation.
            for _ in 0..if symmetry == "permute" { 4 } else { 20 } {
                let mut entries = Vec::from_iter((0..=neighbors).map(|_| char::from(random.random_range(b'a'..=b'h'))));
                entries[random.random_range(0..=neighbors)] = '1';
                entries.push(entries[random.random_range(0..=neighbors)]);
                text += &(Vec::from_iter(entries.iter().map(char::to_string)).join(",") + "\n");
            }
            std::fs::write(folder.path().join("Random.rule"), &text).unwrap();
            compare(&text.parse().unwrap(), "RuleLoader", folder.path(), random);
        }
    }
}
