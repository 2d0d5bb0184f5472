//! AVX-512: 512 cells in a register, and any gate of three inputs in one instruction.

use std::arch::x86_64::*;
use std::arch::{asm, naked_asm};

use crate::kernel::{Bits, Lane, Task, Vector};

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && super::avx2::is_available()
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,popcnt")]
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

    #[inline(always)]
    fn two_gates(table: u8, first: [Self; 3], second: [Self; 3]) -> [Self; 2] {
        supported!(call_gates(table, first, second))
    }
}

/// The bytes from one subroutine of [`all_gates`] to the next.
const GATE_BYTES: usize = 16;

/// `vpternlog` takes its table only as a constant. So here are all 256, each as a subroutine. A rule always calls
/// the same ones, which the CPU predicts; a `match` would do as well, but be compiled anew at every use.
#[unsafe(naked)]
extern "C" fn all_gates() {
    naked_asm!(
        ".irp high, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
        ".irp low, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
        "2:",
        r"vpternlogq zmm0, zmm1, zmm2, 16 * \high + \low",
        r"vpternlogq zmm3, zmm4, zmm5, 16 * \high + \low",
        "ret",
        // This pads the subroutine with `int3`, and fails the build if it is too long.
        ".org 2b + {bytes}, 0xcc",
        ".endr",
        ".endr",
        bytes = const GATE_BYTES,
    )
}

#[inline]
#[target_feature(enable = "avx512f")]
fn call_gates(table: u8, mut first: [Avx512; 3], mut second: [Avx512; 3]) -> [Avx512; 2] {
    // SAFETY: the address is that of one of the subroutines, which change only zmm0 and zmm3.
    unsafe {
        asm!(
            "call {gates}",
            gates = in(reg) (all_gates as *const u8).addr() + GATE_BYTES * usize::from(table),
            inout("zmm0") first[0].0, in("zmm1") first[1].0, in("zmm2") first[2].0,
            inout("zmm3") second[0].0, in("zmm4") second[1].0, in("zmm5") second[2].0,
            options(pure, nomem, preserves_flags),
        );
    }
    [first[0], second[0]]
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
    fn rotate_rows(self, count: u32) -> Self {
        let lanes = bytemuck::cast::<[u32; 16], Self>(std::array::from_fn(|lane| lane as u32));
        Self(supported!(_mm512_permutexvar_epi32(_mm512_add_epi32(lanes.0, _mm512_set1_epi32(count as i32)), self.0)))
    }

    #[inline(always)]
    fn bits_from_bytes(bytes: &[u8; 64]) -> u64 {
        supported!(_mm512_test_epi8_mask(bytemuck::cast::<_, Self>(*bytes).0, _mm512_set1_epi8(1)))
    }

    #[inline(always)]
    fn bytes_from_bits(bits: u64) -> [u8; 64] {
        bytemuck::cast(Self(supported!(_mm512_maskz_set1_epi8(bits, 1))))
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        Self(supported!(_mm512_add_epi64(self.0, other.0)))
    }

    #[inline(always)]
    fn multiply_words(self, factor: u64) -> Self {
        Self(supported!(_mm512_mullo_epi64(self.0, Self::splat(factor).0)))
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
