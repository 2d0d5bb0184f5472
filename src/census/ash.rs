//! Counting what lies on a field that repeats every two generations.
//!
//! Cells that are three or more apart share no neighbour. So if each cluster of nearer cells also repeats every two
//! generations when it is alone, then it does just the same on the field, and can be looked up by its shape.

use super::shapes::{CodeId, ShapeCache, align_left};
use crate::kernel::field::{BLOCK, Field};
use crate::pattern::set_bits;

/// The most rows of a cluster.
const MAX_HEIGHT: usize = 56;
/// A cluster is read as 64 columns, with its first cell in this one.
const FIRST_COLUMN: usize = 32;

/// Takes the clusters off the field and lists their objects. It gives up, with some gone, if one needs the others.
pub(super) fn take_objects(field: &mut Field, shapes: &mut ShapeCache, found: &mut Vec<CodeId>) -> Option<()> {
    let mut buffer = [0; MAX_HEIGHT + 6];
    for block_row in set_bits(field.occupied.used_rows) {
        let strips = field.strips(block_row);
        for y in block_row * BLOCK..(block_row + 1) * BLOCK {
            for strip in strips.clone() {
                while let cells @ 1.. = field.word(strip, y) {
                    let x = strip + cells.trailing_zeros() as usize - FIRST_COLUMN;
                    let rows = grow_cluster(field, x, y, &mut buffer)?;
                    rows.iter().zip(y..).for_each(|(&cells, y)| field.flip(x, y, cells));
                    align_left(rows);
                    let known = shapes.recognize(rows)?;
                    rows.fill(0);
                    let motion = known.cluster.motion();
                    (motion.period <= 2 && !motion.moves()).then(|| found.extend(&known.codes))?;
                }
            }
        }
    }
    field.occupied.clear();
    Some(())
}

/// The rows of the cluster whose first cell is [`FIRST_COLUMN`] to the right of (`x`, `y`). `buffer` is all 0.
fn grow_cluster<'a>(field: &Field, x: usize, y: usize, buffer: &'a mut [u64; MAX_HEIGHT + 6]) -> Option<&'a mut [u64]> {
    // The buffer has two empty rows before the cluster's first.
    buffer[2] = 1 << FIRST_COLUMN;
    let mut height = 1;
    loop {
        let mut row = 0;
        let mut grew = false;
        let mut columns = 0;
        while row < height + 2 {
            let near = buffer.get(row..row + 5)?.iter().fold(0, |near, cells| near | cells);
            let reach = near | near << 1 | near >> 1;
            let cells = field.word(x, y + row) & (reach | reach << 1 | reach >> 1);
            grew |= cells != buffer[row + 2];
            buffer[row + 2] = cells;
            columns |= cells;
            row += 1;
            height = height.max(if cells == 0 { 0 } else { row });
        }
        if !grew {
            let fits = columns.leading_zeros() >= 2 && columns.trailing_zeros() >= 2;
            return fits.then(|| &mut buffer[2..2 + height]);
        }
    }
}
