//! Ctrl-C, `kill` and a closed terminal, turned into a request to stop.

use std::ffi::c_int;
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::thread::{self, sleep};
use std::time::Duration;

use signal_hook::flag;

/// The status that a shell shows after Ctrl-C.
pub const INTERRUPTED: u8 = 130;
/// Some programs, `timeout` among them, send one signal twice, so a second one counts only after this long.
const IGNORE_REPEATS_FOR: Duration = Duration::from_secs(1);
const POLL_EVERY: Duration = Duration::from_millis(100);

/// The number of the signal that came, or 0.
static RECEIVED: OnceLock<Arc<AtomicUsize>> = OnceLock::new();

/// Whether the user wants the work to stop. Until this is first asked, a signal ends the program at once.
pub fn requested() -> bool {
    RECEIVED.get_or_init(catch_signals).load(Relaxed) != 0
}

/// Past a limit on the size of files, a write should fail as on a full disk, so that the work is kept elsewhere.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Dies of the signal that came, if any did. Only then does a shell leave the loop or the script that it is in.
pub fn end_with(status: ExitCode) -> ExitCode {
    match RECEIVED.get().map(|signal| signal.load(Relaxed) as c_int) {
        Some(signal @ 1..) => system::die_of(signal),
        _ => status,
    }
}

fn catch_signals() -> Arc<AtomicUsize> {
    let received = Arc::new(AtomicUsize::new(0));
    let next_signal_kills = Arc::new(AtomicBool::new(false));
    // The work can go on without any of this, so failures are passed over.
    for signal in system::signals_to_catch(&received) {
        let _ = flag::register_conditional_default(signal, next_signal_kills.clone());
        let _ = flag::register_usize(signal, received.clone(), signal as usize);
    }
    let first = received.clone();
    let _ = thread::Builder::new().spawn(move || {
        while first.load(Relaxed) == 0 {
            sleep(POLL_EVERY);
        }
        sleep(IGNORE_REPEATS_FOR);
        next_signal_kills.store(true, Relaxed);
    });
    received
}

#[cfg(unix)]
mod system {
    #![allow(unsafe_code, reason = "no library tells whether a signal is ignored")]

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    use super::*;

    /// One that is ignored stays so: `nohup` relies on that, and so does a shell for its background jobs.
    pub fn signals_to_catch(_: &Arc<AtomicUsize>) -> Vec<c_int> {
        [SIGINT, SIGHUP, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)).collect()
    }

    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: zeros are a valid `sigaction`. With no new action, the call only writes the present one there.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
        }
    }

    pub fn die_of(signal: c_int) -> ExitCode {
        // SAFETY: the default action runs none of this program's code.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
        // The first process of a container cannot kill itself.
        ExitCode::from(128 + signal as u8)
    }
}

#[cfg(windows)]
mod system {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use tokio::signal::windows::{ctrl_break, ctrl_close, ctrl_shutdown};

    use super::*;

    /// A closed console is no signal. Windows ends the program when its handler returns, or else after some seconds,
    /// and tokio's handler does not return.
    pub fn signals_to_catch(received: &Arc<AtomicUsize>) -> Vec<c_int> {
        let received = received.clone();
        let watch = async move {
            let mut breaks = ctrl_break()?;
            let mut closes = ctrl_close()?;
            let mut shutdowns = ctrl_shutdown()?;
            let has_come = |context: &mut std::task::Context| {
                let polls = [breaks.poll_recv(context), closes.poll_recv(context), shutdowns.poll_recv(context)];
                polls.into_iter().find(|poll| poll.is_ready()).unwrap_or(std::task::Poll::Pending)
            };
            std::future::poll_fn(has_come).await;
            received.store(SIGTERM as usize, Relaxed);
            std::io::Result::Ok(())
        };
        let _ = thread::Builder::new().spawn(|| tokio::runtime::Builder::new_current_thread().build()?.block_on(watch));
        vec![SIGINT, SIGTERM]
    }

    /// Windows has no death by a signal.
    pub fn die_of(_: c_int) -> ExitCode {
        ExitCode::from(INTERRUPTED)
    }
}
