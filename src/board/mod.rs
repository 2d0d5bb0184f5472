//! Boards that are plain arrays of cells.

mod stepper;
#[cfg(test)]
mod tests;

pub use stepper::BoardStepper;

use crate::format::{place, ragged_row};
use crate::kernel::{Isa, Kernel, StepRows};
use crate::{Error, Result, Rule};

/// Replaces a board of 0s and 1s with its next generation under Conway's rule. Cells beyond the edges are dead.
///
/// The cells may be integers of any type, or `bool`. The extra memory is under a byte for each cell of one row. If the
/// rows differ in length or a cell is neither 0 nor 1, the board is left as it was, and the error counts rows and
/// columns from 1. For other rules, wrapped edges or many generations, see [`BoardStepper`].
///
/// ```
/// let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
/// gliderlab::step_board(&mut board)?;
/// assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
/// # Ok::<(), gliderlab::Error>(())
/// ```
pub fn step_board<Cell: Copy + PartialEq + From<bool>>(board: &mut [impl AsMut<[Cell]>]) -> Result<()> {
    let [dead, alive] = [false, true].map(Cell::from);
    let width = board.first_mut().map_or(0, |row| row.as_mut().len());
    for (y, row) in board.iter_mut().map(AsMut::as_mut).enumerate() {
        if row.len() != width {
            return Err(ragged_row(y, row.len(), width));
        }
        if let Some(x) = row.iter().position(|&cell| cell != dead && cell != alive) {
            return Err(Error::invalid(format!("{} is neither 0 nor 1", place(y, x))));
        }
    }

    let kernel = Kernel::new(Isa::chosen()?, &Rule::life(), [false; 2])?;
    let stride = StepRows::stride_for(width);
    // The old cells of two rows, with the row above and the row below.
    let mut window = vec![0; 4 * stride];
    let mut next = vec![0; 2 * stride];
    for top in (0..board.len()).step_by(2) {
        window.copy_within(2 * stride.., 0);
        for place in if top == 0 { 1..4 } else { 2..4 } {
            let words = &mut window[place * stride + 1..(place + 1) * stride];
            words.fill(0);
            let row = board.get_mut(top + place - 1).map_or(&mut [][..], AsMut::as_mut);
            for (word, cells) in words.iter_mut().zip(row.chunks(64)) {
                *word = cells.iter().enumerate().fold(0, |word, (bit, &cell)| word | u64::from(cell == alive) << bit);
            }
        }
        kernel.run(StepRows { stride, cells: &window, next: &mut next, compiled: None });
        for (row, words) in board[top..].iter_mut().zip(next.chunks(stride)) {
            for (cells, word) in row.as_mut().chunks_mut(64).zip(&words[1..]) {
                cells.iter_mut().enumerate().for_each(|(bit, cell)| *cell = Cell::from(word >> bit & 1 == 1));
            }
        }
    }
    Ok(())
}
