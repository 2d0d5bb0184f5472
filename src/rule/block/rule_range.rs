//! The least and the greatest rule in which a pattern does just what it does in one rule.

use super::BlockRule;
use super::shapes::shapes;
use crate::rule::Neighborhood;
use crate::rule::neighborhood::CENTER;

/// The situations that some cells have been in.
pub(crate) struct Situations {
    neighborhood: Neighborhood,
    /// Whether each block was met.
    met: [bool; 512],
}

impl Situations {
    /// At first there is only empty space.
    pub fn new(rule: &BlockRule) -> Self {
        Self { neighborhood: rule.neighborhood, met: std::array::from_fn(|block| block == 0) }
    }

    pub fn add(&mut self, block: u16) {
        self.met[usize::from(block)] = true;
    }

    /// The range of the rules that count neighbours, unless one count has given both life and death.
    pub fn outer_totalistic_range(&self, rule: &BlockRule) -> Option<[BlockRule; 2]> {
        self.range(rule, &std::array::from_fn(|neighbors| neighbors.count_ones() as u16))
    }

    /// The same for the rules that tell shapes of neighbours apart.
    pub fn isotropic_range(&self, rule: &BlockRule) -> Option<[BlockRule; 2]> {
        let mut classes: [u16; 512] = std::array::from_fn(|neighbors| neighbors.count_ones() as u16);
        let all_shapes = (0..=self.neighborhood.size()).flat_map(|count| shapes(self.neighborhood, count));
        for (shape, class) in all_shapes.zip(9..) {
            shape.arrangements.into_iter().for_each(|neighbors| classes[usize::from(neighbors)] = class);
        }
        self.range(rule, &classes).filter(|_| self.neighborhood != Neighborhood::VonNeumann)
    }

    /// The range of the rules that treat all arrangements of neighbours alike that have the same one of `classes`.
    fn range(&self, rule: &BlockRule, classes: &[u16; 512]) -> Option<[BlockRule; 2]> {
        let condition =
            |is_alive: bool, neighbors: u16| 2 * usize::from(classes[usize::from(neighbors)]) + usize::from(is_alive);
        let mut outcomes = [None; 128];
        for block in (0..512).filter(|&block| self.met[usize::from(block)]) {
            let lives = rule.lives(block);
            if outcomes[condition(block & CENTER != 0, block & !CENTER)].replace(lives) == Some(!lives) {
                return None;
            }
        }
        let [least, greatest] = [false, true].map(|if_unmet| {
            let lives = |is_alive, neighbors| outcomes[condition(is_alive, neighbors)].unwrap_or(if_unmet);
            BlockRule::from_fn(self.neighborhood, rule.states, lives).ok()
        });
        Some([least?, greatest?])
    }
}
