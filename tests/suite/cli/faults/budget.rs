//! Every command keeps within its budget, and can read again what it wrote within it.

use super::*;
use crate::support::Folder;

const BUDGET_MB: u64 = 24;
/// The program itself, and what is too small to count.
const ALLOWANCE_MB: u64 = 30;

/// Says whether a command finished or was refused, and checks its peak.
#[track_caller]
fn fits(folder: &Folder, line: &str) -> bool {
    let (finished, peak_mb) = measure(folder, line, BUDGET_MB);
    assert!(peak_mb <= BUDGET_MB + ALLOWANCE_MB, "{line} took {peak_mb} MB");
    finished
}

/// Runs under a budget and a hard cap. Gives whether the command finished or was refused, and its peak.
#[track_caller]
fn measure(folder: &Folder, line: &str, budget_mb: u64) -> (bool, u64) {
    let setup = format!("cd {0}; export TMPDIR={0}; ulimit -v 1000000", folder.file(""));
    let mut running = Running::after(&setup, &format!("{line} --memory {budget_mb}M > /dev/null"));
    let status = format!("/proc/{}/status", running.child().id());
    let mut peak_mb = 0;
    while running.child().try_wait().unwrap().is_none() {
        let status = fs::read_to_string(&status).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak_mb = kilobytes.map_or(peak_mb, |kilobytes| kilobytes.trim().parse::<u64>().unwrap() / 1024);
        sleep(Duration::from_millis(1));
    }
    let output = running.finish();
    if !output.status.success() {
        assert_ends(&output, 1, "more than the memory budget");
    }
    (output.status.success(), peak_mb)
}

#[test]
fn the_peak_is_seen_and_the_cap_lowers_a_larger_budget() {
    let folder = Folder::new();
    let (finished, peak_mb) = measure(&folder, "run --random 16000x16000 --edges wrap --gens 40", 200);
    assert!(finished && peak_mb > BUDGET_MB + ALLOWANCE_MB, "{peak_mb}");
    assert!(!measure(&folder, "run --random 50000x50000 --edges wrap", 10_000).0);
}

#[test]
fn a_file_that_names_any_earlier_node_opens_in_a_budget_that_holds_them_all() {
    let folder = Folder::new();
    printed(&format!("run --random 3000x3000 --edges wrap --gens 2 --memory 4G --out {}", folder.file("a.mc")));
    assert!(measure(&folder, "run a.mc --gens 0 --out -", 12).0);
    assert!(!measure(&folder, "run a.mc --gens 0 --out -", 5).0);
}

#[test]
fn a_small_budget_does_not_change_what_a_puffer_is() {
    assert_eq!(printed("identify puffer-train --memory 5M"), printed("identify puffer-train"));
}

#[test]
fn every_format_is_written_within_the_budget_and_read_again() {
    for format in ["rle", "cells", "mc", "mc.gz", "lif", "csv", "json", "npy"] {
        let folder = Folder::new();
        let mut finished = Vec::new();
        for side in [500, 2200, 7500] {
            // Compressing so much takes long, and shows nothing more.
            let side = if format.ends_with("gz") { side / 4 } else { side };
            let file = format!("{side}.{format}");
            finished.push(fits(&folder, &format!("run --random {side}x{side} --edges wrap --out {file}")));
            assert_eq!(finished.last(), Some(&folder.names().contains(&file)), "{file}");
            assert!(
                finished.last() == Some(&false) || fits(&folder, &format!("run {file} --gens 0 --out -")),
                "{file}"
            );
        }
        assert!(finished[0] && (finished[2] || !format.starts_with("mc")), "{format}");
    }
}

#[test]
fn a_checkpoint_that_fills_the_budget_resumes_within_it() {
    let folder = Folder::new();
    for world in ["7500x7500 --edges wrap", "3000x3000 --edges wrap --rule starwars", "4000x4000"] {
        for generations in [1, 2] {
            assert!(fits(&folder, &format!("run --random {world} --gens {generations} --checkpoint a.mc")), "{world}");
        }
        fs::remove_file(folder.file("a.mc")).unwrap();
    }
    let sweep = "sweep --rules B/S..B012345678/S0123456 --size 4x4 --runs 1 --gens 2 --at 1 --checkpoint a.json";
    assert!(fits(&folder, sweep) && fits(&folder, sweep) && fits(&folder, "sweep --merge a.json --out b.json"));
}

#[test]
fn a_run_that_outgrows_the_budget_keeps_cells_that_open_within_it() {
    for (engine, side) in [("tiles", 5050), ("hashlife", 9500)] {
        let folder = Folder::new();
        let line =
            format!("run --random {side}x{side} --density 0.2 --rule seeds --gens 1e9 --engine {engine} --out a.mc");
        assert!(!fits(&folder, &line));
        assert!(fits(&folder, "run a.mc --gens 0 --out -"));
    }
}

#[test]
fn every_other_command_finishes_within_the_budget_or_is_refused() {
    let folder = Folder::new();
    printed(&format!("sweep --rules all --size 4x4 --runs 1 --gens 1 --every 1 --out {}", folder.file("all.json")));
    let cases = [
        ("run --random 6000x6000 --edges wrap --gens 2 --series a.csv", true),
        ("run --random 12000x12000 --edges wrap --gens 2 --series a.csv", false),
        ("run --random 3000x3000 --rule B3/S23:T3000,0 --gens 200", true),
        ("run pulsar --out a.apgcode", true),
        ("identify --random 5500x5500 --edges wrap --max-gens 4", true),
        ("identify --random 7500x7500 --edges wrap --max-gens 4", false),
        ("identify --random 300x300 --edges wrap --max-gens 100", true),
        ("identify --random 24x24 --edges wrap --rule B34/S34 --max-gens 1e8", false),
        ("render --random 7500x7500 --edges wrap --out a.png", true),
        ("render --random 400x400 --edges wrap --out a.svg", true),
        ("render --random 4000x4000 --edges wrap --pixels 4000 --out a.svg", false),
        ("render --random 3000x3000 --edges wrap --frames 8 --out a.gif", true),
        ("render --random 7500x7500 --edges wrap --frames 8 --out a.gif", false),
        ("render --random 500x500 --edges wrap --spacetime --out a.png", true),
        ("census --soups 2000 --checkpoint c.json", true),
        ("census --merge c.json", true),
        ("sweep --rules life --size 3000x3000 --runs 2 --gens 2 --out a.json", true),
        ("sweep --rules life --size 4x4 --runs 2 --gens 100000 --every 1 --out a.csv --plot a.svg", true),
        ("sweep --merge all.json --out a.csv", false),
    ];
    for (line, expected) in cases {
        assert_eq!(fits(&folder, line), expected, "{line}");
    }
}

#[test]
fn a_jump_that_would_crawl_for_want_of_memory_is_refused() {
    for engine in ["auto", "hashlife"] {
        let output = Running::start(&format!("run puffer-train --gens 1e12 --engine {engine} --memory 3M")).finish();
        assert_ends(&output, 1, "more than the memory budget of 3M");
    }
}

#[test]
fn memory_that_the_system_refuses_is_an_error_and_no_abort() {
    let output = Running::after("ulimit -d 100000", "run --random 40000x40000 --gens 0 --memory 1G").finish();
    assert_ends(&output, 1, "the system refused memory");
}
