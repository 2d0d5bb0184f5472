//! Spaceships that are *detached*: taken off the field and moved by arithmetic.
//!
//! A detached ship must touch nothing. Two that would meet are never both detached, and one that comes near anything
//! on the field is put back first, so detaching changes no cell's fate.

use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::shapes::{CodeId, PeriodicShape, ShapeCache, align_left, cells_on};
use crate::kernel::field::{BLOCK, BLOCKS, BlockRect, Field, STEP, span_of};
use crate::objects::{Area, Cell, Motion, Track};

/// The cells between a detached ship and any block that has cells or is awake. A sleeping object's other phase may lie
/// one cell outside its block, and cells that are two apart share a neighbour.
const REACH: i64 = 3;
/// The most blocks by which the search for a flotilla reaches out from one of its blocks.
const FLOTILLA_REACH: usize = 16;
/// There are so few shapes of up to this many cells that each is worth running at first sight.
const SMALL_SHAPE: u32 = 5;

struct DetachedShip {
    shape: Rc<PeriodicShape>,
    x: i64,
    y: i64,
    since: u64,
    /// It counts time from the start of the soup.
    track: Track,
    /// Nothing on the field can reach the ship before the step from this generation.
    safe_until: u64,
}

impl DetachedShip {
    fn cells_at(&self, generation: u64, shapes: &ShapeCache) -> impl Iterator<Item = Cell> + use<> {
        let Motion { period, dx, dy } = self.shape.cluster.motion();
        let age = generation - self.since;
        let x = self.x + dx * (age / period) as i64;
        let y = self.y + dy * (age / period) as i64;
        let cells = shapes.recognizer.advanced(self.shape.cells.clone(), age % period);
        cells.into_iter().map(move |cell| cell.moved(x, y))
    }

    /// Whether it can fly through the field's next step.
    fn is_clear(&mut self, field: &Field) -> bool {
        if field.generation < self.safe_until {
            return true;
        }
        let Some(used) = used_area(field) else { return true };
        let swept = self.track.area_during(field.generation, STEP);
        let gaps = [used.left - swept.right, swept.left - used.right, used.top - swept.bottom, swept.top - used.bottom];
        if let Some(gap) = gaps.into_iter().max().filter(|&gap| gap > REACH) {
            // Neither the ship nor the cells on the field move by more than one a generation.
            self.safe_until = field.generation + (gap - REACH) as u64 / 2;
            return true;
        }
        let near = blocks_near(swept);
        !field.occupied.touches(&near) && !field.awake.touches(&near)
    }
}

fn blocks_near(area: Area) -> BlockRect {
    let block = |at: i64| at.div_euclid(BLOCK as i64).clamp(0, BLOCKS as i64 - 1) as usize;
    let range = |first: i64, last: i64| block(first - REACH)..block(last + REACH) + 1;
    BlockRect { columns: range(area.left, area.right), rows: range(area.top, area.bottom) }
}

/// The bounds of the blocks that have cells or are awake.
fn used_area(field: &Field) -> Option<Area> {
    let rows = field.occupied.used_rows | field.awake.used_rows;
    let rows = (rows != 0).then(|| span_of(rows))?;
    let columns = span_of(field.occupied.used_columns | field.awake.used_columns);
    let [left, top, right, bottom] = [columns.start, rows.start, columns.end, rows.end].map(|at| (at * BLOCK) as i64);
    Some(Area { left, top, right: right - 1, bottom: bottom - 1 })
}

#[derive(Default)]
pub(super) struct DetachedShips {
    ships: Vec<DetachedShip>,
    /// Hashes of the larger shapes that this soup has shown. One that comes again may be a ship.
    seen_shapes: Vec<u64>,
}

impl DetachedShips {
    pub fn clear(&mut self) {
        self.ships.clear();
        self.seen_shapes.clear();
    }

    pub fn codes(&self) -> impl Iterator<Item = CodeId> + '_ {
        self.ships.iter().flat_map(|ship| ship.shape.codes.iter().copied())
    }

    /// The cells of the ships and of the field, sorted.
    pub fn cells_with(&self, field: &Field, shapes: &ShapeCache) -> Vec<Cell> {
        let flying = self.ships.iter().flat_map(|ship| ship.cells_at(field.generation, shapes));
        let mut cells: Vec<Cell> = cells_on(field).chain(flying).collect();
        cells.sort_unstable();
        cells
    }

    /// Whether no ship will come near a field that sleeps.
    pub fn have_escaped(&self, field: &Field) -> bool {
        let Some(used) = used_area(field) else { return true };
        let track = |by| Track::new(used.moved(by, by), 0, Motion::STILL);
        let grown = track(-1).with(track(1));
        !self.ships.iter().any(|ship| ship.track.meets(&grown, field.generation))
    }

    /// Puts back on the field each ship that might touch something in the next step, unless one does not fit.
    pub fn reattach(&mut self, field: &mut Field, shapes: &ShapeCache) -> bool {
        while let Some(index) = self.ships.iter_mut().position(|ship| !ship.is_clear(field)) {
            let cells: Vec<Cell> = self.ships[index].cells_at(field.generation, shapes).collect();
            if !cells.iter().all(|cell| Field::holds(cell.x, cell.y)) {
                return false;
            }
            cells.iter().for_each(|cell| field.add(cell.x as usize, cell.y as usize, 1));
            self.ships.swap_remove(index);
            self.ships.iter_mut().for_each(|ship| ship.safe_until = 0);
        }
        true
    }

    /// Detaches what lies in a rectangle of at most 6 by 6 blocks, if it stands alone and is a ship.
    pub fn detach(&mut self, field: &mut Field, rect: &BlockRect, shapes: &mut ShapeCache) -> Option<()> {
        stands_alone(field, rect).then_some(())?;
        let left = rect.columns.start * BLOCK;
        let top = rect.rows.start * BLOCK;
        let mut buffer = [0; 64];
        let rows = &mut buffer[..rect.rows.len() * BLOCK];
        for (row, y) in rows.iter_mut().zip(top..) {
            *row = field.word(left, y) & !(u64::MAX << (rect.columns.len() * BLOCK));
        }
        let first = rows.iter().position(|&row| row != 0)?;
        let last = rows.iter().rposition(|&row| row != 0)?;
        let rows = &mut rows[first..=last];
        let x = left + align_left(rows);
        let y = top + first;
        if rows.iter().map(|row| row.count_ones()).sum::<u32>() > SMALL_SHAPE {
            let hash = FxBuildHasher.hash_one(&rows);
            if !self.seen_shapes.contains(&hash) {
                self.seen_shapes.push(hash);
                return None;
            }
        }
        self.take(field, rect, shapes.recognize(rows)?, x as i64, y as i64)
    }

    /// Detaches the large ship, or the ships flying together, of which one block is known.
    pub fn detach_flotilla(&mut self, field: &mut Field, block: BlockRect, shapes: &mut ShapeCache) -> Option<()> {
        let rects = std::iter::successors(Some(block), |rect| Some(rect.grown()));
        let rect = rects.take(FLOTILLA_REACH).find(|rect| stands_alone(field, rect))?;
        let is_inside = |at: i64, blocks: &Range<usize>| blocks.contains(&(at as usize / BLOCK));
        let cells = cells_on(field).filter(|cell| is_inside(cell.x, &rect.columns) && is_inside(cell.y, &rect.rows));
        let shape = shapes.recognize_cells(cells.collect())?;
        self.take(field, &rect, shape, 0, 0)
    }

    /// Takes `shape`, moved by (`x`, `y`), off the field if it is a ship that meets no other.
    fn take(&mut self, field: &mut Field, rect: &BlockRect, shape: Rc<PeriodicShape>, x: i64, y: i64) -> Option<()> {
        let since = field.generation;
        shape.cluster.motion().moves().then_some(())?;
        let track = shape.cluster.track().moved(x, y).delayed(since);
        if self.ships.iter().any(|other| other.track.meets(&track, since)) {
            return None;
        }
        shape.cells.iter().for_each(|cell| field.flip((x + cell.x) as usize, (y + cell.y) as usize, 1));
        field.occupied.remove(rect);
        field.awake.remove(&rect.grown());
        self.ships.push(DetachedShip { shape, x, y, since, track, safe_until: 0 });
        Some(())
    }
}

/// Whether there are no cells around a rectangle, and only its own changes keep the blocks there awake.
fn stands_alone(field: &Field, rect: &BlockRect) -> bool {
    field.occupied.is_clear_around(rect) && field.awake.is_clear_around(&rect.grown())
}
