//! AVX-512: 512 cells in a register, and any gate of three inputs in one instruction.

use std::arch::x86_64::*;

use crate::kernel::{Bits, Lane, Task, Vector};

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bw")
        && super::avx2::is_available()
}

#[target_feature(enable = "avx512f,avx512vl,avx512bw,avx2,bmi1,bmi2,popcnt")]
pub fn run<T: Task>(task: T) -> T::Output {
    task.run::<Avx512>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512(__m512i);

bitwise_operators!(Avx512, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Bits for Avx512 {
    const TERNARY: bool = true;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(supported!(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(supported!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)))
    }
}

impl Vector for Avx512 {
    #[inline(always)]
    fn shl<L: Lane>(self, count: u32) -> Self {
        let count = supported!(_mm_cvtsi32_si128(count as i32));
        Self(supported!(if L::BITS == 32 { _mm512_sll_epi32(self.0, count) } else { _mm512_sll_epi64(self.0, count) }))
    }

    #[inline(always)]
    fn shr<L: Lane>(self, count: u32) -> Self {
        let count = supported!(_mm_cvtsi32_si128(count as i32));
        Self(supported!(if L::BITS == 32 { _mm512_srl_epi32(self.0, count) } else { _mm512_srl_epi64(self.0, count) }))
    }

    #[inline(always)]
    fn next_lanes<L: Lane>(self) -> Self {
        let v = self.0;
        Self(supported!(if L::BITS == 32 { _mm512_alignr_epi32::<1>(v, v) } else { _mm512_alignr_epi64::<1>(v, v) }))
    }

    #[inline(always)]
    fn previous_lanes<L: Lane>(self) -> Self {
        let v = self.0;
        Self(supported!(if L::BITS == 32 { _mm512_alignr_epi32::<15>(v, v) } else { _mm512_alignr_epi64::<7>(v, v) }))
    }

    #[inline(always)]
    fn widen(low: &[u32], high: &[u32]) -> Self {
        let [low, high] = [
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(&low[..4])),
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(&high[..4])),
        ];
        Self(supported!(_mm512_cvtepu32_epi64(_mm256_set_m128i(high, low))))
    }

    #[inline(always)]
    fn overlaps(self, mask: Self) -> bool {
        supported!(_mm512_test_epi32_mask(self.0, mask.0)) != 0
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        supported!(_mm512_test_epi8_mask(self.0, self.0))
    }
}
