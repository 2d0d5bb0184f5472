//! All that the library knows of its host: the clock, the memory allowance, large buffers, new code, threads and files.
//!
//! It also builds for a browser, where there is one thread, no file system and a 32-bit address space.

mod allowance;
mod buffer;
mod clock;
mod executable;
mod files;
mod lock;
mod pool;
pub(crate) mod threads;
#[cfg(windows)]
mod windows;
#[cfg_attr(not(all(target_family = "wasm", feature = "lab")), path = "no_worker.rs")]
mod worker;

pub use allowance::largest_budget;
pub(crate) use allowance::{default_memory, default_threads, usable_threads};
pub(crate) use buffer::{Buffer, CacheLine};
pub(crate) use clock::{Instant, SLICE, seconds_per_operation};
pub(crate) use executable::Executable;
pub use files::*;
pub(crate) use lock::FileLock;
pub(crate) use pool::{WorkerPool, for_each_in_parallel, join};
pub(crate) use worker::*;

/// An environment variable. It is empty if it is not set, as in a browser.
pub(crate) fn setting(name: &str) -> String {
    std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}
