//! Whether one line of a table matches a cell, and what that gives.
//!
//! A line is matched as it stands. Written out for each symmetry and each value of its variables, it could be billions.

/// Some states, in an order.
pub struct StateSet {
    /// For each state, 0, or else its place counted from 1.
    ranks: [u16; 256],
    count: u16,
}

impl StateSet {
    pub fn of(states: impl IntoIterator<Item = u8>) -> Self {
        let mut set = Self { ranks: [0; 256], count: 0 };
        for state in states {
            if set.ranks[usize::from(state)] == 0 {
                set.count += 1;
                set.ranks[usize::from(state)] = set.count;
            }
        }
        set
    }

    pub fn members(&self) -> Vec<u8> {
        let mut members = Vec::from_iter((0..=255).filter(|&state| self.ranks[usize::from(state)] != 0));
        members.sort_by_key(|&state| self.ranks[usize::from(state)]);
        members
    }

    pub fn only_member(&self) -> Option<u8> {
        (self.count == 1).then(|| self.ranks.iter().position(|&rank| rank != 0))?.map(|state| state as u8)
    }
}

/// The most variables that nine cells and a result can each use twice.
pub const MOST_BOUND: usize = 5;

/// What a line asks of one cell.
#[derive(Clone, Copy, Default)]
pub struct Term {
    /// Which of the table's sets the state must be in.
    pub set: u32,
    /// The number of its variable, if the line uses that more than once and so binds it to one value. Golly tries the
    /// values with the name that sorts last changing slowest, so that name is number 0.
    pub bound: Option<u8>,
}

#[derive(Clone, Copy)]
pub enum Output {
    State(u8),
    Bound(u8),
}

pub struct Transition {
    pub center: Term,
    /// Under `permute`, the bound ones come first.
    pub neighbors: [Term; 8],
    pub output: Output,
}

pub enum Symmetries {
    /// For each, the neighbour that each term applies to.
    Listed(Vec<Vec<usize>>),
    Permute,
}

/// The rank and the state of each bound variable. Of two that match, the lesser comes first.
type Values = [(u16, u8); MOST_BOUND];

impl Transition {
    pub fn apply(&self, sets: &[StateSet], symmetries: &Symmetries, state: u8, neighbors: &[u8]) -> Option<u8> {
        let values = bind(sets, Values::default(), self.center, state)?;
        let terms = &self.neighbors[..neighbors.len()];
        let values = match symmetries {
            Symmetries::Listed(orders) => {
                let matches = |order: &Vec<usize>| {
                    terms
                        .iter()
                        .zip(order)
                        .try_fold(values, |values, (&term, &at)| bind(sets, values, term, neighbors[at]))
                };
                orders.iter().filter_map(matches).min()
            }
            Symmetries::Permute => Assignment { sets, terms, neighbors, dead_ends: [false; 256] }.best(values, 0),
        }?;
        Some(match self.output {
            Output::State(state) => state,
            Output::Bound(variable) => values[usize::from(variable)].1,
        })
    }
}

fn bind(sets: &[StateSet], mut values: Values, term: Term, state: u8) -> Option<Values> {
    let rank = Some(sets[term.set as usize].ranks[usize::from(state)]).filter(|&rank| rank != 0)?;
    if let Some(variable) = term.bound {
        let earlier = std::mem::replace(&mut values[usize::from(variable)], (rank, state));
        (earlier.0 == 0 || earlier.0 == rank).then_some(())?;
    }
    Some(values)
}

/// A search for a neighbour of its own for each term.
struct Assignment<'a> {
    sets: &'a [StateSet],
    terms: &'a [Term],
    neighbors: &'a [u8],
    /// The sets of used neighbours that leave no way to match the free terms.
    dead_ends: [bool; 256],
}

impl Assignment<'_> {
    fn best(&mut self, values: Values, used: usize) -> Option<Values> {
        let Some(&term) = self.terms.get(used.count_ones() as usize) else { return Some(values) };
        let is_free = term.bound.is_none();
        if is_free && std::mem::replace(&mut self.dead_ends[used], true) {
            return None;
        }
        let neighbors = self.neighbors;
        let is_unused = |at: &usize| used >> at & 1 == 0;
        let is_first_of_state =
            |&at: &usize| (0..at).filter(is_unused).all(|earlier| neighbors[earlier] != neighbors[at]);
        let choices = (0..neighbors.len()).filter(is_unused).filter(is_first_of_state);
        let mut matches =
            choices.filter_map(|at| self.best(bind(self.sets, values, term, neighbors[at])?, used | 1 << at));
        let best = if is_free { matches.next() } else { matches.min() };
        self.dead_ends[used] = is_free && best.is_none();
        best
    }
}
