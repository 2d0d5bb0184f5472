//! Ctrl-C, `kill` and a closed terminal, turned into a request to stop.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::{self, sleep};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The exit status after any of these signals.
pub const STATUS: u8 = 130;
/// Some programs, `timeout` among them, send one signal twice, so a second one counts only after this long.
const IGNORE_REPEATS_FOR: Duration = Duration::from_secs(1);
const POLL_EVERY: Duration = Duration::from_millis(100);

static REQUESTED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// Whether the user wants the work to stop. Until this is first asked, a signal ends the program at once.
pub fn requested() -> bool {
    REQUESTED.get_or_init(catch_signals).load(Ordering::Relaxed)
}

fn catch_signals() -> Arc<AtomicBool> {
    let requested = Arc::new(AtomicBool::new(false));
    let next_signal_exits = Arc::new(AtomicBool::new(false));
    // The work can go on without any of this, so failures are passed over.
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        let _ = flag::register_conditional_shutdown(signal, STATUS.into(), next_signal_exits.clone());
        let _ = flag::register(signal, requested.clone());
    }
    let first = requested.clone();
    let _ = thread::Builder::new().spawn(move || {
        while !first.load(Ordering::Relaxed) {
            sleep(POLL_EVERY);
        }
        sleep(IGNORE_REPEATS_FOR);
        next_signal_exits.store(true, Ordering::Relaxed);
    });
    requested
}

/// `nohup` takes the output off the terminal and has this signal ignored, which a handler would undo.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    use std::io::{IsTerminal, stderr, stdout};
    (stdout().is_terminal() || stderr().is_terminal()).then_some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
