//! Cells at the edges of a grid, and objects that lie across a joined edge.

use super::Cell;
use crate::{Edges, Topology};

type Point = (i64, i64);

/// The first and last column, then the first and last row. An infinite axis has none.
fn limits(topology: Topology) -> [Option<(i64, i64)>; 2] {
    let (left, top) = topology.top_left();
    let ends = |first: i64, side: Option<u64>| side.map(|side| (first, first + side as i64 - 1));
    [ends(left, topology.width()), ends(top, topology.height())]
}

/// For each axis, -1, 0 or 1: whether the position is before, on or past the grid.
fn beyond(topology: Topology, x: i64, y: i64) -> Point {
    let side = |at: i64, ends: Option<_>| ends.map_or(0, |(first, last)| i64::from(at > last) - i64::from(at < first));
    let [columns, rows] = limits(topology);
    (side(x, columns), side(y, rows))
}

pub(super) fn on_grid(topology: Topology, x: i64, y: i64) -> bool {
    beyond(topology, x, y) == (0, 0)
}

/// The positions just off the grid at which a neighbour reads this cell.
pub(super) fn ghosts(topology: Topology, x: i64, y: i64) -> Vec<Point> {
    if topology.edges() == Edges::Dead || (on_grid(topology, x - 1, y - 1) && on_grid(topology, x + 1, y + 1)) {
        return Vec::new();
    }
    let around = |(x, y): Point| (0..9).map(move |place| (x + place % 3 - 1, y + place / 3 - 1));
    let neighbors = around((x, y)).filter_map(|(x, y)| topology.locate(x, y));
    let is_ghost = |&(gx, gy): &Point| (gx, gy) != (x, y) && topology.locate(gx, gy) == Some((x, y));
    let mut ghosts: Vec<Point> = neighbors.flat_map(around).filter(is_ghost).collect();
    ghosts.sort_unstable();
    ghosts.dedup();
    ghosts
}

/// A cluster as it would lie on the plane, if it is in pieces at joined edges. The caller must test the guess.
pub(super) fn unwrapped(topology: Topology, cells: &[Cell]) -> Vec<Cell> {
    let mut whole: Vec<Cell> = match topology.edges() {
        Edges::Wrap => {
            let shift_x = past_widest_gap(cells.iter().map(|cell| cell.x).collect(), topology.width());
            let shift_y = past_widest_gap(cells.iter().map(|cell| cell.y).collect(), topology.height());
            cells.iter().map(|cell| cell.moved(shift_x(cell.x), shift_y(cell.y))).collect()
        }
        Edges::Twisted => cells.iter().map(|&cell| nearest_image(topology, cell, cells[0])).collect(),
        _ => cells.to_vec(),
    };
    whole.sort_unstable();
    whole.dedup_by_key(|cell| (cell.x, cell.y));
    whole
}

/// How far to move each coordinate on a ring, so that the ring is cut at its widest gap.
fn past_widest_gap(mut used: Vec<i64>, side: Option<u64>) -> impl Fn(i64) -> i64 {
    used.sort_unstable();
    let side = side.unwrap_or(0) as i64;
    let at_the_edge = used[0] + side - used[used.len() - 1];
    let widest = used.windows(2).map(|pair| (pair[1] - pair[0], pair[1])).max();
    let cut = widest.filter(|&(gap, _)| gap > at_the_edge).map_or(i64::MIN, |(_, after)| after);
    move |at| if at < cut { side } else { 0 }
}

/// The cell itself, or its image beyond one edge, whichever is nearest to `anchor`.
fn nearest_image(topology: Topology, cell: Cell, anchor: Cell) -> Cell {
    let [Some((left, right)), Some((top, bottom))] = limits(topology) else { return cell };
    let Cell { x, y, state } = cell;
    let exits = [((left, y), (-1, 0)), ((right, y), (1, 0)), ((x, top), (0, -1)), ((x, bottom), (0, 1))];
    let images = exits.into_iter().filter_map(|((edge_x, edge_y), (dx, dy))| {
        let entry = topology.locate(edge_x + dx, edge_y + dy)?;
        let depth = (x - edge_x).abs() + (y - edge_y).abs();
        ghosts(topology, edge_x, edge_y).into_iter().find_map(|(x, y)| {
            let (dx, dy) = beyond(topology, x, y);
            (dx * dy == 0 && (x - dx, y - dy) == entry).then_some(Cell { x: x + depth * dx, y: y + depth * dy, state })
        })
    });
    let distance = |image: &Cell| (image.x - anchor.x).abs() + (image.y - anchor.y).abs();
    images.fold(cell, |nearest, image| if distance(&image) < distance(&nearest) { image } else { nearest })
}
