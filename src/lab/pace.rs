//! How fast a run goes, and the guard that keeps it from flashing.

use std::time::Duration;

use serde::Deserialize;

use super::board::Board;
use crate::BigInt;

/// A flash is a swing to light and a swing back, and three in a second is the most that is thought safe.
const GUARDED_FPS: f64 = 3.0;
/// The share of the view that must light up or go dark at once, to count as a swing.
const LEAST_SWING: f64 = 0.06;
const SWINGS_TO_SLOW: u8 = 2;
const CALM_FRAMES_TO_RESUME: u8 = 8;

#[derive(Clone, Copy, Deserialize)]
pub struct Pace {
    pub fps: f64,
    /// Generations for each frame.
    pub stride: u32,
    /// Whether the stride grows with the generation, so that the generation grows exponentially.
    pub doubling: bool,
    pub guard: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { fps: 20.0, stride: 1, doubling: false, guard: true }
    }
}

impl Pace {
    /// The generations of the next frame, when the run is `age` generations old.
    pub fn stride(&self, board: &Board, age: &BigInt) -> BigInt {
        let stride = if self.doubling { BigInt::from(1) << age.bits().saturating_sub(4) } else { self.stride.into() };
        if stride.bit(0) && self.skips_odd_generations(board) { stride + 1 } else { stride }
    }

    fn skips_odd_generations(&self, board: &Board) -> bool {
        self.guard && board.topology.is_bounded() && board.rule.births_from_nothing()
    }

    pub fn period(&self, guard: &FlashGuard) -> Duration {
        Duration::from_secs_f64(1.0 / self.guarded_fps(guard))
    }

    pub fn guarded_fps(&self, guard: &FlashGuard) -> f64 {
        if self.is_slowed(guard) { GUARDED_FPS } else { self.fps }
    }

    fn is_slowed(&self, guard: &FlashGuard) -> bool {
        self.guard && self.fps > GUARDED_FPS && guard.swings >= SWINGS_TO_SLOW
    }

    /// What the guard is doing, for the user.
    pub fn guard_notice(&self, board: &Board, guard: &FlashGuard) -> Option<&'static str> {
        if self.is_slowed(guard) {
            Some("This pattern flashes, so the guard against flashing has slowed it down.")
        } else {
            let skipping = self.skips_odd_generations(board) && self.stride % 2 == 1 && !self.doubling;
            skipping.then_some("This rule can flash, so the guard against flashing shows every second generation.")
        }
    }
}

/// Watches the brightness of the frames of a run for swings back and forth.
#[derive(Default)]
pub struct FlashGuard {
    brightness: Option<f64>,
    last_swing: f64,
    swings: u8,
    calm_frames: u8,
}

impl FlashGuard {
    /// `brightness` is the share of the view that is lit.
    pub fn observe(&mut self, brightness: f64) {
        let swing = self.brightness.replace(brightness).map_or(0.0, |before| brightness - before);
        self.calm_frames = self.calm_frames.saturating_add(1);
        if swing.abs() >= LEAST_SWING {
            if swing * self.last_swing < 0.0 {
                self.swings = self.swings.saturating_add(1);
                self.calm_frames = 0;
            }
            self.last_swing = swing;
        }
        if self.calm_frames >= CALM_FRAMES_TO_RESUME {
            self.swings = 0;
        }
    }
}
