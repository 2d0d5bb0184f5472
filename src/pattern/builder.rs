//! Collects cells, in any order, into a pattern.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::tree::EMPTY_ROWS;
use super::{LEAF_BYTES, LEAF_LEVEL, LEAF_SIDE, MAX_LAYERS, Pattern, Rows, Tree, bits_from_bytes, bits_of_state};

impl Pattern {
    /// The pattern in which these cells are alive.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self::from_states(cells.into_iter().map(|(x, y)| (x, y, 1)))
    }

    /// The pattern in which each (x, y, state) holds. If a cell is listed twice, the last state counts.
    pub fn from_states(cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Self {
        let mut builder = Builder::default();
        cells.into_iter().for_each(|(x, y, state)| builder.set(x, y, state));
        builder.finish()
    }
}

/// Takes memory in proportion to the area touched. For a huge run, [`Pattern::solid`] takes none.
#[derive(Default)]
pub(crate) struct Builder {
    /// For each layer, the leaves by column and row.
    layers: Vec<FxHashMap<(i64, i64), Box<Rows>>>,
}

impl Builder {
    /// Gives one cell a state, whatever it had.
    pub fn set(&mut self, x: i64, y: i64, state: u8) {
        let bits = bits_of_state(state);
        let cell = 1 << (x & 63);
        for layer in 0..MAX_LAYERS {
            if bits >> layer & 1 == 1 {
                self.leaf(layer, x >> LEAF_LEVEL, y >> LEAF_LEVEL)[(y & 63) as usize] |= cell;
            } else if let Some(leaves) = self.layers.get_mut(layer)
                && let Some(rows) = leaves.get_mut(&(x >> LEAF_LEVEL, y >> LEAF_LEVEL))
            {
                rows[(y & 63) as usize] &= !cell;
            }
        }
    }

    /// Gives a state to `length` dead cells, from (`x`, `y`) rightwards.
    pub fn add_run(&mut self, x: i64, y: i64, length: u64, state: u8) {
        let bits = bits_of_state(state);
        for layer in (0..MAX_LAYERS).filter(|layer| bits >> layer & 1 == 1) {
            for done in (0..length).step_by(64) {
                self.add_word(layer, x + done as i64, y, u64::MAX >> (64 - (length - done).min(64)));
            }
        }
    }

    /// Gives states to up to 64 dead cells, from (`x`, `y`) rightwards.
    pub fn add_states(&mut self, x: i64, y: i64, states: &[u8]) {
        let mut padded = [0; 64];
        padded[..states.len()].copy_from_slice(states);
        self.add_word(0, x, y, bits_from_bytes(&padded.map(|state| state.min(1))));
        // The later layers spell `state - 1`.
        let codes = padded.map(|state| state.saturating_sub(1));
        for digit in 0..u8::BITS - codes.iter().fold(0, |any, code| any | code).leading_zeros() {
            self.add_word(digit as usize + 1, x, y, bits_from_bytes(&codes.map(|code| code >> digit)));
        }
    }

    /// Sets the cells of `word` in one layer. Bit 0 is at (`x`, `y`). A multiple of 64 for `x` is quickest.
    pub fn add_word(&mut self, layer: usize, x: i64, y: i64, word: u64) {
        self.add_rows(layer, x, y, &[word]);
    }

    /// [`Self::add_word`] for one row after another, going down.
    pub fn add_rows(&mut self, layer: usize, x: i64, mut y: i64, mut words: &[u64]) {
        let shift = (x & 63) as u32;
        while !words.is_empty() {
            let first = (y & 63) as usize;
            let (part, rest) = words.split_at(words.len().min(LEAF_SIDE - first));
            let columns = part.iter().fold(0, |columns, word| columns | word);
            if columns << shift != 0 {
                let rows = &mut self.leaf(layer, x >> LEAF_LEVEL, y >> LEAF_LEVEL)[first..];
                rows.iter_mut().zip(part).for_each(|(row, word)| *row |= word << shift);
            }
            if columns.unbounded_shr(64 - shift) != 0 {
                let rows = &mut self.leaf(layer, (x >> LEAF_LEVEL) + 1, y >> LEAF_LEVEL)[first..];
                rows.iter_mut().zip(part).for_each(|(row, word)| *row |= word >> (64 - shift));
            }
            y = y.wrapping_add(part.len() as i64);
            words = rest;
        }
    }

    /// The leaf whose top-left cell is at 64 times (`column`, `row`).
    fn leaf(&mut self, layer: usize, column: i64, row: i64) -> &mut Rows {
        if self.layers.len() <= layer {
            self.layers.resize_with(layer + 1, FxHashMap::default);
        }
        self.layers[layer].entry((column, row)).or_insert_with(|| Box::new(EMPTY_ROWS))
    }

    /// About how much memory is in use.
    pub fn bytes(&self) -> u64 {
        self.layers.iter().map(|leaves| leaves.len() as u64 * LEAF_BYTES).sum()
    }

    /// About how many branches [`Self::finish`] will make. Leaves that lie far apart have dozens each.
    pub fn branch_count(&self) -> u64 {
        self.layers.iter().map(|leaves| branches_above(&mut leaves.keys().copied().collect::<Vec<_>>())).sum()
    }

    pub fn finish(self) -> Pattern {
        let places = || self.layers.iter().flat_map(|leaves| leaves.keys().copied());
        let Some((left, top)) = places().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))) else {
            return Pattern::default();
        };
        let span = places().fold(0, |span, (column, row)| span | column.abs_diff(left) | row.abs_diff(top));
        let level = LEAF_LEVEL + (u64::BITS - span.leading_zeros());
        let layers = self.layers.into_iter().map(|leaves| {
            let leaves =
                leaves.into_iter().map(|((x, y), rows)| (x.abs_diff(left), y.abs_diff(top), Tree::leaf(&rows)));
            Tree::from_leaves(level, &mut leaves.collect::<Vec<_>>())
        });
        Pattern::from_layers(BigInt::from(left) << LEAF_LEVEL, BigInt::from(top) << LEAF_LEVEL, level, layers.collect())
    }
}

/// About how many branches a tree has whose leaves are in these columns and rows, each listed once.
pub(crate) fn branches_above(places: &mut [(i64, i64)]) -> u64 {
    // Sorted by whichever axis differs in the higher bit, leaves come in the order of a walk over the tree.
    places.sort_unstable_by(|a, b| match (a.0 ^ b.0).leading_zeros() < (a.1 ^ b.1).leading_zeros() {
        true => a.0.cmp(&b.0),
        false => a.1.cmp(&b.1),
    });
    let apart = |pair: &[(i64, i64)]| (pair[0].0 ^ pair[1].0) | (pair[0].1 ^ pair[1].1);
    places.windows(2).map(|pair| u64::from(63 - apart(pair).leading_zeros())).sum()
}
