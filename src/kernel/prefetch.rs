//! Hints to the cache.

/// How many items ahead of a loop they should be fetched, and how many at a time. A CPU drops the hints that it has no room
/// for, but WebAssembly's loads overlap only in long runs.
pub(crate) const PREFETCH_LEAD: usize = if cfg!(target_feature = "simd128") { 128 } else { 32 };
pub(crate) const PREFETCH_GROUP: usize = if cfg!(target_feature = "simd128") { 128 } else { 1 };

/// Asks the CPU to fetch items that will be needed soon. An index out of range does no harm.
#[inline(always)]
pub(crate) fn prefetch<T, const N: usize>(items: &[T], indexes: impl Iterator<Item = [usize; N]>) {
    // WebAssembly has no such hint. Loads that nothing waits for do much the same, if they follow each other closely.
    #[cfg(all(target_feature = "simd128", not(target_feature = "atomics")))]
    if let Some(last) = items.len().checked_sub(1) {
        for group in indexes {
            for index in group {
                // SAFETY: the byte is within an item, and there is no other thread to write it.
                unsafe { items.as_ptr().add(index.min(last)).cast::<std::mem::MaybeUninit<u8>>().read_volatile() };
            }
        }
        return;
    }
    for group in indexes {
        group.into_iter().for_each(|index| prefetch_address(items.as_ptr().wrapping_add(index)));
    }
}

#[inline(always)]
pub(super) fn prefetch_address<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
