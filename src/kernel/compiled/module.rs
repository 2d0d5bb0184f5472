//! The bytes of a WebAssembly module, as in <https://webassembly.github.io/spec/core/binary/>.

pub const LOCAL_GET: u8 = 0x20;
pub const LOCAL_SET: u8 = 0x21;
pub const SIMD: u8 = 0xfd;

// The function's locals: its two parameters, a vector that stays 0, the square, and then one for each gate.
const ADDRESS: u8 = 0;
const GENERATIONS: u8 = 1;
pub const ZERO: u32 = 2;
pub const FIRST_VECTOR: u32 = 3;

/// Code that takes the square, in its locals, one generation on.
#[derive(Default)]
pub struct Step {
    pub vectors: u32,
    pub next_local: u32,
    pub code: Code,
}

#[derive(Default)]
pub struct Code(pub Vec<u8>);

impl Code {
    /// Adds bytes, and then a number in the LEB128 form.
    pub fn put(&mut self, bytes: &[u8], mut number: u32) {
        self.0.extend(bytes);
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    /// Adds bytes, the length of `content`, and that.
    fn put_sized(&mut self, bytes: &[u8], content: &[u8]) {
        self.put(bytes, content.len() as u32);
        self.0.extend(content);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// A module whose function `run(address, generations)` repeats the step on a square in the imported memory.
pub fn repeating(step: &Step) -> Vec<u8> {
    let mut functions = Code::default();
    functions.put_sized(&[1], &body(step).0);
    let mut module = Code(b"\0asm\x01\0\0\0".to_vec());
    // The sections of types, imports, functions, exports and code. Each has one entry.
    module.put_sized(&[1], b"\x01\x60\x02\x7f\x7f\0");
    module.put_sized(&[2], b"\x01\x03lab\x06memory\x02\0\0");
    module.put_sized(&[3], b"\x01\0");
    module.put_sized(&[7], b"\x01\x03run\0\0");
    module.put_sized(&[10], &functions.0);
    module.0
}

fn body(step: &Step) -> Code {
    const V128: u8 = 0x7b;
    const LOAD: [u8; 3] = [SIMD, 0x00, 4];
    const STORE: [u8; 3] = [SIMD, 0x0b, 4];
    // block, loop, and a branch out of both if `generations` is 0.
    const WHILE_GENERATIONS: [u8; 9] = [0x02, 0x40, 0x03, 0x40, LOCAL_GET, GENERATIONS, 0x45, 0x0d, 1];
    // Takes 1 from `generations`, branches back, and ends the loop and the block.
    const REPEAT: [u8; 11] = [LOCAL_GET, GENERATIONS, 0x41, 1, 0x6b, LOCAL_SET, GENERATIONS, 0x0c, 0, END, END];
    const END: u8 = 0x0b;

    let mut body = Code::default();
    body.put(&[1], step.next_local - ZERO);
    body.0.push(V128);
    for vector in 0..step.vectors {
        body.0.extend([LOCAL_GET, ADDRESS]);
        body.put(&LOAD, 16 * vector);
        body.put(&[LOCAL_SET], FIRST_VECTOR + vector);
    }
    body.0.extend(WHILE_GENERATIONS.iter().chain(&step.code.0).chain(&REPEAT));
    for vector in 0..step.vectors {
        body.put(&[LOCAL_GET, ADDRESS, LOCAL_GET], FIRST_VECTOR + vector);
        body.put(&STORE, 16 * vector);
    }
    body.0.push(END);
    body
}
