//! How a table of blocks answers what is asked of any rule.

use std::fmt;

use super::{BlockRule, birth_survival, map, wolfram, words};
use crate::rule::neighborhood::{CENTER, bit_at};
use crate::rule::symmetry::IDENTITY;
use crate::rule::{Capabilities, Fate, Neighborhood, Offset, Symmetry};

impl Capabilities for BlockRule {
    fn states(&self) -> u16 {
        self.states
    }

    fn offsets(&self) -> &[Offset] {
        self.neighborhood.wide_offsets()
    }

    fn next_state(&self, state: u8, neighbors: &[u8]) -> u8 {
        self.state_after(state, self.block(state, neighbors))
    }

    fn describe(&self) -> String {
        words::describe(self)
    }

    fn next_uniform_state(&self, state: u8) -> u8 {
        self.next_state(state, &[state; 8])
    }

    fn is_live(&self, state: u8) -> bool {
        state == 1
    }

    fn neighborhood(&self) -> Neighborhood {
        self.neighborhood
    }

    /// There are up to 8 on squares and 12 on hexagons.
    fn symmetries(&self) -> Vec<Symmetry> {
        let preserves_rule = |&[a, b, c, d]: &Symmetry| {
            let moved = |&(x, y): &Offset| (bit_at((x, y)), bit_at((a * x + b * y, c * x + d * y)));
            let moves: Vec<(u16, u16)> = self.offsets().iter().map(moved).collect();
            (0..512).all(|block: u16| {
                let images = moves.iter().filter(|(from, _)| block & from != 0).map(|(_, to)| to);
                self.lives(block) == self.lives(images.fold(block & CENTER, |image, to| image | to))
            })
        };
        let hexagonal = self.neighborhood == Neighborhood::Hexagonal;
        let turn = |&[a, b, c, d]: &Symmetry| Some(if hexagonal { [a - c, b - d, a, b] } else { [-c, -d, a, b] });
        let turns = std::iter::successors(Some(IDENTITY), turn).take(if hexagonal { 6 } else { 4 });
        turns.flat_map(|[a, b, c, d]| [[a, b, c, d], [c, d, a, b]]).filter(preserves_rule).collect()
    }

    /// Golly reads hexagonal letters only as a MAP table.
    fn spelling_in_files(&self) -> String {
        let needs_table = self.neighborhood == Neighborhood::Hexagonal && self.counts().is_none();
        if needs_table { map::write(self) } else { self.to_string() }
    }

    fn fate(&self, state: u8, neighbors: &[u8]) -> Fate {
        let block = self.block(state, neighbors);
        let count = (block & !CENTER).count_ones();
        let survivable = self.sometimes[1];
        match Fate::between(state == 1, self.lives(block)) {
            _ if state > 1 => Fate::Fades,
            Fate::Dies if survivable != 0 && count < survivable.trailing_zeros() => Fate::DiesOfLoneliness,
            Fate::Dies if survivable != 0 && count > survivable.ilog2() => Fate::DiesOfOvercrowding,
            fate => fate,
        }
    }

    fn reason(&self, state: u8, neighbors: &[u8]) -> String {
        words::reason(self, state, self.block(state, neighbors))
    }
}

impl fmt::Display for BlockRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelling = birth_survival::write(self).or_else(|| Some(format!("W{}", wolfram::number(self)?)));
        f.write_str(&spelling.unwrap_or_else(|| map::write(self)))
    }
}
