use std::fs;

use gliderlab::{Rect, Transform};

use super::cells;
use crate::support::{Folder, gliderlab, json, refusal, stdout};

#[test]
fn many_patterns_are_identified_and_one_that_fails_stops_no_other() {
    let folder = Folder::new();
    let formula = folder.file("a,b.rle");
    fs::write(&formula, "#N =1+1\n3o!").unwrap();
    let run = |format| {
        gliderlab(&["identify", "glider", "missing.rle", &formula, format, "--names", &folder.file("")])
            .assert()
            .code(1)
    };
    let [csv, lines] = ["--csv", "--json"].map(|format| run(format).get_output().clone());
    let errors = String::from_utf8(csv.stderr).unwrap();
    assert!(errors.contains("error: missing.rle") && errors.contains("1 of 3 patterns failed"), "{errors}");
    let csv = String::from_utf8(csv.stdout).unwrap();
    let rows = Vec::from_iter(csv.lines());
    assert!(
        rows.len() == 3 && rows[1].starts_with("glider,spaceship,,glider,xq4_153,B3/S23,4,1,1,c/4 diagonal,0,,5,5,"),
        "{csv}"
    );
    assert!(rows[2].starts_with(&format!("\"{formula}\",oscillator,,'=1+1,xp2_7,")), "{csv}");
    let first: serde_json::Value =
        serde_json::from_slice(lines.stdout.split(|&byte| byte == b'\n').next().unwrap()).unwrap();
    assert_eq!(
        (&first["file"], &first["mod"], &first["max_rule"]),
        (&"glider".into(), &2.into(), &"B3678/S0235678".into())
    );
    // The table has every field of the JSON.
    assert!(first.as_object().unwrap().keys().all(|field| rows[0].split(',').any(|column| column == field)));
    assert!(stdout(&["identify", "pulsar"]).contains("\nheat: 42.7\ntemperature: 0.48\nvolatility: 0.73\n"));
}

#[test]
fn a_census_points_out_soups_that_replay() {
    let text = stdout(&["census", "--soups", "50", "--root", "check_", "--symmetry", "d2_+1"]);
    assert!(
        text.contains("Rare finds:\n  soup-D2_+1:check_9  pulsar\n\nLongest-lived:\n  soup-D2_+1:check_30  about 22"),
        "{text}"
    );
    let replayed = json(&["identify", "soup:check_9", "--symmetry", "D2_+1", "--json"]);
    assert!(replayed["objects"].as_array().unwrap().iter().any(|object| object["name"] == "pulsar"));
    assert!(
        refusal(&["census", "--soups", "5", "--rule", "B2/S34H", "--symmetry", "D8_1"], 1).contains("it has C1, C2_1")
    );
}

#[test]
fn edits_are_made_in_the_order_written() {
    let edited = |steps: &str| cells(&stdout(&Vec::from_iter(format!("edit {steps}").split(' '))));
    let [glider, block] = ["glider", "block"].map(cells);
    assert_eq!(
        edited("glider --shift 5,-1 --turn 1"),
        glider.shift(5, -1).unwrap().transform(Transform::TurnClockwise)
    );
    assert_eq!(
        edited("glider --turn -1 --shift -5,1"),
        glider.transform(Transform::TurnCounterclockwise).shift(-5, 1).unwrap()
    );
    assert_eq!(
        edited("glider --flip y --crop 0,-2,2,9"),
        glider.transform(Transform::FlipTopBottom).crop(&Rect::new(0, -2, 2, 9))
    );
    assert_eq!(edited("block --add glider@10,0,5"), &block | glider.advance(5).unwrap().shift(10, 0).unwrap());
    assert_eq!(edited("block --add glider@10,0,-4"), &block | glider.shift(9, -1).unwrap());
    assert_eq!(
        edited("block --add block@9,0 --replace block glider --add block@0,9"),
        &glider | glider.shift(9, 0).unwrap() | block.shift(0, 9).unwrap()
    );
}

#[test]
fn only_a_pattern_that_is_moved_keeps_its_name() {
    assert!(stdout(&["edit", "glider", "--turn", "1"]).contains("#N Glider"));
    assert!(!stdout(&["edit", "glider", "--add", "block@9,9"]).contains("#N"));
}

#[test]
fn a_bad_edit_leaves_the_file_alone() {
    let folder = Folder::new();
    let file = folder.file("kept.rle");
    fs::write(&file, "3o!").unwrap();
    let cases = [
        ("--add glider", 2, "glider@10,-5"),
        ("--turn 90", 2, "quarter turns"),
        ("--add nothing@1,1", 1, "nothing"),
        ("--add acorn@1,1,-1", 1, "cannot add acorn: only still lifes"),
        ("--rule B2/S34H --flip x", 1, "hexagons"),
        ("--size 8x8 --shift 20,0", 1, "outside"),
    ];
    for (steps, status, cause) in cases {
        let message = refusal(&[vec!["edit", &file, "--out", &file], steps.split(' ').collect()].concat(), status);
        assert!(message.contains(cause), "{steps}: {message}");
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), "3o!");
}

#[test]
fn a_period_map_is_drawn_with_its_legend() {
    let folder = Folder::new();
    let legend = stdout(&["render", "mold", "--period-map", "--out", &folder.file("map.svg")]);
    assert_eq!(legend, "#3d74f0  period 4\n#f0a81c  period 2\n#6b7285  period 1\n");
    assert!(fs::read_to_string(folder.file("map.svg")).unwrap().contains("#f0a81c"));
    assert!(
        refusal(&["render", "glider", "--period-map", "--out", &folder.file("no.png")], 1)
            .contains("only an oscillator")
    );
}

#[test]
fn a_census_takes_a_rule_file() {
    let folder = Folder::new();
    let file = folder.file("Same.table");
    let variables = String::from_iter("abcdefgh".chars().map(|name| format!("var {name}={{0,1}}\n")));
    let life = "a,1,1,1,0,0,0,0,0,1\n1,1,1,0,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0\n";
    fs::write(&file, format!("n_states:2\nneighborhood:Moore\nsymmetries:permute\n{variables}{life}")).unwrap();
    let commonest = |rule| {
        let census = json(&["census", "--soups", "5", "--rule", rule, "--json"]);
        ["apgcode", "count"].map(|field| census["objects"][0][field].clone())
    };
    assert_eq!(commonest(&file), commonest("life"));
}
