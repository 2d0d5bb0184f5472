//! Running the `gliderlab` program.

use std::time::{Duration, Instant};

use assert_cmd::Command;
use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(120);
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gliderlab");

pub fn gliderlab(args: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(args).timeout(PATIENCE);
    command
}

/// The arguments in a line that needs no quotes.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').filter(|word| !word.is_empty()).collect()
}

/// The standard output of such a line, which must succeed.
pub fn printed(line: &str) -> String {
    stdout(&words(line))
}

/// The standard output of a run that succeeds.
pub fn stdout(args: &[&str]) -> String {
    String::from_utf8(gliderlab(args).assert().success().get_output().stdout.clone()).unwrap()
}

/// The same, read as JSON.
pub fn json(args: &[&str]) -> Value {
    serde_json::from_str(&stdout(args)).unwrap()
}

/// The standard error of a run that ends with `status`.
pub fn refusal(args: &[&str], status: i32) -> String {
    String::from_utf8(gliderlab(args).assert().code(status).get_output().stderr.clone()).unwrap()
}

/// The generation that a pattern file holds.
#[cfg(any(target_os = "linux", windows))]
pub fn generation_of(file: &str) -> u64 {
    json(&["run", file, "--gens", "0", "--json"])["generation"].as_str().unwrap().parse().unwrap()
}

/// Waits for another process to bring something about.
#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A folder that is removed when the test ends.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The path of a file in the folder, as an argument.
    pub fn file(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// The names of everything in the folder, hidden files too.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
