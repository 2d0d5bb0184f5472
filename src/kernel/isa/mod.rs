//! The instruction sets, one thin shell each, and the choice among them at run time.

use std::sync::LazyLock;

use super::Task;
use crate::{Error, Result};

/// Gives a wrapper of a register its bitwise operators, from the three intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! bitwise_operators {
    ($vector:ident, $and:ident, $or:ident, $xor:ident) => {
        bitwise_operators!(@one $vector, BitAnd, bitand, $and);
        bitwise_operators!(@one $vector, BitOr, bitor, $or);
        bitwise_operators!(@one $vector, BitXor, bitxor, $xor);

        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }

        // SAFETY: a register has no padding, and any bits are a valid value.
        unsafe impl bytemuck::Zeroable for $vector {}
        // SAFETY: as above.
        unsafe impl bytemuck::Pod for $vector {}
    };
    (@one $vector:ident, $operator:ident, $method:ident, $intrinsic:ident) => {
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(supported!($intrinsic(self.0, other.0)))
            }
        }
    };
}

/// Calls intrinsics of the shell's own instruction set, none of which touches memory.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! supported {
    ($intrinsics:expr) => {
        // SAFETY: a shell's vector type is private to it, and is only handed out by its `run`, which needs the CPU.
        unsafe { $intrinsics }
    };
}

/// WebAssembly's intrinsics are safe.
#[cfg(target_feature = "simd128")]
macro_rules! supported {
    ($intrinsics:expr) => {
        $intrinsics
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(any(test, not(target_feature = "simd128")))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

const VARIABLE: &str = "GLIDERLAB_ISA";

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isa(Shell);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shell {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
    /// With `simd128` it would never be chosen, and would only make the download larger.
    #[cfg(any(test, not(target_feature = "simd128")))]
    Portable,
}

impl Isa {
    /// All that this CPU has, the best first.
    pub fn available() -> Vec<Self> {
        let shells = [
            #[cfg(target_arch = "x86_64")]
            (Shell::Avx512, avx512::is_available()),
            #[cfg(target_arch = "x86_64")]
            (Shell::Avx2, avx2::is_available()),
            #[cfg(target_arch = "aarch64")]
            (Shell::Neon, std::arch::is_aarch64_feature_detected!("neon")),
            #[cfg(target_feature = "simd128")]
            (Shell::Simd128, true),
            #[cfg(any(test, not(target_feature = "simd128")))]
            (Shell::Portable, true),
        ];
        shells.into_iter().filter(|&(_, available)| available).map(|(shell, _)| Self(shell)).collect()
    }

    /// The best one, or the one that `GLIDERLAB_ISA` names.
    pub fn chosen() -> Result<Self> {
        static CHOSEN: LazyLock<Result<Isa>> = LazyLock::new(|| Isa::named(&crate::platform::setting(VARIABLE)));
        CHOSEN.clone()
    }

    fn named(name: &str) -> Result<Self> {
        // VBMI makes no difference, but scripts may still ask for it.
        let wanted = name.to_lowercase().replace("avx512vbmi", "avx512");
        let is_named = |isa: &Self| name.is_empty() || isa.name() == wanted;
        Self::available().into_iter().find(is_named).ok_or_else(|| {
            let names: Vec<_> = Self::available().into_iter().map(Self::name).collect();
            Error::unsupported(format!("{VARIABLE} is {name:?}, but this CPU has only {}", names.join(", ")))
        })
    }

    fn name(self) -> String {
        format!("{:?}", self.0).to_lowercase()
    }

    /// Whether there is an assembler for it.
    pub(super) fn can_compile(self) -> bool {
        self.name() != "portable"
    }

    /// The number of 64-bit lanes in a vector.
    pub fn lanes(self) -> usize {
        struct Lanes;
        impl Task for Lanes {
            type Output = usize;

            #[inline(always)]
            fn run<V: super::Vector>(self) -> usize {
                V::LANES
            }
        }
        self.run(Lanes)
    }

    /// Runs a task with this instruction set's vector.
    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` made this value, after it found the features.
            Shell::Avx512 => unsafe { avx512::run(task) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Shell::Avx2 => unsafe { avx2::run(task) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as above.
            Shell::Neon => unsafe { neon::run(task) },
            #[cfg(target_feature = "simd128")]
            Shell::Simd128 => simd128::run(task),
            #[cfg(any(test, not(target_feature = "simd128")))]
            Shell::Portable => portable::run(task),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_forces_an_instruction_set_or_is_refused() {
        assert_eq!(Isa::named(""), Ok(Isa::available()[0]));
        assert_eq!(Isa::named("Portable"), Ok(Isa(Shell::Portable)));
        assert_eq!(Isa::named("avx512vbmi").ok(), Isa::named("avx512").ok());
        assert!(Isa::named("mmx").unwrap_err().to_string().contains("GLIDERLAB_ISA is \"mmx\""));
    }
}
