//! Finds a small circuit for any rule.
//!
//! Fixed gates first reduce the block to a few *features*, so that far fewer than 512 cases are left. A search then
//! finds gates that decide those cases.

mod netlist;
mod search;

use rustc_hash::FxHashMap;

use crate::kernel::circuit::Truth;
use netlist::Blocks;
pub use netlist::{FIRST_GATE, Gate, Netlist, Signal};
use search::Search;

/// The answers that are compared, times the square of the cases. It takes about half a millisecond.
const EFFORT: usize = 100_000;
const MOST_EFFORT: usize = 27;

/// The gates for the features of an isotropic rule. Their inputs are the neighbours, clockwise from north, and then the
/// gates before. They were found by a random search, so the signals have no plain meaning.
#[rustfmt::skip]
const ISOTROPIC_GATES: [(Gate, usize, usize); 34] = {
    use Gate::*;
    [
        (And, 1, 5), (Xor, 5, 1), (And, 3, 7), (And, 10, 8), (AndNot, 1, 2), (Xor, 7, 3), (AndNot, 5, 4),
        (Xor, 4, 2), (Xor, 6, 0), (Xor, 8, 10), (AndNot, 7, 16), (Xor, 4, 0), (Xor, 14, 18), (And, 15, 3),
        (Xor, 12, 20), (And, 0, 1), (Or, 23, 6), (Xor, 21, 23), (Or, 2, 18), (Xor, 15, 16), (And, 5, 6),
        (And, 13, 9), (Xor, 9, 13), (And, 26, 24), (Xor, 25, 28), (Or, 19, 27), (Xor, 32, 3), (And, 32, 29),
        (Xor, 34, 22), (AndNot, 35, 36), (Or, 0, 34), (Or, 33, 16), (And, 38, 4), (Or, 40, 31),
    ]
};

/// Those of their signals that no turn or flip changes. Together they tell apart all 51 shapes of eight neighbours.
const ISOTROPIC_FEATURES: [usize; 10] = [11, 17, 27, 29, 30, 33, 36, 37, 39, 41];

pub struct Logic {
    pub netlist: Netlist,
    pub fate: Signal,
    /// Whether the rule is the same upside down.
    pub can_flip: bool,
}

impl Logic {
    pub fn of(truth: &Truth) -> Self {
        let lives = Blocks::from_fn(|block| truth[block]);
        // A cell that the rule never looks at is taken to be dead.
        let cells = [0, 3, 6].map(|first| {
            [first, first + 1, first + 2].map(|cell| {
                let matters = (0..512).any(|block| truth[block] != truth[block ^ 256 >> cell]);
                if matters { Signal::of(1 + cell) } else { Signal::ZERO }
            })
        });
        let with_features = |features_of: fn(&mut Netlist, Cells) -> Vec<Signal>| {
            let mut netlist = Netlist::new();
            let features = features_of(&mut netlist, cells);
            let features = Vec::from_iter(features.iter().map(|feature| feature.node).filter(|&node| node != 0));
            let cases = one_block_of_each_case(&netlist, &features, truth)?;
            let mut search = Search::new(netlist, features);
            let fate = search.solve(lives, cases, (EFFORT / cases.count().pow(2)).clamp(1, MOST_EFFORT));
            Some((search.netlist, fate))
        };
        let (netlist, fate) = [sum, isotropic_shape, every_cell]
            .into_iter()
            .find_map(with_features)
            .expect("the cells themselves tell all blocks apart");
        let can_flip = (0..512).all(|block| truth[block] == truth[(block & 7) << 6 | block & 0o70 | block >> 6]);
        Self { netlist, fate, can_flip }
    }
}

type Cells = [[Signal; 3]; 3];

/// There is none if two blocks have the same features and different fates.
fn one_block_of_each_case(netlist: &Netlist, features: &[usize], truth: &Truth) -> Option<Blocks> {
    let case =
        |block| features.iter().fold(0, |case, &node| case << 1 | u32::from(netlist.values[node].contains(block)));
    let mut firsts = FxHashMap::default();
    let first_of_case = Vec::from_iter((0..512).map(|block| *firsts.entry(case(block)).or_insert(block)));
    let is_enough = first_of_case.iter().zip(truth).all(|(&first, &lives)| truth[first] == lives);
    is_enough.then(|| Blocks::from_fn(|block| first_of_case[block] == block))
}

/// The centre, and the sum of the block as bits worth 1, 2, 4 and 4.
///
/// Each row is summed alone, so that the cells above and below can use that too. The top row is added last, so that the
/// cell below, taken upside down, also shares the sum of the other two.
fn sum(netlist: &mut Netlist, cells: Cells) -> Vec<Signal> {
    let [top, middle, bottom] = cells.map(|row| add(netlist, row));
    let [ones, carry] = add(netlist, [middle[0], Signal::ZERO, bottom[0]]);
    let [twos, four] = add(netlist, [middle[1], carry, bottom[1]]);
    let [ones, carry] = add(netlist, [ones, Signal::ZERO, top[0]]);
    let [twos, other_four] = add(netlist, [twos, carry, top[1]]);
    vec![cells[1][1], ones, twos, four, other_four]
}

/// The low and the high bit of the sum.
fn add(netlist: &mut Netlist, [a, b, c]: [Signal; 3]) -> [Signal; 2] {
    let odd = netlist.xor(a, c);
    let carries = [netlist.and(a, c), netlist.and(odd, b)];
    [netlist.xor(odd, b), netlist.or(carries[0], carries[1])]
}

fn isotropic_shape(netlist: &mut Netlist, [[nw, n, ne], [w, center, e], [sw, s, se]]: Cells) -> Vec<Signal> {
    let mut signals = vec![n, ne, e, se, s, sw, w, nw];
    // With fewer neighbours, there are few enough cases as it is.
    if signals.contains(&Signal::ZERO) {
        return Vec::new();
    }
    for (gate, a, b) in ISOTROPIC_GATES {
        signals.push(netlist.add(gate, [signals[a].node, signals[b].node]));
    }
    ISOTROPIC_FEATURES.iter().map(|&feature| signals[feature]).chain([center]).collect()
}

fn every_cell(_: &mut Netlist, cells: Cells) -> Vec<Signal> {
    cells.concat()
}
