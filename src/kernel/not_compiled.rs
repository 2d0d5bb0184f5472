//! Only WebAssembly compiles a rule while the program runs. Elsewhere no such step can exist, so it costs nothing.

use super::circuit::{Circuits, Truth};
use super::{Lane, Vector};

#[derive(Clone, Copy)]
pub(crate) enum CompiledStep {}

impl CompiledStep {
    pub(super) fn of<L: Lane>(_: &Circuits, _: &Truth) -> Option<Self> {
        None
    }

    pub fn run<V: Vector>(self, _: &mut [V], _: usize) {
        match self {}
    }
}
