//! Objects that lie across a joined edge.

use super::Cell;
use crate::{Edges, Topology};

/// A cluster as it would lie on the plane, if it is in pieces at joined edges. The caller must test the guess.
pub(crate) fn unwrapped(topology: Topology, cells: &[Cell]) -> Vec<Cell> {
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
    let [Some((left, right)), Some((top, bottom))] = topology.ends() else { return cell };
    let Cell { x, y, state } = cell;
    let exits = [((left, y), (-1, 0)), ((right, y), (1, 0)), ((x, top), (0, -1)), ((x, bottom), (0, 1))];
    let images = exits.into_iter().filter_map(|((edge_x, edge_y), (dx, dy))| {
        let entry = topology.locate(edge_x + dx, edge_y + dy)?;
        let depth = (x - edge_x).abs() + (y - edge_y).abs();
        topology.images(edge_x, edge_y, 1).into_iter().find_map(|(x, y)| {
            let (dx, dy) = topology.beyond(x, y);
            (dx * dy == 0 && (x - dx, y - dy) == entry).then_some(Cell { x: x + depth * dx, y: y + depth * dy, state })
        })
    });
    let distance = |image: &Cell| (image.x - anchor.x).abs() + (image.y - anchor.y).abs();
    images.fold(cell, |nearest, image| if distance(&image) < distance(&nearest) { image } else { nearest })
}
