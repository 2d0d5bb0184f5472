//! Steps sparse squares two or four at a time, by moving the cells of each into one half or quarter of a square.
//!
//! Cells that span at most 8 columns stay within 16 for four generations, so two such squares can lie side by side and
//! never meet. The same goes for rows. That pays where the rule's circuit is large.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::{Kernel, Square, Vector, square_vectors};

/// The most squares at one call.
pub(crate) const BATCH: usize = 32;

/// The most generations, and so the empty cells that are kept on each side.
const MARGIN: u32 = 4;

/// A square of the batch, and its first column and first lane that have cells.
#[derive(Clone, Copy, Default)]
struct Extent {
    index: u8,
    column: u8,
    lane: u8,
}

/// The squares that can share in the same way.
#[derive(Clone, Copy, Default)]
struct Group {
    extents: [Extent; BATCH],
    count: usize,
}

/// Takes squares of one plane some generations on, in place. `room` is for twice as many.
#[inline(always)]
pub(crate) fn advance_sparse<V: Vector>(
    kernel: &Kernel,
    squares: &mut [Square],
    room: &mut [Square],
    generations: usize,
    odd: bool,
) {
    debug_assert!(generations <= MARGIN as usize);
    let [whole, narrow, flat, small] = &grouped::<V>(squares);
    let (packed, spare) = room.split_at_mut(squares.len());
    let first_narrow = Packing::<false, false>::pack::<V>(whole, squares, packed);
    let first_flat = first_narrow + Packing::<true, false>::pack::<V>(narrow, squares, &mut packed[first_narrow..]);
    let first_small = first_flat + Packing::<false, true>::pack::<V>(flat, squares, &mut packed[first_flat..]);
    let end = first_small + Packing::<true, true>::pack::<V>(small, squares, &mut packed[first_small..]);
    let packed = cast_slice_mut(&mut packed[..end]);
    let packed = cast_slice(kernel.advance_squares::<u32>(packed, cast_slice_mut(spare), generations, odd));
    Packing::<false, false>::unpack::<V>(whole, packed, squares);
    Packing::<true, false>::unpack::<V>(narrow, &packed[first_narrow..], squares);
    Packing::<false, true>::unpack::<V>(flat, &packed[first_flat..], squares);
    Packing::<true, true>::unpack::<V>(small, &packed[first_small..], squares);
}

#[inline(always)]
fn grouped<V: Vector>(squares: &[Square]) -> [Group; 4] {
    let mut groups = [Group::default(); 4];
    for (index, square) in squares.iter().enumerate() {
        let mut cells = V::zero();
        for &rows in square.vectors::<V>() {
            cells = cells | rows;
        }
        let columns = cast_slice::<V, u32>(&[cells]).iter().fold(0, |columns, row| columns | row);
        let bytes = cells.nonzero_bytes();
        let column = columns.trailing_zeros() % 32;
        let lane = bytes.trailing_zeros() % 64 / 4;
        let is_narrow = columns >> column >> 8 == 0;
        // Eight rows are a quarter of the lanes.
        let is_flat = bytes >> (4 * lane) >> (size_of::<V>() / 4) == 0;
        let group = &mut groups[usize::from(is_narrow) + 2 * usize::from(is_flat)];
        group.extents[group.count] = Extent { index: index as u8, column: column as u8, lane: lane as u8 };
        group.count += 1;
    }
    groups
}

/// Whether squares lie side by side, and whether one above the other.
struct Packing<const NARROW: bool, const FLAT: bool>;

impl<const NARROW: bool, const FLAT: bool> Packing<NARROW, FLAT> {
    const SHARERS: usize = (1 + NARROW as usize) * (1 + FLAT as usize);

    /// The half of the columns and the half of the rows that the square at this place in its group takes.
    #[inline(always)]
    fn halves(place: usize) -> [u32; 2] {
        [NARROW && place % 2 == 1, FLAT && place % Self::SHARERS >= Self::SHARERS / 2].map(u32::from)
    }

    /// By how many columns and lanes that square is rotated on its way in.
    #[inline(always)]
    fn rotations<V: Vector>(place: usize, extent: Extent) -> [u32; 2] {
        let [right, lower] = Self::halves(place);
        [(MARGIN + 16 * right).wrapping_sub(extent.column.into()), u32::from(extent.lane) + lower * V::LANES as u32]
    }

    #[inline(always)]
    fn rotated<V: Vector>(cells: V, [columns, lanes]: [u32; 2]) -> V {
        let cells = if FLAT { cells.rotate_rows(lanes) } else { cells };
        if NARROW { cells.shl::<u32>(columns % 32) | cells.shr::<u32>(columns.wrapping_neg() % 32) } else { cells }
    }

    /// Returns the number of squares that it fills.
    #[inline(always)]
    fn pack<V: Vector>(group: &Group, squares: &[Square], packed: &mut [Square]) -> usize {
        for (place, &extent) in group.extents[..group.count].iter().enumerate() {
            let rotations = Self::rotations::<V>(place, extent);
            let kept = V::splat(if place % Self::SHARERS == 0 { 0 } else { u64::MAX });
            let source = squares[usize::from(extent.index)].vectors::<V>();
            for (shared, &cells) in packed[place / Self::SHARERS].vectors_mut::<V>().iter_mut().zip(source) {
                *shared = *shared & kept | Self::rotated(cells, rotations);
            }
        }
        group.count.div_ceil(Self::SHARERS)
    }

    #[inline(always)]
    fn unpack<V: Vector>(group: &Group, packed: &[Square], squares: &mut [Square]) {
        let mut upper_rows = Square::zeroed();
        for row in (0..16).map(|row| (row + 32 - MARGIN as usize) % 32) {
            upper_rows.0[super::row_slot(row, 32, square_vectors::<V, u32>())] = u32::MAX;
        }
        for (place, &extent) in group.extents[..group.count].iter().enumerate() {
            let [right, lower] = Self::halves(place);
            let rotations = Self::rotations::<V>(place, extent).map(u32::wrapping_neg);
            let columns = V::splat(if NARROW { 0xffff_0000_ffff << (16 * right) } else { u64::MAX });
            let is_lower = V::splat(u64::from(lower).wrapping_neg());
            let shared = packed[place / Self::SHARERS].vectors::<V>().iter().zip(upper_rows.vectors::<V>());
            for (cells, (&shared, &upper)) in squares[usize::from(extent.index)].vectors_mut().iter_mut().zip(shared) {
                let own = if FLAT { columns & (upper ^ is_lower) } else { columns };
                *cells = Self::rotated(shared & own, rotations);
            }
        }
    }
}
