//! Faults from outside. Each must end in a clear message or a clean recovery, with no file damaged and no work lost.

mod budget;
mod destinations;
mod memory;
mod outputs;
mod signals;

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Output, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::{PROGRAM, eventually, generation_of, json, printed, words};

/// A soup that never settles, so that no engine can skip ahead.
const CHAOS: &str = "--random 300x200 --edges wrap --rule B35/S236 --threads 1";
const CENSUS: &str = "census --threads 1 --json";
const SWEEP: &str = "sweep --rules life --size 8x8 --gens 10 --threads 1";

/// A program that is killed when its test fails.
struct Running(Option<Child>);

impl Running {
    fn start(line: &str) -> Self {
        Self::after("", line)
    }

    /// Runs shell commands, and then the program in the same process. Its line may end in redirections.
    fn after(setup: &str, line: &str) -> Self {
        // The tests themselves may run in the background, where some signals are ignored.
        let script = format!("{setup}\nexec \"$0\" {line}");
        Self::spawn(Command::new("env").args(["--default-signal", "sh", "-c", &script, PROGRAM]))
    }

    fn spawn(command: &mut Command) -> Self {
        Self(Some(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()))
    }

    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    fn wait_until(&mut self, mut condition: impl FnMut() -> bool) {
        eventually(|| {
            assert!(self.child().try_wait().unwrap().is_none(), "{:?}", self.0.take().unwrap().wait_with_output());
            condition()
        });
    }

    /// Waits until the work is under way, which is when the program starts to catch SIGTERM, and then `more`.
    fn working_for(mut self, more: Duration) -> Self {
        const SIGTERM: u64 = 1 << 14;
        let status = format!("/proc/{}/status", self.child().id());
        self.wait_until(|| {
            let status = fs::read_to_string(&status).unwrap();
            let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u64::from_str_radix(caught.trim(), 16).unwrap() & SIGTERM != 0
        });
        sleep(more);
        self
    }

    fn send(&mut self, signal: &str) {
        let script = format!("kill -{signal} {}", self.child().id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    fn stop(mut self, signal: &str) -> Output {
        self.send(signal);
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

#[track_caller]
fn assert_ends(output: &Output, status: i32, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && message.contains(cause), "{}: {message}", output.status);
}

#[track_caller]
fn assert_dies_of(output: &Output, signal: &str, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    let (_, number) = [("HUP", 1), ("INT", 2), ("TERM", 15)].into_iter().find(|(name, _)| *name == signal).unwrap();
    assert!(output.status.signal() == Some(number) && message.contains(cause), "{}: {message}", output.status);
}

/// Checks that a file holds the cells of [`CHAOS`] at some later generation, and gives it.
fn assert_holds_chaos(file: &str) -> u64 {
    let reached = generation_of(file);
    let as_rle = "--out - --format rle";
    let cells = |line| printed(line).lines().filter(|line| !line.starts_with("#C ")).collect::<String>();
    assert!(reached > 0);
    assert_eq!(
        cells(&format!("run {file} --gens 0 {as_rle}")),
        cells(&format!("run {CHAOS} --gens {reached} {as_rle}"))
    );
    reached
}

/// The number after the last soup or board that a census or sweep file holds.
fn end_of_work(file: &str) -> u64 {
    let census = gliderlab::Census::load(file).map(|census| census.missing());
    census.or_else(|_| gliderlab::Sweep::load(file).map(|sweep| sweep.missing())).unwrap().last().unwrap().start
}
