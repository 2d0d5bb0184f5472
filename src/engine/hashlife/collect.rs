//! Garbage collection. Nothing moves, so it can stop at any point and the pattern stays readable.

use super::store::{EMPTY, Id, LEAF_BIT, Store, UNKNOWN, is_known};
use crate::platform::Instant;

/// A collection under way.
pub struct Collection {
    /// Whether the results of the nodes that are kept are kept too, which spares work but may free too little.
    pub keeps_results: bool,
    pending: Vec<Id>,
    /// For the nodes, and for the leaves.
    marks: [Vec<u64>; 2],
}

impl Collection {
    /// `roots` are kept with their results in any case.
    pub fn new(store: &Store, roots: impl IntoIterator<Item = Id>, keeps_results: bool) -> Self {
        let marks = [&store.nodes, &store.leaves].map(|table| vec![0; table.capacity().div_ceil(64)]);
        let mut collection = Self { keeps_results, pending: Vec::new(), marks };
        for root in roots {
            collection.keep(store, root);
            if root & LEAF_BIT == 0 {
                collection.keep(store, store.result(root));
            }
        }
        collection
    }

    fn is_marked(&self, id: Id) -> bool {
        let (table, word, bit) = mark_of(id);
        id == EMPTY || self.marks[table].get(word).is_some_and(|word| word & bit != 0)
    }

    fn keep(&mut self, store: &Store, id: Id) {
        if !is_known(id) || self.is_marked(id) {
            return;
        }
        let (table, word, bit) = mark_of(id);
        self.marks[table][word] |= bit;
        if table == 0 {
            store.prefetch_nodes(&[id]);
            self.pending.push(id);
        }
    }

    /// Goes on with marking, and says whether that is complete. Results that are not kept are forgotten on the way.
    pub fn mark(&mut self, store: &Store, deadline: Option<Instant>) -> bool {
        let mut batch = Vec::new();
        for round in 1u64.. {
            // Nodes are taken in batches, so that they have time to arrive in the cache.
            batch.extend(self.pending.drain(self.pending.len().saturating_sub(32)..));
            if batch.is_empty() {
                break;
            }
            for node in batch.drain(..) {
                store.parts(node).into_iter().for_each(|part| self.keep(store, part));
                let result = store.result(node);
                if self.keeps_results {
                    self.keep(store, result);
                } else if !self.is_marked(result) {
                    store.set_result(node, UNKNOWN);
                }
            }
            if round % 256 == 0 && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return false;
            }
        }
        true
    }

    /// How much of the fuller table is marked, from 0 to 1.
    pub fn fullness(&self) -> f64 {
        let marked = |marks: &Vec<u64>| 1 + marks.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        self.marks.iter().map(|marks| marked(marks) as f64 / (64 * marks.len()) as f64).fold(0.0, f64::max)
    }

    /// Frees all that is not marked.
    pub fn sweep(self, store: &mut Store) {
        let [nodes, leaves] = self.marks;
        store.nodes.keep_only(nodes);
        store.leaves.keep_only(leaves);
    }
}

/// The table, the word and the bit of a node's or a leaf's mark.
fn mark_of(id: Id) -> (usize, usize, u64) {
    (usize::from(id & LEAF_BIT != 0), (id & !LEAF_BIT) as usize / 64, 1 << (id % 64))
}
