//! Access to four words at once, in WebAssembly without threads. Its atomic words are plain ones.
#![allow(unsafe_code, reason = "a vector is loaded from atomic words, or stored to them")]

use std::arch::wasm32::*;
use std::sync::atomic::AtomicU32;

#[inline(always)]
pub fn load_four(words: &[AtomicU32; 4]) -> [u32; 4] {
    // SAFETY: the load stays within the words, needs no alignment, and there is no other thread.
    bytemuck::cast(unsafe { v128_load(words.as_ptr().cast()) })
}

#[inline(always)]
pub fn store_four(words: &[AtomicU32; 4], values: [u32; 4]) {
    // SAFETY: as for the load, and atomic words may be written through a shared reference.
    unsafe { v128_store(words.as_ptr().cast_mut().cast(), bytemuck::cast(values)) };
}

/// One bit for each word whose bits under `mask` are `value`.
#[inline(always)]
pub fn matches(words: [u32; 4], mask: u32, value: u32) -> u32 {
    u32x4_bitmask(u32x4_eq(v128_and(bytemuck::cast(words), u32x4_splat(mask)), u32x4_splat(value))).into()
}
