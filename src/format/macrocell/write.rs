//! Writing a macrocell file, in which equal squares are written once.

use std::array;
use std::io::Write;

use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::{PICTURE_LEVEL, corner, remembered_lines, root_level, tree_bytes};
use crate::bytes::format_bytes;
use crate::format::PatternFile;
use crate::format::listing::push_number;
use crate::pattern::{LEAF_LEVEL, Rows, Square, layers_for_states, state_from_bits};
use crate::{Error, Result};

/// The most lines of one leaf: a node for each square of 2, 4, 8, 16, 32 and 64 cells on a side.
const LINES_PER_LEAF: usize = 1365;

/// Returns the notes. It never refuses for want of memory, since checkpoints are written in this format.
pub(in crate::format) fn write(file: &PatternFile, out: &mut dyn Write, memory: u64) -> Result<Vec<String>> {
    writeln!(out, "[M2] (gliderlab)\n#R {}{}", file.rule.capabilities().spelling_in_files(), file.topology)?;
    if !file.generation.is_zero() {
        writeln!(out, "#G {}", file.generation)?;
    }
    file.metadata.write(["#N ", "#O ", "#C "], out)?;
    file.rule.definition().into_iter().flat_map(str::lines).try_for_each(|line| writeln!(out, "#@ {line}"))?;
    let Some(level) = root_level(&file.pattern) else { return Ok(Vec::new()) };
    let (x, y) = corner(level);
    let has_states = file.rule.states() > 2 || file.pattern.layers().len() > 1;
    let mut nodes = NodeWriter { out, has_states, line: Vec::new(), written: FxHashMap::default(), counts: [0; 3] };
    file.pattern.fold_window((&x, &y), level, &mut |square| {
        // A run that resumes may have only half of its budget for reading.
        if nodes.written.len() + LINES_PER_LEAF > remembered_lines(memory / 2) {
            nodes.written.clear();
        }
        match square {
            Square::Leaf(layers) => nodes.square(layers, 0, 0, LEAF_LEVEL),
            Square::Branch(level, children) => nodes.node(level, children.map(|child| child.unwrap_or(0))),
        }
    })?;
    // The file's squares may not line up with the pattern's, and then there are more of them.
    let [_, leaves, branches] = nodes.counts.map(u64::from);
    let needs = tree_bytes(leaves, branches) * layers_for_states(file.rule.states()) as u64;
    let note = || format!("reading this file may take a memory budget of {}", format_bytes(needs.into()));
    Ok((needs > memory).then(note).into_iter().collect())
}

struct NodeWriter<'a> {
    out: &'a mut dyn Write,
    has_states: bool,
    line: Vec<u8>,
    /// The numbers of recent lines, by their level and children. A picture has level 0, and its cells for children.
    written: FxHashMap<(u32, [u32; 4]), u32>,
    /// The lines of nodes that are smaller than a leaf, as large, and larger.
    counts: [u32; 3],
}

impl NodeWriter<'_> {
    /// The node for a square within one leaf. At level 0 it is the cell's state.
    fn square(&mut self, layers: &[Rows], x: usize, y: usize, level: u32) -> Result<u32> {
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
        let next = self.counts.iter().sum::<u32>().checked_add(1);
        let next = next.ok_or_else(|| Error::limit("a macrocell file has fewer than 2^32 nodes"))?;
        let number = *self.written.entry((level, children)).or_insert(next);
        if number < next {
            return Ok(number);
        }
        self.counts[usize::from(level >= LEAF_LEVEL) + usize::from(level > LEAF_LEVEL)] += 1;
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
