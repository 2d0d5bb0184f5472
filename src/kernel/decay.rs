//! The states of Generations rules, as bit planes.
//!
//! Plane 0 marks the cells in state 1, which are all that a circuit sees. The other planes hold a fading cell's age,
//! `state - 1`, in binary. A pattern's layers are the same, except that its layer 0 marks the fading cells too.

use super::Bits;
use crate::pattern::layers_for_states;

#[derive(Clone, Copy)]
pub(crate) struct Decay {
    planes: usize,
    last_age: u16,
}

impl Decay {
    pub fn new(states: u16) -> Self {
        Self { planes: layers_for_states(states), last_age: states - 2 }
    }

    pub fn planes(self) -> usize {
        self.planes
    }

    /// Completes a step of `count` vectors, whose old and new planes are `strides` apart. Plane 0 of `new` holds the
    /// circuit's verdicts. It is only for rules of more than two states.
    #[inline(always)]
    pub fn step<V: Bits>(self, old: &[V], new: &mut [V], strides: [usize; 2], count: usize) {
        // With a fixed number of planes the inner loops unroll. Most rules have at most nine states.
        match self.planes {
            2 => self.step_planes(2, old, new, strides, count),
            3 => self.step_planes(3, old, new, strides, count),
            4 => self.step_planes(4, old, new, strides, count),
            planes => self.step_planes(planes, old, new, strides, count),
        }
    }

    #[inline(always)]
    fn step_planes<V: Bits>(self, planes: usize, old: &[V], new: &mut [V], strides: [usize; 2], count: usize) {
        for at in 0..count {
            let mut fading = V::zero();
            let mut last = !V::zero();
            for plane in 1..planes {
                let digit = old[plane * strides[0] + at];
                fading = fading | digit;
                // No age is above the last, so only its set digits need checking.
                last = last & (digit | V::splat(u64::from(self.last_age >> (plane - 1) & 1).wrapping_sub(1)));
            }
            let mut carry = fading | (old[at] & !new[at]);
            new[at] = new[at] & !fading;
            for plane in 1..planes {
                let digit = old[plane * strides[0] + at];
                new[plane * strides[1] + at] = (digit ^ carry) & !last;
                carry = carry & digit;
            }
        }
    }
}
