//! A vector that computes nothing. Each operation on it writes the WebAssembly for that operation.

use std::array;
use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};

use super::module::{FIRST_VECTOR, LOCAL_GET, LOCAL_SET, SIMD, Step, ZERO};
use crate::kernel::{Bits, Lane, Vector};

const I32_CONST: u8 = 0x41;
const SHUFFLE: u8 = 0x0d;
const NOT: u8 = 0x4d;
const AND: u8 = 0x4e;
const AND_NOT: u8 = 0x4f;
const OR: u8 = 0x50;
const XOR: u8 = 0x51;
// Each for lanes of 32 bits, and of 64.
const SHIFT_LEFT: [u8; 2] = [0xab, 0xcb];
const SHIFT_RIGHT: [u8; 2] = [0xad, 0xcd];

/// A local variable of the code, or its complement, which most gates can take at no cost. It is as large as a `v128`,
/// so that a square has as many of them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Wire {
    local: u32,
    is_inverted: u32,
    _padding: u64,
}

thread_local! {
    static RECORDING: RefCell<Step> = RefCell::default();
}

/// The code for what `step` does to a square of so many vectors.
pub fn record(vectors: usize, step: impl FnOnce(&mut [Wire])) -> Step {
    let locals = FIRST_VECTOR..FIRST_VECTOR + vectors as u32;
    RECORDING.set(Step { vectors: vectors as u32, next_local: locals.end, code: Default::default() });
    let mut square = Vec::from_iter(locals.clone().map(Wire::of));
    step(&mut square);
    let results = Vec::from_iter(square.into_iter().map(Wire::plain));
    let mut step = RECORDING.take();
    // All are read before any is written, as a result may be one of the old vectors.
    results.iter().for_each(|&result| step.code.put(&[LOCAL_GET], result));
    locals.rev().for_each(|local| step.code.put(&[LOCAL_SET], local));
    step
}

/// Writes an instruction, with its inputs and a new local for its result.
#[inline(never)]
fn gate(instruction: &[u8], inputs: &[u32]) -> Wire {
    RECORDING.with_borrow_mut(|step| {
        inputs.iter().for_each(|&input| step.code.put(&[LOCAL_GET], input));
        step.code.0.extend(instruction);
        step.code.put(&[LOCAL_SET], step.next_local);
        step.next_local += 1;
        Wire::of(step.next_local - 1)
    })
}

impl Wire {
    fn of(local: u32) -> Self {
        Self { local, ..Self::zeroed() }
    }

    /// A local with this very value.
    fn plain(self) -> u32 {
        if self.is_inverted == 0 { self.local } else { gate(&[SIMD, NOT], &[self.local]).local }
    }

    fn shifted<L: Lane>(self, opcodes: [u8; 2], count: u32) -> Self {
        gate(&[I32_CONST, count as u8, SIMD, opcodes[L::BITS / 64], 1], &[self.plain()])
    }

    /// Each byte takes the value of the one so many places on.
    fn rotated(self, bytes: usize) -> Self {
        let sources: [u8; 16] = array::from_fn(|byte| ((byte + bytes) % 16) as u8);
        let moved = gate(&[&[SIMD, SHUFFLE][..], &sources].concat(), &[self.local; 2]);
        Self { is_inverted: self.is_inverted, ..moved }
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_inverted: self.is_inverted ^ 1, ..self }
    }
}

impl BitAnd for Wire {
    type Output = Self;

    #[inline(never)]
    fn bitand(self, other: Self) -> Self {
        match [self, other].map(|wire| (wire.local, wire.is_inverted == 1)) {
            [(ZERO, false), _] | [_, (ZERO, true)] => self,
            [(ZERO, true), _] | [_, (ZERO, false)] => other,
            [(a, false), (b, false)] => gate(&[SIMD, AND], &[a, b]),
            [(a, false), (b, true)] | [(b, true), (a, false)] => gate(&[SIMD, AND_NOT], &[a, b]),
            [(a, true), (b, true)] => !gate(&[SIMD, OR], &[a, b]),
        }
    }
}

impl BitOr for Wire {
    type Output = Self;

    #[inline(never)]
    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl BitXor for Wire {
    type Output = Self;

    #[inline(never)]
    fn bitxor(self, other: Self) -> Self {
        let sum = match [self.local, other.local] {
            [ZERO, local] | [local, ZERO] => Self::of(local),
            both => gate(&[SIMD, XOR], &both),
        };
        Self { is_inverted: self.is_inverted ^ other.is_inverted, ..sum }
    }
}

impl Bits for Wire {
    fn splat(word: u64) -> Self {
        assert!(word == 0 || word == u64::MAX, "a circuit treats all cells alike");
        Self { is_inverted: u32::from(word != 0), ..Self::of(ZERO) }
    }
}

impl Vector for Wire {
    fn shl<L: Lane>(self, count: u32) -> Self {
        self.shifted::<L>(SHIFT_LEFT, count)
    }

    fn shr<L: Lane>(self, count: u32) -> Self {
        self.shifted::<L>(SHIFT_RIGHT, count)
    }

    fn next_lanes<L: Lane>(self) -> Self {
        self.rotated(size_of::<L>())
    }

    fn previous_lanes<L: Lane>(self) -> Self {
        self.rotated(16 - size_of::<L>())
    }

    fn overlaps(self, _: Self) -> bool {
        unreachable!("a circuit never looks at its cells")
    }
}
