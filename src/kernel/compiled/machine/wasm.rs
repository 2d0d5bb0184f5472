//! A WebAssembly module, as in <https://webassembly.github.io/spec/core/binary/>. The browser gives out the registers.

use crate::kernel::compiled::logic::Gate;
use crate::kernel::compiled::program::{Node, Operation, POINTERS, Program};

const LOOP: [u8; 2] = [0x03, 0x40];
const END: u8 = 0x0b;
const BRANCH_IF: u8 = 0x0d;
const LOCAL_GET: u8 = 0x20;
const LOCAL_SET: u8 = 0x21;
const LOCAL_TEE: u8 = 0x22;
const I32_CONST: u8 = 0x41;
const I32_ADD: u8 = 0x6a;
const I32_SUB: u8 = 0x6b;
const V128: u8 = 0x7b;

// These follow `SIMD`.
const SIMD: u8 = 0xfd;
const LOAD: u8 = 0x00;
const STORE: u8 = 0x0b;
const CONSTANT: u8 = 0x0c;
const SHUFFLE: u8 = 0x0d;
const AND: u8 = 0x4e;
const AND_NOT: u8 = 0x4f;
const OR: u8 = 0x50;
const XOR: u8 = 0x51;
const SHIFT_LEFT: u8 = 0xcb;
const SHIFT_RIGHT: u8 = 0xcd;

// The locals are the pointers, one for spills that is not used, the count, and then one for each node.
const COUNT: u8 = POINTERS as u8 + 1;
const FIRST_NODE: usize = POINTERS + 2;

#[derive(Default)]
struct Code(Vec<u8>);

impl Code {
    /// Adds bytes, and then a number in the LEB128 form. This one reads the same with a sign and without.
    fn put(&mut self, bytes: &[u8], mut number: usize) {
        self.0.extend(bytes);
        while number >= 0x40 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    /// Adds bytes, the length of `content`, and that.
    fn put_sized(&mut self, bytes: &[u8], content: &[u8]) {
        self.put(bytes, content.len());
        self.0.extend(content);
    }

    fn put_node(&mut self, number: usize, Node { operation, inputs }: &Node) {
        if let Operation::Load(place) | Operation::Store(place) = operation {
            self.0.extend([LOCAL_GET, place.pointer]);
        }
        inputs.iter().for_each(|input| self.put(&[LOCAL_GET], FIRST_NODE + input));
        match *operation {
            Operation::Load(place) => self.put(&[SIMD, LOAD, 0], place.offset),
            Operation::Store(place) => return self.put(&[SIMD, STORE, 0], place.offset),
            Operation::Constant(is_set) => self.0.extend([SIMD, CONSTANT].iter().chain(&[0xff * u8::from(is_set); 16])),
            Operation::Gate(Gate::And) => self.0.extend([SIMD, AND]),
            Operation::Gate(Gate::AndNot) => self.0.extend([SIMD, AND_NOT]),
            Operation::Gate(Gate::Or) => self.0.extend([SIMD, OR]),
            Operation::Gate(Gate::Xor) => self.0.extend([SIMD, XOR]),
            Operation::ShiftLeft => self.put(&[I32_CONST, 1, SIMD], SHIFT_LEFT.into()),
            Operation::ShiftRight => self.put(&[I32_CONST, 1, SIMD], SHIFT_RIGHT.into()),
            Operation::Rotate(bytes) => {
                self.put(&[LOCAL_GET], FIRST_NODE + inputs[0]);
                self.0.extend([SIMD, SHUFFLE].into_iter().chain((bytes as u8..).take(16)));
            }
        }
        self.put(&[LOCAL_SET], FIRST_NODE + number);
    }
}

/// The module imports our memory, and exports the program as `run`.
pub fn machine_code(program: Program, _vector_bytes: usize) -> Option<Vec<u8>> {
    let mut functions = Code::default();
    functions.put_sized(&[1], &body(&program).0);
    let mut module = Code(b"\0asm\x01\0\0\0".to_vec());
    // The sections of types, imports, functions, exports and code. Each has one entry.
    module.put_sized(&[1], b"\x01\x60\x06\x7f\x7f\x7f\x7f\x7f\x7f\0");
    module.put_sized(&[2], b"\x01\x03lab\x06memory\x02\0\0");
    module.put_sized(&[3], b"\x01\0");
    module.put_sized(&[7], b"\x01\x03run\0\0");
    module.put_sized(&[10], &functions.0);
    Some(module.0)
}

fn body(Program { nodes, stride }: &Program) -> Code {
    let mut body = Code::default();
    body.put(&[1], nodes.len());
    body.0.extend([V128].iter().chain(&LOOP));
    nodes.iter().enumerate().for_each(|(number, node)| body.put_node(number, node));
    for pointer in 0..POINTERS as u8 {
        body.put(&[LOCAL_GET, pointer, I32_CONST], *stride);
        body.0.extend([I32_ADD, LOCAL_SET, pointer]);
    }
    body.0.extend([LOCAL_GET, COUNT, I32_CONST, 1, I32_SUB, LOCAL_TEE, COUNT, BRANCH_IF, 0, END, END]);
    body
}
