//! Edges that are joined with a shift, a reflection or a turn.
//!
//! Such a board is stored with a border of one cell, which is copied from the joined edge before every generation.

use crate::Topology;

/// For each cell of the border, the bit that it copies and its own.
pub struct Border(Vec<[usize; 2]>);

impl Border {
    /// The sides include the border.
    pub fn bytes(width: usize, height: usize) -> u128 {
        2 * (width as u128 + height as u128) * size_of::<[usize; 2]>() as u128
    }

    /// `bit` gives the number of a stored cell's bit. The top-left cell of the border is (0, 0).
    pub fn new(topology: Topology, bit: impl Fn(usize, usize) -> usize) -> Self {
        let (left, top) = topology.top_left();
        let [right, bottom] = [topology.width(), topology.height()].map(|side| side.unwrap_or_default() as usize + 1);
        let border =
            (0..=right).flat_map(|x| [(x, 0), (x, bottom)]).chain((1..bottom).flat_map(|y| [(0, y), (right, y)]));
        let copies = border.filter_map(|(x, y)| {
            let (from_x, from_y) = topology.locate(left - 1 + x as i64, top - 1 + y as i64)?;
            Some([bit((from_x - left + 1) as usize, (from_y - top + 1) as usize), bit(x, y)])
        });
        Self(copies.collect())
    }

    pub fn refresh(&self, cells: &mut [u64]) {
        for &[from, to] in &self.0 {
            let differs = (cells[from / 64] >> (from % 64) ^ cells[to / 64] >> (to % 64)) & 1;
            cells[to / 64] ^= differs << (to % 64);
        }
    }
}
