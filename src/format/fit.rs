//! How well a reader fits a text that has no header, judged by the blocks of rows that it finds there.

use super::strings::{is_blank, is_comment, lines};

/// What a reader makes of a text: where it would start, and about how many bytes it can explain.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub offset: usize,
    pub weight: usize,
}

/// The weight of something that could as well be prose, such as a lone row. Anything else beats it.
pub(super) const DOUBTFUL: usize = 1;
/// The least weight of a lone row that has other text around it.
const LONE_ROW: usize = 3;
const MAX_BLOCKS: usize = 50_000;

/// Rows with nothing between them but empty lines and comments.
#[derive(Default)]
struct Block {
    offset: usize,
    first_length: usize,
    rows: usize,
    weight: usize,
    /// An empty line comes between it and the block before.
    is_set_apart: bool,
}

/// The fit of a reader that gives each of its rows a weight, and other lines none. It starts at the first block of
/// several rows. `is_ragged` says that the rows of one board may differ in length.
pub(super) fn fit_rows(window: &str, is_ragged: bool, weigh: &dyn Fn(&str) -> Option<usize>) -> Option<Fit> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut is_open = false;
    let mut after_blank = false;
    let mut has_prose = false;
    for (offset, line) in lines(window) {
        if blocks.len() > MAX_BLOCKS {
            break;
        }
        if let Some(weight) = weigh(line) {
            if !std::mem::replace(&mut is_open, true) {
                blocks.push(Block { offset, first_length: line.len(), is_set_apart: after_blank, ..Block::default() });
            }
            let block = blocks.last_mut()?;
            block.rows += 1;
            block.weight += weight;
            after_blank = false;
        } else if is_blank(line) {
            after_blank = true;
        } else if !is_comment(line) {
            is_open = false;
            has_prose = true;
        }
    }
    let is_board = |block: &Block| block.rows > 1 && block.weight > 0;
    let Some(mut first) = blocks.iter().position(is_board) else {
        let lone = blocks.iter().find(|block| block.weight >= if has_prose { LONE_ROW } else { 1 })?;
        return Some(Fit { offset: lone.offset, weight: DOUBTFUL });
    };
    // A row just above the text that precedes a board is no prose: the text may be a damaged row.
    while let [.., above, block] = &blocks[..=first]
        && !block.is_set_apart
        && above.weight > 1
        && (is_ragged || above.first_length == block.first_length)
    {
        first -= 1;
    }
    let weight = blocks.iter().filter(|block| is_board(block)).map(|block| block.weight).sum();
    Some(Fit { offset: blocks[first].offset, weight })
}
