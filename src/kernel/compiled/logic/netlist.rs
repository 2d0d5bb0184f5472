//! Logic on a block of 3x3 cells, as a list of gates. Each signal comes with its value in all 512 blocks.

use std::array;
use std::ops::{BitAnd, BitXor, Not};

/// The gates that every instruction set has. All give 0 for two zeros, so only B0 ever needs an inverter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gate {
    And,
    /// The first input, and not the second.
    AndNot,
    Or,
    Xor,
}

impl Gate {
    pub fn apply<T: BitAnd<Output = T> + BitXor<Output = T> + Not<Output = T>>(self, a: T, b: T) -> T {
        match self {
            Self::And => a & b,
            Self::AndNot => a & !b,
            Self::Or => !(!a & !b),
            Self::Xor => a ^ b,
        }
    }
}

/// A set of blocks, numbered as in a `Truth`.
#[derive(Clone, Copy, PartialEq)]
pub struct Blocks([u64; 8]);

impl Blocks {
    pub fn from_fn(mut is_member: impl FnMut(usize) -> bool) -> Self {
        Self(array::from_fn(|word| (0..64).map(|bit| u64::from(is_member(64 * word + bit)) << bit).sum()))
    }

    pub fn contains(self, block: usize) -> bool {
        self.0[block / 64] >> (block % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, |any, word| any | word) == 0
    }

    pub fn count(self) -> usize {
        self.0.into_iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The digest of `a ^ b` is the exclusive or of their digests.
    pub fn digest(self) -> u64 {
        self.0.into_iter().fold(0, |digest, word| digest.rotate_left(11) ^ word)
    }
}

impl BitAnd for Blocks {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitXor for Blocks {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl Not for Blocks {
    type Output = Self;

    fn not(self) -> Self {
        Self(array::from_fn(|word| !self.0[word]))
    }
}

/// One of a netlist's nodes, or its complement, which the next gate can take at no cost.
#[derive(Clone, Copy, PartialEq)]
pub struct Signal {
    pub node: usize,
    pub is_inverted: bool,
}

impl Signal {
    pub const ZERO: Self = Self::of(0);

    pub const fn of(node: usize) -> Self {
        Self { node, is_inverted: false }
    }

    pub fn inverted_if(self, condition: bool) -> Self {
        Self { is_inverted: self.is_inverted != condition, ..self }
    }
}

impl Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

/// Node 0 is always 0, and the next nine are the cells in reading order.
pub const FIRST_GATE: usize = 10;

pub struct Netlist {
    /// Each with the nodes that it reads.
    pub gates: Vec<(Gate, [usize; 2])>,
    /// For each node, the blocks in which it is 1.
    pub values: Vec<Blocks>,
}

impl Netlist {
    pub fn new() -> Self {
        let values = (0..FIRST_GATE).map(|node| Blocks::from_fn(|block| block >> (9 - node) & 1 == 1)).collect();
        Self { gates: Vec::new(), values }
    }

    pub fn value(&self, signal: Signal) -> Blocks {
        if signal.is_inverted { !self.values[signal.node] } else { self.values[signal.node] }
    }

    pub fn add(&mut self, gate: Gate, inputs: [usize; 2]) -> Signal {
        self.gates.push((gate, inputs));
        self.values.push(gate.apply(self.values[inputs[0]], self.values[inputs[1]]));
        Signal::of(self.values.len() - 1)
    }

    /// Removes the nodes from this one on, and gives their gates.
    pub fn take_from(&mut self, node: usize) -> Vec<(Gate, [usize; 2])> {
        self.values.truncate(node);
        self.gates.split_off(node - FIRST_GATE)
    }

    pub fn and(&mut self, a: Signal, b: Signal) -> Signal {
        match [a, b].map(|signal| (signal.node, signal.is_inverted)) {
            [(0, false), _] | [_, (0, true)] => a,
            [(0, true), _] | [_, (0, false)] => b,
            [(a, false), (b, false)] => self.add(Gate::And, [a, b]),
            [(a, false), (b, true)] | [(b, true), (a, false)] => self.add(Gate::AndNot, [a, b]),
            [(a, true), (b, true)] => !self.add(Gate::Or, [a, b]),
        }
    }

    pub fn or(&mut self, a: Signal, b: Signal) -> Signal {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Signal, b: Signal) -> Signal {
        let sum = match [a.node, b.node] {
            [0, node] | [node, 0] => Signal::of(node),
            both => self.add(Gate::Xor, both),
        };
        sum.inverted_if(a.is_inverted != b.is_inverted)
    }
}
