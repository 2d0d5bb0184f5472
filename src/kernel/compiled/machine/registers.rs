//! Gives a program's values their registers. When none is free, the value that is needed latest goes to memory.

use crate::kernel::compiled::SPILL_BYTES;
use crate::kernel::compiled::program::{Node, Operation, POINTERS, Place};

/// The pointer after the program's own leads to room for the values that have no register.
const SPILL_POINTER: u8 = POINTERS as u8;

#[derive(Clone, Copy)]
pub enum Operand {
    Register(u8),
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only x86 computes from memory"))]
    Memory(Place),
}

/// What differs among the instruction sets.
pub trait Assembler {
    fn registers(&self) -> Vec<u8>;

    fn vector_bytes(&self) -> usize;

    /// Whether this operation can read one input from memory.
    fn can_read_memory(&self, _operation: Operation, _input: usize) -> bool {
        false
    }

    /// Every input is still good afterwards, unless it was in `target`. A store has no target.
    fn write(&mut self, operation: Operation, target: u8, inputs: &[Operand]);
}

struct Allocator<'a, A> {
    assembler: &'a mut A,
    /// For each value: the nodes that have yet to read it, the next one last.
    readers: Vec<Vec<usize>>,
    /// For each value: where it is in memory, if anywhere.
    homes: Vec<Option<Place>>,
    /// Each register, and the value in it.
    contents: Vec<(u8, Option<usize>)>,
    free_places: Vec<Place>,
}

/// Writes the nodes that lead to a store. It fails if too many values wait at once.
pub fn assemble(nodes: &[Node], assembler: &mut impl Assembler) -> Option<()> {
    let mut readers = vec![Vec::new(); nodes.len()];
    let mut needed = Vec::new();
    for (number, node) in nodes.iter().enumerate().rev() {
        if !readers[number].is_empty() || matches!(node.operation, Operation::Store(_)) {
            node.inputs.iter().for_each(|&input| readers[input].push(number));
            needed.push(number);
        }
    }
    let offsets = (0..SPILL_BYTES).step_by(assembler.vector_bytes()).rev();
    let mut allocator = Allocator {
        readers,
        homes: vec![None; nodes.len()],
        contents: assembler.registers().into_iter().map(|register| (register, None)).collect(),
        free_places: offsets.map(|offset| Place { pointer: SPILL_POINTER, offset }).collect(),
        assembler,
    };
    needed.into_iter().rev().try_for_each(|number| allocator.write(number, &nodes[number]))
}

impl<A: Assembler> Allocator<'_, A> {
    fn write(&mut self, number: usize, Node { operation, inputs }: &Node) -> Option<()> {
        if let Operation::Load(place) = *operation {
            self.homes[number] = Some(place);
            return Some(());
        }
        let is_read_once_more =
            |&at: &usize| self.readers[inputs[at]].len() == 1 && self.register_of(inputs[at]).is_none();
        let in_memory =
            (0..inputs.len()).filter(is_read_once_more).find(|&at| self.assembler.can_read_memory(*operation, at));
        let mut operands = Vec::new();
        for (at, &input) in inputs.iter().enumerate() {
            operands.push(match in_memory == Some(at) {
                true => Operand::Memory(self.homes[input]?),
                false => Operand::Register(self.fetch(input)?),
            });
        }
        // An input that is read for the last time gives the result its register, which a ternary gate needs.
        let is_done = |input: usize| self.readers[input][0] == number;
        let reused = inputs.iter().filter(|&&input| is_done(input)).find_map(|&input| self.slot_of(input));
        let slot = match operation {
            Operation::Store(_) => None,
            // On AVX2 it takes two instructions, and both read the input.
            Operation::Rotate(_) => Some(self.vacate()?),
            _ => Some(reused.or_else(|| self.vacate())?),
        };
        self.assembler.write(*operation, slot.map_or(0, |slot| self.contents[slot].0), &operands);
        inputs.iter().for_each(|&input| self.note_read(input));
        if let Some(slot) = slot {
            self.contents[slot].1 = Some(number);
        }
        Some(())
    }

    fn slot_of(&self, value: usize) -> Option<usize> {
        self.contents.iter().position(|&(_, content)| content == Some(value))
    }

    fn register_of(&self, value: usize) -> Option<u8> {
        self.slot_of(value).map(|slot| self.contents[slot].0)
    }

    fn fetch(&mut self, value: usize) -> Option<u8> {
        if self.slot_of(value).is_none() {
            let slot = self.vacate()?;
            self.contents[slot].1 = Some(value);
            self.assembler.write(Operation::Load(self.homes[value]?), self.contents[slot].0, &[]);
        }
        self.register_of(value)
    }

    /// Frees a register. That is never one with an input of the present node, as those are needed soonest.
    fn vacate(&mut self) -> Option<usize> {
        let next_read = |slot: &usize| self.contents[*slot].1.and_then(|value| self.readers[value].last().copied());
        let slot = (0..self.contents.len()).max_by_key(|slot| next_read(slot).unwrap_or(usize::MAX))?;
        if let Some(value) = self.contents[slot].1.take().filter(|&value| self.homes[value].is_none()) {
            let place = *self.homes[value].insert(self.free_places.pop()?);
            self.assembler.write(Operation::Store(place), 0, &[Operand::Register(self.contents[slot].0)]);
        }
        Some(slot)
    }

    fn note_read(&mut self, value: usize) {
        self.readers[value].pop();
        if self.readers[value].is_empty() {
            self.free_places.extend(self.homes[value].filter(|place| place.pointer == SPILL_POINTER));
            if let Some(slot) = self.slot_of(value) {
                self.contents[slot].1 = None;
            }
        }
    }
}
