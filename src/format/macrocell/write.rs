//! Writing a macrocell file, in which equal squares are written once.

use std::array;
use std::io::Write;

use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::{PICTURE_LEVEL, corner};
use crate::Result;
use crate::format::PatternFile;
use crate::format::listing::{push_number, write_metadata};
use crate::pattern::{LEAF_LEVEL, MAX_LAYERS, Rows, Tree, state_from_bits};

pub(in crate::format) fn write(file: &PatternFile, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "[M2] (gliderlab)\n#R {}{}", file.rule.capabilities().spelling_in_files(), file.topology)?;
    if !file.generation.is_zero() {
        writeln!(out, "#G {}", file.generation)?;
    }
    write_metadata(&file.metadata, ["#N ", "#O ", "#C "], out)?;
    let Some(bounds) = file.pattern.bounds() else { return Ok(()) };
    let reach =
        [-bounds.x(), bounds.right(), 1 - bounds.y(), bounds.bottom() - 1].into_iter().max().unwrap_or_default();
    let level = LEAF_LEVEL.max((reach - 1u32).bits() as u32 + 1);
    let (x, y) = corner(level);
    let layers = file.pattern.window(&x, &y, level);
    let has_states = file.rule.states() > 2 || layers.len() > 1;
    let mut nodes =
        NodeWriter { out, has_states, line: Vec::new(), written: FxHashMap::default(), seen: FxHashMap::default() };
    nodes.tree(array::from_fn(|layer| layers.get(layer).unwrap_or(&Tree::Empty)), level).map(|_| ())
}

struct NodeWriter<'a> {
    out: &'a mut dyn Write,
    has_states: bool,
    line: Vec<u8>,
    /// The number of each line, by its level and children. A picture has level 0, and its cells for children.
    written: FxHashMap<(u32, [u32; 4]), u32>,
    /// The number of each tree that has been written, by the ids of its layers.
    seen: FxHashMap<[usize; MAX_LAYERS], u32>,
}

impl NodeWriter<'_> {
    fn tree(&mut self, layers: [&Tree; MAX_LAYERS], level: u32) -> Result<u32> {
        if layers[0].is_empty() {
            return Ok(0);
        } else if let Some(&number) = self.seen.get(&layers.map(Tree::id)) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            self.square(&layers.map(Tree::rows), 0, 0, level)?
        } else {
            let mut children = [0; 4];
            for (quarter, child) in children.iter_mut().enumerate() {
                *child = self.tree(layers.map(|tree| &tree.quadrants()[quarter]), level - 1)?;
            }
            self.node(level, children)?
        };
        self.seen.insert(layers.map(Tree::id), number);
        Ok(number)
    }

    /// The node for a square within one leaf. At level 0 it is the cell's state.
    fn square(&mut self, layers: &[&Rows; MAX_LAYERS], x: usize, y: usize, level: u32) -> Result<u32> {
        if level == 0 {
            return Ok(state_from_bits(layers.iter().map(|rows| rows[y] >> x & 1 == 1)).into());
        } else if level == PICTURE_LEVEL {
            let four_rows = |top: usize| u32::from_le_bytes(array::from_fn(|down| (layers[0][top + down] >> x) as u8));
            let cells = [four_rows(y), four_rows(y + 4), 0, 0];
            if !self.has_states || cells == [0; 4] {
                return self.node(0, cells);
            }
        }
        let half = 1 << (level - 1);
        let mut children = [0; 4];
        for (quarter, child) in children.iter_mut().enumerate() {
            *child = self.square(layers, x + quarter % 2 * half, y + quarter / 2 * half, level - 1)?;
        }
        self.node(level, children)
    }

    fn node(&mut self, level: u32, children: [u32; 4]) -> Result<u32> {
        if children == [0; 4] {
            return Ok(0);
        }
        let next = self.written.len() as u32 + 1;
        let number = *self.written.entry((level, children)).or_insert(next);
        if number < next {
            return Ok(number);
        }
        self.line.clear();
        if level == 0 {
            let mut cells = u64::from(children[0]) | u64::from(children[1]) << 32;
            while cells != 0 {
                let width = u8::BITS - (cells as u8).leading_zeros();
                self.line.extend((0..width).map(|x| if cells >> x & 1 == 1 { b'*' } else { b'.' }).chain([b'$']));
                cells >>= 8;
            }
        } else {
            push_number(&mut self.line, level.into());
            for child in children {
                self.line.push(b' ');
                push_number(&mut self.line, child.into());
            }
        }
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        Ok(number)
    }
}
