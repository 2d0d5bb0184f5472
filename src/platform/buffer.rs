//! Memory for the engines: zeroed, aligned for any vector, and on huge pages where that pays.
#![allow(unsafe_code, reason = "a slice is made from memory that the buffer owns")]

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use super::allowance::has_spare_addresses;
use super::worker::yield_to_host;
use crate::bytes::format_bytes;
use crate::{Error, Result};

const HUGE_PAGE: usize = 2 << 20;

/// Below this, the heap is quicker than a mapping. A browser has only the heap.
const MAPPED_FROM: usize = if cfg!(any(unix, windows)) { 256 << 10 } else { usize::MAX };

/// Past this size a growing buffer takes address space for all that it may ever need. It then grows without a copy, and
/// without giving up pages that the system would have to supply again.
const REPLACED_UP_TO: usize = 1 << 20;

/// The bytes that are written between two yields. New pages can take a millisecond for each megabyte.
const FILLED_AT_ONCE: usize = 1 << 20;

/// A slice of a fixed length. A large one takes real memory only as it is touched, and gives it all back when dropped.
pub(crate) struct Buffer<T> {
    /// Points into `_owner`, so that an access need not ask what kind of memory that is.
    start: NonNull<T>,
    len: usize,
    _owner: Owner,
}

enum Owner {
    Heap { _lines: Vec<CacheLine> },
    Mapping { _pages: MmapMut },
}

/// Memory that is aligned for any vector.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct CacheLine([u8; 64]);

impl<T: Zeroable> Buffer<T> {
    pub fn zeroed(len: usize) -> Result<Self> {
        const { assert!(align_of::<T>() <= align_of::<CacheLine>() && !std::mem::needs_drop::<T>()) };
        let bytes = len.saturating_mul(size_of::<T>());
        let refused = || {
            Error::limit(format!("the system refused {} of memory; try a lower budget", format_bytes(bytes as u128)))
        };
        let (start, _owner) = if bytes < MAPPED_FROM {
            let count = bytes.div_ceil(size_of::<CacheLine>());
            let mut lines = Vec::new();
            lines.try_reserve_exact(count).map_err(|_| refused())?;
            while lines.len() < count {
                lines.resize(count.min(lines.len() + FILLED_AT_ONCE / size_of::<CacheLine>()), CacheLine::zeroed());
                yield_to_host();
            }
            (lines.as_mut_ptr().cast(), Owner::Heap { _lines: lines })
        } else {
            let huge = bytes >= HUGE_PAGE / 2;
            let room = bytes.saturating_add(if huge { 2 * HUGE_PAGE } else { 0 });
            let mut pages = MmapMut::map_anon(room).map_err(|_| refused())?;
            let skip = if huge { pages.as_ptr().align_offset(HUGE_PAGE) } else { 0 };
            #[cfg(target_os = "linux")]
            if huge {
                // Only a hint: small pages work too.
                let _ = pages.advise(memmap2::Advice::HugePage);
            }
            (pages[skip..].as_mut_ptr().cast(), Owner::Mapping { _pages: pages })
        };
        Ok(Self { start: NonNull::new(start).expect("allocations are not null"), len, _owner })
    }

    /// Makes room for at least `len` items, out of `most` ever, and says whether that took a new buffer. Only the first
    /// `kept` items are copied to that.
    pub fn enlarge(&mut self, len: usize, most: usize, kept: usize) -> Result<bool> {
        if len <= self.len {
            return Ok(false);
        }
        let reserves = len.saturating_mul(size_of::<T>()) > REPLACED_UP_TO && has_spare_addresses();
        if !reserves || self.resize(len.max(most), kept).is_err() {
            self.resize(len, kept)?;
        }
        Ok(true)
    }

    fn resize(&mut self, len: usize, kept: usize) -> Result<()> {
        let mut resized = Self::zeroed(len)?;
        let chunk = FILLED_AT_ONCE / size_of::<T>();
        for (new, old) in resized[..kept].chunks_mut(chunk).zip(self[..kept].chunks_mut(chunk)) {
            new.swap_with_slice(old);
            yield_to_host();
        }
        *self = resized;
        Ok(())
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is aligned and has `len` items behind it, in memory that `_owner` keeps in place and never
        // touches. They began as zeros, which are a valid `T`.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and `&mut self` makes this the only borrow.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

// SAFETY: a buffer owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Buffer<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Buffer<T> {}
