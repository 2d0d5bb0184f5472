//! Eight slots of a table's index, which are searched at once.
#![allow(unsafe_code, reason = "Rust has no atomic load of a vector")]

use std::sync::atomic::AtomicU32;

pub const SLOTS: usize = 8;

/// It fills from its start, and an empty slot is 0.
pub type Bucket = [AtomicU32; SLOTS];

/// One bit for each slot whose bits under `mask` are `value`. It is as of some moment during the call.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn matches(bucket: &Bucket, mask: u32, value: u32) -> u32 {
    use std::arch::x86_64::*;

    let (low, high): (__m128i, __m128i);
    // SAFETY: every x86-64 has SSE2. The loads stay within the bucket, and read each aligned slot whole, as relaxed
    // atomic loads would.
    unsafe {
        std::arch::asm!(
            "movdqu {low}, [{bucket}]",
            "movdqu {high}, [{bucket} + 16]",
            bucket = in(reg) bucket,
            low = out(xmm_reg) low,
            high = out(xmm_reg) high,
            options(readonly, nostack, preserves_flags),
        );
        let mask = _mm_set1_epi32(mask as i32);
        let value = _mm_set1_epi32(value as i32);
        let four = |slots| _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(_mm_and_si128(slots, mask), value))) as u32;
        four(low) | four(high) << 4
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn matches(bucket: &Bucket, mask: u32, value: u32) -> u32 {
    use std::sync::atomic::Ordering::Relaxed;

    bucket.iter().rev().fold(0, |bits, slot| bits << 1 | u32::from(slot.load(Relaxed) & mask == value))
}

/// The place of the first empty slot, or else [`SLOTS`].
#[inline(always)]
pub fn filled(bucket: &Bucket) -> usize {
    (matches(bucket, u32::MAX, 0) | 1 << SLOTS).trailing_zeros() as usize
}
