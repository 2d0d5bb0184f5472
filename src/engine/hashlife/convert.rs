//! Between a pattern's trees and the store, and what can be read from the store.

use std::array;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::leaf::{LeafLayout, LeafPlane, PLANE_WORDS};
use super::store::{EMPTY, Id, Pause, Store};
use super::table::Table;
use super::writer::Writer;
use crate::engine::bit_planes::{layers_from_planes, planes_from_layers};
use crate::pattern::{LEAF_LEVEL as BLOCK_LEVEL, MAX_LAYERS, QuadtreeNode, Rows, Tree, bits_of_state};

/// Copies trees into a store. If that fills up, it can be called again once there is room, and goes on where it was.
pub struct Import {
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
        let node = if level == BLOCK_LEVEL {
            import_block(writer, layers)?
        } else {
            let mut quadrants = [EMPTY; 4];
            for (index, quadrant) in quadrants.iter_mut().enumerate() {
                let parts: Vec<&Tree> = layers.iter().map(|layer| &layer.quadrants()[index]).collect();
                *quadrant = self.node(writer, &parts, level - 1)?;
            }
            writer.node(quadrants)?
        };
        self.known.insert(ids, node);
        Ok(node)
    }
}

/// Copies one of a pattern's own leaves. It is never inlined, as its buffers would enlarge every frame of the recursion.
#[inline(never)]
fn import_block(writer: &mut Writer, layers: &[&Tree]) -> Result<Id, Pause> {
    let rows = array::from_fn(|index| layers.get(index).unwrap_or(&&Tree::Empty).rows());
    import_part(writer, &Vec::from_iter(planes_from_layers(&rows, layers.len())), [0, 0], BLOCK_LEVEL)
}

fn import_part(writer: &mut Writer, planes: &[Rows], [x, y]: [usize; 2], level: u32) -> Result<Id, Pause> {
    let columns = u64::MAX >> (64 - (1 << level)) << x;
    if planes.iter().flat_map(|rows| &rows[y..][..1 << level]).all(|row| row & columns == 0) {
        return Ok(EMPTY);
    } else if level >= writer.store.base_level {
        let mut quadrants = [EMPTY; 4];
        for (quadrant, corner) in quadrants.iter_mut().zip(corners([x, y], level)) {
            *quadrant = import_part(writer, planes, corner, level - 1)?;
        }
        return writer.node(quadrants);
    }
    let mut words = [0; MAX_LAYERS * PLANE_WORDS];
    let words = &mut words[..writer.store.leaf_words];
    writer.store.layout.cut(planes, [x, y], words);
    writer.leaf(words, Table::hash(words))
}

/// The corners of the quadrants of a square.
fn corners([x, y]: [usize; 2], level: u32) -> [[usize; 2]; 4] {
    array::from_fn(|quadrant| [x + ((quadrant % 2) << (level - 1)), y + ((quadrant / 2) << (level - 1))])
}

/// A square in a store.
#[derive(Clone, Copy)]
pub struct Square<'a> {
    pub store: &'a Store,
    pub id: Id,
}

impl Square<'_> {
    fn quadrants(self) -> [Self; 4] {
        self.store.quadrants(self.id).map(|id| Self { id, ..self })
    }

    fn plane(self, plane: usize) -> LeafPlane {
        self.store.plane(self.id, plane, self.store.planes)
    }

    /// Adds one plane of this square to the rows of a block.
    fn add_to(self, rows: &mut Rows, plane: usize, [x, y]: [usize; 2], level: u32) {
        match self.store.layout {
            _ if self.id == EMPTY => {}
            _ if level >= self.store.base_level => {
                for (quadrant, corner) in self.quadrants().into_iter().zip(corners([x, y], level)) {
                    quadrant.add_to(rows, plane, corner, level - 1);
                }
            }
            LeafLayout::Bits(slots) => {
                let cells = self.plane(plane);
                rows[y..]
                    .iter_mut()
                    .zip(slots)
                    .for_each(|(row, slot)| *row |= u64::from(cells[usize::from(slot)]) << x);
            }
            LeafLayout::Bytes => {
                let bit = |&state: &u8| u64::from(bits_of_state(state) >> plane & 1 == 1 && (plane > 0 || state == 1));
                for (row, states) in rows[y..].iter_mut().zip(self.store.byte_leaf(self.id)) {
                    *row |= states.iter().rev().fold(0, |bits, state| bits << 1 | bit(state)) << x;
                }
            }
        }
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
        let layers = if level == BLOCK_LEVEL {
            self.block_layers()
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
    fn block_layers(self) -> Vec<Tree> {
        layers_from_planes((0..self.store.planes).map(|plane| {
            let mut rows = [0; _];
            self.add_to(&mut rows, plane, [0, 0], BLOCK_LEVEL);
            rows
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
        if level == self.store.base_level {
            return self.quadrants().iter().map(|leaf| leaf.leaf_population()).sum();
        }
        if let Some(&population) = known.get(&self.id) {
            return population;
        }
        let population = self.quadrants().iter().map(|part| part.small_population(level - 1, known)).sum();
        known.insert(self.id, population);
        population
    }

    #[inline(never)]
    fn leaf_population(self) -> u64 {
        if matches!(self.store.layout, LeafLayout::Bytes) {
            return self.store.byte_leaf(self.id).as_flattened().iter().filter(|&&state| state != 0).count() as u64;
        }
        let planes = (1..self.store.planes).map(|plane| self.plane(plane));
        let occupied = planes.fold(self.plane(0), |occupied, plane| array::from_fn(|at| occupied[at] | plane[at]));
        bytemuck::cast::<_, [u64; 4]>(occupied).iter().map(|word| word.count_ones()).sum::<u32>().into()
    }
}

impl QuadtreeNode for Square<'_> {
    const LEAF_LEVEL: u32 = BLOCK_LEVEL;

    fn key(self) -> usize {
        self.id as usize
    }

    fn quadrant(self, index: usize) -> Option<Self> {
        Some(self.quadrants()[index]).filter(|quadrant| quadrant.id != EMPTY)
    }

    fn occupancy(self) -> [u64; 2] {
        let mut occupied = [0; _];
        (0..self.store.planes).for_each(|plane| self.add_to(&mut occupied, plane, [0, 0], BLOCK_LEVEL));
        (0..).zip(occupied).fold([0, 0], |[columns, rows], (y, row)| [columns | row, rows | u64::from(row != 0) << y])
    }
}
