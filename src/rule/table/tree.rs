//! `@TREE`: a decision tree that branches on each neighbour in turn, and last on the cell.

use super::sections::{Line, at_line};
use crate::error::quoted;
use crate::rule::Offset;
use crate::rule::block::parse_states;
use crate::{Error, Result};

/// A tree of four neighbours has the last four.
const OFFSETS: [Offset; 8] = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1)];

#[derive(Default)]
pub struct DecisionTree {
    pub states: u16,
    neighbors: usize,
    stated_nodes: usize,
    levels: Vec<u8>,
    /// For each node and state, the next node, or at level 1 the new state. The last node is the root.
    branches: Vec<u32>,
}

impl DecisionTree {
    pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Self> {
        let mut tree = Self::default();
        let mut last_line = None;
        for (number, line) in lines {
            last_line = Some(number);
            let read = match line.split_once('=') {
                Some((key, value)) if tree.levels.is_empty() => tree.set(key.trim(), value.trim()),
                _ => tree.add_node(line),
            };
            read.map_err(|error| at_line(number, error))?;
        }
        let last_line = last_line.ok_or_else(|| Error::invalid("the @TREE is empty"))?;
        tree.check_complete().map_err(|error| at_line(last_line, error))?;
        Ok(tree)
    }

    fn check_complete(&self) -> Result<()> {
        let Self { stated_nodes, neighbors, levels, .. } = self;
        if levels.len() != *stated_nodes {
            Err(Error::invalid(format!("the tree has {} nodes, but num_nodes is {stated_nodes}", levels.len())))
        } else if levels.last().is_none_or(|&level| usize::from(level) != neighbors + 1) {
            Err(Error::invalid(format!("the last node of the tree must be of level {}", neighbors + 1)))
        } else {
            Ok(())
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match (key, value.parse()) {
            ("num_states", _) => self.states = parse_states(value)?,
            ("num_neighbors", Ok(neighbors @ (4 | 8))) => self.neighbors = neighbors,
            ("num_neighbors", _) => return Err(Error::invalid("num_neighbors must be 4 or 8")),
            ("num_nodes", Ok(nodes @ 1..)) => self.stated_nodes = nodes,
            ("num_nodes", _) => return Err(Error::invalid("num_nodes must be a whole number above 0")),
            _ => return Err(Error::invalid(format!("a tree has no setting {}", quoted(key)))),
        }
        Ok(())
    }

    fn add_node(&mut self, line: &str) -> Result<()> {
        if self.states == 0 || self.neighbors == 0 || self.stated_nodes == 0 {
            return Err(Error::invalid("num_states, num_neighbors and num_nodes must come before the nodes"));
        }
        let number = |word: &str| word.parse().map_err(|_| Error::invalid(format!("{} is no number", quoted(word))));
        let numbers = line.split_whitespace().map(number).collect::<Result<Vec<u32>>>()?;
        let Some((&level, branches)) = numbers.split_first().filter(|(_, rest)| rest.len() == usize::from(self.states))
        else {
            return Err(Error::invalid(format!("a node is its level and {} numbers", self.states)));
        };
        if !(1..=self.neighbors + 1).contains(&(level as usize)) {
            return Err(Error::invalid(format!("levels go from 1 to {}, not {level}", self.neighbors + 1)));
        }
        for &branch in branches {
            if level == 1 && branch >= self.states.into() {
                return Err(Error::invalid(format!(
                    "state {branch} in a rule whose last state is {}",
                    self.states - 1
                )));
            } else if level > 1 && self.levels.get(branch as usize) != Some(&(level as u8 - 1)) {
                return Err(Error::invalid(format!("{branch} is no earlier node of level {}", level - 1)));
            }
        }
        self.levels.push(level as u8);
        self.branches.extend(branches);
        Ok(())
    }

    pub fn offsets(&self) -> &'static [Offset] {
        &OFFSETS[8 - self.neighbors..]
    }

    pub fn next_state(&self, state: u8, neighbors: &[u8]) -> u8 {
        let branch =
            |node: usize, &state: &u8| self.branches[node * usize::from(self.states) + usize::from(state)] as usize;
        neighbors.iter().chain([&state]).fold(self.levels.len() - 1, branch) as u8
    }
}
