//! What the writers share: the lines of metadata, numbers as text, and the walk over cells in reading order.

use std::io::Write;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Metadata;
use super::canvas::MAX_COORDINATE;
use crate::limits::check_memory;
use crate::pattern::{Block, LEAF_SIDE};
use crate::{Error, Pattern, Rect, Result};

const USE_MACROCELL: &str = "save it as .mc, which holds any pattern";

/// Writes the name, author and comments after their `marks`. A line break in them never starts a line of its own.
pub(super) fn write_metadata(metadata: &Metadata, marks: [&str; 3], out: &mut dyn Write) -> Result<()> {
    let comments = metadata.comments.iter().flat_map(|comment| comment.split('\n')).map(|line| (marks[2], line));
    let fields = [(marks[0], &metadata.name), (marks[1], &metadata.author)];
    for (mark, words) in fields.iter().filter_map(|(mark, words)| Some((*mark, words.as_deref()?))).chain(comments) {
        let line = format!("{mark}{}", words.replace(|c: char| c.is_control() && c != '\t', " "));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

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
    width: u64,
    height: u64,
}

impl<'a> Listing<'a> {
    /// `bytes` is about how long the output will be. It must fit the budget, or nobody could read it back.
    pub fn new(pattern: &'a Pattern, frame: &Rect, bytes: BigInt, memory: u64) -> Result<Self> {
        let needs = bytes + BigInt::from(pattern.block_count()) * size_of::<Block>();
        check_memory(|| "listing the cells".into(), needs.to_u128().unwrap_or(u128::MAX), memory)
            .map_err(|error| Error::limit(format!("{error}; {USE_MACROCELL}")))?;
        let side = |length: &BigInt| length.to_u64().filter(|&length| length <= MAX_COORDINATE).ok_or_else(too_far);
        let width = side(frame.width())?;
        let height = side(frame.height())?;
        let mut blocks: Vec<Block> = pattern.blocks(frame.x(), frame.y())?.collect();
        blocks.sort_unstable_by_key(|block| (block.y, block.x));
        Ok(Self { blocks, has_states: pattern.layers().len() > 1, width, height })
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

    /// Visits every row of the frame, as one state for each cell.
    pub fn for_each_row(&self, visit: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let mut row = vec![0; self.width as usize];
        let mut y = 0;
        let mut finish_rows_before = |end: u64, row: &mut [u8]| {
            while y < end {
                visit(row)?;
                row.fill(0);
                y += 1;
            }
            Ok(())
        };
        self.for_each_run(|run| {
            finish_rows_before(run.y, &mut row)?;
            row[run.x as usize..][..run.length as usize].fill(run.state);
            Ok(())
        })?;
        finish_rows_before(self.height, &mut row)
    }
}

pub(super) fn too_far() -> Error {
    Error::limit(format!("the pattern reaches further than the 2^62 cells of a text format; {USE_MACROCELL}"))
}
