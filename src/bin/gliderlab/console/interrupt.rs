//! Ctrl-C, `kill` and a closed terminal, turned into a request to stop.

use std::ffi::c_int;
use std::process::ExitCode;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

/// The status that a shell shows after Ctrl-C.
pub const INTERRUPTED: u8 = 130;
/// Some programs, `timeout` among them, send one signal twice, so a second one counts only after this long.
const IGNORE_REPEATS_FOR: Duration = Duration::from_secs(1);

/// The number of the signal that came, or 0.
static RECEIVED: OnceLock<Arc<AtomicUsize>> = OnceLock::new();

/// Whether the user wants the work to stop. Until this is first asked, a signal ends the program at once.
pub fn requested() -> bool {
    let start_catching = || {
        let received = Arc::<AtomicUsize>::default();
        // The work can go on without this, so failures are passed over.
        system::catch_signals(received.clone());
        received
    };
    RECEIVED.get_or_init(start_catching).load(Relaxed) != 0
}

/// Past a limit on the size of files, a write should fail as on a full disk, so that the work is kept elsewhere.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Dies of the signal that came, if any did. Only then does a shell leave the loop or the script that it is in.
pub fn end_with(status: ExitCode) -> ExitCode {
    match RECEIVED.get().map(|signal| signal.load(Relaxed) as c_int) {
        Some(signal @ 1..) => system::die_of(signal),
        _ => status,
    }
}

#[cfg(unix)]
mod system {
    #![allow(unsafe_code, reason = "no library tells whether a signal is ignored")]

    use std::sync::atomic::AtomicBool;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::flag;

    use super::*;

    const POLL_EVERY: Duration = Duration::from_millis(100);

    pub fn catch_signals(received: Arc<AtomicUsize>) {
        let next_signal_kills = Arc::new(AtomicBool::new(false));
        // One that is ignored stays so: `nohup` relies on that, and so does a shell for its background jobs.
        for signal in [SIGINT, SIGHUP, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
            let _ = flag::register_conditional_default(signal, next_signal_kills.clone());
            let _ = flag::register_usize(signal, received.clone(), signal as usize);
        }
        let _ = thread::Builder::new().spawn(move || {
            while received.load(Relaxed) == 0 {
                thread::sleep(POLL_EVERY);
            }
            thread::sleep(IGNORE_REPEATS_FOR);
            next_signal_kills.store(true, Relaxed);
        });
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
    use std::future::poll_fn;
    use std::task::{Context, Poll};
    use std::time::Instant;

    use signal_hook::consts::SIGINT;
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

    use super::*;

    pub fn catch_signals(received: Arc<AtomicUsize>) {
        let run = || tokio::runtime::Builder::new_current_thread().build()?.block_on(watch_console(received));
        let _ = thread::Builder::new().spawn(run);
    }

    /// After a console is closed, Windows ends the program when its handler returns, or else after some seconds.
    /// tokio's handler does not return.
    async fn watch_console(received: Arc<AtomicUsize>) -> std::io::Result<()> {
        let mut events = (ctrl_c()?, ctrl_break()?, ctrl_close()?, ctrl_shutdown()?);
        let mut next_event = |context: &mut Context| {
            let (cancel, halt, close, shutdown) = &mut events;
            [cancel.poll_recv(context), halt.poll_recv(context), close.poll_recv(context), shutdown.poll_recv(context)]
                .into_iter()
                .find(Poll::is_ready)
                .unwrap_or(Poll::Pending)
        };
        poll_fn(&mut next_event).await;
        received.store(SIGINT as usize, Relaxed);
        let first = Instant::now();
        while first.elapsed() < IGNORE_REPEATS_FOR {
            poll_fn(&mut next_event).await;
        }
        std::process::exit(INTERRUPTED.into())
    }

    /// Windows has no death by a signal.
    pub fn die_of(_: c_int) -> ExitCode {
        ExitCode::from(INTERRUPTED)
    }
}
