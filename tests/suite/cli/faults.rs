//! Interrupts, kills, full disks, closed pipes, missing permissions and capped memory.

use std::fs;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::support::{Folder, PROGRAM, json, stdout};

/// A soup that never settles, so that no engine can skip ahead.
const CHAOS: &str = "run --random 300x200 --edges wrap --rule B35/S236";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// A program that is killed when its test fails.
struct Running(Option<Child>);

impl Running {
    fn start(line: &str) -> Self {
        Self(Some(
            Command::new(PROGRAM).args(words(line)).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(),
        ))
    }

    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    fn wait_for(&mut self, path: &str) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !Path::new(path).exists() {
            assert!(Instant::now() < deadline && self.child().try_wait().unwrap().is_none(), "{path} never appeared");
            sleep(Duration::from_millis(5));
        }
    }

    fn interrupt(mut self) -> Output {
        assert!(shell(&format!("kill -INT {}", self.child().id())).status.success());
        self.finish()
    }

    fn finish(mut self) -> Output {
        self.0.take().unwrap().wait_with_output().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// Runs a script in which `$0` is the program.
fn shell(script: &str) -> Output {
    Command::new("sh").args(["-c", script, PROGRAM]).output().unwrap()
}

fn assert_ends(output: &Output, status: i32, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && message.contains(cause), "{}: {message}", output.status);
}

fn generation_of(file: &str) -> u64 {
    json(&["run", file, "--gens", "0", "--json"])["generation"].as_str().unwrap().parse().unwrap()
}

#[test]
fn ctrl_c_stops_at_a_whole_generation_and_saves_it() {
    let folder = Folder::new();
    let (out, checkpoint) = (folder.file("out.rle"), folder.file("run.mc"));
    let mut running = Running::start(&format!("{CHAOS} --gens 1e15 --out {out} --checkpoint {checkpoint}"));
    running.wait_for(&checkpoint);
    let output = running.interrupt();
    let reached = generation_of(&out);
    assert_ends(&output, 130, &format!("stopped at generation {reached}"));
    assert_eq!(fs::read_to_string(&out).unwrap(), stdout(&words(&format!("{CHAOS} --gens {reached} --out -"))));
}

#[test]
fn a_killed_run_resumes_from_its_checkpoint() {
    let folder = Folder::new();
    let checkpoint = folder.file("run.mc");
    Running::start(&format!("{CHAOS} --gens 1e15 --checkpoint {checkpoint}")).wait_for(&checkpoint);
    let rest = format!("{CHAOS} --gens {} --out -", generation_of(&checkpoint) + 100);
    let resumed = Running::start(&format!("{rest} --checkpoint {checkpoint}")).finish();
    assert_ends(&resumed, 0, "resuming from generation");
    assert_eq!(resumed.stdout, stdout(&words(&rest)).as_bytes());
}

#[test]
fn a_killed_sweep_resumes_and_an_interrupted_one_keeps_its_rows() {
    let folder = Folder::new();
    let checkpoint = folder.file("sweep.json");
    let line = format!("sweep --rules life --size 8x8 --gens 10 --runs 4e9 --threads 1 --checkpoint {checkpoint}");
    let boards_done = || gliderlab::Sweep::load(&checkpoint).unwrap().boards_done();
    Running::start(&line).wait_for(&checkpoint);
    let (before, modified) = (boards_done(), fs::metadata(&checkpoint).unwrap().modified().unwrap());

    let mut running = Running::start(&line);
    while fs::metadata(&checkpoint).unwrap().modified().unwrap() == modified {
        assert!(running.child().try_wait().unwrap().is_none());
        sleep(Duration::from_millis(5));
    }
    let output = running.interrupt();
    assert_ends(&output, 130, &format!("{before} of 4000000000 boards are done"));
    let straight = format!("sweep --rules life --size 8x8 --gens 10 --runs {}", boards_done());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), stdout(&words(&straight)));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let lines = [
        "run --random 2000x2000 --gens 0 --out -",
        "run 3o! --gens 1e15 --series -",
        "sweep --rules B3/S..B345678/S012345678 --size 4x4 --gens 1 --runs 1",
    ];
    for line in lines {
        let mut running = Running::start(line);
        running.child().stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = running.finish();
        assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]), "{line}");
    }
}

#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let folder = Folder::new();
    let file = folder.file("kept.csv");
    let lines = [
        "run --random 500x500 --edges dead --out",
        "run 3o! --gens 5000 --series",
        "sweep --rules B3/S..B3/S012345678 --size 4x4 --gens 1 --runs 1 --out",
    ];
    for line in lines {
        fs::write(&file, "precious").unwrap();
        // A limit on the size of files makes writes fail part of the way through, as a full disk does.
        assert_ends(&shell(&format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {line} {file}")), 1, &file);
        assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
        assert_eq!(folder.names(), ["kept.csv"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn full_standard_streams_are_no_cause_for_a_panic() {
    assert_ends(&shell("exec \"$0\" run 3o! > /dev/full"), 1, "cannot write to standard output");
    assert_ends(&shell("exec \"$0\" run missing.rle 2> /dev/full"), 1, "");
}

#[test]
fn a_missing_permission_is_found_before_the_work() {
    const NOBODY: u32 = 65_534;
    let folder = Folder::new();
    let (program, locked) = (folder.file("gliderlab"), folder.file("locked"));
    assert!(shell(&format!("cp \"$0\" {program} && mkdir -m 555 {locked}")).status.success());
    fs::set_permissions(folder.file(""), fs::Permissions::from_mode(0o755)).unwrap();
    for line in [format!("{CHAOS} --out"), format!("{CHAOS} --checkpoint"), "sweep --rules life --out".into()] {
        let mut command = Command::new(&program);
        command.args(words(&format!("{line} {locked}/a.csv --gens 1e15")));
        // Root may write anywhere.
        if fs::metadata(&program).unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        assert_ends(&command.output().unwrap(), 1, "permission denied");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_on_memory_lowers_the_budget() {
    let output = shell("ulimit -v 400000; exec \"$0\" run --random 80000x80000 --edges wrap");
    assert_ends(&output, 1, "memory budget");
}
