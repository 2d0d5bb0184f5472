//! Walking over the cells of a pattern.

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};

use super::{LEAF_LEVEL, LEAF_SIDE, MAX_LAYERS, Pattern, Rect, Rows, Tree, bytes_from_bits, low_bits, state_from_bits};
use crate::platform::yield_in_inner_loop;
use crate::{Error, Result};

/// A square of 64 by 64 cells that are not all dead, with its top-left corner.
pub(crate) struct Block<'a, C = i64> {
    pub x: C,
    pub y: C,
    pub layers: [&'a Rows; MAX_LAYERS],
}

impl<C> Block<'_, C> {
    pub fn state(&self, column: usize, row: usize) -> u8 {
        state_from_bits(self.layers.iter().map(|rows| rows[row] >> column & 1 == 1))
    }

    pub fn row_states(&self, row: usize) -> [u8; LEAF_SIDE] {
        let mut states = bytes_from_bits(self.layers[0][row]);
        for (digit, rows) in self.layers[1..].iter().enumerate().filter(|(_, rows)| rows[row] != 0) {
            states.iter_mut().zip(bytes_from_bits(rows[row])).for_each(|(state, bit)| *state += bit << digit);
        }
        states
    }

    /// The column, row and state of each cell that is not dead, in reading order.
    pub fn cells(&self) -> Vec<(usize, usize, u8)> {
        let mut cells = Vec::new();
        for row in 0..LEAF_SIDE {
            let mut rest = self.layers[0][row];
            while rest != 0 {
                let column = rest.trailing_zeros() as usize;
                cells.push((column, row, self.state(column, row)));
                rest &= rest - 1;
            }
        }
        cells
    }
}

impl Pattern {
    /// The x, y and state of each cell that is not dead, in no promised order.
    ///
    /// The walk is lazy, so it can start on a pattern with far too many cells to finish.
    pub fn cells(&self) -> impl Iterator<Item = (BigInt, BigInt, u8)> + '_ {
        self.walk(self.x.clone(), self.y.clone(), |at, level| at + (BigInt::one() << level)).flat_map(|block| {
            block.cells().into_iter().map(move |(column, row, state)| (&block.x + column, &block.y + row, state))
        })
    }

    /// Fills `states`, which has a byte for each cell of `area`, row by row.
    pub(crate) fn copy_states(&self, area: &Rect, states: &mut [u8]) -> Result<()> {
        let width = area.saturating_size().0 as i64;
        let cells = self.crop(area);
        let blocks = cells.blocks(area.x(), area.y())?;
        states.fill(0);
        for block in blocks {
            let first = block.x.max(0);
            let end = (block.x + 64).min(width);
            for (row, y) in (block.y..block.y + 64).enumerate().filter(|&(row, _)| block.layers[0][row] != 0) {
                let part = &block.row_states(row)[(first - block.x) as usize..(end - block.x) as usize];
                states[(y * width + first) as usize..][..part.len()].copy_from_slice(part);
            }
        }
        Ok(())
    }

    /// How many blocks there are, up to `u64::MAX`.
    pub(crate) fn block_count(&self) -> u64 {
        self.layer(0).leaves()
    }

    /// The blocks in Z order, with corners counted from (`x`, `y`). They share one grid, which may start anywhere.
    pub(crate) fn blocks(&self, x: &BigInt, y: &BigInt) -> Result<impl Iterator<Item = Block<'_>> + use<'_>> {
        const REACH: u64 = (1 << 62) + (1 << 61);
        let left = &self.x - x;
        let top = &self.y - y;
        let near = |offset: &BigInt| offset.magnitude().to_u64().is_some_and(|distance| distance <= REACH);
        let surely_near = self.level < 60 && near(&left) && near(&top);
        if !surely_near
            && let Some(bounds) = self.bounds()
            && ![bounds.x() - x, bounds.right() - x, bounds.y() - y, bounds.bottom() - y].iter().all(near)
        {
            return Err(Error::limit("the pattern reaches further than 2^62 cells"));
        }
        // The trees may be far larger than the cells in them. Wrapping sums are still right for every block.
        let step = |at: &i64, level| at.wrapping_add(1i64.checked_shl(level).unwrap_or(0));
        Ok(self.walk(low_bits(&left) as i64, low_bits(&top) as i64, step))
    }

    /// `step` adds the side of a tree of the given level to a coordinate.
    fn walk<C: Clone>(&self, x: C, y: C, step: fn(&C, u32) -> C) -> impl Iterator<Item = Block<'_, C>> {
        let roots: [&Tree; MAX_LAYERS] = std::array::from_fn(|index| self.layer(index));
        let mut pending = if self.is_empty() { Vec::new() } else { vec![(x, y, self.level, roots)] };
        std::iter::from_fn(move || {
            yield_in_inner_loop();
            loop {
                let (x, y, level, trees) = pending.pop()?;
                if level == LEAF_LEVEL {
                    return Some(Block { x, y, layers: trees.map(Tree::rows) });
                }
                for quadrant in (0..4).rev().filter(|&quadrant| !trees[0].quadrants()[quadrant].is_empty()) {
                    let x = if quadrant % 2 == 1 { step(&x, level - 1) } else { x.clone() };
                    let y = if quadrant / 2 == 1 { step(&y, level - 1) } else { y.clone() };
                    pending.push((x, y, level - 1, trees.map(|tree| &tree.quadrants()[quadrant])));
                }
            }
        })
    }
}
