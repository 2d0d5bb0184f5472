//! The help, completions, and what holds across commands.

use crate::support::{json, refusal, stdout, words};

const COMMANDS: [&str; 11] =
    ["", "serve", "run", "edit", "render", "identify", "census", "sweep", "patterns", "rules", "completions"];

/// The headings in their order, each with options that must be under it in any command that has them.
const HEADINGS: [(&str, &str); 10] = [
    ("Commands:", ""),
    ("Arguments:", ""),
    ("Options:", "--gens --out --json"),
    ("Steps, in the order written:", "--shift"),
    ("Picture:", "--theme"),
    ("Rule, board and soup:", "--rule --edges --size --random --density --seed --symmetry --synchrony --noise"),
    ("Reading files:", "--rules-dir --keep-marks --member --pixels-per-cell --names"),
    ("Resources:", "--engine --threads --memory"),
    ("Long runs:", "--checkpoint --shard --merge"),
    ("Examples:", ""),
];

#[test]
fn every_help_has_the_same_headings_in_the_same_order() {
    for command in COMMANDS {
        let help = stdout(&words(&format!("{command} --help")));
        let mut place = None;
        for line in help.lines() {
            if line.ends_with(':') && !line.starts_with(' ') {
                let next = HEADINGS.iter().position(|(heading, _)| *heading == line);
                assert!(next > place, "{command}: {line}");
                place = next;
            } else if let Some(option) =
                line.strip_prefix("      ").or(line.strip_prefix("  -o, ")).and_then(|entry| entry.split(' ').next())
            {
                let wanted = HEADINGS.iter().position(|(_, options)| words(options).contains(&option));
                assert!(wanted.is_none() || wanted == place, "{command}: {option}");
            }
        }
        assert_eq!(place, Some(HEADINGS.len() - 1), "{command}");
    }
}

#[test]
fn the_short_help_fits_a_screen_and_leaves_out_the_rare_options() {
    for command in COMMANDS {
        let help = stdout(&words(&format!("{command} -h")));
        assert!(help.lines().count() <= 45, "{help}");
        assert!(["Reading files:", "Resources:", "Long runs:"].iter().all(|rare| !help.contains(rare)), "{help}");
    }
}

#[test]
fn a_mistyped_or_forgotten_command_gets_a_suggestion() {
    assert!(refusal(&["rnu", "glider"], 2).contains("did you mean run?"));
    assert!(refusal(&["glider", "--gens", "4"], 2).contains("--gens needs a command, as in: gliderlab run"));
}

#[test]
fn completions_know_the_options_and_their_values() {
    for shell in ["bash", "zsh", "fish"] {
        let script = stdout(&["completions", shell]);
        assert!(["checkpoint", "life106", "chalkboard"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn a_name_that_means_another_rule_elsewhere_gets_a_note_in_every_command() {
    for line in [
        "rules majority",
        "census --soups 1 --rule majority",
        "sweep --runs 1 --rules majority",
        "run glider --rule majority",
        "identify x=1,y=1,rule=Majority\no!",
    ] {
        let notes = refusal(&words(line), 0);
        assert!(notes.contains("is B5678/S45678 here; in LifeViewer it is B45678/S5678"), "{line}: {notes}");
    }
}

#[test]
fn identify_says_that_the_walls_of_a_matrix_stopped_a_glider() {
    let matrix = ["identify", "[[0,1,0],[0,0,1],[1,1,1]]"];
    assert!(stdout(&matrix).starts_with("On a 3x3 board with dead edges, it settles"), "{}", stdout(&matrix));
    assert!(refusal(&matrix, 0).contains("--edges none"));
    assert!(stdout(&[&matrix[..], &["--edges", "none"]].concat()).starts_with("Glider"));
}

#[test]
fn each_column_of_identify_is_a_field_of_its_json() {
    let fields = json(&["identify", "glider", "--json"]);
    let table = stdout(&["identify", "glider", "--csv"]);
    for column in table.lines().next().unwrap().strip_prefix("file,").unwrap().split(',') {
        assert!(fields.get(column).is_some(), "{column}");
    }
}

#[test]
fn a_replacement_that_finds_nothing_gets_a_note() {
    assert!(refusal(&words("edit glider --replace block tub"), 0).contains("changed nothing"));
    assert_eq!(refusal(&words("edit block --replace block tub"), 0), "");
}
