//! The digest that ties a checkpoint to its start. It must never change.

use sha2::{Digest, Sha256};

use super::{corner, root_level};
use crate::Result;
use crate::format::PatternFile;
use crate::pattern::Square;

impl PatternFile {
    /// A hash of the rule, grid, generation and cells. Each square of the macrocell tree is hashed from its quadrants, so
    /// it does not matter how the cells are stored. It is no part of the API.
    #[doc(hidden)]
    pub fn digest(&self) -> Result<[u8; 32]> {
        let mut whole =
            Sha256::new_with_prefix(format!("{}{} at {}\n", self.rule.identity(), self.topology, self.generation));
        if let Some(level) = root_level(&self.pattern) {
            let (x, y) = corner(level);
            whole
                .update(self.pattern.fold_window((&x, &y), level, &mut |square| Ok(hash(square)))?.unwrap_or_default());
        }
        Ok(whole.finalize().into())
    }
}

fn hash(square: Square<[u8; 32]>) -> [u8; 32] {
    let mut hash = Sha256::new();
    match square {
        Square::Leaf(layers) => layers.iter().for_each(|rows| hash.update(rows.map(u64::to_le_bytes).as_flattened())),
        Square::Branch(_, quadrants) => hash.update(quadrants.map(Option::unwrap_or_default).as_flattened()),
    }
    hash.finalize().into()
}
