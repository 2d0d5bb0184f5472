//! What a lab asks of the browser's Worker that it runs in. `wasm/host.js` is the other side.

use std::cell::Cell;
use std::time::Duration;

use super::clock::{Instant, SLICE};

// wasm-bindgen would put a function of its own in between, and a stack with JavaScript on it cannot be suspended.
#[link(wasm_import_module = "#host")]
#[allow(unsafe_code, reason = "imports are declared")]
unsafe extern "C" {
    safe fn suspend();
    safe fn install(module: *const u8, length: usize) -> usize;
}

/// Longer than a slice, so that work which has slices is not suspended as well.
const LONGEST_TURN: Duration = SLICE.saturating_add(Duration::from_millis(4));

thread_local! {
    /// There is none except while a job's own code runs.
    static END_OF_TURN: Cell<Option<Instant>> = const { Cell::new(None) };
    static INNER_LOOP_CALLS: Cell<u8> = const { Cell::new(0) };
}

/// Runs work during which [`yield_to_host`] has an effect.
pub(crate) fn with_yielding<T>(work: impl FnOnce() -> T) -> T {
    END_OF_TURN.set(Some(Instant::now() + LONGEST_TURN));
    let outcome = work();
    END_OF_TURN.set(None);
    outcome
}

/// Lets the lab answer the page, now and then, in long work that has no slices. The whole stack waits meanwhile, so
/// the caller must hold no lock that a lab takes.
pub(crate) fn yield_to_host() {
    if END_OF_TURN.get().is_some_and(|end| Instant::now() >= end) {
        END_OF_TURN.set(None);
        suspend();
        END_OF_TURN.set(Some(Instant::now() + LONGEST_TURN));
    }
}

/// [`yield_to_host`] for loops that would be slowed by reading the clock each time round.
#[inline]
pub(crate) fn yield_in_inner_loop() {
    INNER_LOOP_CALLS.set(INNER_LOOP_CALLS.get().wrapping_add(1));
    if INNER_LOOP_CALLS.get().is_multiple_of(64) {
        yield_to_host();
    }
}

/// Compiles a WebAssembly module that imports our memory, and gives the address of its function `run`.
pub(super) fn install_module(module: &[u8]) -> Option<usize> {
    Some(install(module.as_ptr(), module.len())).filter(|&address| address != 0)
}
