//! Garbage collection. Nothing moves, so it can stop at any point and the pattern stays readable.

use super::store::{EMPTY, Id, LEAF_BIT, Store, UNKNOWN, is_known};
use crate::platform::Instant;

/// A collection under way.
pub struct Collection {
    /// Whether the results of the nodes that are kept are kept too, which spares work but may free too little.
    keeps_results: bool,
    pending: Vec<Id>,
    /// For the nodes, and for the leaves.
    marks: [Vec<u64>; 2],
    counts: [usize; 2],
}

impl Collection {
    /// `roots` are kept with their results in any case.
    pub fn new(store: &Store, roots: impl IntoIterator<Item = Id>, keeps_results: bool) -> Self {
        let marks = [&store.nodes, &store.leaves].map(|table| vec![0; table.capacity().div_ceil(64)]);
        let mut collection = Self { keeps_results, pending: Vec::new(), marks, counts: [0; 2] };
        for root in roots {
            collection.keep(store, root);
            if root & LEAF_BIT == 0 {
                collection.keep(store, store.result(root));
            }
        }
        collection
    }

    pub fn keeps_results(&self) -> bool {
        self.keeps_results
    }

    fn keep(&mut self, store: &Store, id: Id) {
        let table = usize::from(id & LEAF_BIT != 0);
        let number = (id & !LEAF_BIT) as usize;
        if id == EMPTY || !is_known(id) || is_marked(&self.marks[table], number) {
            return;
        }
        self.marks[table][number / 64] |= 1 << (number % 64);
        self.counts[table] += 1;
        if table == 0 {
            store.prefetch_node(id);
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
                } else if result != EMPTY
                    && !is_marked(&self.marks[usize::from(result & LEAF_BIT != 0)], (result & !LEAF_BIT) as usize)
                {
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
    pub fn fullness(&self, store: &Store) -> f64 {
        let share = |count: usize, capacity: usize| (count + 1) as f64 / capacity as f64;
        share(self.counts[0], store.nodes.capacity()).max(share(self.counts[1], store.leaves.capacity()))
    }

    /// Frees all that is not marked.
    pub fn sweep(self, store: &mut Store) {
        let [nodes, leaves] = self.marks;
        store.nodes.keep_only(nodes);
        store.leaves.keep_only(leaves);
    }
}

fn is_marked(marks: &[u64], number: usize) -> bool {
    marks.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
}
