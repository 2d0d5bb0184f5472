//! A rule's step as operations on vectors, in a form that is the same for every instruction set.

use rustc_hash::FxHashMap;

use super::logic::{FIRST_GATE, Gate, Logic};

/// A program is given this many addresses. The last is where it writes.
pub const POINTERS: usize = 4;
const TARGET: u8 = POINTERS as u8 - 1;

/// So many bytes after one of the addresses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub pointer: u8,
    pub offset: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operation {
    Load(Place),
    Store(Place),
    /// All zeros, or all ones.
    Constant(bool),
    Gate(Gate),
    /// Bit `4a + 2b + c` of this table.
    #[cfg(target_arch = "x86_64")]
    Ternary(u8),
    /// By one bit, within each 64.
    ShiftLeft,
    ShiftRight,
    /// Each byte takes the value of the one so many places on, round the end.
    Rotate(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Node {
    pub operation: Operation,
    /// Earlier nodes.
    pub inputs: Vec<usize>,
}

/// The body of a loop. After each turn, every address moves on by `stride` bytes.
pub struct Program {
    pub nodes: Vec<Node>,
    pub stride: usize,
}

impl Program {
    /// One generation of a square, as `step_square` lays it out, from the first address to the last.
    pub fn for_square(logic: &Logic, side: usize, vector_bytes: usize) -> Self {
        let row_bytes = side / 8;
        let stride = side * row_bytes;
        let mut writer = Writer { logic, nodes: Vec::new(), numbers: FxHashMap::default() };
        let vectors = stride / vector_bytes;
        writer.step_rows(vectors, vector_bytes, &|writer, column, row| {
            let offset = (row + vectors - 1) % vectors * vector_bytes;
            let mut cells = writer.node(Operation::Load(Place { pointer: 0, offset }), &[]);
            if row == 0 || row > vectors {
                cells = writer
                    .node(Operation::Rotate(if row == 0 { vector_bytes - row_bytes } else { row_bytes }), &[cells]);
            }
            // A shift may carry a bit from one row into the next, but only into a column that is spoilt anyway.
            match column {
                0 => writer.node(Operation::ShiftLeft, &[cells]),
                1 => cells,
                _ => writer.node(Operation::ShiftRight, &[cells]),
            }
        });
        Self { nodes: writer.nodes, stride }
    }

    /// Two rows of `step_line`, from the western, the central and the eastern line. It may write over the first.
    pub fn for_line(logic: &Logic, vector_bytes: usize) -> Self {
        let mut writer = Writer { logic, nodes: Vec::new(), numbers: FxHashMap::default() };
        writer.step_rows(2, vector_bytes, &|writer, column, row| {
            writer.node(Operation::Load(Place { pointer: column as u8, offset: row * vector_bytes }), &[])
        });
        Self { nodes: writer.nodes, stride: 2 * vector_bytes }
    }
}

struct Writer<'a> {
    logic: &'a Logic,
    nodes: Vec<Node>,
    /// Finds what neighbouring rows have in common.
    numbers: FxHashMap<Node, usize>,
}

/// Gives the node for the cells in a column, from 0 to 2, and a row.
type CellReader<'a> = &'a dyn Fn(&mut Writer, usize, usize) -> usize;

impl Writer<'_> {
    fn node(&mut self, operation: Operation, inputs: &[usize]) -> usize {
        // Rows are rotated as late as can be, so that what has been computed for them is used again.
        if let Some(&first) = inputs.first()
            && let rotation @ Operation::Rotate(_) = self.nodes[first].operation
            && inputs.iter().all(|&input| self.nodes[input].operation == rotation)
            && !matches!(operation, Operation::Store(_))
        {
            let unrotated = Vec::from_iter(inputs.iter().map(|&input| self.nodes[input].inputs[0]));
            let result = self.node(operation, &unrotated);
            return self.node(rotation, &[result]);
        }
        let mut node = Node { operation, inputs: inputs.to_vec() };
        if operation != Operation::Gate(Gate::AndNot) {
            node.inputs.sort_unstable();
        }
        *self.numbers.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        })
    }

    /// Stores the successors of rows 1 to `count`.
    fn step_rows(&mut self, count: usize, vector_bytes: usize, cells: CellReader) {
        let Logic { netlist, fate, can_flip } = self.logic;
        for top in 0..count {
            let is_flipped = *can_flip && top % 2 == 1;
            let cells =
                |writer: &mut Writer, column, row| cells(writer, column, top + if is_flipped { 2 - row } else { row });
            let mut next = self.copy_of(fate.node, &cells, &mut vec![None; netlist.values.len()]);
            if fate.is_inverted {
                let ones = self.node(Operation::Constant(true), &[]);
                next = self.node(Operation::Gate(Gate::Xor), &[next, ones]);
            }
            self.node(Operation::Store(Place { pointer: TARGET, offset: top * vector_bytes }), &[next]);
        }
    }

    /// Writes one node of the netlist, after those that it needs. That order keeps few of them waiting in registers.
    fn copy_of(&mut self, node: usize, cells: CellReader, copies: &mut [Option<usize>]) -> usize {
        let copy = copies[node].unwrap_or_else(|| match node {
            0 => self.node(Operation::Constant(false), &[]),
            1..FIRST_GATE => cells(self, (node - 1) % 3, (node - 1) / 3),
            _ => {
                let (gate, inputs) = self.logic.netlist.gates[node - FIRST_GATE];
                let inputs = inputs.map(|input| self.copy_of(input, cells, copies));
                self.node(Operation::Gate(gate), &inputs)
            }
        });
        *copies[node].insert(copy)
    }
}
