//! Decides, from measured times alone, when tiles and HashLife should change places.
//!
//! The tiles' cost for a generation is steady, and quick to measure. HashLife's is not: it may lose for a while and then
//! win by any factor. So HashLife runs on credit. It is charged for its time, and paid what the tiles would have taken
//! for the generations that it delivers. It gets a turn when a small share of the time so far, or of the time that the
//! tiles still need, adds up to a worthwhile loan; and it loses the turn when the loan is spent.

use std::time::Duration;

use super::Engine;
use crate::Pattern;

/// The share of the tiles' past time that may be lost on trials of HashLife, and the share of their future time.
const OF_PAST: f64 = 1.0 / 16.0;
const OF_FUTURE: f64 = 1.0 / 32.0;

/// However hopeless the tiles are, the losses are at most this many times their time, so they still get turns.
const MOST_FOR_FUTURE: f64 = 8.0;

const LEAST_LOAN: f64 = 0.002;

/// A guess at the tiles' seconds for a generation of one block, until they have run.
const SECONDS_PER_BLOCK: f64 = 5e-9;

/// All times are in seconds.
#[derive(Debug, Default)]
pub(crate) struct Referee {
    tile_time: f64,
    /// The tiles' recent time and generations. Older ones fade.
    recent: (f64, f64),
    guessed_cost: f64,
    /// All the loans so far, and the last of them.
    lent: f64,
    loan: f64,
    credit: f64,
    /// The time since the last switch, and what that took.
    turn_time: f64,
    switch_time: f64,
    /// Whether an engine has run out of memory since the last progress.
    rescued: bool,
}

impl Referee {
    pub fn new(pattern: &Pattern) -> Self {
        let blocks = pattern.block_count() as f64;
        // Even to lay a pattern out on tiles takes as long as some hundred generations.
        let loan = LEAST_LOAN.max(4000.0 * blocks * SECONDS_PER_BLOCK);
        Self { guessed_cost: blocks * SECONDS_PER_BLOCK, credit: loan, ..Self::default() }
    }

    /// A large pattern that mostly repeats itself is not worth laying out.
    pub fn starts_on_tiles(pattern: &Pattern) -> bool {
        let blocks = pattern.block_count();
        blocks <= 1024 || pattern.memory() / crate::pattern::LEAF_BYTES > blocks / 2
    }

    fn tile_cost(&self) -> f64 {
        if self.recent.1 > 0.0 { self.recent.0 / self.recent.1 } else { self.guessed_cost }
    }

    /// How long an engine should run before the next decision.
    pub fn next_look(&self) -> Duration {
        Duration::from_secs_f64((self.turn_time / 4.0).clamp(LEAST_LOAN / 8.0, 1.0))
    }

    pub fn record(&mut self, engine: Engine, generations: f64, time: Duration) {
        let time = time.as_secs_f64();
        self.turn_time += time;
        self.rescued &= generations == 0.0;
        if engine == Engine::Tiles {
            self.tile_time += time;
            self.recent = (self.recent.0 / 2.0 + time, self.recent.1 / 2.0 + generations);
        } else {
            // Old winnings must not cover losses for ever, but a jump may take as long as all before it, and more.
            let most = self.credit.max(self.loan + 8.0 * self.turn_time);
            self.credit = (self.credit - time + generations * self.tile_cost()).min(most);
        }
    }

    pub fn calls_for_switch(&mut self, engine: Engine, remaining: f64) -> bool {
        if engine == Engine::HashLife {
            return self.credit < 0.0;
        }
        let future = remaining * self.tile_cost();
        let loan = self.tile_time * OF_PAST + (future * OF_FUTURE).min(self.tile_time * MOST_FOR_FUTURE) - self.lent;
        // Trials get longer, or else a slow start would never be got over.
        let least = LEAST_LOAN.max(2.0 * self.loan).max(4.0 * self.switch_time);
        let worthwhile =
            loan >= least && future > 4.0 * loan && self.turn_time >= self.switch_time.max(LEAST_LOAN / 2.0);
        if worthwhile {
            (self.lent, self.loan, self.credit) = (self.lent + loan, loan, loan);
        }
        worthwhile
    }

    /// `engine` holds the cells now.
    pub fn record_switch(&mut self, engine: Engine, succeeded: bool, time: Duration) {
        self.switch_time = time.as_secs_f64();
        if engine == Engine::HashLife && (!succeeded || self.rescued) {
            // The tiles have no room, so there is no point in asking them again soon.
            self.credit = 16.0 * (self.turn_time + self.switch_time);
        }
        if succeeded {
            self.turn_time = 0.0;
            if engine == Engine::Tiles {
                (self.guessed_cost, self.recent) = (self.tile_cost(), (0.0, 0.0));
            }
        }
    }

    /// Whether the other engine may take over from one that is out of memory. It may not if it has just failed too.
    pub fn allows_rescue(&mut self) -> bool {
        !std::mem::replace(&mut self.rescued, true)
    }
}
