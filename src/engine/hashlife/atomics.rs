//! Words that threads share, and ways to read or write several at once.
//!
//! Rust has no atomic access to a vector. On x86-64 one instruction does what four relaxed accesses would, and that is
//! all the `unsafe` in HashLife. Whatever numbers the table is given, and from whichever thread, it only ever makes
//! atomic accesses within its bounds.
#![allow(unsafe_code, reason = "a vector is loaded from atomic words, or stored to them")]

pub use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

pub(super) use crate::platform::Buffer;
pub use by_target::{load_four, matches, store_four};

#[cfg(all(target_arch = "x86_64", not(miri)))]
mod by_target {
    use std::arch::asm;
    use std::arch::x86_64::*;
    use std::sync::atomic::AtomicU32;

    #[inline(always)]
    pub fn load_four(words: &[AtomicU32; 4]) -> [u32; 4] {
        let vector: __m128i;
        // SAFETY: every x86-64 has SSE2. The load stays within the words, and reads each of them whole.
        unsafe {
            asm!("movdqu {}, [{}]", out(xmm_reg) vector, in(reg) words, options(pure, readonly, nostack, preserves_flags));
        }
        bytemuck::cast(vector)
    }

    #[inline(always)]
    pub fn store_four(words: &[AtomicU32; 4], values: [u32; 4]) {
        let vector: __m128i = bytemuck::cast(values);
        // SAFETY: as for the load, and atomic words may be written through a shared reference.
        unsafe { asm!("movdqu [{}], {}", in(reg) words, in(xmm_reg) vector, options(nostack, preserves_flags)) };
    }

    /// One bit for each word whose bits under `mask` are `value`.
    #[inline(always)]
    pub fn matches(words: [u32; 4], mask: u32, value: u32) -> u32 {
        // SAFETY: every x86-64 has SSE2.
        unsafe {
            let masked = _mm_and_si128(bytemuck::cast(words), _mm_set1_epi32(mask as i32));
            _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(masked, _mm_set1_epi32(value as i32)))) as u32
        }
    }
}

#[cfg(any(not(target_arch = "x86_64"), miri))]
#[path = "word_by_word.rs"]
mod by_target;
