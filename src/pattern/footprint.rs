//! The memory that a pattern takes.

use rustc_hash::FxHashSet;

use super::{BRANCH_BYTES, LEAF_BYTES, Pattern, Tree};

impl Pattern {
    /// About how many bytes keep this pattern alive. A part that repeats within it counts once.
    pub fn memory(&self) -> u64 {
        fn unseen_bytes(tree: &Tree, seen: &mut FxHashSet<usize>) -> u64 {
            match tree {
                Tree::Leaf(_) if seen.insert(tree.id()) => LEAF_BYTES,
                Tree::Branch(_) if seen.insert(tree.id()) => {
                    BRANCH_BYTES + tree.quadrants().iter().map(|quadrant| unseen_bytes(quadrant, seen)).sum::<u64>()
                }
                _ => 0,
            }
        }
        let mut seen = FxHashSet::default();
        self.layers.iter().map(|layer| unseen_bytes(layer, &mut seen)).sum()
    }
}
