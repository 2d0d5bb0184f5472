//! Grids with walls, and tubes. Before each jump, such a world is *unfolded* into a square of the plane in which its cells
//! fare the same. Afterwards they are cut out again.
//!
//! A tube becomes copies of itself, side by side. A wall is a state of its own, which in leaves of bits takes one more plane.

use num_bigint::BigInt;

use crate::engine::World;
use crate::kernel::Kernel;
use crate::limits::outgrown;
use crate::pattern::layers_for_states;
use crate::platform::Instant;
use crate::{Edges, Pattern, Rect, Result, Rule, Topology};

pub struct Grid {
    topology: Topology,
    pub wall_state: Option<u8>,
    /// The present cells. Those in the store are only for the jump under way.
    pattern: Pattern,
    /// On a tube, the copies that have been made so far, and how far they reach each way.
    copies: Option<(Pattern, [BigInt; 2])>,
    /// The length of that jump.
    pub unfolded_for: Option<BigInt>,
}

/// There is none if the rule leaves no room for it.
fn wall_state(rule: &Rule) -> Option<u8> {
    let own_plane = 1 + (1 << (layers_for_states(rule.states()) - 1));
    if Kernel::can_run(rule) { own_plane } else { rule.states() }.try_into().ok()
}

impl Grid {
    /// Copies of a torus would line up with the tree in too many ways, and those of a twisted grid do not fit together.
    pub fn can_unfold(world: &World) -> bool {
        match world.topology.edges() {
            Edges::Dead => wall_state(&world.rule).is_some(),
            _ => !world.topology.is_bounded() && world.topology.wraps().contains(&true),
        }
    }

    /// The plane needs none.
    pub fn of(world: &World) -> Option<Self> {
        let topology = world.topology;
        (!topology.is_plane()).then(|| Self {
            topology,
            wall_state: wall_state(&world.rule).filter(|_| topology.edges() == Edges::Dead),
            pattern: Pattern::default(),
            copies: None,
            unfolded_for: None,
        })
    }

    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    pub fn set_pattern(&mut self, pattern: Pattern) {
        self.pattern = pattern;
        self.copies = None;
        self.unfolded_for = None;
    }

    /// The part of the grid that has cells.
    pub fn area(&self) -> Option<Rect> {
        self.pattern.bounds().map(|bounds| Rect::of_grid(self.topology, &bounds))
    }

    /// Fills at least a square, whose middle half holds [`Self::area`]. After the deadline, the next call goes on.
    pub fn unfolded(&mut self, square: &Rect, budget: u64, deadline: Instant) -> Result<Option<Pattern>> {
        if let Some(state) = self.wall_state {
            let outside =
                Pattern::filled(square, state).difference(&Pattern::filled(&Rect::of_grid(self.topology, square), 1));
            return Ok(Some(outside.union(&self.pattern)));
        }
        let [width, height] = [self.topology.width(), self.topology.height()].map(|side| side.unwrap_or(0));
        let side_bits = (width + height).ilog2() + 1;
        let first = || (self.pattern.clone(), [width, height].map(BigInt::from));
        let (mut copies, mut span) = self.copies.take().unwrap_or_else(first);
        while (&span[0]).max(&span[1]) < &(square.width() * 2) {
            copies = copies.union(&copies.moved(&span[0], &span[1]));
            span = span.map(|side| side * 2);
            // Counting takes longer than copying. Once the copies have lain on the tree in every way, they grow slowly.
            let doublings = span[0].bits() + span[1].bits() - u64::from(side_bits);
            if (doublings <= side_bits.into() || doublings.is_power_of_two()) && copies.memory() > budget / 4 {
                return Err(outgrown(budget));
            }
            if Instant::now() >= deadline {
                self.copies = Some((copies, span));
                return Ok(None);
            }
        }
        Ok(Some(copies.moved(&(-&span[0] / 2), &(-&span[1] / 2))))
    }

    /// Takes the cells from the square that a jump has left.
    pub fn fold(&mut self, unfolded: &Pattern) {
        let cut_out = |all| unfolded.crop(&Rect::of_grid(self.topology, &all));
        self.set_pattern(unfolded.bounds().map_or_else(Pattern::default, cut_out));
    }
}
