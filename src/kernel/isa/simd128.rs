//! WebAssembly's SIMD: 128 cells in a register. A module has it or not from the time it is compiled.

use std::arch::wasm32::*;

use crate::kernel::{Bits, Lane, Task, Vector};

// Out of line like the other shells, so that callers do not carry its stack frame.
#[inline(never)]
pub fn run<T: Task>(task: T) -> T::Output {
    task.run::<Simd128>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Simd128(v128);

bitwise_operators!(Simd128, v128_and, v128_or, v128_xor);

impl Bits for Simd128 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(u64x2_splat(word))
    }
}

impl Vector for Simd128 {
    #[inline(always)]
    fn shl<L: Lane>(self, count: u32) -> Self {
        Self(if L::BITS == 32 { u32x4_shl(self.0, count) } else { u64x2_shl(self.0, count) })
    }

    #[inline(always)]
    fn shr<L: Lane>(self, count: u32) -> Self {
        Self(if L::BITS == 32 { u32x4_shr(self.0, count) } else { u64x2_shr(self.0, count) })
    }

    #[inline(always)]
    fn next_lanes<L: Lane>(self) -> Self {
        let Self(lanes) = self;
        Self(if L::BITS == 32 {
            u32x4_shuffle::<1, 2, 3, 0>(lanes, lanes)
        } else {
            u64x2_shuffle::<1, 0>(lanes, lanes)
        })
    }

    #[inline(always)]
    fn previous_lanes<L: Lane>(self) -> Self {
        let Self(lanes) = self;
        Self(if L::BITS == 32 {
            u32x4_shuffle::<3, 0, 1, 2>(lanes, lanes)
        } else {
            u64x2_shuffle::<1, 0>(lanes, lanes)
        })
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        Self(u64x2_add(self.0, other.0))
    }

    #[inline(always)]
    fn multiply_words(self, factor: u64) -> Self {
        Self(u64x2_mul(self.0, u64x2_splat(factor)))
    }

    #[inline(always)]
    fn overlaps(self, mask: Self) -> bool {
        v128_any_true((self & mask).0)
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        u64::from(!u8x16_bitmask(u8x16_eq(self.0, u8x16_splat(0))))
    }
}
