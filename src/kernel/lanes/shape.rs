//! The size and edges that all the boards share.

use crate::kernel::Isa;
use crate::{Edges, Topology};

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
}

impl Shape {
    /// There is one for a plain torus, and for a board with walls all round.
    pub fn of(topology: Topology) -> Option<Self> {
        let wraps = topology.wraps() == [true; 2];
        let width = topology.width()? as usize;
        let height = topology.height()? as usize;
        (wraps || topology.edges() == Edges::Dead).then_some(Self { width, height, wraps })
    }

    pub(super) fn stride(self) -> usize {
        self.width.next_multiple_of(2) + 2
    }

    pub(super) fn framed_cells(self) -> usize {
        self.stride() * (self.height + 2)
    }

    /// The memory that [`Lanes`](super::Lanes) takes.
    pub fn bytes(self, isa: Isa) -> u64 {
        (3 * self.framed_cells() * isa.lanes() * size_of::<u64>()) as u64
    }
}
