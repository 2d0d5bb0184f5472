//! Machine code for NEON, as in the Arm Architecture Reference Manual for A64.

use super::registers::{Assembler, Operand, assemble};
use crate::kernel::compiled::logic::Gate;
use crate::kernel::compiled::program::{Operation, POINTERS, Place, Program};

// The pointers are in x0 to x4.
const COUNT: u32 = 5;

const LOAD: u32 = 0x3dc0_0000;
const STORE: u32 = 0x3d80_0000;
const ZEROS: u32 = 0x6f00_e400;
const ONES: u32 = 0x6f07_e7e0;
const AND: u32 = 0x4e20_1c00;
const AND_NOT: u32 = 0x4e60_1c00;
const OR: u32 = 0x4ea0_1c00;
const XOR: u32 = 0x6e20_1c00;
const SHIFT_LEFT: u32 = 0x4f41_5400;
const SHIFT_RIGHT: u32 = 0x6f7f_0400;
const EXTRACT: u32 = 0x6e00_0000;
const ADD: u32 = 0x9100_0000;
const DECREMENT_COUNT: u32 = 0xf100_0400 | COUNT << 5 | COUNT;
const BRANCH_IF_NOT_ZERO: u32 = 0x5400_0001;
const RETURN: u32 = 0xd65f_03c0;

struct Arm {
    code: Vec<u32>,
}

pub fn machine_code(Program { nodes, stride }: Program, _vector_bytes: usize) -> Option<Vec<u8>> {
    let mut arm = Arm { code: Vec::new() };
    assemble(&nodes, &mut arm)?;
    let mut code = arm.code;
    code.extend((0..POINTERS as u32).map(|pointer| ADD | (stride as u32) << 10 | pointer << 5 | pointer));
    code.push(DECREMENT_COUNT);
    code.extend([BRANCH_IF_NOT_ZERO | ((code.len() as u32).wrapping_neg() & 0x7_ffff) << 5, RETURN]);
    Some(code.into_iter().flat_map(u32::to_le_bytes).collect())
}

impl Arm {
    fn put_access(&mut self, instruction: u32, register: u8, Place { pointer, offset }: Place) {
        self.code.push(instruction | (offset as u32 / 16) << 10 | u32::from(pointer) << 5 | u32::from(register));
    }
}

impl Assembler for Arm {
    /// A function must keep the low halves of the others.
    fn registers(&self) -> Vec<u8> {
        (0..8).chain(16..32).collect()
    }

    fn vector_bytes(&self) -> usize {
        16
    }

    fn write(&mut self, operation: Operation, target: u8, inputs: &[Operand]) {
        let input = |at: usize| match inputs.get(at) {
            Some(&Operand::Register(register)) => register,
            _ => 0,
        };
        let instruction = match operation {
            Operation::Load(place) => return self.put_access(LOAD, target, place),
            Operation::Store(place) => return self.put_access(STORE, input(0), place),
            Operation::Constant(false) => ZEROS,
            Operation::Constant(true) => ONES,
            Operation::Gate(Gate::And) => AND,
            Operation::Gate(Gate::AndNot) => AND_NOT,
            Operation::Gate(Gate::Or) => OR,
            Operation::Gate(Gate::Xor) => XOR,
            Operation::ShiftLeft => SHIFT_LEFT,
            Operation::ShiftRight => SHIFT_RIGHT,
            Operation::Rotate(bytes) => EXTRACT | u32::from(input(0)) << 16 | (bytes as u32) << 11,
        };
        self.code.push(instruction | u32::from(input(1)) << 16 | u32::from(input(0)) << 5 | u32::from(target));
    }
}
