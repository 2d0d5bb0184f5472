//! How states are spelled in layers, and conversions between bits and bytes.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// Enough layers for 256 states.
pub(crate) const MAX_LAYERS: usize = 9;

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// A cell's state from its bit in each layer.
pub(crate) fn state_from_bits(bits: impl IntoIterator<Item = bool>) -> u8 {
    let packed = bits.into_iter().enumerate().fold(0u16, |packed, (layer, bit)| packed | u16::from(bit) << layer);
    ((packed & 1) + (packed >> 1)) as u8
}

/// Bit `n` of the result is the cell's bit in layer `n`.
pub(crate) fn bits_of_state(state: u8) -> u16 {
    if state == 0 { 0 } else { u16::from(state - 1) << 1 | 1 }
}

/// How many layers the states below `states` take.
pub(crate) fn layers_for_states(states: u16) -> usize {
    (u16::BITS - bits_of_state((states - 1) as u8).leading_zeros()) as usize
}

/// The lowest bit of each byte.
#[inline]
pub(crate) fn bits_from_bytes(bytes: &[u8; 64]) -> u64 {
    // The product moves each byte's bit to its own place in the top byte.
    let gather = |eight: &[u8; 8]| (u64::from_le_bytes(*eight) & EVERY_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight))
}

/// Each bit as a byte of 0 or 1.
#[inline]
pub(crate) fn bytes_from_bits(bits: u64) -> [u8; 64] {
    bytemuck::cast(bits.to_le_bytes().map(|eight| {
        let own_bits = (u64::from(eight) * EVERY_BYTE) & 0x8040_2010_0804_0201;
        ((own_bits + 0x7f * EVERY_BYTE) >> 7 & EVERY_BYTE).to_le_bytes()
    }))
}

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut word: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// The number modulo 2^64.
pub(crate) fn low_bits(number: &BigInt) -> u64 {
    number.to_u64().unwrap_or_else(|| (number & BigInt::from(u64::MAX)).to_u64().expect("64 bits fit"))
}
