//! The smallest rectangle around the cells of a quadtree.

use num_bigint::BigInt;

use super::{LEAF_LEVEL, Pattern, Rect, Tree};

/// What the search needs to know about a kind of quadtree.
pub(crate) trait QuadtreeNode: Copy {
    const LEAF_LEVEL: u32;

    /// Equal for two handles to one node.
    fn key(self) -> usize;

    /// NW, NE, SW or SE, unless it is empty.
    fn quadrant(self, index: usize) -> Option<Self>;

    /// One bit for each occupied column of a leaf, and one for each occupied row.
    fn occupancy(self) -> [u64; 2];
}

impl QuadtreeNode for &Tree {
    const LEAF_LEVEL: u32 = LEAF_LEVEL;

    fn key(self) -> usize {
        self.id()
    }

    fn quadrant(self, index: usize) -> Option<Self> {
        Some(&self.quadrants()[index]).filter(|tree| !tree.is_empty())
    }

    fn occupancy(self) -> [u64; 2] {
        let rows = self.rows().iter().enumerate();
        rows.fold([0, 0], |[columns, rows], (y, &row)| [columns | row, rows | u64::from(row != 0) << y])
    }
}

impl Pattern {
    /// The smallest rectangle that holds every cell that is not dead. The empty pattern has none.
    pub fn bounds(&self) -> Option<Rect> {
        self.layers.first().map(|root| quadtree_bounds(root, self.level, &self.x, &self.y))
    }
}

/// The bounds of a tree that is not empty, and has its top-left corner at (`x`, `y`).
pub(crate) fn quadtree_bounds<N: QuadtreeNode>(root: N, level: u32, x: &BigInt, y: &BigInt) -> Rect {
    let [left, right, top, bottom] = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(axis, end)| edge(root, level, axis, end));
    Rect::new(x + &left, y + &top, right - &left + 1, bottom - &top + 1)
}

/// The least (`end` 0) or greatest (`end` 1) coordinate along an axis. Only the nodes on that edge are visited.
fn edge<N: QuadtreeNode>(root: N, level: u32, axis: usize, end: usize) -> BigInt {
    let mut offset = BigInt::ZERO;
    let mut front = vec![root];
    for bit in (N::LEAF_LEVEL..level).rev() {
        let half = |side: usize| -> Vec<N> {
            let quadrants = [side << axis, side << axis | 2 >> axis];
            front.iter().flat_map(|node| quadrants.map(|index| node.quadrant(index))).flatten().collect()
        };
        let outer = half(end);
        let (side, nodes) = if outer.is_empty() { (1 - end, half(1 - end)) } else { (end, outer) };
        offset.set_bit(bit.into(), side == 1);
        front = nodes;
        front.sort_unstable_by_key(|node| node.key());
        front.dedup_by_key(|node| node.key());
    }
    let occupied = front.iter().fold(0, |occupied, leaf| occupied | leaf.occupancy()[axis]);
    offset + if end == 0 { occupied.trailing_zeros() } else { occupied.ilog2() }
}
