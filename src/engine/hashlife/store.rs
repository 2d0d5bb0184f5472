//! The nodes and leaves of the quadtree, each stored once.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Instant;

use super::table::{MAX_ITEMS, Supply, Table};
use crate::Result;

/// A node or a leaf.
pub type Id = u32;

/// The empty square, of any level.
pub const EMPTY: Id = 0;

/// A result that has not been computed.
pub const UNKNOWN: Id = u32::MAX;

/// A result that some thread is computing.
pub const CLAIMED: Id = UNKNOWN - 1;

/// Set in the id of every leaf but the empty one.
pub const LEAF_BIT: Id = 1 << 31;

/// A leaf is 32 by 32 cells: one `u32` for each row of each plane.
pub const LEAF_LEVEL: u32 = 5;
pub const LEAF_ROWS: usize = 1 << LEAF_LEVEL;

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
    planes: usize,
    memory: usize,
}

impl Store {
    pub fn new(planes: usize, memory: u64) -> Result<Self> {
        let (nodes, leaves) = (Table::new(4, NODE_WORDS)?, Table::new(planes * LEAF_ROWS, planes * LEAF_ROWS)?);
        Ok(Self { nodes, leaves, planes, memory: memory.try_into().unwrap_or(usize::MAX) })
    }

    #[inline(always)]
    pub fn planes(&self) -> usize {
        self.planes
    }

    /// NW, NE, SW and SE.
    #[inline(always)]
    pub fn quadrants(&self, node: Id) -> [Id; 4] {
        *self.nodes.key(node, 4, NODE_WORDS).first_chunk().expect("a node has four quadrants")
    }

    #[inline(always)]
    fn result_word(&self, node: Id) -> &AtomicU32 {
        &self.nodes.words()[node as usize * NODE_WORDS + 4]
    }

    #[inline(always)]
    pub fn result(&self, node: Id) -> Id {
        self.result_word(node).load(Acquire)
    }

    #[inline(always)]
    pub fn set_result(&self, node: Id, result: Id) {
        self.result_word(node).store(result, Release);
    }

    /// Changes a result between [`UNKNOWN`] and [`CLAIMED`], and says whether it was `from`.
    #[inline(always)]
    pub fn swap_result(&self, node: Id, from: Id, to: Id) -> bool {
        self.result_word(node).compare_exchange(from, to, Relaxed, Relaxed).is_ok()
    }

    #[inline(always)]
    pub fn prefetch_node(&self, node: Id) {
        crate::kernel::prefetch(self.nodes.words(), node as usize * NODE_WORDS + 2);
    }

    #[inline(always)]
    pub fn rows(&self, leaf: Id) -> &[u32] {
        let words = self.planes * LEAF_ROWS;
        self.leaves.key(leaf & !LEAF_BIT, words, words)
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

    /// Lets the calling thread add to the store.
    pub fn write<T>(&mut self, work: impl FnOnce(&mut Writer) -> T) -> T {
        let mut writer = Writer::new(self, false);
        let outcome = work(&mut writer);
        self.take_back(writer.supplies);
        outcome
    }

    pub fn take_back(&mut self, [nodes, leaves]: [Supply; 2]) {
        self.nodes.take_back(nodes);
        self.leaves.take_back(leaves);
    }

    pub fn bytes(&self) -> usize {
        [&self.nodes, &self.leaves].iter().map(|table| table.capacity() * table.bytes_per_item()).sum()
    }

    /// Enlarges the tables that are nearly full, and says whether the budget allowed it.
    pub fn grow(&mut self) -> Result<bool> {
        let spare = self.memory.saturating_sub(self.bytes());
        let in_use: usize = [&self.nodes, &self.leaves].iter().map(|table| table.used() * table.bytes_per_item()).sum();
        let mut grew = false;
        for table in [&mut self.nodes, &mut self.leaves] {
            let (capacity, item) = (table.capacity(), table.bytes_per_item());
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

/// One thread's means to add to a store. Its supplies must go back with [`Store::take_back`].
pub struct Writer<'a> {
    pub store: &'a Store,
    pub supplies: [Supply; 2],
}

impl<'a> Writer<'a> {
    pub fn new(store: &'a Store, shared: bool) -> Self {
        Self { store, supplies: [Supply::new(shared), Supply::new(shared)] }
    }

    #[inline(always)]
    pub fn node(&mut self, quadrants: [Id; 4]) -> Result<Id, Pause> {
        Ok(self.nodes_of([quadrants])?[0])
    }

    /// Several nodes at once, so that their cache misses overlap.
    #[inline(always)]
    pub fn nodes_of<const N: usize>(&mut self, keys: [[Id; 4]; N]) -> Result<[Id; N], Pause> {
        let (mut hashes, mut nodes) = ([0; N], [EMPTY; N]);
        for (key, hash) in keys.iter().zip(&mut hashes) {
            *hash = Table::hash(key);
            self.store.nodes.prefetch(*hash);
        }
        if N > 1 {
            hashes.iter().for_each(|&hash| self.store.nodes.prefetch_match(hash));
        }
        for ((key, hash), node) in keys.iter().zip(hashes).zip(&mut nodes) {
            if *key != [EMPTY; 4] {
                *node = self.store.nodes.intern(&mut self.supplies[0], key, hash, &[UNKNOWN]).ok_or(Pause::Full)?;
            }
        }
        Ok(nodes)
    }

    #[inline(always)]
    pub fn leaf(&mut self, rows: &[u32], hash: u64) -> Result<Id, Pause> {
        if rows.iter().fold(0, |any, row| any | row) == 0 {
            return Ok(EMPTY);
        }
        Ok(LEAF_BIT | self.store.leaves.intern(&mut self.supplies[1], rows, hash, &[]).ok_or(Pause::Full)?)
    }
}
