//! One thread's part of a generation: it steps areas, and keeps what changes in them.

use super::area::Area;
use super::cells::{Cells, copy_rows};
use crate::engine::World;
use crate::kernel::{CHUNK, Isa, Lookup, RangeKernel, RangeStep};

enum ByteKernel {
    Lookup(Lookup),
    Range(RangeKernel),
}

impl ByteKernel {
    fn busy_part(&mut self, source: &[u8], area: Area) -> Option<Area> {
        let Self::Range(kernel) = self else { return Some(area) };
        let [columns, rows] = kernel.busy_part(source, area.size())?;
        let [left, right] = [columns.start, columns.end].map(|x| area.left + x as i64);
        Some(Area { left, right, top: area.top + rows.start as i64, bottom: area.top + rows.end as i64 })
    }
}

/// What is the same for all areas of a generation.
pub struct Generation<'a> {
    pub cells: &'a Cells,
    pub world: &'a World,
    pub range: i64,
    /// The state of empty space, now and next.
    pub backgrounds: [u8; 2],
}

pub struct Worker {
    kernel: ByteKernel,
    source: Vec<u8>,
    next: Vec<u8>,
    /// For each eight columns, a byte for each that says whether it changed.
    columns: Vec<u64>,
    /// The areas that change, whose new cells lie one after another in `changed_cells`.
    pub changes: Vec<Area>,
    pub changed_cells: Vec<u8>,
}

impl Worker {
    pub fn one_for_each(threads: usize, world: &World, isa: Isa) -> Vec<Self> {
        let range = (!Lookup::can_run(&world.rule)).then(|| RangeKernel::new(isa, &world.rule)).flatten();
        let new = |_| Self {
            kernel: range.clone().map_or_else(|| ByteKernel::Lookup(Lookup::new(&world.rule, None)), ByteKernel::Range),
            source: Vec::new(),
            next: Vec::new(),
            columns: Vec::new(),
            changes: Vec::new(),
            changed_cells: Vec::new(),
        };
        (0..threads).map(new).collect()
    }

    pub fn cost_per_cell(&self) -> usize {
        if let ByteKernel::Range(kernel) = &self.kernel { kernel.cost_per_cell() } else { 1 }
    }

    pub fn step(&mut self, awake: Area, generation: &Generation) {
        let &Generation { cells, world, range, backgrounds } = generation;
        let [stride, source_rows] = awake.grown(range).size();
        self.source.clear();
        self.source.resize(stride * source_rows + CHUNK, 0);
        cells.read(awake.grown(range), world.topology, &mut self.source);
        invert(&mut self.source, backgrounds[0]);

        let Some(area) = self.kernel.busy_part(&self.source, awake) else { return };
        let size = area.size();
        let first = (area.top - awake.top) as usize * stride + (area.left - awake.left) as usize;
        let next_stride = size[0].next_multiple_of(CHUNK);
        self.next.resize(next_stride * size[1], 0);
        let source = &self.source[first..];
        match &mut self.kernel {
            ByteKernel::Lookup(lookup) => lookup.step((source, stride), (&mut self.next, next_stride), size),
            ByteKernel::Range(kernel) => {
                let starts_on_odd_cell = world.topology.is_odd_cell(area.left, area.top);
                kernel.step(RangeStep {
                    source,
                    source_stride: stride,
                    next: &mut self.next,
                    size,
                    starts_on_odd_cell,
                });
            }
        }
        invert(&mut self.source, backgrounds[0]);
        invert(&mut self.next, backgrounds[1]);

        let first_old = first + range as usize * (stride + 1);
        if let Some(change) = self.changed_part(area, first_old, stride, backgrounds[0] != backgrounds[1]) {
            let start = (change.top - area.top) as usize * next_stride + (change.left - area.left) as usize;
            let [width, height] = change.size();
            let first = self.changed_cells.len();
            self.changed_cells.resize(first + width * height, 0);
            copy_rows((&self.next[start..], next_stride), (&mut self.changed_cells[first..], width), [width, height]);
            self.changes.push(change);
        }
    }

    /// While the background flashes, a cell that stays may yet change under the next generation's table, so it counts too.
    fn changed_part(&mut self, area: Area, first_old: usize, stride: usize, flashes: bool) -> Option<Area> {
        let [width, _] = area.size();
        let words = width.div_ceil(8);
        let last_mask = u64::MAX >> (8 * (8 * words - width));
        let lasting = u64::from(flashes).wrapping_neg();
        self.columns.clear();
        self.columns.resize(words, 0);
        let mut rows = None;
        for (y, next) in self.next.chunks_exact(width.next_multiple_of(CHUNK)).enumerate() {
            let old = self.source[first_old + y * stride..][..8 * words].as_chunks().0;
            let difference = |(&old, &new): (&[u8; 8], &[u8; 8])| {
                let new = u64::from_le_bytes(new);
                (u64::from_le_bytes(old) ^ new) | (new & lasting)
            };
            let mut differences = old.iter().zip(&next.as_chunks().0[..words]).map(difference);
            let mut any = differences.next_back().unwrap_or(0) & last_mask;
            self.columns[words - 1] |= any;
            for (column, difference) in self.columns.iter_mut().zip(differences) {
                *column |= difference;
                any |= difference;
            }
            if any != 0 {
                rows = Some((rows.map_or(y, |(first, _)| first), y));
            }
        }
        let (top, bottom) = rows?;
        let first = self.columns.iter().position(|&word| word != 0)?;
        let last = self.columns.iter().rposition(|&word| word != 0)?;
        let left = area.left + 8 * first as i64 + i64::from(self.columns[first].trailing_zeros() / 8);
        let right = area.left + 8 * last as i64 + i64::from(self.columns[last].ilog2() / 8) + 1;
        Some(Area { left, top: area.top + top as i64, right, bottom: area.top + bottom as i64 + 1 })
    }
}

/// Between the true states, and those that say whether a cell differs from the background.
fn invert(cells: &mut [u8], background: u8) {
    if background != 0 {
        cells.iter_mut().for_each(|state| *state ^= 1);
    }
}
