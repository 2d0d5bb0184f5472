//! What differs on Windows: wildcards, names of files, files that are open elsewhere, Ctrl-C and a small stack.

use std::fs::{self, File};
use std::io::Read;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Folder, PROGRAM, eventually, generation_of, gliderlab, json, refusal, stdout};

/// A soup that never settles, so that no engine can skip ahead.
const CHAOS: [&str; 9] = ["run", "--random", "300x200", "--edges", "wrap", "--rule", "B35/S236", "--threads", "1"];
/// In the environment of a second copy of the tests: the process in whose console it is to press Ctrl-C.
const CONSOLE_OWNER: &str = "PRESS_CTRL_C_FOR";

#[allow(unsafe_code, reason = "the standard library cannot press Ctrl-C")]
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn FreeConsole() -> i32;
    safe fn AttachConsole(process: u32) -> i32;
    safe fn GenerateConsoleCtrlEvent(event: u32, group: u32) -> i32;
}

/// A run that never ends, in a console of its own. It is killed when its test fails.
struct Endless(Child);

impl Endless {
    fn start(outputs: &[&str]) -> Self {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        let mut command = Command::new(PROGRAM);
        command.args(CHAOS).args(["--gens", "1e15"]).args(outputs).creation_flags(CREATE_NO_WINDOW);
        Self(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn saving_to(checkpoint: &str, outputs: &[&str]) -> Self {
        let mut run = Self::start(&[&["--checkpoint", checkpoint], outputs].concat());
        eventually(|| Path::new(checkpoint).exists() || run.has_ended());
        run
    }

    fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// Ctrl-C reaches every process of a console, so another one must join that console to press it.
    fn press_ctrl_c(&self) {
        let mut tests = Command::new(std::env::current_exe().unwrap());
        tests.arg("ctrl_c_stops_a_run").env(CONSOLE_OWNER, self.0.id().to_string()).output().unwrap();
    }

    /// The status and the messages.
    fn finish(mut self) -> (Option<i32>, String) {
        eventually(|| self.has_ended());
        (self.0.wait().unwrap().code(), std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap())
    }
}

impl Drop for Endless {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn chaos_at(generation: u64, options: &[&str]) -> String {
    stdout(&[&CHAOS, &["--gens", &generation.to_string(), "--out", "-"][..], options].concat())
}

/// As a spreadsheet or a backup program holds a file: others may only read it.
fn hold_open(file: &str) -> File {
    const FILE_SHARE_READ: u32 = 1;
    let mut held = None;
    // This fails while the file is being replaced.
    eventually(|| {
        held = File::options().read(true).share_mode(FILE_SHARE_READ).open(file).ok();
        held.is_some()
    });
    held.unwrap()
}

#[test]
fn ctrl_c_stops_a_run_at_a_whole_generation_and_saves_it() {
    if let Ok(owner) = std::env::var(CONSOLE_OWNER) {
        FreeConsole();
        assert!(AttachConsole(owner.parse().unwrap()) != 0 && GenerateConsoleCtrlEvent(0, 0) != 0);
        return;
    }
    let folder = Folder::new();
    let out = folder.file("out.rle");
    let run = Endless::saving_to(&folder.file("run.mc"), &["--out", &out]);
    run.press_ctrl_c();
    let (status, messages) = run.finish();
    assert_eq!(status, Some(130), "{messages}");
    let reached = generation_of(&out);
    assert!(messages.contains(&format!("stopped at generation {reached}")), "{messages}");
    assert_eq!(fs::read_to_string(&out).unwrap(), chaos_at(reached, &[]));
    assert_eq!(folder.names(), ["out.rle", "run.mc"]);
}

#[test]
fn a_repeated_ctrl_c_ends_a_program_that_is_stuck() {
    // Nobody reads the later rows, so the pipe fills up and the program cannot finish writing.
    let mut run = Endless::start(&["--series", "-"]);
    run.0.stdout.as_mut().unwrap().read_exact(&mut [0; 200_000]).unwrap();
    eventually(|| {
        run.press_ctrl_c();
        run.has_ended()
    });
    assert_eq!(run.finish().0, Some(130));
}

#[test]
fn a_checkpoint_serves_one_run_at_a_time_and_outlasts_a_kill() {
    let folder = Folder::new();
    let checkpoint = folder.file("run.mc");
    let run = Endless::saving_to(&checkpoint, &[]);
    for name in [&checkpoint, &folder.file("RUN.MC")] {
        assert!(refusal(&["census", "--soups", "1", "--checkpoint", name], 1).contains("another run is using"));
    }
    drop(run);
    let later = generation_of(&checkpoint) + 100;
    assert_eq!(chaos_at(later, &["--checkpoint", &checkpoint]), chaos_at(later, &[]));
}

#[test]
fn a_checkpoint_waits_for_a_program_that_reads_it() {
    let folder = Folder::new();
    let checkpoint = folder.file("run.mc");
    let mut run = Endless::saving_to(&checkpoint, &[]);
    let held = hold_open(&checkpoint);
    let before = std::io::read_to_string(&held).unwrap();
    // Longer than the time between two saves.
    sleep(Duration::from_secs(2));
    drop(held);
    eventually(|| fs::read_to_string(&checkpoint).is_ok_and(|now| now != before) || run.has_ended());
    run.press_ctrl_c();
    let (status, messages) = run.finish();
    assert_eq!(status, Some(130), "{messages}");
}

#[test]
fn a_file_that_is_open_elsewhere_is_refused_before_the_work() {
    let folder = Folder::new();
    let out = folder.file("a.csv");
    fs::write(&out, "precious").unwrap();
    let endless = [&CHAOS, &["--gens", "1e15", "--out", &out][..]].concat();
    let held = hold_open(&out);
    let message = refusal(&endless, 1);
    assert!(message.contains("a.csv: another program has it open"), "{message}");
    drop(held);
    assert_eq!(fs::read_to_string(&out).unwrap(), "precious");

    stdout(&["run", "[[1,1],[1,0]]", "--out", &out]);
    assert_eq!(fs::read_to_string(&out).unwrap(), "1,1\n1,1\n");
    assert_eq!(folder.names(), ["a.csv"]);
}

#[test]
fn work_is_rescued_if_its_file_stays_open_elsewhere() {
    let folder = Folder::new();
    let checkpoint = folder.file("run.mc");
    let run = Endless::saving_to(&checkpoint, &[]);
    let _held = hold_open(&checkpoint);
    let (status, messages) = run.finish();
    assert!(status == Some(1) && messages.contains("run.mc: another program has it open"), "{messages}");
    let rescued = messages.split_once(" is kept in ").unwrap().1.trim_end();
    assert!(!rescued.starts_with(r"\\?"), "{rescued}");
    assert!(generation_of(rescued) > generation_of(&checkpoint));
    assert_eq!(folder.names().len(), 2);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut run = Endless::start(&["--series", "-"]);
    run.0.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(run.finish(), (Some(0), String::new()));
}

#[test]
fn the_program_expands_wildcards() {
    let folder = Folder::new();
    for shard in 1..=2 {
        let file = folder.file(&format!("part{shard}.json"));
        stdout(&["census", "--soups", "4", "--shard", &format!("{shard}/2"), "--checkpoint", &file]);
    }
    let merged = gliderlab(&["census", "--json", "--merge", "part*.json"]).current_dir(folder.file("")).assert();
    merged.success().stdout(stdout(&["census", "--json", "--soups", "4"]));
}

#[test]
fn every_kind_of_path_is_written_and_read() {
    let folder = Folder::new();
    let deep = vec!["a folder with a long name"; 12].join("\\");
    fs::create_dir_all(folder.file(&deep)).unwrap();
    let paths = [
        folder.file("Планер 滑翔机.RLE"),
        folder.file("slashes.rle").replace('\\', "/"),
        folder.file(&format!("{deep}\\past 260 letters.rle")),
        format!(r"\\?\{}", folder.file("verbatim.rle")),
    ];
    for path in paths {
        stdout(&["run", "glider", "--gens", "8", "--out", &path]);
        assert_eq!(generation_of(&path), 8, "{path}");
    }
}

#[test]
fn a_device_is_no_file() {
    let folder = Folder::new();
    gliderlab(&["run", "glider", "--out", "NUL", "--series", "nul"]).current_dir(folder.file("")).assert().success();
    assert!(folder.names().is_empty());
    assert!(refusal(&["run", "glider", "--checkpoint", "NUL"], 2).contains("must be a file"));
}

#[test]
fn bad_names_are_refused_before_the_work() {
    let folder = Folder::new();
    let endless = |outputs: &[&str], status| refusal(&[&CHAOS, &["--gens", "1e15"][..], outputs].concat(), status);
    let message = endless(&["--out", &folder.file("a.csv"), "--series", &folder.file("A.CSV")], 2);
    assert!(message.contains("two outputs would both go to"), "{message}");
    for name in ["why?.rle", "a|b.rle", "B3S23:T9,9.rle"] {
        let message = endless(&["--out", &folder.file(name)], 1);
        assert!(message.contains(&format!("{name}: invalid filename")), "{message}");
    }
    assert!(folder.names().is_empty());
}

#[test]
fn the_tallest_tree_is_saved_and_resumed_on_the_main_stack() {
    let folder = Folder::new();
    let checkpoint = folder.file("far.mc");
    let parting_gliders = ["run", "3o$o$bo7$8bo$9bo$7b3o!", "--json", "--gens"];
    let bounds = |options: &[&str]| json(&[&parting_gliders, options].concat())["bounds"].clone();
    bounds(&["2^1023", "--checkpoint", &checkpoint]);
    let later = ((gliderlab::BigInt::from(1) << 1023u32) + 4u8).to_string();
    assert_eq!(bounds(&[&later, "--checkpoint", &checkpoint]), bounds(&[&later]));
}
