//! Words that threads share, and ways to read or write four at once.
//!
//! The table is built on these alone. So whatever numbers it is given, and from whichever thread, it only ever makes
//! atomic accesses within its bounds. Its tests put shuttle's atomics in their place.

#[cfg(all(target_arch = "x86_64", not(miri)))]
mod sse2;
#[cfg(any(not(target_arch = "x86_64"), miri))]
mod word_by_word;

pub use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

#[cfg(all(target_arch = "x86_64", not(miri)))]
pub use sse2::*;
#[cfg(any(not(target_arch = "x86_64"), miri))]
pub use word_by_word::*;

pub(super) use crate::platform::Buffer;
