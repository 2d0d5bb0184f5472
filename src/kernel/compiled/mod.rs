//! A square's step as WebAssembly that is made for one rule, while the program runs.
//!
//! A circuit of fixed shape fetches the rule's choices for every vector, and in WebAssembly that takes as long as all
//! its gates. Here the choices are made once, and the gates that they make useless are left out.

mod module;
mod wire;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::circuit::{Circuits, Truth};
use super::{Circuit, Lane, Vector, square_vectors, step_square};
use crate::platform::install_module;
use wire::Wire;

/// Code cannot be unloaded, so rules after so many keep to their circuits.
const MOST_COMPILED: usize = 1000;

/// A browser would take too long to optimise more.
const MOST_CODE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub(crate) struct CompiledStep {
    run: extern "C" fn(square: *mut u8, generations: usize),
    square_bytes: usize,
}

thread_local! {
    /// By the rule and the side of the square.
    static COMPILED: RefCell<FxHashMap<(Truth, usize), Option<CompiledStep>>> = RefCell::default();
}

impl CompiledStep {
    /// `truth` is what the circuits compute, in even and in odd generations alike.
    pub(super) fn of<L: Lane>(circuits: &Circuits, truth: &Truth) -> Option<Self> {
        COMPILED.with_borrow_mut(|compiled| {
            let key = (*truth, L::BITS);
            if compiled.len() >= MOST_COMPILED {
                return *compiled.get(&key)?;
            }
            *compiled.entry(key).or_insert_with(|| match circuits {
                Circuits::Life(_) => None,
                Circuits::Counts(circuits) => Self::compile::<L>(&circuits[0]),
                Circuits::Table(circuits) => Self::compile::<L>(&circuits[0]),
            })
        })
    }

    fn compile<L: Lane>(circuit: &impl Circuit) -> Option<Self> {
        let vectors = square_vectors::<Wire, L>();
        let step = wire::record(vectors, |square| step_square::<Wire, L, _>(circuit, square));
        let address = (step.code.len() <= MOST_CODE_BYTES).then(|| install_module(&module::repeating(&step)))??;
        // SAFETY: it is the address of a function of two 32-bit numbers, which WebAssembly checks again at each call.
        let run = unsafe { std::mem::transmute::<usize, extern "C" fn(*mut u8, usize)>(address) };
        Some(Self { run, square_bytes: vectors * size_of::<Wire>() })
    }

    /// Does what so many calls of [`step_square`] would.
    #[inline(always)]
    pub fn run<V: Vector>(self, square: &mut [V], generations: usize) {
        (self.run)(bytemuck::cast_slice_mut(square)[..self.square_bytes].as_mut_ptr(), generations);
    }
}
