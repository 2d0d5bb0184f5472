//! Between a pattern's trees and the store, and what can be read from the store.

use std::array;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::base::leaf_slot;
use super::store::{BASE_LEVEL, EMPTY, Id, LEAF_LEVEL, LEAF_ROWS, Pause, Store};
use super::table::Table;
use super::writer::Writer;
use crate::engine::bit_planes::{layers_from_planes, planes_from_layers};
use crate::pattern::{MAX_LAYERS, QuadtreeNode, Rows, Tree};

/// Copies trees into a store. If that fills up, it can be called again once there is room, and goes on where it was.
pub struct Import {
    pub lanes: usize,
    pub known: FxHashMap<Box<[usize]>, Id>,
}

impl Import {
    /// There is a layer for each plane of the store.
    pub fn node(&mut self, writer: &mut Writer, layers: &[&Tree], level: u32) -> Result<Id, Pause> {
        if layers[0].is_empty() {
            return Ok(EMPTY);
        }
        let ids: Box<[usize]> = layers.iter().map(|layer| layer.id()).collect();
        if let Some(&node) = self.known.get(&ids) {
            return Ok(node);
        }
        let mut quadrants = [EMPTY; 4];
        if level == BASE_LEVEL {
            quadrants = self.leaves(writer, layers)?;
        } else {
            for (index, quadrant) in quadrants.iter_mut().enumerate() {
                let parts: Vec<&Tree> = layers.iter().map(|layer| &layer.quadrants()[index]).collect();
                *quadrant = self.node(writer, &parts, level - 1)?;
            }
        }
        let node = writer.node(quadrants)?;
        self.known.insert(ids, node);
        Ok(node)
    }

    /// It is never inlined, as its buffers would enlarge every frame of the recursion.
    #[inline(never)]
    fn leaves(&self, writer: &mut Writer, layers: &[&Tree]) -> Result<[Id; 4], Pause> {
        let planes = layers.len();
        let layers = array::from_fn(|index| layers.get(index).unwrap_or(&&Tree::Empty).rows());
        let mut leaves = [[0; MAX_LAYERS * LEAF_ROWS]; 4];
        for (plane, rows) in planes_from_layers(&layers, planes).enumerate() {
            for y in 0..LEAF_ROWS {
                let at = plane * LEAF_ROWS + leaf_slot(y, self.lanes);
                for (quadrant, leaf) in leaves.iter_mut().enumerate() {
                    leaf[at] = (rows[y + quadrant / 2 * LEAF_ROWS] >> (quadrant % 2 * 32)) as u32;
                }
            }
        }
        let mut quadrants = [EMPTY; 4];
        for (quadrant, leaf) in quadrants.iter_mut().zip(&leaves) {
            let rows = &leaf[..planes * LEAF_ROWS];
            *quadrant = writer.leaf(rows, Table::hash(rows))?;
        }
        Ok(quadrants)
    }
}

/// A square in a store.
#[derive(Clone, Copy)]
pub struct Square<'a> {
    pub store: &'a Store,
    pub lanes: usize,
    pub id: Id,
}

impl Square<'_> {
    fn quadrants(self) -> [Self; 4] {
        self.store.quadrants(self.id).map(|id| Self { id, ..self })
    }

    /// The cells of a leaf that are not dead, in the order of its slots.
    fn occupied(self) -> [u32; LEAF_ROWS] {
        let planes = (1..self.store.planes).map(|plane| self.store.rows(self.id, plane));
        planes.fold(self.store.rows(self.id, 0), |occupied, plane| array::from_fn(|at| occupied[at] | plane[at]))
    }

    /// A tree for each layer.
    pub fn layers(self, level: u32, known: &mut FxHashMap<Id, Vec<Tree>>) -> Vec<Tree> {
        let planes = 0..self.store.planes;
        if self.id == EMPTY {
            return vec![Tree::Empty; planes.len()];
        }
        if let Some(layers) = known.get(&self.id) {
            return layers.clone();
        }
        let layers = if level == BASE_LEVEL {
            self.base_layers()
        } else {
            let mut quadrants = Vec::new();
            for quadrant in self.quadrants() {
                quadrants.push(quadrant.layers(level - 1, known));
            }
            planes.map(|plane| Tree::branch_from_fn(|at| quadrants[at][plane].clone())).collect()
        };
        known.insert(self.id, layers.clone());
        layers
    }

    /// It is never inlined, as its rows would enlarge every frame of the recursion.
    #[inline(never)]
    fn base_layers(self) -> Vec<Tree> {
        layers_from_planes((0..self.store.planes).map(|plane| -> Rows {
            let leaves = self.store.quadrants(self.id).map(|leaf| self.store.rows(leaf, plane));
            array::from_fn(|y| {
                let west = y / LEAF_ROWS * 2;
                let at = leaf_slot(y % LEAF_ROWS, self.lanes);
                u64::from(leaves[west][at]) | u64::from(leaves[west + 1][at]) << 32
            })
        }))
    }

    /// `small` remembers the populations of squares that are too small to overflow it, and `large` the others.
    pub fn population(self, level: u32, small: &mut FxHashMap<Id, u64>, large: &mut FxHashMap<Id, BigInt>) -> BigInt {
        if level < 32 || self.id == EMPTY {
            return self.small_population(level, small).into();
        }
        if let Some(population) = large.get(&self.id) {
            return population.clone();
        }
        let population: BigInt = self.quadrants().iter().map(|part| part.population(level - 1, small, large)).sum();
        large.insert(self.id, population.clone());
        population
    }

    fn small_population(self, level: u32, known: &mut FxHashMap<Id, u64>) -> u64 {
        if self.id == EMPTY {
            return 0;
        }
        if level == LEAF_LEVEL {
            return self.occupied().iter().map(|row| row.count_ones()).sum::<u32>().into();
        }
        if let Some(&population) = known.get(&self.id) {
            return population;
        }
        let population = self.quadrants().iter().map(|part| part.small_population(level - 1, known)).sum();
        known.insert(self.id, population);
        population
    }
}

impl QuadtreeNode for Square<'_> {
    const LEAF_LEVEL: u32 = LEAF_LEVEL;

    fn key(self) -> usize {
        self.id as usize
    }

    fn quadrant(self, index: usize) -> Option<Self> {
        Some(self.quadrants()[index]).filter(|quadrant| quadrant.id != EMPTY)
    }

    fn occupancy(self) -> [u64; 2] {
        let occupied = self.occupied();
        (0..LEAF_ROWS).fold([0, 0], |[columns, rows], y| {
            let row = u64::from(occupied[leaf_slot(y, self.lanes)]);
            [columns | row, rows | u64::from(row != 0) << y]
        })
    }
}
