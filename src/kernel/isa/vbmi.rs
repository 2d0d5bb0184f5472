//! AVX-512's look-up of bytes, which runs any rule in about 70 instructions for a vector.
//!
//! The cells' bits are transposed so that each has a byte, eight vectors for one, and the fates are gathered back.

use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::transmute;

use seq_macro::seq;

use crate::kernel::ByteTables;

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx512vbmi")
}

/// # Safety
/// The CPU must have AVX-512.
#[inline(always)]
pub unsafe fn look_up_blocks(tables: &ByteTables, [top, upper, lower, bottom]: [[__m512i; 3]; 4]) -> [__m512i; 2] {
    // SAFETY: the caller vouches for AVX-512, and `tables` for the look-up.
    unsafe {
        let tables = transmute::<[[u8; 64]; 2], [__m512i; 2]>(*tables.tables());
        let single_bits = _mm512_set1_epi64(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
        let middle = six_to_bytes(upper, lower);
        let outer = [three_to_bytes(top), three_to_bytes(bottom)];
        let mut fates = [_mm512_setzero_si512(); 2];
        seq!(BIT in 0..8 {
            seq!(ROW in 0..2 {
                let choices = look_up(tables[ROW], middle[BIT]);
                let choice = look_up(single_bits, outer[ROW][BIT]);
                let lives = _mm512_test_epi8_mask(choices, choice);
                fates[ROW] = _mm512_mask_add_epi8(fates[ROW], lives, fates[ROW], _mm512_set1_epi8((1u8 << BIT) as i8));
            });
        });
        fates
    }
}

/// Byte `n` of vector `k` of the result starts with bit `k` of byte `n` of each plane. Its other bits mean nothing.
#[inline(always)]
unsafe fn six_to_bytes([a, b, c]: [__m512i; 3], [d, e, f]: [__m512i; 3]) -> [__m512i; 8] {
    // SAFETY: as for the caller.
    unsafe {
        let ab = weave::<1>(a, b);
        let cd = weave::<1>(c, d);
        let ef = weave::<1>(e, f);
        let [low0, low2] = weave::<2>(ab[0], cd[0]);
        let [low1, low3] = weave::<2>(ab[1], cd[1]);
        let [high0, high2] = spread::<2>(ef[0]);
        let [high1, high3] = spread::<2>(ef[1]);
        let [bit0, bit4] = weave::<4>(low0, high0);
        let [bit1, bit5] = weave::<4>(low1, high1);
        let [bit2, bit6] = weave::<4>(low2, high2);
        let [bit3, bit7] = weave::<4>(low3, high3);
        [bit0, bit1, bit2, bit3, bit4, bit5, bit6, bit7]
    }
}

/// As [`six_to_bytes`].
#[inline(always)]
unsafe fn three_to_bytes([a, b, c]: [__m512i; 3]) -> [__m512i; 8] {
    // SAFETY: as for the caller.
    unsafe {
        let ab = weave::<1>(a, b);
        let c = spread::<1>(c);
        let [low0, low2] = weave::<2>(ab[0], c[0]);
        let [low1, low3] = weave::<2>(ab[1], c[1]);
        let [bit0, bit4] = spread::<4>(low0);
        let [bit1, bit5] = spread::<4>(low1);
        let [bit2, bit6] = spread::<4>(low2);
        let [bit3, bit7] = spread::<4>(low3);
        [bit0, bit1, bit2, bit3, bit4, bit5, bit6, bit7]
    }
}

/// The even fields of `WIDTH` bits from `a` and `b` in turn, and then the odd ones.
#[inline(always)]
unsafe fn weave<const WIDTH: u32>(a: __m512i, b: __m512i) -> [__m512i; 2] {
    const FIRST_IF_THIRD: i32 = 0xe4;
    // SAFETY: as for the caller.
    unsafe {
        let even = _mm512_set1_epi8((0xff / ((1 << WIDTH) + 1)) as i8);
        [
            _mm512_ternarylogic_epi64::<FIRST_IF_THIRD>(a, _mm512_slli_epi64::<WIDTH>(b), even),
            _mm512_ternarylogic_epi64::<FIRST_IF_THIRD>(_mm512_srli_epi64::<WIDTH>(a), b, even),
        ]
    }
}

/// [`weave`] with anything at all.
#[inline(always)]
unsafe fn spread<const WIDTH: u32>(a: __m512i) -> [__m512i; 2] {
    // SAFETY: as for the caller.
    [a, unsafe { _mm512_srli_epi64::<WIDTH>(a) }]
}

/// The intrinsic would need a second copy of every engine, compiled for CPUs that have this.
#[inline]
#[target_feature(enable = "avx512f")]
unsafe fn look_up(table: __m512i, indexes: __m512i) -> __m512i {
    let bytes;
    // SAFETY: the caller holds a `ByteTables`.
    unsafe {
        asm!(
            "vpermb {bytes}, {indexes}, {table}",
            bytes = lateout(zmm_reg) bytes,
            indexes = in(zmm_reg) indexes,
            table = in(zmm_reg) table,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    bytes
}
