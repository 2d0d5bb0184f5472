//! NEON: 128 cells in a register.

use std::arch::aarch64::*;

use crate::kernel::{Bits, Lane, Task, Vector};

#[target_feature(enable = "neon")]
pub fn run<T: Task>(task: T) -> T::Output {
    task.run::<Neon>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon(uint32x4_t);

bitwise_operators!(Neon, vandq_u32, vorrq_u32, veorq_u32);

impl Neon {
    /// A negative count moves the bits to lower places.
    #[inline(always)]
    fn shift<L: Lane>(self, count: i32) -> Self {
        Self(supported!(match L::BITS {
            32 => vshlq_u32(self.0, vdupq_n_s32(count)),
            _ => vreinterpretq_u32_u64(vshlq_u64(vreinterpretq_u64_u32(self.0), vdupq_n_s64(count.into()))),
        }))
    }
}

impl Bits for Neon {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(supported!(vreinterpretq_u32_u64(vdupq_n_u64(word))))
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        let odd = a ^ c;
        (odd ^ b, odd.select(b, a))
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(supported!(vbslq_u32(self.0, set.0, clear.0)))
    }
}

impl Vector for Neon {
    #[inline(always)]
    fn shl<L: Lane>(self, count: u32) -> Self {
        self.shift::<L>(count as i32)
    }

    #[inline(always)]
    fn shr<L: Lane>(self, count: u32) -> Self {
        self.shift::<L>(-(count as i32))
    }

    #[inline(always)]
    fn next_lanes<L: Lane>(self) -> Self {
        Self(supported!(if L::BITS == 32 { vextq_u32::<1>(self.0, self.0) } else { vextq_u32::<2>(self.0, self.0) }))
    }

    #[inline(always)]
    fn previous_lanes<L: Lane>(self) -> Self {
        Self(supported!(if L::BITS == 32 { vextq_u32::<3>(self.0, self.0) } else { vextq_u32::<2>(self.0, self.0) }))
    }

    #[inline(always)]
    fn overlaps(self, mask: Self) -> bool {
        supported!(vmaxvq_u32((self & mask).0)) != 0
    }
}
