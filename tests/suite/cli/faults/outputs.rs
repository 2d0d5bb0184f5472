//! Closed pipes, full disks and missing permissions.

use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;

use super::*;
use crate::support::Folder;

/// Every way to write to standard output.
const PRINTING: [&str; 12] = [
    "run glider",
    "run glider --json",
    "run glider --out -",
    "run glider --series -",
    "edit glider",
    "identify glider",
    "census --soups 1",
    "sweep --rules life --gens 1 --runs 1",
    "patterns",
    "rules",
    "completions bash",
    "serve --port 0 --no-open",
];

/// Every way to write a file, each of more than 512 bytes, with the file's name last.
const SAVING: [&str; 13] = [
    "run --random 99x99 --out a.rle",
    "run --random 99x99 --out a.mc.gz",
    "run --random 99x99 --checkpoint a.mc",
    "run 3o! --gens 500 --series a.csv",
    "edit --random 99x99 --out a.rle",
    "render --random 99x99 --out a.png",
    "render --random 99x99 --out a.svg",
    "render --random 99x99 --frames 2 --out a.gif",
    "census --soups 20 --checkpoint a.json",
    "sweep --rules B3/S..B3/S01234 --gens 1 --runs 1 --out a.csv",
    "sweep --rules B3/S..B3/S01234 --gens 1 --runs 1 --out a.json",
    "sweep --rules B3/S..B3/S01234 --gens 1 --runs 1 --plot a.svg",
    "sweep --rules B3/S..B3/S01234 --gens 1 --runs 1 --checkpoint a.json",
];

/// A limit on the size of files makes writes fail part of the way through, as a full disk does.
const SMALL_DISK: &str = "ulimit -f 1";
/// Longer than the least work that is rescued.
const LONG: Duration = Duration::from_millis(1100);

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for line in PRINTING.into_iter().chain(["run 3o! --gens 1e15 --series -"]) {
        let (_, writer) = std::io::pipe().unwrap();
        // Another test's fork can hold the reading end for a moment.
        eventually(|| (&writer).write(b" ").is_err());
        let output = Command::new(PROGRAM).args(words(line)).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]), "{line}");
    }
}

#[test]
fn a_closed_pipe_does_not_cut_the_other_outputs_short() {
    let folder = Folder::new();
    let out = folder.file("a.rle");
    let mut running = Running::start(&format!("run glider --gens 1e12 --series - --out {out}"));
    running.child().stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_ends(&running.finish(), 0, "");
    assert_eq!(generation_of(&out), 1_000_000_000_000);
}

#[test]
fn full_standard_streams_are_an_error_and_no_panic() {
    for line in PRINTING {
        assert_ends(&Running::start(&format!("{line} > /dev/full")).finish(), 1, "cannot write to standard output");
    }
    assert_ends(&Running::start("run missing.rle 2> /dev/full").finish(), 1, "");
}

#[test]
fn a_full_disk_leaves_the_old_file_whole_and_no_other() {
    for line in SAVING {
        let folder = Folder::new();
        let name = line.rsplit(' ').next().unwrap();
        let setup = format!("cd {0}; export TMPDIR={0}", folder.file(""));
        assert_ends(&Running::after(&setup, line).finish(), 0, "");
        let before = fs::read(folder.file(name)).unwrap();
        assert_ends(&Running::after(&format!("{setup}; {SMALL_DISK}"), line).finish(), 1, &format!("error: {name}: "));
        assert_eq!(fs::read(folder.file(name)).unwrap(), before, "{line}");
        assert_eq!(folder.names(), [name], "{line}");
    }
}

#[test]
fn a_missing_permission_is_found_before_the_work() {
    const NOBODY: u32 = 65_534;
    let folder = Folder::new();
    let program = folder.file("gliderlab");
    let locked = folder.file("locked");
    // Another process makes the copy, because a fork of this one would hold it open for writing.
    assert!(Command::new("cp").args([PROGRAM, &program]).status().unwrap().success());
    fs::create_dir(&locked).unwrap();
    for (path, mode) in [(&folder.file(""), 0o755), (&program, 0o755), (&locked, 0o555)] {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }
    for line in SAVING {
        let mut command = Command::new(&program);
        command.args(words(line)).current_dir(&locked);
        // Root may write anywhere.
        if fs::metadata(&program).unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        // A write that fails after the work has other words.
        let refusal = format!("cannot write {}: permission denied", line.rsplit(' ').next().unwrap());
        assert_ends(&command.output().unwrap(), 1, &refusal);
    }
}

/// The one file in `folder`, which the failure must name.
fn rescued(output: &Output, folder: &Folder) -> String {
    let [name] = folder.names().try_into().unwrap();
    assert_ends(output, 1, &format!("is kept in {}", folder.file(&name)));
    folder.file(&name)
}

#[test]
fn long_work_that_does_not_fit_its_format_is_kept_beside_the_output() {
    let folder = Folder::new();
    let blinkers = "'3o9000000$9000000b3o!' --engine reference";
    let line = format!("run {blinkers} --gens 1e15 --out {}", folder.file("a.csv"));
    let output = Running::start(&line).working_for(LONG).stop("TERM");
    assert_ends(&output, 1, "save it as .mc");
    let file = rescued(&output, &folder);
    assert_ends(&output, 1, &format!("stopped at generation {}", generation_of(&file)));
    assert_eq!(json(&["run", &file, "--json"])["population"], "6");
}

#[test]
fn long_work_that_cannot_be_written_is_kept_in_the_temporary_folder() {
    let gone = Folder::new();
    let lines = [
        format!("run {CHAOS} --gens 1e15 --out /dev/full --format rle"),
        format!("run {CHAOS} --gens 1e15 --checkpoint {}", gone.file("run.mc")),
        format!("{CENSUS} --soups 1e12 > /dev/full"),
        format!("{SWEEP} --runs 4e9 --out {}", gone.file("sweep.csv")),
    ];
    let folders = lines.each_ref().map(|_| Folder::new());
    let start =
        |(line, folder): (&String, &Folder)| Running::after(&format!("export TMPDIR={}", folder.file("")), line);
    let running: Vec<_> = lines.iter().zip(&folders).map(start).map(|it| it.working_for(Duration::ZERO)).collect();
    // Unlike a removal, this cannot be upset by a checkpoint that is being written.
    let elsewhere = Folder::new();
    fs::rename(gone.file(""), elsewhere.file("moved")).unwrap();
    sleep(LONG);
    let kept = running.into_iter().zip(&folders).map(|(running, folder)| rescued(&running.stop("TERM"), folder));
    let [cells, checkpoint, census, sweep] = kept.collect::<Vec<_>>().try_into().unwrap();

    assert_holds_chaos(&cells);
    let reached = assert_holds_chaos(&checkpoint);
    let resumed = Running::start(&format!("run {CHAOS} --gens {reached} --checkpoint {checkpoint}")).finish();
    assert_ends(&resumed, 0, &format!("resuming from generation {reached}"));
    let whole = format!("{CENSUS} --soups {}", end_of_work(&census));
    assert_eq!(printed(&format!("{whole} --checkpoint {census}")), printed(&whole));
    assert_eq!(printed(&format!("sweep --merge {sweep}")), printed(&format!("{SWEEP} --runs {}", end_of_work(&sweep))));
}
