//! What takes the place of worker.rs on every other host.

#[cfg(feature = "lab")]
pub(crate) fn with_yielding<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(always)]
pub(crate) fn yield_to_host() {}

#[inline(always)]
pub(crate) fn yield_in_inner_loop() {}

#[cfg(target_family = "wasm")]
pub(super) fn install_module(_module: &[u8]) -> Option<usize> {
    None
}
