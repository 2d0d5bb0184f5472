//! Machine code for AVX2 and AVX-512, as in volume 2 of Intel's Software Developer's Manual.

use super::registers::{Assembler, Operand, assemble};
use super::ternary::{merge_gates, with_inputs_swapped};
use crate::kernel::compiled::logic::Gate;
use crate::kernel::compiled::program::{Operation, POINTERS, Program};

/// The System V arguments before the count, which is in r9: rdi, rsi, rdx, rcx and r8.
const POINTER_REGISTERS: [u8; POINTERS + 1] = [7, 6, 2, 1, 8];

const AVX512_BYTES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
struct Opcode {
    /// 1 for the prefix 66, and 2 for F3.
    prefix: u8,
    /// 1 for the opcodes after 0F, and 3 for those after 0F 3A.
    map: u8,
    byte: u8,
}

const fn packed(byte: u8) -> Opcode {
    Opcode { prefix: 1, map: 1, byte }
}

const LOAD: Opcode = Opcode { prefix: 2, map: 1, byte: 0x6f };
const STORE: Opcode = Opcode { prefix: 2, map: 1, byte: 0x7f };
const TERNARY: Opcode = Opcode { prefix: 1, map: 3, byte: 0x25 };
const ROTATE: Opcode = Opcode { prefix: 1, map: 3, byte: 0x03 };
const PICK_HALVES: Opcode = Opcode { prefix: 1, map: 3, byte: 0x46 };
const ALIGN_HALVES: Opcode = Opcode { prefix: 1, map: 3, byte: 0x0f };
const AND: Opcode = packed(0xdb);
const NOT_AND: Opcode = packed(0xdf);
const OR: Opcode = packed(0xeb);
const XOR: Opcode = packed(0xef);
const EQUAL: Opcode = packed(0x76);
const SHIFT: Opcode = packed(0x73);
const SHIFT_LEFT: u8 = 6;
const SHIFT_RIGHT: u8 = 2;

struct X86 {
    vector_bytes: usize,
    code: Vec<u8>,
}

pub fn machine_code(Program { mut nodes, stride }: Program, vector_bytes: usize) -> Option<Vec<u8>> {
    const ENDBR64: [u8; 4] = [0xf3, 0x0f, 0x1e, 0xfa];
    const DECREMENT_COUNT: [u8; 3] = [0x49, 0xff, 0xc9];
    const JUMP_IF_NOT_ZERO: [u8; 2] = [0x0f, 0x85];
    const VZEROUPPER_AND_RETURN: [u8; 4] = [0xc5, 0xf8, 0x77, 0xc3];

    if vector_bytes == AVX512_BYTES {
        merge_gates(&mut nodes);
    }
    let mut x86 = X86 { vector_bytes, code: ENDBR64.to_vec() };
    assemble(&nodes, &mut x86)?;
    let mut code = x86.code;
    for register in &POINTER_REGISTERS[..POINTERS] {
        let add_to_pointer = [0x48, 0x81, 0xc0 | register];
        code.extend(add_to_pointer.into_iter().chain((stride as u32).to_le_bytes()));
    }
    code.extend(DECREMENT_COUNT.into_iter().chain(JUMP_IF_NOT_ZERO));
    let back = ENDBR64.len() as i32 - (code.len() + 4) as i32;
    code.extend(back.to_le_bytes().into_iter().chain(VZEROUPPER_AND_RETURN));
    Some(code)
}

impl X86 {
    /// The operands go in the fields that the manual calls reg, vvvv and r/m.
    fn put(&mut self, opcode: Opcode, reg: u8, vvvv: u8, last: Operand) {
        let is_evex = self.vector_bytes == AVX512_BYTES;
        let rm = match last {
            Operand::Register(register) => register,
            Operand::Memory(place) => POINTER_REGISTERS[usize::from(place.pointer)],
        };
        // The high bits of register numbers are stored inverted.
        let high = |register: u8, bit: u8| !register >> bit & 1;
        let first = high(reg, 3) << 7 | high(rm, 4) << 6 | high(rm, 3) << 5 | opcode.map;
        let second = (!vvvv & 15) << 3 | 4 | opcode.prefix;
        // With AVX-512, all but the rotation work on lanes of 64 bits.
        match is_evex {
            true => self.code.extend([
                0x62,
                first | high(reg, 4) << 4,
                u8::from(opcode != ROTATE) << 7 | second,
                0x40 | high(vvvv, 4) << 3,
            ]),
            false => self.code.extend([0xc4, first, second]),
        }
        self.code.push(opcode.byte);
        let registers = (reg & 7) << 3 | rm & 7;
        // AVX-512 counts a short offset in vectors.
        let unit = if is_evex { AVX512_BYTES } else { 1 };
        match last {
            Operand::Register(_) => self.code.push(0xc0 | registers),
            Operand::Memory(place) if place.offset.is_multiple_of(unit) && place.offset / unit < 128 => {
                self.code.extend([0x40 | registers, (place.offset / unit) as u8]);
            }
            Operand::Memory(place) => {
                self.code.extend([0x80 | registers].into_iter().chain((place.offset as u32).to_le_bytes()));
            }
        }
    }

    fn put_rotation(&mut self, bytes: u8, target: u8, value: u8) {
        if self.vector_bytes == AVX512_BYTES {
            self.put(ROTATE, target, value, Operand::Register(value));
            return self.code.push(bytes / 4);
        }
        // AVX2 moves bytes only within each half, so it needs a copy with the halves swapped.
        self.put(PICK_HALVES, target, value, Operand::Register(value));
        self.code.push(0x01);
        let [high, low] = if bytes < 16 { [target, value] } else { [value, target] };
        self.put(ALIGN_HALVES, target, high, Operand::Register(low));
        self.code.push(bytes % 16);
    }

    /// The instruction writes over its first input, and only its last can be in memory.
    fn put_ternary(&mut self, mut table: u8, target: u8, mut inputs: [Operand; 3]) {
        let is_target = |input: &Operand| matches!(*input, Operand::Register(register) if register == target);
        let is_in_memory = |input: &Operand| matches!(input, Operand::Memory(_));
        let mut swap = |inputs: &mut [Operand; 3], a, b| {
            table = with_inputs_swapped(table, a, b);
            inputs.swap(a, b);
        };
        let overwritten = inputs.iter().position(is_target).or(inputs.iter().position(is_in_memory));
        swap(&mut inputs, 0, overwritten.unwrap_or(0));
        if is_in_memory(&inputs[1]) {
            swap(&mut inputs, 1, 2);
        }
        if !is_target(&inputs[0]) {
            self.put(LOAD, target, 0, inputs[0]);
        }
        let Operand::Register(second) = inputs[1] else { unreachable!("at most one input is in memory") };
        self.put(TERNARY, target, second, inputs[2]);
        self.code.push(table);
    }
}

impl Assembler for X86 {
    fn registers(&self) -> Vec<u8> {
        (0..self.vector_bytes as u8 / 2).collect()
    }

    fn vector_bytes(&self) -> usize {
        self.vector_bytes
    }

    fn can_read_memory(&self, operation: Operation, input: usize) -> bool {
        match operation {
            Operation::Gate(Gate::AndNot) => input == 0,
            _ => matches!(operation, Operation::Gate(_) | Operation::Ternary(_)),
        }
    }

    fn write(&mut self, operation: Operation, target: u8, inputs: &[Operand]) {
        use Operand::{Memory, Register};
        match (operation, inputs) {
            (Operation::Load(place), []) => self.put(LOAD, target, 0, Memory(place)),
            (Operation::Store(place), &[Register(value)]) => self.put(STORE, value, 0, Memory(place)),
            (Operation::Constant(false), []) => self.put(XOR, target, target, Register(target)),
            (Operation::Constant(true), []) if self.vector_bytes == AVX512_BYTES => {
                self.put_ternary(0xff, target, [Register(target); 3]);
            }
            (Operation::Constant(true), []) => self.put(EQUAL, target, target, Register(target)),
            (Operation::Gate(gate), &[a, Register(b)] | &[Register(b), a]) => {
                let opcode = match gate {
                    Gate::And => AND,
                    Gate::AndNot => NOT_AND,
                    Gate::Or => OR,
                    Gate::Xor => XOR,
                };
                self.put(opcode, target, b, a);
            }
            (Operation::Ternary(table), &[a, b, c]) => self.put_ternary(table, target, [a, b, c]),
            (Operation::ShiftLeft | Operation::ShiftRight, &[value]) => {
                self.put(
                    SHIFT,
                    if operation == Operation::ShiftLeft { SHIFT_LEFT } else { SHIFT_RIGHT },
                    target,
                    value,
                );
                self.code.push(1);
            }
            (Operation::Rotate(bytes), &[Register(value)]) => self.put_rotation(bytes as u8, target, value),
            _ => unreachable!("an operation has the inputs that it can take"),
        }
    }
}
