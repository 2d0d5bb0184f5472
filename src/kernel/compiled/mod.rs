//! Machine code that is made for one rule, while the program runs.
//!
//! A circuit of fixed shape must serve every rule of its kind, and so has three or four times the gates that any one
//! needs. Compiling takes a millisecond or two. So a rule starts on its fixed circuit, and is compiled once that has taken
//! about as long. It also stays on that circuit if the host will not run new code.

mod logic;
mod machine;
mod program;
#[cfg(test)]
mod tests;

use std::mem::MaybeUninit;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::circuit::Truth;
use super::{CacheLine, Isa, Lane, Vector};
use crate::platform::Executable;
use logic::Logic;
use machine::{Function, machine_code};
use program::Program;

/// A rule is compiled once its fixed circuit has stepped so many vectors. In tests, that falls within a short run.
const COMPILED_AFTER: usize = if cfg!(test) { 100 } else { 30_000 };

/// So many rules are remembered, because each edit and each change of engine makes a new kernel.
const MOST_REMEMBERED: usize = 64;

/// The room for values that find no register.
const SPILL_BYTES: usize = 4096;

/// The code for one table of fates, on one instruction set.
pub(super) struct Compiler {
    truth: Truth,
    vector_bytes: usize,
    vectors_stepped: AtomicUsize,
    logic: OnceLock<Logic>,
    /// For squares of 32 and of 64 cells.
    squares: [OnceLock<Option<Code>>; 2],
    line: OnceLock<Option<Code>>,
}

impl Compiler {
    pub fn of(isa: Isa, truth: &Truth) -> Option<Arc<Self>> {
        type Remembered = FxHashMap<(Truth, usize), Arc<Compiler>>;
        static REMEMBERED: LazyLock<Mutex<Remembered>> = LazyLock::new(Mutex::default);
        let vector_bytes = isa.can_compile().then(|| 8 * isa.lanes())?;
        let mut remembered = REMEMBERED.lock().unwrap_or_else(PoisonError::into_inner);
        if remembered.len() > MOST_REMEMBERED {
            remembered.clear();
        }
        let new = || Self {
            truth: *truth,
            vector_bytes,
            vectors_stepped: AtomicUsize::new(0),
            logic: OnceLock::new(),
            squares: Default::default(),
            line: OnceLock::new(),
        };
        Some(remembered.entry((*truth, vector_bytes)).or_insert_with(|| Arc::new(new())).clone())
    }

    /// Takes squares one generation on, if that has been compiled or is now worth it. Says whether it did.
    #[inline]
    pub fn step_squares<L: Lane>(&self, old: &[CacheLine], new: &mut [CacheLine]) -> bool {
        let program = |logic: &Logic| Program::for_square(logic, L::BITS, self.vector_bytes);
        let Some(code) = self.code(&self.squares[L::BITS / 64], size_of_val(old), program) else { return false };
        let squares = size_of_val(old) / (L::BITS * size_of::<L>());
        // SAFETY: each turn reads one square from the first address, and writes one to the last.
        unsafe { code.run([old.as_ptr().cast(); 3], new[..old.len()].as_mut_ptr().cast(), squares) };
        true
    }

    /// The step for lines, if that has been compiled or is worth it for a caller that is about to step so many bytes.
    pub fn line(&self, bytes: usize) -> Option<CompiledLine<'_>> {
        let code = self.code(&self.line, bytes, |logic| Program::for_line(logic, self.vector_bytes))?;
        Some(CompiledLine { code, vector_bytes: self.vector_bytes })
    }

    #[inline]
    fn code<'a>(
        &self,
        slot: &'a OnceLock<Option<Code>>,
        bytes: usize,
        program: impl FnOnce(&Logic) -> Program,
    ) -> Option<&'a Code> {
        if let Some(code) = slot.get() {
            return code.as_ref();
        }
        let vectors = bytes / self.vector_bytes;
        if self.vectors_stepped.fetch_add(vectors, Relaxed).saturating_add(vectors) < COMPILED_AFTER {
            return None;
        }
        let compile = || {
            let program = program(self.logic.get_or_init(|| Logic::of(&self.truth)));
            Executable::new(&machine_code(program, self.vector_bytes)?).map(Code)
        };
        slot.get_or_init(compile).as_ref()
    }
}

struct Code(Executable);

impl Code {
    /// # Safety
    /// The program must be able to read and write at these addresses, for so many turns.
    #[inline(always)]
    unsafe fn run(&self, [a, b, c]: [*const u8; 3], target: *mut u8, turns: usize) {
        let mut spills = MaybeUninit::<[CacheLine; SPILL_BYTES / size_of::<CacheLine>()]>::uninit();
        if turns > 0 {
            // SAFETY: `machine_code` made such a function, for an instruction set that the CPU has.
            unsafe {
                let function = std::mem::transmute::<*const u8, Function>(self.0.address());
                function(a, b, c, target, spills.as_mut_ptr().cast(), turns);
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct CompiledLine<'a> {
    code: &'a Code,
    vector_bytes: usize,
}

impl CompiledLine<'_> {
    /// Writes the successors of an even number of rows, from row 1 on, to `next` or else over the start of `west`.
    #[inline(always)]
    pub(super) fn step<V: Vector>(
        self,
        (west, center, east): (&mut [V], &[V], &[V]),
        rows: usize,
        next: Option<&mut [V]>,
    ) {
        assert!(size_of::<V>() == self.vector_bytes && rows.is_multiple_of(2));
        let west = west[..rows + 2].as_mut_ptr();
        let target = next.map_or(west, |next| next[..rows].as_mut_ptr());
        let sources = [west.cast_const(), center[..rows + 2].as_ptr(), east[..rows + 2].as_ptr()];
        // SAFETY: each turn reads four vectors from each source and writes two, and then all move on by two.
        unsafe { self.code.run(sources.map(<*const V>::cast), target.cast(), rows / 2) };
    }
}
