//! A copy of the tiles, with which a far jump compares them to find a cycle.

use super::geometry::Place;
use super::grid::TileGrid;
use crate::kernel::Square;

pub struct Snapshot {
    /// Each plane of a tile that had cells. The one that last differed comes first, so that most comparisons end there.
    planes: Vec<(Place, usize, Square)>,
    phase: usize,
}

impl Snapshot {
    pub fn of(grid: &TileGrid) -> Self {
        Self { planes: occupied_planes(grid).collect(), phase: grid.phase }
    }

    pub fn equals(&mut self, grid: &TileGrid) -> bool {
        if self.phase != grid.phase {
            return false;
        }
        let differs = |&(place, plane, ref square): &(Place, usize, Square)| {
            grid.map.find(place).is_none_or(|tile| grid.map.planes(tile, grid.phase)[plane].0 != square.0)
        };
        match self.planes.iter().position(differs) {
            Some(different) => {
                self.planes.swap(0, different);
                false
            }
            None => occupied_planes(grid).count() == self.planes.len(),
        }
    }
}

fn occupied_planes(TileGrid { map, phase, .. }: &TileGrid) -> impl Iterator<Item = (Place, usize, Square)> {
    let planes = (1..map.len()).flat_map(move |tile| {
        map.planes(tile, *phase).iter().enumerate().map(move |(plane, &square)| (map.places[tile], plane, square))
    });
    planes.filter(|(.., square)| !square.is_empty())
}
