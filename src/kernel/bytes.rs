//! Any rule as two tables of 64 bytes, for CPUs that can look up every byte of a vector at once.

/// For a stack of four rows of three cells. The middle rows choose a byte: from its index's lowest bit, they are the
/// upper and then the lower row, west to east. The top row chooses a bit of that byte in the first table, which is the
/// fate of the upper centre; and the bottom row one in the second, for the lower centre.
///
/// A value proves that the CPU has the look-up.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct ByteTables([[u8; 64]; 2]);

#[cfg(target_arch = "x86_64")]
impl ByteTables {
    /// `truth` has the fate of each 3x3 block.
    ///
    /// # Safety
    /// The CPU must have AVX-512 VBMI.
    pub(super) unsafe fn new(truth: &[bool; 512]) -> Self {
        let block = |rows: [usize; 3]| {
            rows.iter().fold(0, |block, &row| block << 3 | usize::from((row as u8).reverse_bits() >> 5))
        };
        let table = |stack: fn([usize; 3]) -> [usize; 3]| {
            let fate = |index: usize, outer: usize| u8::from(truth[block(stack([index % 8, index / 8, outer]))]);
            std::array::from_fn(|index| (0..8).map(|outer| fate(index, outer) << outer).sum())
        };
        Self([table(|[upper, lower, top]| [top, upper, lower]), table(|rows| rows)])
    }

    pub(super) fn tables(&self) -> &[[u8; 64]; 2] {
        &self.0
    }
}
