//! What the writers share: numbers as text, and the walk over cells in reading order.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::canvas::{MAX_COORDINATE, reading_bytes};
use super::input::MAX_INPUT;
use crate::limits::check_memory;
use crate::pattern::{BRANCH_BYTES, Block, LEAF_BYTES, LEAF_LEVEL, LEAF_SIDE, MAX_LAYERS, branches_above};
use crate::{Error, Pattern, Rect, Result};

const USE_MACROCELL: &str = "save it as .mc, which holds any pattern";

#[inline]
pub(super) fn push_number(text: &mut Vec<u8>, number: u64) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(b'0' + (number % 10) as u8);
}

/// Cells of one state, side by side. The position counts from the corner of the frame.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub x: u64,
    pub y: u64,
    pub length: u64,
    pub state: u8,
}

/// A pattern that is small enough to list, within a frame that holds it.
pub(super) struct Listing<'a> {
    /// In reading order.
    blocks: Vec<Block<'a>>,
    has_states: bool,
    pub width: u64,
    pub height: u64,
}

impl<'a> Listing<'a> {
    /// `bytes` is about how long the output will be. It must fit the budget, as it may be kept in memory.
    pub fn new(pattern: &'a Pattern, frame: &Rect, bytes: BigInt, memory: u64) -> Result<Self> {
        let needs = bytes + BigInt::from(pattern.block_count()) * size_of::<Block>();
        check_memory(|| "listing the cells".into(), needs.to_u128().unwrap_or(u128::MAX), memory)
            .map_err(use_macrocell)?;
        let side = |length: &BigInt| length.to_u64().filter(|&length| length <= MAX_COORDINATE).ok_or_else(too_far);
        let width = side(frame.width())?;
        let height = side(frame.height())?;
        let mut blocks: Vec<Block> = pattern.blocks(frame.x(), frame.y())?.collect();
        blocks.sort_unstable_by_key(|block| (block.y, block.x));
        Ok(Self { blocks, has_states: pattern.layers().len() > 1, width, height })
    }

    /// A listing for a file, which is refused unless it could be read again within the budget. `corner` is where the
    /// reader will put the frame's.
    pub fn for_file(
        pattern: &'a Pattern,
        frame: &Rect,
        corner: (i64, i64),
        bytes: BigInt,
        memory: u64,
    ) -> Result<Self> {
        if bytes > MAX_INPUT.into() {
            return Err(too_long());
        }
        let listing = Self::new(pattern, frame, bytes, memory)?;
        // At worst, each layer of a block falls on four leaves that each have a branch at every level.
        let worst = (pattern.layers().len() * 4) as u128 * u128::from(LEAF_BYTES + 64 * BRANCH_BYTES);
        if reading_bytes(worst * listing.blocks.len() as u128) > memory.into() {
            let needs = reading_bytes((0..MAX_LAYERS).map(|layer| listing.tree_bytes(layer, corner)).sum());
            check_memory(|| "reading the file again".into(), needs, memory).map_err(use_macrocell)?;
        }
        Ok(listing)
    }

    /// The size of one layer's tree once it has been read, when its leaves lie on another grid than the blocks.
    fn tree_bytes(&self, layer: usize, corner: (i64, i64)) -> u128 {
        let mut leaves = Vec::new();
        for block in &self.blocks {
            let x = block.x + corner.0;
            let y = block.y + corner.1;
            let shift = (x & 63) as u32;
            let (upper, lower) = block.layers[layer].split_at(LEAF_SIDE - (y & 63) as usize);
            for (down, rows) in (0..).zip([upper, lower]) {
                let columns = rows.iter().fold(0, |columns, row| columns | row);
                let halves = (0..).zip([columns << shift, columns.unbounded_shr(64 - shift)]);
                let touched = halves.filter(|&(_, cells)| cells != 0);
                leaves.extend(touched.map(|(across, _)| ((x >> LEAF_LEVEL) + across, (y >> LEAF_LEVEL) + down)));
            }
        }
        leaves.sort_unstable();
        leaves.dedup();
        u128::from(leaves.len() as u64 * LEAF_BYTES + branches_above(&mut leaves) * BRANCH_BYTES)
    }

    /// Visits the runs of cells that are not dead, in reading order, each as long as it can be.
    pub fn for_each_run(&self, mut visit: impl FnMut(Run) -> Result<()>) -> Result<()> {
        let mut open = Run { x: 0, y: 0, length: 0, state: 0 };
        for band in self.blocks.chunk_by(|left, right| left.y == right.y) {
            for (row, block) in (0..LEAF_SIDE).flat_map(|row| band.iter().map(move |block| (row, block))) {
                let mut rest = block.layers[0][row];
                while rest != 0 {
                    let column = rest.trailing_zeros();
                    let (length, state) = match self.has_states {
                        true => (1, block.state(column as usize, row)),
                        false => ((rest >> column).trailing_ones(), 1),
                    };
                    rest &= u64::MAX.unbounded_shl(column + length);
                    let x = (block.x + i64::from(column)) as u64;
                    let y = (block.y + row as i64) as u64;
                    if (x, y, state) != (open.x + open.length, open.y, open.state) {
                        if open.length > 0 {
                            visit(open)?;
                        }
                        open = Run { x, y, length: 0, state };
                    }
                    open.length += u64::from(length);
                }
            }
        }
        if open.length > 0 { visit(open) } else { Ok(()) }
    }

    /// Visits every row of the frame in pieces, as one state for each cell, and says which piece ends its row.
    pub fn for_each_row(&self, visit: &mut dyn FnMut(&[u8], bool) -> Result<()>) -> Result<()> {
        const PIECE: u64 = 16 << 10;
        let mut piece = vec![0; self.width.min(PIECE) as usize];
        // The row and the column at which the piece starts.
        let mut at = (0, 0);
        let mut move_to = |place: (u64, u64), piece: &mut [u8]| {
            while at < place {
                let length = PIECE.min(self.width - at.1);
                let ends_row = at.1 + length == self.width;
                visit(&piece[..length as usize], ends_row)?;
                piece.fill(0);
                at = if ends_row { (at.0 + 1, 0) } else { (at.0, at.1 + PIECE) };
            }
            Ok(())
        };
        self.for_each_run(|Run { mut x, y, length, state }| {
            let end = x + length;
            while x < end {
                let start = x - x % PIECE;
                move_to((y, start), &mut piece)?;
                let stop = end.min(start + PIECE);
                piece[(x - start) as usize..(stop - start) as usize].fill(state);
                x = stop;
            }
            Ok(())
        })?;
        move_to((self.height, 0), &mut piece)
    }
}

pub(super) fn use_macrocell(error: Error) -> Error {
    Error::limit(format!("{error}; {USE_MACROCELL}"))
}

pub(super) fn too_long() -> Error {
    use_macrocell(Error::limit("the file would be larger than the 2 GiB that can be read"))
}

pub(super) fn too_far() -> Error {
    Error::limit(format!("the pattern reaches further than the 2^62 cells of a text format; {USE_MACROCELL}"))
}
