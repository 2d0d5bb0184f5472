//! `run --frames`, `--expect` and random updating.

use std::fs;

use crate::support::{Folder, gliderlab, json, printed, refusal, stdout, words};

const SOUP: &str = "run --random 70x9 --edges wrap";

/// The shape and the bytes of a `.npy` file.
fn array(path: &str) -> (Vec<u64>, Vec<u8>) {
    let bytes = fs::read(path).unwrap();
    let file = npyz::NpyFile::new(&bytes[..]).unwrap();
    (file.shape().to_vec(), file.into_vec().unwrap())
}

#[test]
fn each_frame_is_the_board_of_its_generation() {
    let folder = Folder::new();
    let [frames, board] = ["frames.npy", "board.npy"].map(|name| folder.file(name));
    for (options, every) in
        [("--rule life", 3), ("--rule starwars --synchrony 0.5", 1), ("--noise 0.1", 40), ("--rule life", 40)]
    {
        let gens = 3 * every - 1;
        let summary = json(&words(&format!("{SOUP} {options} --gens {gens} --every {every} --frames {frames} --json")));
        assert_eq!(summary["generation"], gens.to_string());
        let boards = (0..3).flat_map(|frame| {
            printed(&format!("{SOUP} {options} --gens {} --out {board}", frame * every));
            array(&board).1
        });
        assert_eq!(array(&frames), (vec![3, 9, 70], boards.collect()), "{options}");
    }
}

#[test]
fn frames_on_the_plane_hold_all_that_the_pattern_reaches() {
    assert_eq!(printed("run 3o! --frames -"), "...\nOOO\n...\n\n.O.\n.O.\n.O.\n");
    assert_eq!(printed("run 3o! --frames - --area 0,-1,2,2"), "..\nOO\n\n.O\n.O\n");
    assert_eq!(stdout(&["run", "....\n***.", "--frames", "-"]), "....\n***.\n....\n\n.*..\n.*..\n.*..\n");
    assert_eq!(printed("run o! --rule /2/3 --gens 2 --frames -"), "1\n\n2\n\n0\n");
    assert_eq!(stdout(&["run", "0 0 0\n1 1 1", "--frames", "-"]), "0 0 0\n1 1 1\n\n0 1 0\n0 1 0\n");
}

#[test]
fn frames_that_cannot_fit_are_refused_before_any_is_written() {
    let folder = Folder::new();
    let frames = folder.file("frames.npy");
    for (options, status, cause) in [
        (format!("{SOUP} --gens 1e18"), 1, "but the disk has"),
        ("run glider --gens 1e9".into(), 1, "needs"),
        ("run glider --gens 1e30".into(), 1, "2^64 frames"),
        ("run glider --gens 1e12 --every 1e12".into(), 1, "memory budget"),
        ("run glider --edges wrap --size 9000x9000 --memory 50M".into(), 1, "a frame of 9000x9000 cells needs"),
        ("run glider --area 0,0,0,5".into(), 1, "no cells"),
        ("run glider --every 0".into(), 2, "--every"),
        (format!("run glider --out {frames}"), 2, "two outputs"),
        ("run glider --series -".into(), 2, "cannot be used with"),
    ] {
        let message = refusal(&words(&format!("{options} --frames {frames}")), status);
        assert!(message.contains(cause) && folder.names().is_empty(), "{options}: {message}");
    }
    assert!(refusal(&words("run glider --frames a.gif"), 2).contains("gliderlab render"));
    assert!(refusal(&words("run glider --watch"), 2).contains("needs a terminal"));
}

#[test]
fn a_run_that_fails_leaves_an_array_of_the_frames_so_far() {
    let folder = Folder::new();
    let frames = folder.file("frames.npy");
    let growing = "run --random 20x20 --rule seeds --gens 5000 --engine reference --memory 1M --area 0,0,4,4";
    let message = refusal(&words(&format!("{growing} --frames {frames}")), 1);
    let (shape, cells) = array(&frames);
    assert!((2..5000).contains(&shape[0]) && cells.len() as u64 == 16 * shape[0]);
    assert!(message.contains(&format!("{} of 5001 frames are written", shape[0])), "{message}");
}

#[test]
fn what_a_run_writes_is_what_it_expects() {
    let folder = Folder::new();
    let starts = ["glider", ".*.\n..*\n***", ".....\n.***.\n.....", "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]"];
    for (start, world) in starts.into_iter().flat_map(|start| ["none", "wrap"].map(|edges| (start, edges))) {
        for name in ["a.rle", "a.txt", "a.csv", "a.npy", "a.lif"] {
            let file = folder.file(name);
            let run = |gens, option| ["run", start, "--edges", world, "--gens", gens, option, &file];
            stdout(&run("1", "--out"));
            assert_eq!(stdout(&run("1", "--expect")), "The result is as expected.\n", "{start} {world} {name}");
            gliderlab(&run("0", "--expect")).assert().code(3);
        }
    }
}

#[test]
fn a_difference_is_drawn_and_listed() {
    let report = |args: &[&str]| {
        let run = gliderlab(&[&["run"], args].concat()).assert().code(3);
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    let expected = "2 cells differ from what was expected.\n\n. + .\n. O -\n. O .\n\n\
        O as expected, + should be dead, - should not be dead; the top left is (-1, -1)\n\n\
        (0, -1), in row 1 and column 2, is alive, but should be dead\n\
        (1, 0), in row 2 and column 3, is dead, but should be alive\n";
    assert_eq!(report(&["000\n111\n000", "--expect", "000\n011\n010"]), expected);
    assert!(report(&["glider", "--gens", "4", "--expect", "glider"]).contains("moved by (1, 1)"));
    assert!(report(&["000\n111\n000", "--expect", "[[0,1],[0,1]]"]).contains("is 3x3, but one of 2x2"));
    assert!(report(&["o!", "--rule", "/2/3", "--expect", "o!"]).contains("is in state 2, but should be alive"));
    assert!(report(&["gosper-gun", "--gens", "1e12", "--expect", "block"]).ends_with(" more\n"));
    assert!(refusal(&words("run 3o! --expect 3o! --out -"), 3).contains("4 cells differ"));
    assert!(
        refusal(&words("run --random 99x99 --rule seeds --gens 1e9 --expect missing.rle"), 1)
            .contains("--expect: missing.rle")
    );
}

#[test]
fn a_board_keeps_its_style_in_a_file_like_its_own() {
    let folder = Folder::new();
    let start = folder.file("start.csv");
    fs::write(&start, "0;0;0;0\n0;1;1;1\n").unwrap();
    for (name, text) in [("a.csv", "0;0;1;0\n0;0;1;0\n"), ("a.txt", "..O.\n..O.\n"), ("a.cells", "..O.\n..O.\n")] {
        stdout(&["run", &start, "--out", &folder.file(name)]);
        assert_eq!(fs::read_to_string(folder.file(name)).unwrap(), text);
    }
    assert_eq!(stdout(&["run", &start, "--out", "-", "--format", "csv"]), "0,0,1,0\n0,0,1,0\n");

    let [text, out] = ["start.txt", "a.txt"].map(|name| folder.file(name));
    fs::rename(&start, &text).unwrap();
    stdout(&["run", &text, "--out", &out]);
    assert_eq!(fs::read_to_string(&out).unwrap(), "0;0;1;0\n0;0;1;0\n");
}

#[test]
fn a_random_run_is_the_same_through_a_checkpoint_or_a_file() {
    const CHANCE: &str = "--synchrony 0.7 --noise 1% --update-seed 9";
    let folder = Folder::new();
    let [checkpoint, half] = ["checkpoint.mc", "half.rle"].map(|name| folder.file(name));
    let whole = printed(&format!("{SOUP} {CHANCE} --gens 50 --out - --engine reference"));
    assert_ne!(printed(&format!("{SOUP} {CHANCE}0 --gens 50 --out -")), whole);
    printed(&format!("{SOUP} {CHANCE} --gens 21 --checkpoint {checkpoint} --out {half}"));
    assert_eq!(printed(&format!("run {half} {CHANCE} --gens 29 --out -")), whole);

    fs::copy("tests/suite/fixtures/run-checkpoint-v2-random.mc", &half).unwrap();
    for checkpoint in [checkpoint, half] {
        for other in ["--noise 0", "--synchrony 0.7 --noise 1%"] {
            let message = refusal(&words(&format!("{SOUP} {other} --gens 50 --checkpoint {checkpoint}")), 1);
            assert!(message.contains("other random updating"), "{message}");
        }
        assert_eq!(printed(&format!("{SOUP} {CHANCE} --gens 50 --checkpoint {checkpoint} --out -")), whole);
    }
}

#[test]
fn render_draws_the_random_run() {
    let folder = Folder::new();
    let picture = folder.file("noisy.png");
    let run = "--random 20x20 --edges wrap --gens 9 --synchrony 0.5 --noise 0.1";
    printed(&format!("render {run} --theme print --no-grid --cell-size 1 --out {picture}"));
    printed(&format!("run {run} --expect {picture}"));
}

#[test]
fn what_random_updating_cannot_do_is_refused_in_every_command() {
    for (line, cause) in [
        ("run glider --synchrony 0.5", "finite both ways"),
        ("render glider --noise 0.1 --out a.png", "finite both ways"),
        ("run glider --edges wrap --noise -0.1", "from 0 to 1, not -0.1"),
        ("run glider --edges wrap --synchrony nan", "from 0 to 1"),
        ("sweep --rules life --synchrony 0.5 2", "from 0 to 1, not 2"),
        ("run glider --edges wrap --noise 0.1 --rule starwars", "4 states"),
        ("run glider --edges wrap --noise 0.1 --gens 1e12 --series -", "far jump does not apply"),
        ("run glider --edges wrap --noise 0.1 --engine hashlife", "cannot update cells at random"),
        ("identify glider --edges wrap --synchrony 0.5", "does not apply to random updating"),
    ] {
        let message = refusal(&words(line), 1);
        assert!(message.contains(cause), "{line}: {message}");
    }
}

/// The figures are those of a plain model in NumPy, which python/tests/test_random.py runs.
#[test]
fn densities_under_random_updating_are_the_known_ones() {
    for (option, density) in [("--synchrony 0.5", 0.385), ("--synchrony 0.8", 0.207), ("--noise 0.05", 0.319)] {
        let table = printed(&format!("sweep --rules life --size 200x200 --gens 2000 --runs 4 {option}"));
        let found: f64 = table.lines().nth(1).unwrap().split(',').nth(4).unwrap().parse().unwrap();
        assert!((found - density).abs() < 0.012, "{option}: {found}");
    }
}
