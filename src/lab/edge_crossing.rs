//! Where cells go when an edit takes them over an edge of the grid.

use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use crate::{BigInt, Pattern, Rect, Topology};

/// Twisted edges are crossed one cell at a time.
const MOST_CELLS_TWISTED: u32 = 2_000_000;

/// One of the rectangles into which the edges of a torus cut an area.
pub struct Part {
    /// Where it lies on the grid.
    pub area: Rect,
    /// How far it has been moved to get there.
    pub dx: BigInt,
    pub dy: BigInt,
}

/// Up to four parts. An area that is longer than the grid would overlap itself, so it does not wrap that way.
pub fn parts(area: &Rect, grid: Topology) -> Vec<Part> {
    let axis = |start: &BigInt, length: &BigInt, axis: usize| match grid.ends()[axis] {
        Some((first, last)) if grid.wraps()[axis] && *length <= (last + 1 - first).into() => {
            let side = BigInt::from(last + 1 - first);
            let wrapped = first + (start - first).mod_floor(&side);
            let head = length.clone().min(last + 1 - &wrapped);
            let shift = &wrapped - start;
            let spans = [(first.into(), length - &head, &shift - side), (wrapped, head, shift)];
            spans.into_iter().filter(|(_, length, _)| !length.is_zero()).collect()
        }
        _ => vec![(start.clone(), length.clone(), BigInt::ZERO)],
    };
    let mut parts = Vec::new();
    for (y, height, dy) in axis(area.y(), area.height(), 1) {
        for (x, width, dx) in axis(area.x(), area.width(), 0) {
            parts.push(Part { area: Rect::new(x, y.clone(), width, height.clone()), dx, dy: dy.clone() });
        }
    }
    parts
}

/// The cells, with those that lie over one twisted edge brought in by the edge that it is joined to.
pub fn across_twisted_edges(cells: &Pattern, grid: Topology) -> Pattern {
    let Some(bounds) = cells.bounds() else { return Pattern::default() };
    let outside = cells.difference(&cells.crop(&Rect::of_grid(grid, &bounds)));
    if outside.population() > MOST_CELLS_TWISTED.into() {
        return cells.clone();
    }
    let cross = |(x, y, state): (BigInt, BigInt, u8)| {
        let from = (x.to_i32()?.into(), y.to_i32()?.into());
        Some((from, across_one_edge(from, grid)?, state))
    };
    let crossed: Vec<_> = outside.cells().filter_map(cross).collect();
    let left = Pattern::from_cells(crossed.iter().map(|&(from, ..)| from));
    cells.difference(&left).union(&Pattern::from_states(crossed.iter().map(|&(_, (x, y), state)| (x, y, state))))
}

/// Where a cell beyond one edge lands. The grid locates the first step over the edge, and the rest go straight on.
fn across_one_edge((x, y): (i64, i64), grid: Topology) -> Option<(i64, i64)> {
    let out = Some(grid.beyond(x, y)).filter(|&(dx, dy)| dx == 0 || dy == 0)?;
    let [Some((left, right)), Some((top, bottom))] = grid.ends() else { return None };
    let exit = (x.clamp(left, right), y.clamp(top, bottom));
    let entry = grid.locate(exit.0 + out.0, exit.1 + out.1)?;
    let leads_in = |&(dx, dy): &(i64, i64)| {
        !grid.contains(entry.0 - dx, entry.1 - dy) && grid.locate(entry.0 - dx, entry.1 - dy) == Some(exit)
    };
    // A sphere joins each edge to the one beside it, so there the direction turns by a right angle.
    let (dx, dy) = [out, (-out.1, -out.0)].into_iter().find(leads_in)?;
    let further = (x - exit.0).abs() + (y - exit.1).abs() - 1;
    Some((entry.0 + dx * further, entry.1 + dy * further))
}
