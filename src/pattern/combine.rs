//! Set operations on patterns.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;
use rustc_hash::FxHashMap;

use super::{MAX_LAYERS, Pattern, Rect, Tree, bits_of_state};
use crate::rule::BOUNDARY;
use crate::{Result, Rule};

impl Pattern {
    /// The cells of both patterns. Where both have one, `other` gives the state.
    pub fn union(&self, other: &Self) -> Self {
        // The larger pattern keeps its grid, so that its trees are shared and not cut up.
        let (large, small) = if self.block_count() >= other.block_count() { (self, other) } else { (other, self) };
        let Some(bounds) = small.bounds() else { return large.clone() };
        let (x, y, level) = large.square_around(&bounds);
        let own = self.window(&x, &y, level);
        let others = other.window(&x, &y, level);
        let layers = (0..own.len().max(others.len())).map(|index| {
            let kept = Operation::AndNot.apply(own.get(index).unwrap_or(&Tree::Empty), &others[0]);
            Operation::Or.apply(&kept, others.get(index).unwrap_or(&Tree::Empty))
        });
        Self::from_layers(x, y, level, layers.collect())
    }

    /// The cells of this pattern that are dead in `other`.
    pub fn difference(&self, other: &Self) -> Self {
        self.masked(other, Operation::AndNot)
    }

    /// The cells of this pattern that are not dead in `other`.
    pub fn intersection(&self, other: &Self) -> Self {
        self.masked(other, Operation::And)
    }

    pub(super) fn symmetric_difference(&self, other: &Self) -> Self {
        self.difference(other).union(&other.difference(self))
    }

    /// The places at which the two have different states, as live cells.
    pub(crate) fn differing_cells(&self, other: &Self) -> Self {
        let layer = |pattern: &Self, index| pattern.with_layers(vec![pattern.layer(index).clone()]);
        let layers = 0..self.layers.len().max(other.layers.len());
        let differing = layers.map(|index| layer(self, index).symmetric_difference(&layer(other, index)));
        differing.fold(Self::default(), |all, more| all.union(&more))
    }

    /// This pattern with one cell in the given state. It fails only outside the world, which is 2^1024 on a side.
    pub fn with_cell(&self, x: impl Into<BigInt>, y: impl Into<BigInt>, state: u8) -> Result<Self> {
        let cell = Self::from_states([(0, 0, state.max(1))]).shift(x, y)?;
        Ok(if state == 0 { self.difference(&cell) } else { self.union(&cell) })
    }

    /// The cells that are in the given state, as live cells. State 0 gives the empty pattern.
    pub fn in_state(&self, state: u8) -> Self {
        let bits = bits_of_state(state);
        let cells = (0..MAX_LAYERS).fold(self.layer(0).clone(), |cells, index| {
            let operation = if bits >> index & 1 == 1 { Operation::And } else { Operation::AndNot };
            operation.apply(&cells, self.layer(index))
        });
        self.with_layers(vec![cells])
    }

    /// For a History or Super rule, the live cells and the two-state rule. With boundary cells those would run
    /// differently, so there are none.
    pub(crate) fn without_marks(&self, rule: &Rule) -> Option<(Self, Rule)> {
        let base = rule.without_marks().filter(|_| self.in_state(BOUNDARY).is_empty())?;
        // The second layer has the even states.
        Some((self.with_layers(vec![Operation::AndNot.apply(self.layer(0), self.layer(1))]), base))
    }

    /// The highest state of any cell.
    pub fn max_state(&self) -> u8 {
        let mut highest = self.layer(0).clone();
        let mut state = u8::from(!self.is_empty());
        for (index, layer) in self.layers.iter().enumerate().skip(1).rev() {
            let narrowed = Operation::And.apply(&highest, layer);
            if !narrowed.is_empty() {
                highest = narrowed;
                state += 1 << (index - 1);
            }
        }
        state
    }

    /// Other trees in the same place.
    pub(super) fn with_layers(&self, layers: Vec<Tree>) -> Self {
        Self::from_layers(self.x.clone(), self.y.clone(), self.level, layers)
    }

    fn masked(&self, mask: &Self, operation: Operation) -> Self {
        let mask = mask.window(&self.x, &self.y, self.level).into_iter().next().unwrap_or_default();
        self.with_layers(self.layers.iter().map(|layer| operation.apply(layer, &mask)).collect())
    }

    /// A square on this pattern's grid that also holds `bounds`.
    fn square_around(&self, bounds: &Rect) -> (BigInt, BigInt, u32) {
        let side = BigInt::one() << self.level;
        let reach_back = |start: &BigInt, wanted: &BigInt| start + (wanted.min(start) - start).div_floor(&side) * &side;
        let x = reach_back(&self.x, bounds.x());
        let y = reach_back(&self.y, bounds.y());
        let reach = [&self.x + &side - &x, &self.y + &side - &y, bounds.right() - &x, bounds.bottom() - &y];
        (x, y, reach.into_iter().fold(self.level, |level, reach| level.max((reach - 1u8).bits() as u32)))
    }
}

impl PartialEq for Pattern {
    /// Whether every cell has the same state in both.
    fn eq(&self, other: &Self) -> bool {
        let sizes = |pattern: &Self| pattern.layers.iter().map(Tree::population).collect::<Vec<_>>();
        // With equal populations, nothing of `other` can lie outside a square in which the two agree.
        sizes(self) == sizes(other)
            && (self.layers.iter().zip(other.window(&self.x, &self.y, self.level)))
                .all(|(own, others)| Operation::AndNot.apply(own, &others).is_empty())
    }
}

impl Eq for Pattern {}

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    And,
    AndNot,
    Or,
}

impl Operation {
    /// Applies this to each cell of two trees of one level.
    fn apply(self, left: &Tree, right: &Tree) -> Tree {
        self.apply_memoized(left, right, &mut FxHashMap::default())
    }

    fn apply_memoized(self, left: &Tree, right: &Tree, memo: &mut FxHashMap<(usize, usize), Tree>) -> Tree {
        let key = (left.id(), right.id());
        match self {
            Self::AndNot if key.0 == key.1 => return Tree::Empty,
            Self::And if right.is_empty() => return Tree::Empty,
            Self::Or if left.is_empty() => return right.clone(),
            _ if left.is_empty() || right.is_empty() || key.0 == key.1 => return left.clone(),
            _ => {}
        }
        if let Some(tree) = memo.get(&key) {
            return tree.clone();
        }
        let tree = if let Tree::Leaf(_) = left {
            Tree::leaf_from_fn(|y| match (self, left.rows()[y], right.rows()[y]) {
                (Self::And, left, right) => left & right,
                (Self::AndNot, left, right) => left & !right,
                (Self::Or, left, right) => left | right,
            })
        } else {
            Tree::branch_from_fn(|at| self.apply_memoized(&left.quadrants()[at], &right.quadrants()[at], memo))
        };
        memo.insert(key, tree.clone());
        tree
    }
}
