//! Turns a program into the code of this machine.
//!
//! That is a function of the program's addresses, then the address of `SPILL_BYTES` of room, and then the number of turns,
//! which is at least 1.

cfg_if::cfg_if! {
    if #[cfg(target_arch = "x86_64")] {
        mod registers;
        mod ternary;
        mod x86;
        pub use x86::machine_code;
    } else if #[cfg(target_arch = "aarch64")] {
        mod arm;
        mod registers;
        pub use arm::machine_code;
    } else if #[cfg(target_feature = "simd128")] {
        mod wasm;
        pub use wasm::machine_code;
    } else {
        use super::program::Program;

        pub fn machine_code(Program { nodes: _nodes, stride: _stride }: Program, _bytes: usize) -> Option<Vec<u8>> {
            None
        }
    }
}

type Address = *const u8;

/// Windows has another convention, but Rust can call this one there too.
#[cfg(target_arch = "x86_64")]
pub type Function = unsafe extern "sysv64" fn(Address, Address, Address, *mut u8, *mut u8, usize);
#[cfg(not(target_arch = "x86_64"))]
pub type Function = unsafe extern "C" fn(Address, Address, Address, *mut u8, *mut u8, usize);
