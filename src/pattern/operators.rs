//! The standard traits that make a pattern work like a set of cells.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use rustc_hash::FxBuildHasher;

use super::{LEAF_LEVEL, Pattern, Square};

/// Implements an operator for patterns and for references to them, and the operator that assigns.
macro_rules! set_operator {
    ($(#[$doc:meta])* $operator:ident::$method:ident, $assigning:ident::$assign:ident, $operation:expr) => {
        $(#[$doc])*
        impl $operator<&Pattern> for &Pattern {
            type Output = Pattern;

            fn $method(self, other: &Pattern) -> Pattern {
                $operation(self, other)
            }
        }
        set_operator!(@owning $operator::$method, &Pattern, Pattern);
        set_operator!(@owning $operator::$method, Pattern, &Pattern);
        set_operator!(@owning $operator::$method, Pattern, Pattern);
        set_operator!(@assigning $assigning::$assign, $operation, &Pattern);
        set_operator!(@assigning $assigning::$assign, $operation, Pattern);
    };
    (@owning $operator:ident::$method:ident, $left:ty, $right:ty) => {
        impl $operator<$right> for $left {
            type Output = Pattern;

            fn $method(self, other: $right) -> Pattern {
                <&Pattern as $operator<&Pattern>>::$method(&self, &other)
            }
        }
    };
    (@assigning $assigning:ident::$assign:ident, $operation:expr, $right:ty) => {
        impl $assigning<$right> for Pattern {
            fn $assign(&mut self, other: $right) {
                *self = $operation(self, &other);
            }
        }
    };
}

set_operator! {
    /// [`Pattern::union`].
    ///
    /// ```
    /// # use gliderlab::Pattern;
    /// let mut row = Pattern::from_cells([(0, 0)]) | Pattern::from_cells([(1, 0)]);
    /// row |= row.shift(1, 0)?;
    /// assert_eq!(row.to_string(), "OOO");
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    BitOr::bitor, BitOrAssign::bitor_assign, Pattern::union
}

set_operator! {
    /// [`Pattern::intersection`].
    ///
    /// ```
    /// # use gliderlab::Pattern;
    /// let blinker: Pattern = "OOO".parse()?;
    /// assert_eq!(&blinker & &blinker.advance(1)?, Pattern::from_cells([(1, 0)]));
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    BitAnd::bitand, BitAndAssign::bitand_assign, Pattern::intersection
}

set_operator! {
    /// [`Pattern::difference`].
    ///
    /// ```
    /// # use gliderlab::Pattern;
    /// let blinker: Pattern = "OOO".parse()?;
    /// assert_eq!((&blinker - &blinker.advance(1)?).to_string(), "O.O");
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    Sub::sub, SubAssign::sub_assign, Pattern::difference
}

set_operator! {
    /// The cells of each pattern that are dead in the other.
    ///
    /// ```
    /// # use gliderlab::Pattern;
    /// let blinker: Pattern = "OOO".parse()?;
    /// assert_eq!((&blinker ^ &blinker.advance(1)?).population(), 4.into());
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    BitXor::bitxor, BitXorAssign::bitxor_assign, Pattern::symmetric_difference
}

/// Collects live cells, as [`Pattern::from_cells`] does.
///
/// ```
/// let diagonal: gliderlab::Pattern = (0..3).map(|at| (at, at)).collect();
/// assert_eq!(diagonal.to_string(), "O..\n.O.\n..O");
/// ```
impl FromIterator<(i64, i64)> for Pattern {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        Self::from_cells(cells)
    }
}

/// Collects cells with their states, as [`Pattern::from_states`] does.
///
/// ```
/// let fading: gliderlab::Pattern = [(0, 0, 1), (1, 0, 2)].into_iter().collect();
/// assert_eq!(fading.get(1, 0), 2);
/// ```
impl FromIterator<(i64, i64, u8)> for Pattern {
    fn from_iter<I: IntoIterator<Item = (i64, i64, u8)>>(cells: I) -> Self {
        Self::from_states(cells)
    }
}

/// Equal patterns have equal hashes, however they were made. The cost follows the distinct parts of the pattern.
///
/// ```
/// use std::collections::HashSet;
///
/// let blinker: gliderlab::Pattern = "OOO".parse()?;
/// let phases: HashSet<_> = (0..10).map(|generation| blinker.advance(generation)).collect::<Result<_, _>>()?;
/// assert_eq!(phases.len(), 2);
/// # Ok::<(), gliderlab::Error>(())
/// ```
impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The trees of equal patterns may lie differently, so they are cut afresh from the corner of the bounds.
        let cells = self.bounds().map(|bounds| {
            let level = LEAF_LEVEL.max(bounds.width().max(bounds.height()).bits() as u32);
            let folded = self.fold_window((bounds.x(), bounds.y()), level, &mut |square| match square {
                Square::Leaf(layers) => Ok(FxBuildHasher.hash_one(layers)),
                Square::Branch(_, quadrants) => Ok(FxBuildHasher.hash_one(quadrants)),
            });
            (folded.ok(), bounds)
        });
        cells.hash(state);
    }
}
