//! Memory that holds code which was made while the program ran. It is never writable and executable at once.

cfg_if::cfg_if! {
    if #[cfg(target_family = "wasm")] {
        use std::sync::atomic::AtomicUsize;
        use std::sync::atomic::Ordering::Relaxed;

        /// A browser cannot unload a function, so it is given only so many.
        const MOST_INSTALLED: usize = 2000;

        pub(crate) struct Executable(usize);

        impl Executable {
            /// `module` imports our memory, and exports a function `run`. There is none if the host refuses it.
            pub fn new(module: &[u8]) -> Option<Self> {
                static INSTALLED: AtomicUsize = AtomicUsize::new(0);
                let has_room = INSTALLED.fetch_add(1, Relaxed) < MOST_INSTALLED;
                has_room.then(|| super::worker::install_module(module))?.map(Self)
            }

            pub fn address(&self) -> *const u8 {
                std::ptr::without_provenance(self.0)
            }
        }
    } else {
        pub(crate) struct Executable(memmap2::Mmap);

        impl Executable {
            /// There is none if the host refuses.
            pub fn new(code: &[u8]) -> Option<Self> {
                let mut pages = memmap2::MmapMut::map_anon(code.len()).ok()?;
                pages.copy_from_slice(code);
                let pages = pages.make_exec().ok()?;
                refresh_instruction_cache(&pages).then_some(Self(pages))
            }

            pub fn address(&self) -> *const u8 {
                self.0.as_ptr()
            }
        }

        #[cfg(target_os = "macos")]
        #[allow(unsafe_code, reason = "no library of ours has this call")]
        fn refresh_instruction_cache(code: &[u8]) -> bool {
            unsafe extern "C" {
                fn sys_icache_invalidate(start: *const u8, length: usize);
            }
            // SAFETY: the bytes are mapped, and it changes none of them.
            unsafe { sys_icache_invalidate(code.as_ptr(), code.len()) };
            true
        }

        /// x86 needs nothing. On Arm, Linux does it when a new page is made executable, and other systems may not.
        #[cfg(not(target_os = "macos"))]
        fn refresh_instruction_cache(_: &[u8]) -> bool {
            cfg!(any(target_arch = "x86_64", target_os = "linux"))
        }
    }
}
