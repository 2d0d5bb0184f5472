//! Outputs that are no plain new file: devices, pipes, descriptors and files with several names.

use std::os::unix::fs::{FileTypeExt, MetadataExt, chown};

use super::*;
use crate::support::Folder;

fn run_in(folder: &Folder, setup: &str, line: &str) -> Output {
    Running::after(&format!("cd {}; {setup}", folder.file("")), line).finish()
}

#[test]
fn a_descriptor_is_written_to_where_it_stands() {
    let cells = printed("run glider --out -");
    let series = printed("run glider --series -");
    let cases = [
        ("--out /dev/stdout --format rle >> log", format!("old\n{cells}pattern ")),
        ("--out /dev/stdout > log", format!("{cells}pattern ")),
        ("--series /dev/stdout >> log", format!("old\n{series}pattern ")),
        ("--out /dev/stderr 2>> log", format!("old\n{cells}")),
        ("--out /dev/fd/3 3>> log", format!("old\n{cells}")),
        ("--out link.rle >> log", format!("old\n{cells}pattern ")),
    ];
    for (outputs, expected) in cases {
        let folder = Folder::new();
        let output = run_in(&folder, "echo old > log; ln -s /dev/stdout link.rle", &format!("run glider {outputs}"));
        assert_ends(&output, 0, "");
        let log = fs::read_to_string(folder.file("log")).unwrap();
        assert!(log.starts_with(&expected), "{outputs}: {log}");
    }
}

#[test]
fn a_descriptor_moves_on_and_one_for_reading_is_refused() {
    let folder = Folder::new();
    let output = run_in(&folder, "exec 3> log; \"$0\" run 3o! --out /dev/fd/3", "run glider --out /dev/fd/3");
    assert_ends(&output, 0, "");
    let both = printed("run 3o! --out -") + &printed("run glider --out -");
    assert_ends(&run_in(&folder, "", "run glider --out /dev/stdin < log"), 1, "/dev/stdin");
    assert_eq!(fs::read_to_string(folder.file("log")).unwrap(), both);
    assert_ends(&run_in(&folder, "", "sweep --rules life --runs 4e9 --out results/"), 1, "cannot write results/");
}

#[test]
fn a_named_pipe_or_a_device_stays_what_it_is() {
    let folder = Folder::new();
    let output = run_in(&folder, "mkfifo pipe; cat pipe >&2 &", "run glider --out pipe --series /dev/null");
    assert_ends(&output, 0, &printed("run glider --out -"));
    assert!(fs::metadata(folder.file("pipe")).unwrap().file_type().is_fifo());
    assert_ends(&run_in(&folder, "", "run glider --out /dev/null --series /dev/null"), 0, "");
    assert_ends(&run_in(&folder, "", "edit glider --out /dev/stderr"), 0, &printed("edit glider"));
    assert_ends(&run_in(&folder, "", "run glider --checkpoint /dev/null"), 2, "must be a file");
}

#[test]
fn one_file_under_two_names_is_noticed() {
    let cases = [
        ("mkdir sub", "--out sub/../a.csv"),
        ("ln -s . here", "--out here/a.csv"),
        ("ln -s a.csv b.csv", "--out b.csv"),
        ("touch a.csv; ln a.csv b.csv", "--out b.csv"),
        ("", "--out - > a.csv"),
    ];
    for (setup, second) in cases {
        let output = run_in(&Folder::new(), setup, &format!("run glider --series a.csv {second}"));
        assert_ends(&output, 2, "two outputs would both go to");
    }
}

#[test]
fn a_replaced_file_keeps_its_owner_and_its_hard_links_get_a_note() {
    let folder = Folder::new();
    let file = folder.file("a.rle");
    fs::write(&file, "old").unwrap();
    // Only root may give a file away. For others it stays their own.
    let _ = chown(&file, Some(1234), Some(1235));
    let owner = || fs::metadata(&file).map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    assert_ends(&run_in(&folder, "ln a.rle b.rle", "run acorn --out a.rle"), 0, "a.rle has hard links");
    assert_eq!(owner(), before);
    assert_eq!(fs::read_to_string(folder.file("b.rle")).unwrap(), "old");
}
