//! The reference engine: one cell at a time, and plainly right. Every other engine is tested against it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::World;

/// The state of each cell that differs from the background.
pub(crate) type Cells = FxHashMap<(i64, i64), u8>;

/// The generation after `cells`, which are of an odd or an even generation.
pub(crate) fn next_generation(world: &World, cells: &Cells, odd: bool) -> Cells {
    let [background, next_background] = [odd, !odd].map(|odd| u8::from(world.background_alive(odd)));
    let state = |at: Option<(i64, i64)>| at.and_then(|at| cells.get(&at).copied()).unwrap_or(0) ^ background;
    let next_state = |at| {
        let alive = block_around(world, at).fold(0, |alive, cell| alive << 1 | u16::from(state(cell) == 1));
        world.rule.next_state(state(Some(at)), alive) ^ next_background
    };
    candidates(world, cells).into_iter().map(|at| (at, next_state(at))).filter(|&(_, state)| state != 0).collect()
}

/// The three by three cells around one, in reading order. Beyond a wall there is none.
fn block_around(world: &World, (x, y): (i64, i64)) -> impl Iterator<Item = Option<(i64, i64)>> {
    (0..9).map(move |index| world.topology.locate(x + index % 3 - 1, y + index / 3 - 1))
}

/// The cells that may differ from the background next: all of a bounded board, or else those near a cell.
fn candidates(world: &World, cells: &Cells) -> FxHashSet<(i64, i64)> {
    let (left, top) = world.topology.top_left();
    match world.topology.width().zip(world.topology.height()) {
        Some((width, height)) => {
            (0..width * height).map(|n| (left + (n % width) as i64, top + (n / width) as i64)).collect()
        }
        None => cells.keys().flat_map(|&at| block_around(world, at)).flatten().collect(),
    }
}
