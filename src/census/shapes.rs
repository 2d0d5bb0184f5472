//! Small shapes on the field, recognised by their rows of bits.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::kernel::field::Field;
use crate::objects::{Cell, Cluster, Part, Phase, Recognizer};
use crate::pattern::set_bits;
use crate::work::{Progress, run_to_end};
use crate::{Rule, Topology};

/// The longest period that is looked for in a shape.
const MAX_PERIOD: u64 = 32;
/// When more shapes than this are remembered, all are forgotten. That keeps memory flat.
const MAX_REMEMBERED: usize = 7000;

/// Stands for an apgcode.
pub(super) type CodeId = usize;

/// A shape that repeats.
pub(super) struct PeriodicShape {
    pub cells: Vec<Cell>,
    pub cluster: Cluster,
    pub codes: Vec<CodeId>,
}

/// What one thread has learnt of the objects of a rule. It saves time, and never changes an answer.
pub(super) struct ShapeCache {
    pub recognizer: Recognizer,
    known: FxHashMap<Box<[u64]>, Option<Rc<PeriodicShape>>>,
    codes: FxHashMap<String, CodeId>,
    apgcodes: Vec<String>,
}

impl ShapeCache {
    pub fn new(rule: &Rule) -> Self {
        let recognizer = Recognizer::new(rule, Topology::plane()).expect("a census has a rule with objects");
        Self { recognizer, known: FxHashMap::default(), codes: FxHashMap::default(), apgcodes: Vec::new() }
    }

    /// What some rows are, in an even generation. They have a cell in the first row and in the first column.
    pub fn recognize(&mut self, rows: &[u64]) -> Option<Rc<PeriodicShape>> {
        if let Some(known) = self.known.get(rows) {
            return known.clone();
        }
        let row = |(&bits, y): (&u64, i64)| set_bits(bits.into()).map(move |x| Cell { x: x as i64, y, state: 1 });
        let known = self.recognize_cells(rows.iter().zip(0..).flat_map(row).collect());
        if self.known.len() >= MAX_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(rows.into(), known.clone());
        known
    }

    pub fn recognize_cells(&mut self, cells: Vec<Cell>) -> Option<Rc<PeriodicShape>> {
        cells.first()?;
        let start = Phase { cells, odd: false };
        let cluster = run_to_end(self.recognizer.cluster(&start, MAX_PERIOD, &mut Progress::none())).ok()??;
        let codes = cluster.parts().map(|part| self.code_of_part(&part)).collect();
        Some(Rc::new(PeriodicShape { cells: start.cells, cluster, codes }))
    }

    pub fn code_of_part(&mut self, part: &Part) -> CodeId {
        self.code_of(part.apgcode.as_deref().expect("every object on the plane has a code"))
    }

    pub fn code_of(&mut self, apgcode: &str) -> CodeId {
        self.codes.get(apgcode).copied().unwrap_or_else(|| {
            self.apgcodes.push(apgcode.into());
            *self.codes.entry(apgcode.into()).or_insert(self.apgcodes.len() - 1)
        })
    }

    pub fn apgcode(&self, code: CodeId) -> &str {
        &self.apgcodes[code]
    }
}

pub(super) fn cells_on(field: &Field) -> impl Iterator<Item = Cell> {
    field.cells().map(|(x, y)| Cell { x: x as i64, y: y as i64, state: 1 })
}

/// Moves rows that are not all empty against the first column, and returns how far they moved.
pub(super) fn align_left(rows: &mut [u64]) -> usize {
    let shift = rows.iter().fold(0, |columns, row| columns | row).trailing_zeros();
    rows.iter_mut().for_each(|row| *row >>= shift);
    shift as usize
}
