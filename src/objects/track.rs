//! Where an object can be at any later time, and whether two can ever meet.

use super::{Area, Motion};

/// Two cells can share a neighbour up to two cells apart. The rest allows for rounding.
const REACH: f64 = 2.01;

/// A box that glides at a steady velocity, and holds an object at every generation.
#[derive(Clone, Copy)]
pub(crate) struct Track {
    low: [f64; 2],
    high: [f64; 2],
    velocity: [f64; 2],
}

impl Track {
    /// The track of something that lies in `area` after `age` generations.
    pub fn new(area: Area, age: u64, motion: Motion) -> Self {
        let low = [area.left as f64, area.top as f64];
        let high = [area.right as f64, area.bottom as f64];
        Self { low, high, velocity: motion.velocity() }.delayed(age)
    }

    /// The same path, begun so many generations later.
    pub fn delayed(self, generations: u64) -> Self {
        self.shifted(self.velocity.map(|speed| -speed * generations as f64))
    }

    pub fn moved(self, dx: i64, dy: i64) -> Self {
        self.shifted([dx as f64, dy as f64])
    }

    fn shifted(self, by: [f64; 2]) -> Self {
        let shift = |corner: [f64; 2]| [corner[0] + by[0], corner[1] + by[1]];
        Self { low: shift(self.low), high: shift(self.high), ..self }
    }

    /// The track that holds two of the same velocity.
    pub fn with(self, other: Self) -> Self {
        let low = [0, 1].map(|axis| self.low[axis].min(other.low[axis]));
        Self { low, high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])), ..self }
    }

    /// This track, taken to be everywhere along the chosen axes.
    pub fn spread(mut self, axes: [bool; 2]) -> Self {
        for axis in (0..2).filter(|&axis| axes[axis]) {
            self.low[axis] = f64::NEG_INFINITY;
            self.high[axis] = f64::INFINITY;
        }
        self
    }

    /// The cells that it may cover from one generation until some generations later.
    pub fn area_during(&self, from: u64, generations: u64) -> Area {
        let at = |generation: u64| self.shifted(self.velocity.map(|speed| speed * generation as f64));
        let Self { low, high, .. } = at(from).with(at(from + generations));
        // A cast rounds towards zero, and is far quicker than `floor` and `ceil` are without SSE4.
        let down = |at: f64| at as i64 - i64::from(at < 0.0);
        let [left, top] = low.map(down);
        let [right, bottom] = high.map(|at| down(at) + 1);
        Area { left, top, right, bottom }
    }

    /// Whether the two come within reach of each other at or after a generation.
    pub fn meets(&self, other: &Self, from: u64) -> bool {
        let mut first = from as f64;
        let mut last = f64::INFINITY;
        for axis in 0..2 {
            // They are in reach while `closing * time` lies between these two.
            let near = other.low[axis] - self.high[axis] - REACH;
            let far = other.high[axis] - self.low[axis] + REACH;
            let closing = self.velocity[axis] - other.velocity[axis];
            if closing != 0.0 {
                let a = near / closing;
                let b = far / closing;
                first = first.max(a.min(b));
                last = last.min(a.max(b));
            } else if near > 0.0 || far < 0.0 {
                return false;
            }
        }
        first <= last
    }

    /// Whether it is a box like the other's, on the same path and later.
    pub fn follows(&self, other: &Self) -> bool {
        const ROUNDING: f64 = 1e-3;
        let axis = usize::from(self.velocity[0] == 0.0);
        let lag = (other.low[axis] - self.low[axis]) / self.velocity[axis];
        let later = self.shifted(self.velocity.map(|speed| speed * lag));
        let is_near = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) < ROUNDING;
        let is_same_box = is_near(later.low, other.low) && is_near(later.high, other.high);
        self.velocity == other.velocity && lag >= 1.0 && is_same_box
    }

    /// Whether the paths cross ahead of both, whenever each gets there.
    pub fn crosses_ahead(&self, other: &Self) -> bool {
        let cross = |a: [f64; 2], b: [f64; 2]| a[0] * b[1] - a[1] * b[0];
        let between = [0, 1].map(|axis| other.low[axis] - self.low[axis]);
        let turn = cross(self.velocity, other.velocity);
        cross(between, other.velocity) * turn > 0.0 && cross(between, self.velocity) * turn > 0.0
    }
}
