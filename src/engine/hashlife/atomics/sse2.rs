//! Rust has no atomic access to a vector. On x86-64 one instruction does what four relaxed accesses would.
#![allow(unsafe_code, reason = "a vector is loaded from atomic words, or stored to them")]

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
