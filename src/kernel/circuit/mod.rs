//! Rules as logic circuits, which decide one cell in every bit of a vector at once.
//!
//! Only Life has a circuit of its own. The others have a fixed shape, and a rule chooses the values at their leaves,
//! so they are ready at once. They serve until `compiled/` has made code for the rule.

mod counts;
mod life;
mod parts;
mod table;

use counts::Counts;
use life::Life;
pub(crate) use parts::{Circuit, Row, RuleTask, Truth, is_inlined};
use table::Table;

/// The cheapest circuit for a rule: one for even generations and one for odd ones, which differ only under B0.
#[derive(Clone)]
pub(super) enum Circuits {
    Life([Life; 2]),
    Counts([Counts; 2]),
    Table(Box<[Table; 2]>),
}

impl Circuits {
    pub fn new(phases: &[Truth; 2]) -> Self {
        if phases.iter().all(Life::computes) {
            Self::Life([Life; 2])
        } else if let [Some(even), Some(odd)] = phases.each_ref().map(Counts::new) {
            Self::Counts([even, odd])
        } else {
            let even = Table::new(&phases[0]);
            let odd = if phases[1] == phases[0] { even.clone() } else { Table::new(&phases[1]) };
            Self::Table(Box::new([even, odd]))
        }
    }
}
