//! Reading a macrocell file into shared trees, in time and memory that follow the number of lines.

use super::{PICTURE_LEVEL, corner, remembered_lines, tree_bytes};
use crate::format::draft::{Draft, States};
use crate::format::text::Text;
use crate::limits::{WORLD_LEVEL, check_memory, outgrown};
use crate::pattern::{LEAF_LEVEL, LEAF_SIDE, Tree, bits_of_state, layers_for_states};
use crate::{Error, Pattern, Result};

/// Enough for the largest node that is smaller than a leaf.
const EMPTY_ROWS_PER_LAYER: usize = LEAF_SIDE / 2;

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    /// Where its first layer starts: in `rows` if it is smaller than a leaf of our trees, or else in `trees`.
    start: u32,
}

struct NodeReader {
    states: States,
    layers: usize,
    /// The nodes after the first `forgotten`.
    nodes: Vec<Node>,
    forgotten: usize,
    /// Those of the first `forgotten` that are trees, each with its index.
    earlier_trees: Vec<(u32, Node)>,
    /// It starts with enough zeros to serve as any small empty node.
    rows: Vec<u32>,
    /// It starts with an empty tree for each layer.
    trees: Vec<Tree>,
    leaves: u64,
    branches: u64,
    memory: u64,
}

pub(in crate::format) fn read(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    text.next_line()?;
    let mut nodes = None;
    let is_node = |line: &str| matches!(line.as_bytes().trim_ascii_start(), [b'0'..=b'9' | b'.' | b'*' | b'$', ..]);
    draft.rows(text, &is_node, &mut |draft, _, line| {
        let nodes = match &mut nodes {
            Some(nodes) => nodes,
            none => none.insert(NodeReader::new(draft.begin_cells()?, draft.overrides.memory)),
        };
        nodes.add(line.as_bytes().trim_ascii())
    })?;
    draft.begin_cells()?;
    draft.placement.has_position = true;
    Ok(nodes.map(NodeReader::into_pattern).unwrap_or_default())
}

impl NodeReader {
    fn new(states: States, memory: u64) -> Self {
        let layers = layers_for_states(states.count);
        let rows = vec![0; layers * EMPTY_ROWS_PER_LAYER];
        let trees = vec![Tree::Empty; layers];
        Self {
            states,
            layers,
            nodes: Vec::new(),
            forgotten: 0,
            earlier_trees: Vec::new(),
            rows,
            trees,
            leaves: 0,
            branches: 0,
            memory,
        }
    }

    fn add(&mut self, line: &[u8]) -> Result<()> {
        let starts = [self.rows.len(), self.trees.len()];
        let level = if line[0].is_ascii_digit() { self.add_square(line)? } else { self.add_picture(line)? };
        let start = starts[usize::from(level >= LEAF_LEVEL)];
        if u32::try_from(start.max(self.forgotten + self.nodes.len())).is_err() {
            return Err(Error::limit("the file has too many nodes"));
        }
        self.nodes.push(Node { level, start: start as u32 });
        if level >= LEAF_LEVEL || self.nodes.len().is_multiple_of(1024) { self.keep_within_budget() } else { Ok(()) }
    }

    fn keep_within_budget(&mut self) -> Result<()> {
        let trees = tree_bytes(self.leaves, self.branches);
        let small_nodes = (size_of_val(&*self.nodes) + size_of_val(&*self.rows)) as u64;
        let kept = remembered_lines(self.memory);
        if self.nodes.len() / 2 > kept && trees + small_nodes > self.memory {
            self.forget(self.nodes.len() - kept);
        }
        // The lists of trees count only where they outweigh the trees, as in a file of empty ones.
        let lists = self.trees.len() * size_of::<Tree>() + self.earlier_trees.len() * size_of::<(u32, Node)>();
        check_memory(|| "the pattern so far".into(), trees.max(lists as u64).into(), self.memory)
    }

    /// Forgets the small ones among the oldest `count` nodes.
    fn forget(&mut self, count: usize) {
        let is_small = |node: &Node| node.level < LEAF_LEVEL;
        let oldest = (self.forgotten as u32..).zip(self.nodes.drain(..count));
        self.earlier_trees.extend(oldest.filter(|(_, node)| !is_small(node)));
        self.forgotten += count;
        let first_kept = self.nodes.iter().find(|node| is_small(node)).map_or(self.rows.len(), |it| it.start as usize);
        let dropped = self.rows.drain(self.layers * EMPTY_ROWS_PER_LAYER..first_kept).len();
        self.nodes.iter_mut().filter(|node| is_small(node)).for_each(|node| node.start -= dropped as u32);
        self.nodes.shrink_to(2 * self.nodes.len());
        self.rows.shrink_to(2 * self.rows.len());
    }

    fn add_picture(&mut self, line: &[u8]) -> Result<u32> {
        let mut cells = 0u64;
        let mut x = 0u32;
        let mut y = 0u32;
        let mut is_bad = false;
        // Without branches, because the cells are as good as random.
        for &byte in line {
            let is_alive = byte == b'*';
            let ends_row = byte == b'$';
            is_bad |= !(is_alive | ends_row | (byte == b'.')) | (y >= 8) | (!ends_row & (x >= 8));
            cells |= u64::from(is_alive) << ((y * 8 + x) % 64);
            x = (x + 1) * u32::from(!ends_row);
            y += u32::from(ends_row);
        }
        if is_bad {
            return Err(Error::invalid("a leaf is at most 8 rows of at most 8 of '.' and '*', each ended by '$'"));
        }
        self.rows.extend(cells.to_le_bytes().map(u32::from));
        self.rows.resize(self.rows.len() + 8 * (self.layers - 1), 0);
        Ok(PICTURE_LEVEL)
    }

    fn add_square(&mut self, line: &[u8]) -> Result<u32> {
        let [level, parts @ ..] = five_numbers(line)
            .ok_or_else(|| Error::invalid("a node needs a level and four children, as in 4 1 0 0 2"))?;
        // The root of the whole world is one level up, because it starts one row lower.
        if !(1..=u64::from(WORLD_LEVEL) + 1).contains(&level) {
            return Err(Error::limit(format!("a node has level {level}, but levels go from 1 to {WORLD_LEVEL}")));
        }
        let level = level as u32;
        let mut quarters = [0; 4];
        for (quarter, part) in quarters.iter_mut().zip(parts) {
            *quarter =
                if level == 1 { bits_of_state(self.states.decode(part)?).into() } else { self.child(part, level)? };
        }
        for layer in 0..self.layers {
            if level == 1 {
                let [nw, ne, sw, se] = quarters.map(|bits| (bits >> layer & 1) as u32);
                self.rows.extend([nw | ne << 1, sw | se << 1]);
            } else if level > LEAF_LEVEL {
                let branch = Tree::branch(quarters.map(|start| self.trees[start + layer].clone()));
                self.branches += u64::from(!branch.is_empty());
                self.trees.push(branch);
            } else {
                self.join_rows(quarters, layer, level);
            }
        }
        Ok(level)
    }

    /// Where the child's first layer starts.
    fn child(&self, number: u64, parent_level: u32) -> Result<usize> {
        let Some(index) = number.checked_sub(1) else { return Ok(0) };
        let node = match index.checked_sub(self.forgotten as u64) {
            Some(recent) => usize::try_from(recent).ok().and_then(|recent| self.nodes.get(recent)),
            None => {
                let found = self.earlier_trees.binary_search_by_key(&index, |&(index, _)| index.into());
                Some(&self.earlier_trees[found.map_err(|_| outgrown(self.memory))?].1)
            }
        };
        match node {
            None => Err(Error::invalid(format!("node {number} is used before it is defined"))),
            Some(child) if child.level + 1 == parent_level => Ok(child.start as usize),
            Some(child) => Err(Error::invalid(format!(
                "a child has the wrong level: node {number} is of level {}, but its parent is of level {parent_level}",
                child.level
            ))),
        }
    }

    fn join_rows(&mut self, quarters: [usize; 4], layer: usize, level: u32) {
        let half = 1 << (level - 1);
        let [nw, ne, sw, se] = quarters.map(|start| &self.rows[start + layer * half..][..half]);
        let mut joined = [0u64; LEAF_SIDE];
        for (rows, (west, east)) in joined.chunks_mut(half).zip([(nw, ne), (sw, se)]) {
            for (row, (&west, &east)) in rows.iter_mut().zip(west.iter().zip(east)) {
                *row = u64::from(west) | u64::from(east) << half;
            }
        }
        if level == LEAF_LEVEL {
            let leaf = Tree::leaf(&joined);
            self.leaves += u64::from(!leaf.is_empty());
            self.trees.push(leaf);
        } else {
            self.rows.extend(joined[..2 * half].iter().map(|&row| row as u32));
        }
    }

    fn into_pattern(self) -> Pattern {
        let Some(&Node { level, start }) = self.nodes.last() else { return Pattern::default() };
        let layer = |layer: usize| match level {
            LEAF_LEVEL.. => self.trees[start as usize + layer].clone(),
            _ => {
                let rows = &self.rows[start as usize + (layer << level)..][..1 << level];
                Tree::leaf(&std::array::from_fn(|y| rows.get(y).map_or(0, |&row| row.into())))
            }
        };
        let (x, y) = corner(level);
        Pattern::from_layers(x, y, level.max(LEAF_LEVEL), (0..self.layers).map(layer).collect())
    }
}

fn five_numbers(mut line: &[u8]) -> Option<[u64; 5]> {
    let mut numbers = [0u64; 5];
    for number in &mut numbers {
        line = line.trim_ascii_start();
        line.first().filter(|byte| byte.is_ascii_digit())?;
        while let [digit @ b'0'..=b'9', rest @ ..] = line {
            *number = number.checked_mul(10)?.checked_add(u64::from(digit - b'0'))?;
            line = rest;
        }
    }
    line.is_empty().then_some(numbers)
}
