//! The step for cells whose neighbours are the same bit of other vectors, so that nothing shifts.

use super::buffer::prefetch_address;
use super::{Bits, Circuit};

/// `next[y]` becomes the successor of `center[y + 1]`. The length of `next` is even, and the others are two longer.
///
/// Meanwhile half as many vectors are fetched into the cache, from `wanted` on. Spread out so, that costs no time.
#[inline(always)]
pub(crate) fn step_line<V: Bits, C: Circuit>(
    circuit: &C,
    [west, center, east]: [&[V]; 3],
    next: &mut [V],
    mut wanted: *const V,
) {
    let pairs = next.as_chunks_mut::<2>().0;
    let count = pairs.len();
    let (west, center, east) =
        (&west.as_chunks::<2>().0[..=count], &center.as_chunks::<2>().0[..=count], &east.as_chunks::<2>().0[..=count]);
    let mut above = C::row(west[0][0], center[0][0], east[0][0]);
    let mut upper = C::row(west[0][1], center[0][1], east[0][1]);
    for (((pair, west), center), east) in pairs.iter_mut().zip(&west[1..]).zip(&center[1..]).zip(&east[1..]) {
        let (lower, below) = (C::row(west[0], center[0], east[0]), C::row(west[1], center[1], east[1]));
        *pair = circuit.pair([above, upper, lower, below]);
        (above, upper) = (lower, below);
        prefetch_address(wanted);
        wanted = wanted.wrapping_add(1);
    }
}
