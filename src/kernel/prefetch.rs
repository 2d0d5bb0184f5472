//! Hints to the cache.

/// Asks the CPU to fetch an item that will be needed soon. An index out of range does no harm.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_address(items.as_ptr().wrapping_add(index));
}

#[inline(always)]
pub(super) fn prefetch_address<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
