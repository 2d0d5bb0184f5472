//! AVX2: 256 cells in a register.

use std::arch::x86_64::*;

use crate::kernel::{Bits, Lane, Task, Vector};

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn run<T: Task>(task: T) -> T::Output {
    task.run::<Avx2>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2(__m256i);

bitwise_operators!(Avx2, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Bits for Avx2 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(supported!(_mm256_set1_epi64x(word as i64)))
    }
}

impl Vector for Avx2 {
    #[inline(always)]
    fn shl<L: Lane>(self, count: u32) -> Self {
        let count = supported!(_mm_cvtsi32_si128(count as i32));
        Self(supported!(if L::BITS == 32 { _mm256_sll_epi32(self.0, count) } else { _mm256_sll_epi64(self.0, count) }))
    }

    #[inline(always)]
    fn shr<L: Lane>(self, count: u32) -> Self {
        let count = supported!(_mm_cvtsi32_si128(count as i32));
        Self(supported!(if L::BITS == 32 { _mm256_srl_epi32(self.0, count) } else { _mm256_srl_epi64(self.0, count) }))
    }

    #[inline(always)]
    fn next_lanes<L: Lane>(self) -> Self {
        Self(supported!(match L::BITS {
            32 => _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0)),
            _ => _mm256_permute4x64_epi64::<0b00_11_10_01>(self.0),
        }))
    }

    #[inline(always)]
    fn previous_lanes<L: Lane>(self) -> Self {
        Self(supported!(match L::BITS {
            32 => _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6)),
            _ => _mm256_permute4x64_epi64::<0b10_01_00_11>(self.0),
        }))
    }

    #[inline(always)]
    fn rotate_rows(self, count: u32) -> Self {
        let lanes = bytemuck::cast::<[u32; 8], Self>(std::array::from_fn(|lane| lane as u32));
        Self(supported!(_mm256_permutevar8x32_epi32(
            self.0,
            _mm256_add_epi32(lanes.0, _mm256_set1_epi32(count as i32))
        )))
    }

    #[inline(always)]
    fn bits_from_bytes(bytes: &[u8; 64]) -> u64 {
        let [low, high]: [__m256i; 2] = bytemuck::cast(*bytes);
        let low = supported!(_mm256_movemask_epi8(_mm256_slli_epi16::<7>(low)));
        let high = supported!(_mm256_movemask_epi8(_mm256_slli_epi16::<7>(high)));
        bytemuck::cast([low, high])
    }

    #[inline(always)]
    fn bytes_from_bits(bits: u64) -> [u8; 64] {
        const EACH: u64 = 0x0101_0101_0101_0101;
        let mut halves = [Self::zero(); 2];
        for (half, first) in halves.iter_mut().zip([0, 4]) {
            let sources = Self::load(&[first * EACH, (first + 1) * EACH, (first + 2) * EACH, (first + 3) * EACH]);
            let own_bits = Self(supported!(_mm256_shuffle_epi8(Self::splat(bits).0, sources.0)))
                & Self::splat(0x8040_2010_0804_0201);
            *half = Self(supported!(_mm256_min_epu8(own_bits.0, Self::splat(EACH).0)));
        }
        bytemuck::cast(halves)
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        Self(supported!(_mm256_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn multiply_words(self, factor: u64) -> Self {
        // There are only products of halves. The two mixed ones count from bit 32 on, so their low halves are enough.
        let low = Self(supported!(_mm256_mul_epu32(self.0, Self::splat(factor).0)));
        let mixed = Self(supported!(_mm256_mullo_epi32(self.0, Self::splat(factor.rotate_left(32)).0)));
        low.add_words(mixed.shl::<u64>(32)).add_words(mixed & Self::splat(u64::MAX << 32))
    }

    #[inline(always)]
    fn overlaps(self, mask: Self) -> bool {
        supported!(_mm256_testz_si256(self.0, mask.0)) == 0
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        u64::from(!supported!(_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256()))) as u32)
    }
}
