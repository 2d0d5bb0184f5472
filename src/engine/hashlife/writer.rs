//! Finding nodes and leaves in the store, and adding those that are new.

use std::array;

use num_bigint::BigInt;

use super::store::{EMPTY, Id, LEAF_BIT, LEAST_LEVEL, Pause, Store, UNKNOWN};
use super::table::{Reservation, Table};
use crate::kernel::{PREFETCH_GROUP, PREFETCH_LEAD};

/// Look-ups go through each stage this many at a time, so that their cache misses overlap.
const AHEAD: usize = 128;

/// One thread's way to add to a store. Its reservations must go back with [`Store::release`].
pub struct Writer<'a> {
    pub store: &'a Store,
    pub reservations: [Reservation; 2],
    hashes: [u64; AHEAD],
    misses: [u8; AHEAD],
}

impl Store {
    /// Lets the calling thread add to the store.
    pub fn write<T>(&mut self, work: impl FnOnce(&mut Writer) -> T) -> T {
        let mut writer = Writer::new(self, [Reservation::new(false), Reservation::new(false)]);
        let outcome = work(&mut writer);
        self.release(writer.reservations);
        outcome
    }
}

impl<'a> Writer<'a> {
    pub fn new(store: &'a Store, reservations: [Reservation; 2]) -> Self {
        Self { store, reservations, hashes: [0; AHEAD], misses: [0; AHEAD] }
    }

    pub fn node(&mut self, quadrants: [Id; 4]) -> Result<Id, Pause> {
        self.hashed_node(&quadrants, Table::hash(&quadrants))
    }

    /// A root with the same centre and an empty border, and its level.
    pub fn with_border(&mut self, mut root: Id, mut level: u32, generations: &BigInt) -> Result<(Id, u32), Pause> {
        let store = self.store;
        while level > LEAST_LEVEL && has_empty_border(store, root) {
            let quadrants = store.quadrants(root);
            root = self.node(array::from_fn(|at| store.quadrants(quadrants[at])[3 - at]))?;
            level -= 1;
        }
        let top = level_for_jump(level, generations);
        for _ in level..top {
            let quadrants = store.quadrants(root);
            let mut padded = [EMPTY; 4];
            for at in 0..4 {
                padded[at] = self.node(array::from_fn(|part| if part == 3 - at { quadrants[at] } else { EMPTY }))?;
            }
            root = self.node(padded)?;
        }
        Ok((root, top))
    }

    /// Appends the node for each key. Most are there already, and finding those takes no branch.
    #[inline(never)]
    pub fn append_nodes(&mut self, keys: &[[Id; 4]], nodes: &mut Vec<Id>) -> Result<(), Pause> {
        let store = self.store;
        for keys in keys.chunks(AHEAD) {
            for (key, hash) in keys.iter().zip(&mut self.hashes) {
                *hash = Table::hash(key);
            }
            let mut ahead = self.hashes[..keys.len()].iter().copied();
            store.nodes.prefetch(ahead.by_ref().take(PREFETCH_LEAD));
            let first = nodes.len();
            nodes.resize(first + keys.len(), EMPTY);
            let nodes = &mut nodes[first..];
            let mut missed = 0;
            for (nodes, hashes) in nodes.chunks_mut(PREFETCH_GROUP).zip(self.hashes.as_chunks::<PREFETCH_GROUP>().0) {
                store.nodes.prefetch(ahead.by_ref().take(PREFETCH_GROUP));
                nodes.iter_mut().zip(hashes).for_each(|(node, &hash)| *node = store.nodes.guess(hash));
                store.prefetch_nodes(nodes);
            }
            for (at, (key, &node)) in keys.iter().zip(nodes.iter()).enumerate() {
                self.misses[missed % AHEAD] = at as u8;
                missed += usize::from(store.quadrants(node) != *key);
            }
            for miss in 0..missed {
                let at = usize::from(self.misses[miss % AHEAD]);
                nodes[at] = self.hashed_node(&keys[at], self.hashes[at % AHEAD])?;
            }
        }
        Ok(())
    }

    /// Appends the leaf for each `words` of `rows`. There are at most [`AHEAD`].
    #[inline(always)]
    pub fn append_leaves(&mut self, rows: &[u32], words: usize, leaves: &mut Vec<Id>) -> Result<(), Pause> {
        let table = &self.store.leaves;
        for (rows, hash) in rows.chunks_exact(words).zip(&mut self.hashes) {
            *hash = Table::hash(rows);
        }
        let hashes = self.hashes[..rows.len() / words].iter().copied();
        table.prefetch(hashes.clone());
        table.prefetch_items(hashes.map(|hash| table.guess(hash)), words);
        for (at, rows) in rows.chunks_exact(words).enumerate() {
            leaves.push(self.leaf(rows, self.hashes[at])?);
        }
        Ok(())
    }

    #[inline(always)]
    fn hashed_node(&mut self, key: &[Id; 4], hash: u64) -> Result<Id, Pause> {
        if *key == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        self.store.nodes.intern(&mut self.reservations[0], key, hash, &[UNKNOWN]).ok_or(Pause::Full)
    }

    #[inline(always)]
    pub fn leaf(&mut self, rows: &[u32], hash: u64) -> Result<Id, Pause> {
        if rows.iter().fold(0, |any, row| any | row) == 0 {
            return Ok(EMPTY);
        }
        Ok(LEAF_BIT | self.store.leaves.intern(&mut self.reservations[1], rows, hash, &[]).ok_or(Pause::Full)?)
    }
}

/// The level of a root around cells that fill one of `level`. Nothing can leave its middle half in so many generations,
/// because the cells start in the middle quarter, an eighth of the side away.
pub fn level_for_jump(level: u32, generations: &BigInt) -> u32 {
    (level + 2).max((generations - 1u8).bits() as u32 + 3)
}

fn has_empty_border(store: &Store, node: Id) -> bool {
    let outer_parts_are_empty = |(at, &quadrant): (usize, &Id)| {
        store.quadrants(quadrant).iter().enumerate().all(|(part, &id)| part == 3 - at || id == EMPTY)
    };
    store.quadrants(node).iter().enumerate().all(outer_parts_are_empty)
}
