//! What a circuit is, and the parts that several of them share.

use crate::kernel::{Bits, Vector};

/// What a circuit keeps of three cells side by side. The rows above and below use it too.
pub(crate) type Row<V> = [V; 3];

/// Whether the centre lives, for each of the 512 blocks. From high to low, the index's bits are the cells in reading
/// order.
pub(crate) type Truth = [bool; 512];

pub(crate) trait Circuit: Sync {
    /// Whether it has nothing to gain from being compiled: with gates of two inputs, and with gates of three.
    const IS_FINAL: [bool; 2] = [false; 2];

    /// The circuits that count cells keep a row's sum as two bits, and its middle cell.
    #[inline(always)]
    fn row<V: Bits>(west: V, center: V, east: V) -> Row<V> {
        let (ones, twos) = V::add(west, center, east);
        [ones, twos, center]
    }

    /// The next state of the middle two of four rows. Taking two at once lets them share gates.
    fn pair<V: Bits>(&self, rows: [Row<V>; 4]) -> [V; 2];
}

/// Whether an engine has the circuit within its own loop, and not behind a call. Only a final one is worth that.
pub(crate) const fn is_inlined<V: Vector, C: Circuit>() -> bool {
    V::INLINES_CIRCUITS && C::IS_FINAL[V::TERNARY as usize]
}

/// Work that is written once for all vectors and circuits. Its `run` must be `#[inline(always)]`.
pub(crate) trait RuleTask {
    type Output;

    /// `circuits[0]` steps from an even generation, and `circuits[1]` from an odd one.
    fn run<V: Vector, C: Circuit>(self, circuits: &[C; 2]) -> Self::Output;
}

/// Turns a truth table into the coefficients of its polynomial over bits: entry `n` is for the product of the
/// variables that are set in `n`. An entry depends on none after it, so a table may be cut short.
pub(super) fn to_polynomial(table: &mut [bool]) {
    for variable in (0..=table.len().ilog2()).map(|bit| 1 << bit) {
        for index in (0..table.len()).filter(|index| index & variable != 0) {
            table[index] ^= table[index ^ variable];
        }
    }
}

/// A rule's choice of one of `N` vectors, kept in the form that makes fetching it a single instruction.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Leaf<const N: usize> {
    eight_times_index: u8,
}

impl<const N: usize> Leaf<N> {
    /// The choice whose index has these binary digits, lowest first.
    pub fn new(digits: &[bool]) -> Self {
        let index = digits.iter().rev().fold(0, |index, &digit| index << 1 | usize::from(digit));
        assert!(index < N && N <= 32);
        Self { eight_times_index: 8 * index as u8 }
    }

    #[inline(always)]
    pub fn fetch<V: Bits>(self, choices: &[V; N]) -> V {
        const { assert!(size_of::<V>().is_multiple_of(8)) };
        // SAFETY: `new` checked that the index is below `N`, and this offset is the index times the size of `V`.
        unsafe { choices.as_ptr().byte_add(usize::from(self.eight_times_index) * (size_of::<V>() / 8)).read() }
    }
}
