//! Access to four words, one at a time, for any CPU.

use std::sync::atomic::Ordering::Relaxed;

use super::AtomicU32;

#[inline(always)]
pub fn load_four(words: &[AtomicU32; 4]) -> [u32; 4] {
    words.each_ref().map(|word| word.load(Relaxed))
}

#[inline(always)]
pub fn store_four(words: &[AtomicU32; 4], values: [u32; 4]) {
    words.iter().zip(values).for_each(|(word, value)| word.store(value, Relaxed));
}

#[inline(always)]
pub fn matches(words: [u32; 4], mask: u32, value: u32) -> u32 {
    words.iter().rev().fold(0, |bits, word| bits << 1 | u32::from(word & mask == value))
}
