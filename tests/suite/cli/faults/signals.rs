//! Ctrl-C, `kill`, and the end of a terminal.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::support::Folder;

/// Stops an endless command with each signal at a random moment, and starts it again. `reached` reads its checkpoint.
fn stop_repeatedly(line: &str, folder: &Folder, seed: u8, reached: fn(&str) -> u64) -> u64 {
    let checkpoint = folder.file("checkpoint");
    let version = || fs::metadata(&checkpoint).map(|file| (file.ino(), file.modified().unwrap())).ok();
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let mut done = 0;
    for (signal, saves_first) in [("KILL", true), ("INT", false), ("KILL", false), ("TERM", false), ("HUP", false)] {
        let before = version();
        let mut running = Running::start(&format!("{line} --checkpoint {checkpoint}"));
        running.wait_until(|| !saves_first || version() != before);
        let output = running.working_for(Duration::from_millis(random.random_range(0..300))).stop(signal);
        if signal != "KILL" {
            assert_dies_of(&output, signal, "resuming from");
        }
        let before = std::mem::replace(&mut done, reached(&checkpoint));
        assert!(done >= before && done > 0, "{signal} went from {before} to {done}");
        let stale_lock = (signal == "KILL").then_some(".checkpoint.lock");
        assert_eq!(folder.names(), stale_lock.into_iter().chain(["checkpoint"]).collect::<Vec<_>>());
    }
    done
}

#[test]
fn a_run_that_is_stopped_again_and_again_ends_like_an_unbroken_one() {
    let folder = Folder::new();
    let reached = stop_repeatedly(&format!("run {CHAOS} --gens 1e15"), &folder, 1, generation_of);
    let whole = format!("run {CHAOS} --gens {} --out -", reached + 100);
    assert_eq!(printed(&format!("{whole} --checkpoint {}", folder.file("checkpoint"))), printed(&whole));
}

#[test]
fn a_census_that_is_stopped_again_and_again_ends_like_an_unbroken_one() {
    let folder = Folder::new();
    let reached = stop_repeatedly(&format!("{CENSUS} --soups 1e12"), &folder, 2, end_of_work);
    let whole = format!("{CENSUS} --soups {}", reached + 100);
    assert_eq!(printed(&format!("{whole} --checkpoint {}", folder.file("checkpoint"))), printed(&whole));
}

#[test]
fn a_sweep_that_is_stopped_again_and_again_has_the_rows_of_an_unbroken_one() {
    let folder = Folder::new();
    let reached = stop_repeatedly(&format!("{SWEEP} --runs 4e9"), &folder, 3, end_of_work);
    let merged = printed(&format!("sweep --merge {}", folder.file("checkpoint")));
    assert_eq!(merged, printed(&format!("{SWEEP} --runs {reached}")));
}

#[test]
fn a_signal_stops_a_run_at_a_whole_generation_and_saves_it() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = Folder::new();
        let out = folder.file("out.rle");
        let series = folder.file("series.csv");
        let line = format!("run {CHAOS} --gens 1e15 --out {out} --series {series}");
        let output = Running::start(&line).working_for(Duration::from_millis(50)).stop(signal);
        let reached = generation_of(&out);
        assert_dies_of(&output, signal, &format!("stopped at generation {reached}"));
        assert_eq!(fs::read_to_string(&out).unwrap(), printed(&format!("run {CHAOS} --gens {reached} --out -")));
        assert_eq!(fs::read_to_string(&series).unwrap(), printed(&format!("run {CHAOS} --gens {reached} --series -")));
    }
}

#[test]
fn a_signal_stops_work_that_has_no_partial_result() {
    let folder = Folder::new();
    for line in [
        "identify --random 300x200 --edges wrap --rule B35/S236 --max-gens 1e8".to_owned(),
        format!("edit glider --rule seeds --add acorn@0,0,1000000 --out {}", folder.file("a.rle")),
        format!("render {CHAOS} --gens 1e15 --out {}", folder.file("a.png")),
        format!("run --random 3000x3000 --edges wrap --rule B35/S236 --gens 0 --out {}", folder.file("a.apgcode")),
    ] {
        assert_dies_of(&Running::start(&line).working_for(Duration::ZERO).stop("INT"), "INT", "interrupted");
        assert!(folder.names().is_empty(), "{line}");
    }
}

#[test]
fn a_kill_in_mid_write_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    let series = folder.file("series.csv");
    fs::write(&series, "precious").unwrap();
    Running::start(&format!("run 3o! --gens 1e15 --series {series}")).working_for(Duration::ZERO).stop("KILL");
    assert_eq!(fs::read_to_string(&series).unwrap(), "precious");
    assert_eq!(folder.names(), ["series.csv"]);
}

#[test]
fn a_repeated_signal_ends_a_program_that_is_stuck() {
    // Nobody reads the rows, so the pipe fills up and the program cannot finish writing.
    let mut running = Running::start("run 3o! --gens 1e15 --series -").working_for(Duration::from_millis(500));
    eventually(|| {
        running.send("INT");
        sleep(Duration::from_millis(100));
        running.child().try_wait().unwrap().is_some()
    });
    assert_dies_of(&running.finish(), "INT", "");
}

#[test]
fn a_signal_that_is_ignored_stays_ignored() {
    let folder = Folder::new();
    let checkpoint = folder.file("run.mc");
    let line = format!("run {CHAOS} --gens 1e15 --checkpoint {checkpoint}");
    let mut running = Running::after("trap '' HUP INT", &line).working_for(Duration::ZERO);
    running.send("HUP");
    running.send("INT");
    running.wait_until(|| Path::new(&checkpoint).exists());
    let first = generation_of(&checkpoint);
    running.wait_until(|| generation_of(&checkpoint) > first);
}

#[test]
fn a_checkpoint_serves_one_run_at_a_time() {
    let folder = Folder::new();
    let checkpoint = folder.file("checkpoint");
    let link = folder.file("link");
    std::os::unix::fs::symlink(&checkpoint, &link).unwrap();
    let others = [format!("run {CHAOS} --seed 2"), format!("{CENSUS} --soups 9"), format!("{SWEEP} --runs 9")];
    for first in [format!("run {CHAOS} --gens 1e15"), format!("{CENSUS} --soups 1e12")] {
        let mut running = Running::start(&format!("{first} --checkpoint {checkpoint}")).working_for(Duration::ZERO);
        // The lock must outlast the saves, which replace the file.
        running.wait_until(|| Path::new(&checkpoint).exists());
        for (other, name) in others.iter().zip([&checkpoint, &link, &checkpoint]) {
            assert_ends(&Running::start(&format!("{other} --checkpoint {name}")).finish(), 1, "another run is using");
        }
        assert_dies_of(&running.stop("TERM"), "TERM", "interrupted");
        assert_eq!(folder.names(), ["checkpoint", "link"]);
        fs::remove_file(&checkpoint).unwrap();
    }
}
