//! Words that threads share, and ways to read or write four at once.
//!
//! The table is built on these alone. So whatever numbers it is given, and from whichever thread, it only ever makes
//! atomic accesses within its bounds. Its tests put shuttle's atomics in their place.

cfg_if::cfg_if! {
    if #[cfg(all(target_arch = "x86_64", not(miri)))] {
        mod sse2;
        pub use sse2::*;
    } else if #[cfg(all(target_feature = "simd128", not(target_feature = "atomics")))] {
        mod simd128;
        pub use simd128::*;
    } else {
        mod word_by_word;
        pub use word_by_word::*;
    }
}

pub use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

pub(super) use crate::platform::Buffer;
