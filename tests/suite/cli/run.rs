//! `gliderlab run`.

use std::fs;

use serde_json::json as value;

use crate::support::{Folder, gliderlab, json, refusal, stdout};

const GLIDER: &str = "bo$2bo$3o!";

#[test]
fn steps_a_matrix_from_standard_input() {
    let run = gliderlab(&["run", "-", "--out", "-"]).write_stdin("[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]\n").assert();
    run.success().stdout("[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]\n").stderr("");
}

#[test]
fn the_json_summary_holds_numbers_as_text() {
    let summary = json(&["run", GLIDER, "--gens", "1e2", "--rule", "23/3", "--engine", "reference", "--json"]);
    assert!(summary["step_seconds"].as_f64().unwrap() > 0.0);
    let expected = value!({
        "rule": "B3/S23", "generation": "100", "population": "5", "background": "dead", "engine": "reference",
        "bounds": {"x": "25", "y": "25", "width": "3", "height": "3"}, "step_seconds": summary["step_seconds"],
    });
    assert_eq!(summary, expected);
    assert_eq!(json(&["run", "o!", "--json"])["bounds"], value!(null));
    assert_eq!(json(&["run", "o!", "--rule", "B0/S", "--json"])["background"], "alive");
}

#[test]
fn a_generation_is_never_rounded() {
    for output in [&[][..], &["--json"], &["--out", "-"], &["--series", "-", "--every", "2^60"]] {
        let printed = stdout(&[&["run", "3o!", "--gens", "2^60"], output].concat());
        assert!(printed.contains("1152921504606846976"), "{printed}");
    }
}

#[test]
fn the_summary_draws_a_small_pattern() {
    let summary = stdout(&["run", GLIDER, "--gens", "4"]);
    assert!(summary.contains("population  5\n") && summary.ends_with("\n. O .\n. . O\nO O O\n"), "{summary}");
    assert!(stdout(&["run", "2o$obo$b2o!", "--rule", "hex life", "--gens", "0"]).ends_with("  O O .\n O . O\n. O O\n"));
    assert!(!stdout(&["run", "--random", "100x100"]).contains("O "));
}

#[test]
fn the_summary_names_an_engine_only_if_one_has_run() {
    let names_one = |generations| stdout(&["run", GLIDER, "--gens", generations]).contains(" engine\n");
    assert_eq!(["0", "1"].map(names_one), [false, true]);
}

#[test]
fn edges_and_size_are_the_friendly_form_of_the_suffix() {
    let cells = |world: &[&str]| stdout(&[&["run", GLIDER, "--gens", "21", "--out", "-"], world].concat());
    assert_eq!(cells(&["--edges", "wrap", "--size", "8x6"]), cells(&["--rule", "life:T8,6"]));
    assert_eq!(cells(&["--edges", "dead", "--size", "8x6"]), cells(&["--rule", "life:P8,6"]));
    assert_eq!(json(&["run", "--random", "30x20", "--edges", "wrap", "--json"])["rule"], "B3/S23:T30,20");
}

#[test]
fn a_soup_follows_its_seed_and_density() {
    let soup = |extra: &[&str]| stdout(&[&["run", "--random", "20x10", "--gens", "0", "--out", "-"], extra].concat());
    assert_eq!(soup(&[]), soup(&["--seed", "0", "--density", "50%"]));
    assert_ne!(soup(&[]), soup(&["--seed", "1"]));
    assert_eq!(json(&["run", "--random", "20x10", "--density", "1", "--gens", "0", "--json"])["population"], "200");
}

#[test]
fn a_saved_run_continues_from_its_own_generation() {
    let folder = Folder::new();
    for name in ["half.rle", "half.mc", "half.mc.gz"] {
        let file = folder.file(name);
        stdout(&["run", GLIDER, "--gens", "30", "--out", &file]);
        let resumed = json(&["run", &file, "--gens", "70", "--json"]);
        assert_eq!((&resumed["generation"], &resumed["bounds"]["x"]), (&value!("100"), &value!("25")), "{name}");
    }
}

#[test]
fn bad_input_and_limits_end_with_status_1_and_leave_the_output_alone() {
    let folder = Folder::new();
    let out = folder.file("kept.rle");
    fs::write(&out, "precious").unwrap();
    let cases: &[(&[&str], &str)] = &[
        (&["[[0,1],[1]]"], "row"),
        (&["[[0,1],[1,2]]"], "2"),
        (&["missing.rle"], "missing.rle"),
        (&[GLIDER, "--rule", "B9/S23"], "neighbour count 9"),
        (&[GLIDER, "--rule", "B4/S345L"], "not supported"),
        (&[GLIDER, "--gens", "2^2000"], "2^1024"),
        (&["--random", "9x9", "--density", "1.5"], "density"),
        (&["--random", "100000x100000", "--edges", "wrap", "--memory", "10M"], "10M"),
    ];
    for (args, cause) in cases {
        let message = refusal(&[&["run", "--out", &out], *args].concat(), 1);
        assert!(message.contains(cause), "{args:?}: {message}");
        assert_eq!(fs::read_to_string(&out).unwrap(), "precious");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    for out in ["no/such/folder/a.rle", "a.unknown", "a.png"] {
        let message = refusal(&["run", "--random", "999x999", "--edges", "wrap", "--gens", "1e15", "--out", out], 1);
        assert!(message.contains(out), "{message}");
    }
}

#[test]
fn bad_usage_ends_with_status_2() {
    let cases: &[(&[&str], &str)] = &[
        (&[], "PATTERN"),
        (&[GLIDER, "--gens", "-1"], "whole number"),
        (&[GLIDER, "--random", "5x5"], "--random"),
        (&[GLIDER, "--seed", "5"], "--seed"),
        (&[GLIDER, "--size", "5by5"], "100x80"),
        (&[GLIDER, "--engine", "warp"], "hashlife"),
        (&[GLIDER, "--out", "-", "--format", "mcell"], "life106"),
        (&[GLIDER, "--threads", "0"], "--threads"),
        (&[GLIDER, "--json", "--out", "-"], "--format json"),
        (&[GLIDER, "--out", "same.csv", "--series", "./same.csv"], "two outputs"),
        (&[GLIDER, "--series", "-", "--every", "0"], "--every"),
    ];
    for (args, cause) in cases {
        let message = refusal(&[&["run"], *args].concat(), 2);
        assert!(message.contains(cause), "{args:?}: {message}");
    }
}

#[test]
fn the_series_has_births_and_deaths_of_single_steps() {
    let series = |args: &[&str]| stdout(&[&["run", "--series", "-"], args].concat());
    assert_eq!(series(&["2o$o!", "--gens", "2"]), "generation,population,births,deaths\n0,3,0,0\n1,4,1,0\n2,4,0,0\n");
    assert!(series(&["3o!", "--gens", "25", "--every", "10"]).ends_with("\n0,3,0,0\n10,3,2,2\n20,3,2,2\n25,3,2,2\n"));
    assert!(series(&["o!", "--rule", "/2/3", "--gens", "2"]).ends_with("\n1,1,0,0\n2,0,0,1\n"));
}

#[test]
fn a_checkpoint_of_any_version_resumes_only_its_own_run() {
    let folder = Folder::new();
    let checkpoint = folder.file("run.mc");
    let run = |pattern, gens| ["run", pattern, "--gens", gens, "--out", "-", "--checkpoint", &checkpoint];
    for version in [1, 2] {
        fs::copy(format!("tests/suite/fixtures/run-checkpoint-v{version}.mc"), &checkpoint).unwrap();
        assert!(refusal(&run("3o!", "100"), 1).contains("another pattern or rule"));
        assert!(refusal(&run(GLIDER, "39"), 1).contains("at generation 40 already"));
        assert!(refusal(&run(GLIDER, "60"), 0).contains("resuming from generation 40"));
        assert_eq!(stdout(&run(GLIDER, "100")), stdout(&["run", GLIDER, "--gens", "100", "--out", "-"]));
    }

    let later = fs::read_to_string(&checkpoint).unwrap().replace("checkpoint 2", "checkpoint 3");
    fs::write(&checkpoint, later).unwrap();
    assert!(refusal(&run(GLIDER, "100"), 1).contains("that this gliderlab can resume"));
    fs::write(&checkpoint, GLIDER).unwrap();
    assert!(refusal(&run(GLIDER, "100"), 1).contains("not a checkpoint"));
    assert_eq!(fs::read_to_string(&checkpoint).unwrap(), GLIDER);
}

/// These runs are long enough for the rule to be compiled, which the portable kernel never does.
#[test]
fn a_compiled_rule_gives_the_cells_of_its_fixed_circuit() {
    for (engine, edges) in [("tiles", "none"), ("hashlife", "none"), ("dense", "wrap")] {
        let soup = ["run", "--random", "300x300", "--seed", "1", "--rule", "B3/S2-i34q", "--gens", "500", "--out", "-"];
        let arguments = [&soup[..], &["--engine", engine, "--edges", edges]].concat();
        gliderlab(&arguments).env("GLIDERLAB_ISA", "portable").assert().success().stdout(stdout(&arguments));
    }
}
