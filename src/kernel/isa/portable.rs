//! Plain Rust, for any CPU. The compiler turns it into 128-bit instructions where there are some.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable, cast};

use crate::kernel::{Bits, Lane, Task, Vector};

// Out of line like the other shells, so that callers do not carry its stack frame.
#[inline(never)]
pub fn run<T: Task>(task: T) -> T::Output {
    task.run::<Portable>()
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
struct Portable([u64; 2]);

macro_rules! each_word {
    ($operator:ident, $method:ident) => {
        impl $operator for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }
    };
}

each_word!(BitAnd, bitand);
each_word!(BitOr, bitor);
each_word!(BitXor, bitxor);

impl Not for Portable {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }
}

impl Bits for Portable {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }
}

impl Vector for Portable {
    const INLINES_CIRCUITS: bool = false;

    #[inline(always)]
    fn shl<L: Lane>(self, count: u32) -> Self {
        let kept = if L::BITS == 32 { u64::from(u32::MAX << count) * 0x1_0000_0001 } else { u64::MAX };
        Self([self.0[0] << count, self.0[1] << count]) & Self::splat(kept)
    }

    #[inline(always)]
    fn shr<L: Lane>(self, count: u32) -> Self {
        let kept = if L::BITS == 32 { u64::from(u32::MAX >> count) * 0x1_0000_0001 } else { u64::MAX };
        Self([self.0[0] >> count, self.0[1] >> count]) & Self::splat(kept)
    }

    #[inline(always)]
    fn next_lanes<L: Lane>(self) -> Self {
        let [a, b, c, d]: [u32; 4] = cast(self);
        cast(if L::BITS == 32 { [b, c, d, a] } else { [c, d, a, b] })
    }

    #[inline(always)]
    fn previous_lanes<L: Lane>(self) -> Self {
        let [a, b, c, d]: [u32; 4] = cast(self);
        cast(if L::BITS == 32 { [d, a, b, c] } else { [c, d, a, b] })
    }

    #[inline(always)]
    fn overlaps(self, mask: Self) -> bool {
        (self & mask).0 != [0, 0]
    }
}
