//! The nodes and leaves of the quadtree, each stored once.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::atomics::load_four;
use super::leaf::{BYTE_LEAF_WORDS, ByteLeaf, LeafLayout, LeafPlane, PLANE_WORDS};
use super::table::{MAX_ITEMS, Reservation, Table};
use crate::limits::outgrown;
use crate::platform::Instant;
use crate::{Error, Result};

/// A node or a leaf.
pub type Id = u32;

/// The empty square, of any level.
pub const EMPTY: Id = 0;

/// A result that has not been computed.
pub const UNKNOWN: Id = u32::MAX;

/// Any result from here up is unknown too. It is a claim: the mark of a list that wants the result.
const FIRST_CLAIM: Id = LEAF_BIT | MAX_ITEMS as Id;

#[inline(always)]
pub fn is_known(result: Id) -> bool {
    result < FIRST_CLAIM
}

pub fn next_claim(last: Id) -> Id {
    last.wrapping_add(1) | FIRST_CLAIM
}

/// Set in the id of every leaf but the empty one.
pub const LEAF_BIT: Id = 1 << 31;

/// The least level of the root, whose grandchildren are thus nodes and never leaves.
pub const LEAST_LEVEL: u32 = 8;

/// Four quadrants and a result.
const NODE_WORDS: usize = 5;

/// Why a step was abandoned. All that it has found stays in the store, so taking it up again costs next to nothing.
pub enum Pause {
    Deadline,
    Full,
}

pub struct Store {
    pub nodes: Table,
    pub leaves: Table,
    /// The planes of a block of cells, with any that walls need. Leaves of bits have the same.
    pub planes: usize,
    pub layout: LeafLayout,
    pub leaf_words: usize,
    /// The level of the squares that the kernel steps.
    pub base_level: u32,
    budget: u64,
    /// The part of the budget that the tables may take.
    memory: usize,
}

impl Store {
    pub fn new(planes: usize, layout: LeafLayout, budget: u64) -> Result<Self> {
        let nodes = Table::new(4, NODE_WORDS)?;
        let leaf_words = layout.words(planes);
        let base_level = layout.level() + 1;
        let leaves = Table::new(leaf_words, leaf_words)?;
        Ok(Self {
            nodes,
            leaves,
            planes,
            layout,
            leaf_words,
            base_level,
            budget,
            memory: budget.try_into().unwrap_or(usize::MAX),
        })
    }

    /// Keeps the tables from growing into so many bytes of the budget.
    pub fn set_aside(&mut self, bytes: u64) {
        self.memory = self.budget.saturating_sub(bytes).try_into().unwrap_or(usize::MAX);
    }

    /// NW, NE, SW and SE.
    #[inline(always)]
    pub fn quadrants(&self, node: Id) -> [Id; 4] {
        load_four(self.nodes.item(node, NODE_WORDS).first_chunk().expect("a node has four quadrants"))
    }

    #[inline(always)]
    fn result_word(&self, node: Id) -> &AtomicU32 {
        &self.nodes.item(node, NODE_WORDS)[4]
    }

    #[inline(always)]
    pub fn result(&self, node: Id) -> Id {
        self.result_word(node).load(Acquire)
    }

    #[inline(always)]
    pub fn lacks_result(&self, node: Id) -> bool {
        !is_known(self.result(node))
    }

    #[inline(always)]
    pub fn set_result(&self, node: Id, result: Id) {
        self.result_word(node).store(result, Release);
    }

    /// Lists the nodes whose results are unknown. The claim keeps any from being listed twice. Those that another
    /// list has claimed go into `contested` instead, if there is one.
    #[inline(always)]
    pub fn claim_unknown(&self, nodes: &[Id], claim: Id, wanted: &mut Vec<Id>, mut contested: Option<&mut Vec<Id>>) {
        wanted.resize(nodes.len(), EMPTY);
        let mut unknown = 0;
        let mut count = 0;
        let list = &mut wanted[..];
        for &node in nodes {
            list[unknown] = node;
            unknown += usize::from(self.lacks_result(node));
        }
        for at in 0..unknown {
            let node = list[at];
            let mark = self.result(node);
            match &mut contested {
                Some(_) if is_known(mark) => continue,
                Some(contested) if mark != UNKNOWN && mark != claim => contested.push(node),
                _ => {
                    list[count] = node;
                    count += usize::from(mark != claim);
                }
            }
            self.set_result(node, claim);
        }
        wanted.truncate(count);
    }

    #[cold]
    pub fn drop_claims(&self, nodes: &[Id]) {
        nodes.iter().filter(|&&node| self.lacks_result(node)).for_each(|&node| self.set_result(node, UNKNOWN));
    }

    #[inline(always)]
    pub fn prefetch_nodes(&self, nodes: &[Id]) {
        self.nodes.prefetch_items(nodes.iter().copied(), NODE_WORDS);
    }

    #[inline(always)]
    pub fn prefetch_leaves(&self, leaves: &[Id]) {
        self.leaves.prefetch_items(leaves.iter().map(|leaf| leaf & !LEAF_BIT), self.leaf_words);
    }

    /// One of the `planes` of a leaf. Inner loops pass their number as a constant.
    #[inline(always)]
    pub fn plane(&self, leaf: Id, plane: usize, planes: usize) -> LeafPlane {
        let fours = self.leaves.item(leaf & !LEAF_BIT, planes * PLANE_WORDS).as_chunks().0;
        bytemuck::cast([load_four(&fours[2 * plane]), load_four(&fours[2 * plane + 1])])
    }

    #[inline(always)]
    pub fn byte_leaf(&self, leaf: Id) -> ByteLeaf {
        let fours = self.leaves.item(leaf & !LEAF_BIT, BYTE_LEAF_WORDS).as_chunks().0;
        bytemuck::cast::<[_; BYTE_LEAF_WORDS / 4], _>(std::array::from_fn(|at| load_four(&fours[at])))
    }

    /// The key of a stand-in node, whose result is that of `node` after the numbered, shorter step.
    #[inline(always)]
    pub fn short_step_key(node: Id, step: u32) -> [Id; 4] {
        if node == EMPTY { [EMPTY; 4] } else { [node, EMPTY, UNKNOWN, step] }
    }

    /// What a node, or a stand-in, is made of.
    pub fn parts(&self, node: Id) -> [Id; 4] {
        match self.quadrants(node) {
            [node, _, UNKNOWN, _] => [node, EMPTY, EMPTY, EMPTY],
            quadrants => quadrants,
        }
    }

    pub fn release(&mut self, [nodes, leaves]: [Reservation; 2]) {
        self.nodes.release(nodes);
        self.leaves.release(leaves);
    }

    pub fn bytes(&self) -> usize {
        [&self.nodes, &self.leaves].iter().map(|table| table.capacity() * table.bytes_per_item()).sum()
    }

    pub fn outgrown(&self) -> Error {
        outgrown(self.budget)
    }

    /// Enlarges the tables that are nearly full, and says whether the budget allowed it.
    pub fn grow(&mut self) -> Result<bool> {
        let spare = self.memory.saturating_sub(self.bytes());
        let in_use: usize = [&self.nodes, &self.leaves].iter().map(|table| table.used() * table.bytes_per_item()).sum();
        let mut grew = false;
        for table in [&mut self.nodes, &mut self.leaves] {
            let capacity = table.capacity();
            let item = table.bytes_per_item();
            let wanted = if capacity * item < 1 << 20 { 3 * capacity } else { capacity };
            // The last of the budget is shared out as the tables have filled so far.
            let share = (spare as f64 * table.used() as f64 / in_use as f64) as usize;
            let more = wanted.min(share).min(MAX_ITEMS - capacity) / 64 * 64;
            if table.used() > capacity - capacity / 8 && more > capacity / 16 {
                table.grow(capacity + more, (self.memory / item).min(MAX_ITEMS))?;
                grew = true;
            }
        }
        Ok(grew && [&self.nodes, &self.leaves].iter().all(|table| table.used() < table.capacity()))
    }

    /// Goes on with rebuilding the indexes, and says whether they are complete.
    pub fn reindex(&mut self, deadline: Option<Instant>) -> bool {
        self.nodes.reindex(deadline) && self.leaves.reindex(deadline)
    }
}
