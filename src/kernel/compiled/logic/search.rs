//! Finds a short list of gates for a function of some signals.
//!
//! This is the method that Matthew Kwan used for the S-boxes of DES. If one gate will not do, a signal splits the blocks
//! in two. One part is solved alone, and that answer is then corrected on the other part. Every gate that is made can
//! serve all that come later.

use std::sync::LazyLock;

use super::netlist::{Blocks, Netlist, Signal};

/// The logarithms of the factorials.
static LOG_FACTORIALS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let sums = (0..=512).scan(0.0, |sum, number| {
        *sum += (number.max(1) as f32).log2();
        Some(*sum)
    });
    sums.collect()
});

pub struct Search {
    pub netlist: Netlist,
    /// The nodes from before the search that it may read.
    features: Vec<usize>,
    first_new_node: usize,
}

impl Search {
    pub fn new(netlist: Netlist, features: Vec<usize>) -> Self {
        Self { first_new_node: netlist.values.len(), netlist, features }
    }

    /// A signal that equals `target` in the blocks of `care`. The features must tell apart any two of those that differ.
    /// `effort` is about the number of whole answers that are compared.
    pub fn solve(&mut self, target: Blocks, care: Blocks, effort: usize) -> Signal {
        if let Some(signal) = self.existing(target, care).or_else(|| self.one_gate(target, care)) {
            return signal;
        }
        let start = self.netlist.values.len();
        let splits = self.best_splits(target, care, if effort >= 9 { 3 } else { effort.min(2) });
        let effort = effort / splits.len();
        let attempts = splits.into_iter().map(|split| {
            let signal = self.solve_in_parts(target, care, split, effort);
            (signal, self.netlist.take_from(start))
        });
        let (signal, gates) = attempts.min_by_key(|(_, gates)| gates.len()).expect("some feature splits the blocks");
        for (gate, inputs) in gates {
            self.netlist.add(gate, inputs);
        }
        signal
    }

    fn solve_in_parts(&mut self, target: Blocks, care: Blocks, split: Signal, effort: usize) -> Signal {
        let later = care & self.netlist.value(split);
        let first = self.solve(target, care ^ later, effort);
        let correction = self.solve(target ^ self.netlist.value(first), later, effort);
        let correction = self.netlist.and(split, correction);
        self.netlist.xor(first, correction)
    }

    fn nodes(&self) -> impl Iterator<Item = usize> + use<'_> {
        self.features.iter().copied().chain(self.first_new_node..self.netlist.values.len())
    }

    fn signals(&self) -> impl Iterator<Item = Signal> {
        self.nodes().flat_map(|node| [Signal::of(node), !Signal::of(node)])
    }

    fn existing(&self, target: Blocks, care: Blocks) -> Option<Signal> {
        let mut signals = [Signal::ZERO, !Signal::ZERO].into_iter().chain(self.signals());
        signals.find(|&signal| ((self.netlist.value(signal) ^ target) & care).is_empty())
    }

    fn one_gate(&mut self, target: Blocks, care: Blocks) -> Option<Signal> {
        for is_inverted in [false, true] {
            let target = if is_inverted { !target } else { target };
            if let Some([a, b]) = self.factors(target, care) {
                return Some(self.netlist.and(a, b).inverted_if(is_inverted));
            }
        }
        let [a, b] = self.addends(target, care)?;
        Some(self.netlist.xor(a, b))
    }

    /// Two signals whose AND is the target.
    fn factors(&self, target: Blocks, care: Blocks) -> Option<[Signal; 2]> {
        let value = |signal| self.netlist.value(signal);
        let [ones, zeros] = [care & target, care & !target];
        let covers = Vec::from_iter(self.signals().filter(|&signal| (ones & !value(signal)).is_empty()));
        let mut pairs = covers.iter().enumerate().flat_map(|(at, &a)| covers[..at].iter().map(move |&b| [a, b]));
        pairs.find(|&[a, b]| (zeros & value(a) & value(b)).is_empty())
    }

    /// Two signals whose XOR is the target.
    fn addends(&self, target: Blocks, care: Blocks) -> Option<[Signal; 2]> {
        let values = &self.netlist.values;
        let nodes = Vec::from_iter(self.nodes());
        let digests = Vec::from_iter(nodes.iter().map(|&node| (values[node] & care).digest()));
        for (is_inverted, target) in [(false, target), (true, !target)] {
            let wanted = (target & care).digest();
            for (a, digest) in digests.iter().enumerate() {
                for b in (0..a).filter(|&b| digests[b] == digest ^ wanted) {
                    if ((values[nodes[a]] ^ values[nodes[b]] ^ target) & care).is_empty() {
                        return Some([Signal::of(nodes[a]).inverted_if(is_inverted), Signal::of(nodes[b])]);
                    }
                }
            }
        }
        None
    }

    /// The splits that leave the least to be said about the target. Each is 0 in the simpler part.
    fn best_splits(&self, target: Blocks, care: Blocks, count: usize) -> Vec<Signal> {
        let logs = &*LOG_FACTORIALS;
        let bits = |all: usize, ones: usize| logs[all] - logs[ones] - logs[all - ones];
        let [all, ones] = [care.count(), (care & target).count()];
        let mut splits: Vec<(f32, Signal)> = Vec::new();
        for node in self.nodes() {
            let part = care & self.netlist.values[node];
            let [part_all, part_ones] = [part.count(), (part & target).count()];
            if part_all != 0 && part_all != all {
                let inside = bits(part_all, part_ones);
                let outside = bits(all - part_all, ones - part_ones);
                let rank = splits.partition_point(|&(left, _)| left <= inside + outside);
                splits.insert(rank, (inside + outside, Signal::of(node).inverted_if(inside < outside)));
                splits.truncate(count);
            }
        }
        splits.into_iter().map(|(_, split)| split).collect()
    }
}
