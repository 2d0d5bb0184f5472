//! The few operations that the kernel needs from a machine word or a SIMD register.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::Pod;

/// Many cells side by side, one in each bit.
pub(crate) trait Bits:
    Pod + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Whether any function of three inputs takes one instruction.
    const TERNARY: bool = false;

    /// The same 64 bits over and over.
    fn splat(word: u64) -> Self;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    /// Bit `4a + 2b + c` of `TABLE`. It is slow unless [`Self::TERNARY`].
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        look_up(TABLE as u8, [a, b, c])
    }

    /// [`Self::gate`] twice over, for a table that is known only at run time.
    #[inline(always)]
    fn two_gates(table: u8, first: [Self; 3], second: [Self; 3]) -> [Self; 2] {
        [look_up(table, first), look_up(table, second)]
    }

    /// The low and the high bit of `a + b + c`.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        if Self::TERNARY {
            // A gate overwrites one of its inputs. With the carry taken from the sum, neither needs a copy first.
            let low = Self::gate::<0x96>(a, b, c);
            return (low, Self::gate::<0xd4>(c, b, low));
        }
        let odd = a ^ c;
        (odd ^ b, (a & c) | (odd & b))
    }

    /// `set` where this has a 1, and `clear` where it has a 0.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        if Self::TERNARY { Self::gate::<0xca>(self, set, clear) } else { clear ^ (self & (set ^ clear)) }
    }

    /// `self ^ (a & b)`: one term of a polynomial over bits.
    #[inline(always)]
    fn plus_product(self, a: Self, b: Self) -> Self {
        if Self::TERNARY { Self::gate::<0x78>(self, a, b) } else { self ^ (a & b) }
    }
}

fn look_up<V: Bits>(table: u8, [a, b, c]: [V; 3]) -> V {
    let entry = |index: u8| V::splat(u64::from(table >> index & 1).wrapping_neg());
    let half =
        |first: u8| b.select(c.select(entry(first + 3), entry(first + 2)), c.select(entry(first + 1), entry(first)));
    a.select(half(4), half(0))
}

impl Bits for u64 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }
}

/// `u32` or `u64`: the parts that a [`Vector`] can be seen as.
pub(crate) trait Lane: Pod {
    const BITS: usize = 8 * size_of::<Self>();
}

impl Lane for u32 {}
impl Lane for u64 {}

/// A SIMD register. Only [`Isa::run`](super::Isa::run) can supply one, which proves that the CPU has it.
///
/// Generic code over it must be `#[inline(always)]`, all the way down from [`Task::run`], and should keep out of
/// closures. Otherwise it is compiled without the instruction set, and each operation becomes a call.
pub(crate) trait Vector: Bits {
    /// The number of 64-bit lanes.
    const LANES: usize = size_of::<Self>() / 8;

    /// Whether enough machines use it to be worth a copy of each engine's loop with Life's circuit inlined.
    const INLINES_CIRCUITS: bool = true;

    /// Moves each lane's bits to higher places. `count` is less than the lane's width.
    fn shl<L: Lane>(self, count: u32) -> Self;

    /// Moves each lane's bits to lower places. `count` is less than the lane's width.
    fn shr<L: Lane>(self, count: u32) -> Self;

    /// Each lane takes the value of the next one, and the last that of the first.
    fn next_lanes<L: Lane>(self) -> Self;

    /// Each lane takes the value of the one before, and the first that of the last.
    fn previous_lanes<L: Lane>(self) -> Self;

    /// Each lane of 32 bits takes the value of the one so many further on, round the end.
    #[inline(always)]
    fn rotate_rows(self, count: u32) -> Self {
        Self::load(&bytemuck::cast_slice::<Self, u32>(&[self; 2])[count as usize % (2 * Self::LANES)..])
    }

    /// The sum in each lane of 64 bits, modulo 2^64.
    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        zip_words(self, other, u64::wrapping_add)
    }

    /// The product in each lane of 64 bits, modulo 2^64.
    #[inline(always)]
    fn multiply_words(self, factor: u64) -> Self {
        zip_words(self, Self::splat(factor), u64::wrapping_mul)
    }

    /// The lowest bit of each byte.
    #[inline(always)]
    fn bits_from_bytes(bytes: &[u8; 64]) -> u64 {
        crate::pattern::bits_from_bytes(bytes)
    }

    /// Each bit as a byte of 0 or 1.
    #[inline(always)]
    fn bytes_from_bits(bits: u64) -> [u8; 64] {
        crate::pattern::bytes_from_bits(bits)
    }

    /// Whether any bit is set in both.
    fn overlaps(self, mask: Self) -> bool;

    /// One bit for each byte, the first lowest: whether it is not 0.
    #[inline(always)]
    fn nonzero_bytes(self) -> u64 {
        let mut words = [0u64; 8];
        self.store(&mut words);
        words[..Self::LANES].iter().rev().fold(0, |bits, &word| bits << 8 | nonzero_bytes(word))
    }

    /// The vector at the start of a slice, which need not be aligned.
    #[inline(always)]
    fn load<L: Lane>(lanes: &[L]) -> Self {
        bytemuck::pod_read_unaligned(&bytemuck::cast_slice(lanes)[..size_of::<Self>()])
    }

    #[inline(always)]
    fn store<L: Lane>(self, lanes: &mut [L]) {
        bytemuck::cast_slice_mut(lanes)[..size_of::<Self>()].copy_from_slice(bytemuck::bytes_of(&self));
    }
}

#[inline(always)]
fn zip_words<V: Vector>(left: V, right: V, operation: impl Fn(u64, u64) -> u64) -> V {
    let mut result = [left];
    for (word, &other) in bytemuck::cast_slice_mut(&mut result).iter_mut().zip(bytemuck::cast_slice(&[right])) {
        *word = operation(*word, other);
    }
    result[0]
}

/// [`Vector::nonzero_bytes`] for one word.
#[inline(always)]
pub(crate) fn nonzero_bytes(word: u64) -> u64 {
    const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let top_bits = (((word & LOW_SEVEN) + LOW_SEVEN) | word) & !LOW_SEVEN;
    top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56
}

/// Work that is written once for all vectors. Its `run` must be `#[inline(always)]`.
pub(crate) trait Task {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}
