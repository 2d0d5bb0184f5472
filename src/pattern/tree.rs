//! The shared quadtree that holds one bit for each cell.
//!
//! A tree of level `k` covers a square of side `2^k`. It stores neither its level nor its position, so equal parts
//! of a pattern can be one allocation. Only `Empty` is ever empty: the constructors ensure that.
//!
//! A tree can be a thousand levels tall, and Windows has a stack of 1 MiB. So a function that recurses over one keeps
//! the rows of a leaf out of its own frame.

use std::sync::Arc;

use num_bigint::BigInt;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::platform::yield_in_inner_loop;

pub(crate) const LEAF_LEVEL: u32 = 6;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// What a leaf takes from the allocator, with its share of the branches above it.
pub(crate) const LEAF_BYTES: u64 = 576;

/// What a branch takes from the allocator.
pub(crate) const BRANCH_BYTES: u64 = 112;

/// The cell at (x, y) is bit `x` of row `y`.
pub(crate) type Rows = [u64; LEAF_SIDE];

pub(crate) static EMPTY_ROWS: Rows = [0; LEAF_SIDE];
static EMPTY_QUADRANTS: [Tree; 4] = [Tree::Empty, Tree::Empty, Tree::Empty, Tree::Empty];

#[derive(Clone, Default)]
pub(crate) enum Tree {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

pub(crate) struct Leaf {
    rows: Rows,
    population: u64,
}

pub(crate) struct Branch {
    quadrants: [Tree; 4],
    population: u64,
    leaves: u64,
}

impl Tree {
    pub fn leaf(rows: &Rows) -> Self {
        yield_in_inner_loop();
        match rows.iter().map(|row| u64::from(row.count_ones())).sum() {
            0 => Self::Empty,
            population => Self::Leaf(Arc::new(Leaf { rows: *rows, population })),
        }
    }

    /// A leaf from a function of the row's number. It is never inlined, so as not to enlarge its caller's frame.
    #[inline(never)]
    pub fn leaf_from_fn(row: impl FnMut(usize) -> u64) -> Self {
        Self::leaf(&std::array::from_fn(row))
    }

    /// A branch from a function of the quadrant's number. Unlike `array::from_fn`, this adds no frames to a recursion.
    #[inline(always)]
    pub fn branch_from_fn(mut quadrant: impl FnMut(usize) -> Self) -> Self {
        Self::branch([quadrant(0), quadrant(1), quadrant(2), quadrant(3)])
    }

    /// Joins four trees of one level, in the order NW, NE, SW, SE.
    pub fn branch(quadrants: [Self; 4]) -> Self {
        let total = |count: fn(&Self) -> u64| quadrants.iter().map(count).fold(0, u64::saturating_add);
        match (total(Self::saturating_population), total(Self::leaves)) {
            (0, _) => Self::Empty,
            (population, leaves) => Self::Branch(Arc::new(Branch { quadrants, population, leaves })),
        }
    }

    /// A tree of `level` from its leaves, each with its column and row. No two may share a place.
    pub fn from_leaves(level: u32, leaves: &mut [(u64, u64, Self)]) -> Self {
        if leaves.is_empty() || level == LEAF_LEVEL {
            return leaves.first_mut().map(|(.., leaf)| std::mem::take(leaf)).unwrap_or_default();
        }
        let half = 1 << (level - 1 - LEAF_LEVEL);
        let (north, south) = partition(leaves, |&(_, row, _)| row & half == 0);
        let (nw, ne) = partition(north, |&(column, ..)| column & half == 0);
        let (sw, se) = partition(south, |&(column, ..)| column & half == 0);
        Self::branch([nw, ne, sw, se].map(|part| Self::from_leaves(level - 1, part)))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// The cells of a tree of [`LEAF_LEVEL`].
    pub fn rows(&self) -> &Rows {
        match self {
            Self::Leaf(leaf) => &leaf.rows,
            _ => &EMPTY_ROWS,
        }
    }

    /// NW, NE, SW and SE of a tree above [`LEAF_LEVEL`].
    pub fn quadrants(&self) -> &[Self; 4] {
        match self {
            Self::Branch(branch) => &branch.quadrants,
            _ => &EMPTY_QUADRANTS,
        }
    }

    /// A key for memo tables, which is good for as long as the tree lives. `Empty` is 0.
    pub fn id(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// How many places hold a leaf, up to `u64::MAX`. A shared leaf counts once for each place.
    pub fn leaves(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => 1,
            Self::Branch(branch) => branch.leaves,
        }
    }

    /// The population, up to `u64::MAX`.
    pub fn saturating_population(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => leaf.population,
            Self::Branch(branch) => branch.population,
        }
    }

    pub fn population(&self) -> BigInt {
        fn count(tree: &Tree, memo: &mut FxHashMap<usize, BigInt>) -> BigInt {
            if tree.saturating_population() < u64::MAX {
                return tree.saturating_population().into();
            }
            if let Some(population) = memo.get(&tree.id()) {
                return population.clone();
            }
            let population: BigInt = tree.quadrants().iter().map(|quadrant| count(quadrant, memo)).sum();
            memo.insert(tree.id(), population.clone());
            population
        }
        count(self, &mut FxHashMap::default())
    }

    /// The memory of the nodes whose ids are not yet in `seen`. It adds them.
    pub fn unseen_bytes(&self, seen: &mut FxHashSet<usize>) -> u64 {
        match self {
            Self::Leaf(_) if seen.insert(self.id()) => LEAF_BYTES,
            Self::Branch(branch) if seen.insert(self.id()) => {
                BRANCH_BYTES + branch.quadrants.iter().map(|quadrant| quadrant.unseen_bytes(seen)).sum::<u64>()
            }
            _ => 0,
        }
    }

    /// This tree in the north-west corner of one that is `levels` larger.
    pub fn padded(&self, levels: u32) -> Self {
        (0..levels).fold(self.clone(), |tree, _| Self::branch([tree, Self::Empty, Self::Empty, Self::Empty]))
    }
}

/// Moves the items that pass the test to the front, and splits the slice after them.
fn partition<T>(items: &mut [T], test: impl Fn(&T) -> bool) -> (&mut [T], &mut [T]) {
    let mut passed = 0;
    for index in 0..items.len() {
        if test(&items[index]) {
            items.swap(passed, index);
            passed += 1;
        }
    }
    items.split_at_mut(passed)
}

/// Transposes 64 by 64 bits.
///
/// With n words to each of the 64 rows, it transposes the n squares that lie side by side.
#[inline(always)]
pub(crate) fn transpose(rows: &mut [u64]) {
    #[inline(always)]
    fn swap_blocks<const SIDE: usize>(rows: &mut [u64]) {
        let low_halves = u64::MAX / ((1 << SIDE) + 1);
        let words = SIDE * (rows.len() / LEAF_SIDE);
        for pair in rows.chunks_exact_mut(2 * words) {
            let (upper, lower) = pair.split_at_mut(words);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = ((*upper >> SIDE) ^ *lower) & low_halves;
                *upper ^= differing << SIDE;
                *lower ^= differing;
            }
        }
    }
    swap_blocks::<32>(rows);
    swap_blocks::<16>(rows);
    swap_blocks::<8>(rows);
    swap_blocks::<4>(rows);
    swap_blocks::<2>(rows);
    swap_blocks::<1>(rows);
}
