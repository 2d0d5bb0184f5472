//! Decides when a *flat* engine and an *adaptive* one should change places. It reads no clock: its answers follow from the
//! times that it is told.
//!
//! The flat engine's time for a generation is steady, and quick to measure. The adaptive one's is not. HashLife may lose
//! for a while, as it fills its cache, and then win by any factor. Beside the dense engine, the tiles win if enough of them
//! sleep. The only way to find out is a *trial*, for which the adaptive engine gets an *allowance* of time. Its running
//! time counts against that, and each generation that it delivers adds back what the flat engine would have taken. The
//! trial ends when nothing is left.
//!
//! All allowances together are kept to a share of the flat engine's time so far, plus a share of the time that it still
//! needs. That bounds what is lost when the adaptive engine never wins.

#[cfg(test)]
mod tests;

use std::time::Duration;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::pattern::LEAF_BYTES;
use crate::{Pattern, Rect, Topology};

/// The share of the flat engine's past time that may be lost on trials, and the share of its future time. HashLife wins
/// on most patterns that people build, given a few of their periods, and seldom on a random one.
const OF_PAST: f64 = 1.0 / 32.0;
const OF_FUTURE: f64 = 1.0 / 8.0;
const OF_RANDOM_FUTURE: f64 = 1.0 / 64.0;

/// However long the future is, its share is at most this many times the past, so that the flat engine still gets turns.
const MOST_FOR_FUTURE: f64 = 32.0;

// The rest are counted in the operations of `platform::seconds_per_operation`, which take about a nanosecond each.

/// A pattern that was built, with this many cells or more, may take a larger share of a short run, up to this time.
const BUILT_FROM: f64 = 500.0;
const OF_SHORT_FUTURE: f64 = 1.0 / 3.0;
const LONGEST_SHORT_TRIAL: f64 = 7e6;
/// A shorter trial would show nothing.
const SHORTEST_TRIAL: f64 = 5e5;
/// The longest allowance before the flat engine has been timed.
const LONGEST_FIRST_TRIAL: f64 = 2.5e7;
/// Guesses at the flat engine's cost for a block of 64x64 cells: for one generation, and for laying it out.
const BLOCK_STEP: f64 = 6.25;
const BLOCK_LAYOUT: f64 = 3750.0;
/// For a block of bytes, of which a tenth are awake.
const BYTE_BLOCK_STEP: f64 = 600.0;

/// A guess at what it costs for each live cell to time the tiles on a copy of the pattern.
const PROBE_PER_CELL: f64 = 60.0;

/// Nothing can pause while that copy is made, so a larger pattern has none.
const MOST_CELLS_PROBED: f64 = 1e6;

/// The share of a trial's time that may go on such probes.
const FOR_PROBES: f64 = 1.0 / 16.0;

/// While HashLife leads by this factor, it is neither probed nor held to short jumps.
const SAFE_LEAD: f64 = 4.0;

/// A grid starts on the dense engine unless it has this many blocks for each one with cells.
const SPARSE_FROM: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Flat,
    Adaptive,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FlatEngine {
    Tiles,
    ByteTiles,
    Dense(Topology),
}

/// All times are in seconds.
#[derive(Default)]
pub(super) struct Chooser {
    pub starts_flat: bool,
    /// Of the flat engine's future time, which trials may take.
    share_of_future: f64,
    shortest_trial: f64,
    longest_short_trial: f64,
    /// Those done so far, by either engine.
    generations: f64,
    /// What the flat engine has taken, and what it would have taken for all the generations so far.
    flat_time: f64,
    time_if_all_flat: f64,
    /// Its last few times for a generation. The least counts, because the others may include an interruption.
    flat_costs: [f64; 3],
    /// During a trial the tiles' costs follow the population. This is the last one counted, and when in the turn that was.
    follows_population: bool,
    population: f64,
    counted_at: f64,
    /// Most of a population may be asleep, so the cost is measured again now and then. This is the last measure, and the
    /// time in the turn and the generation at which it was taken.
    measured_cost: f64,
    measured_at: (f64, f64),
    probe_time_per_cell: f64,
    /// The generations that were left at the last decision, and at the start of that advance.
    remaining: f64,
    advance_length: f64,
    /// The sum of all allowances, the present or last one, and what is left of that.
    all_allowances: f64,
    allowance: f64,
    allowance_left: f64,
    /// A *turn* lasts from one switch to the next. This is its time so far, and what the switch took.
    turn_time: f64,
    switch_time: f64,
    /// The generations before that switch.
    turn_began_at: f64,
    /// Whether an engine has run out of memory since the last progress.
    has_fallen_back: bool,
    flat_lacks_room: bool,
}

impl Chooser {
    /// `remaining` is the length of the first advance, and `operation` the seconds that one takes on this machine.
    pub fn new(pattern: &Pattern, flat: FlatEngine, remaining: &BigInt, operation: f64) -> Self {
        let dense_grid = if let FlatEngine::Dense(grid) = flat { Some(grid) } else { None };
        let block_step = if flat == FlatEngine::ByteTiles { BYTE_BLOCK_STEP } else { BLOCK_STEP };
        let blocks = pattern.block_count();
        let bounds = pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, 1, 1));
        let area_of = |rect: &Rect| as_float(&(rect.width() * rect.height()));
        let dense_blocks = dense_grid.map(|grid| {
            let with_margins = Rect::new(0, 0, bounds.width() + 128, bounds.height() + 128);
            area_of(&Rect::of_grid(grid, &with_margins)) / 4096.0
        });
        let flat_cost = dense_blocks.unwrap_or(blocks as f64) * block_step * operation;
        // A large pattern that mostly repeats itself is not worth laying out, and nor is any before a very long jump.
        let repeats = blocks > 1024 && pattern.memory() / LEAF_BYTES <= blocks / 2;
        let population = as_float(&pattern.population());
        let area = area_of(&bounds);
        let looks_random = !repeats && population >= 1000.0 && population >= area.min(4096.0 * blocks as f64) / 5.0;
        let looks_built = !looks_random && population >= BUILT_FROM;
        let share_of_future = if looks_random { OF_RANDOM_FUTURE } else { OF_FUTURE };
        let affordable = as_float(remaining) * flat_cost * share_of_future;
        let least = SHORTEST_TRIAL.max(8.0 * blocks as f64 * BLOCK_LAYOUT) * operation;
        let starts_flat =
            dense_blocks.map_or(!repeats && affordable < least, |all| all < SPARSE_FROM * blocks.max(1) as f64);
        let allowance_left = least.max(affordable.min(LONGEST_FIRST_TRIAL * operation));
        Self {
            starts_flat,
            share_of_future,
            shortest_trial: SHORTEST_TRIAL * operation,
            longest_short_trial: if looks_built { LONGEST_SHORT_TRIAL * operation } else { 0.0 },
            flat_costs: [flat_cost; 3],
            measured_cost: flat_cost,
            probe_time_per_cell: PROBE_PER_CELL * operation,
            follows_population: dense_grid.is_none(),
            population,
            allowance: if starts_flat { 0.0 } else { allowance_left },
            allowance_left,
            all_allowances: if starts_flat { 0.0 } else { allowance_left },
            ..Self::default()
        }
    }

    /// A switch reads the cells out of one engine and lays them out in another, so it takes at least twice as long.
    pub fn record_start(&mut self, time: Duration) {
        self.switch_time = 2.0 * time.as_secs_f64();
    }

    fn flat_cost(&self) -> f64 {
        self.flat_costs.into_iter().fold(f64::MAX, f64::min)
    }

    /// What the flat engine would take for the remaining generations. If its cost has been growing, it is taken to grow
    /// on, as a power of the generation, though no faster than in proportion.
    fn flat_future(&self) -> f64 {
        let past = self.generations.max(1.0);
        let growth = self.flat_cost() * past / self.time_if_all_flat.max(self.shortest_trial / 4.0) - 1.0;
        self.remaining * self.flat_cost() * (1.0 + self.remaining / past / 2.0).powf(growth.clamp(0.0, 1.0))
    }

    /// How long an engine should run before the next decision.
    pub fn until_next_decision(&self) -> Duration {
        Duration::from_secs_f64(self.turn_time.max(self.shortest_trial) / 8.0)
    }

    pub fn record(&mut self, role: Role, done: &BigInt, time: Duration, population: impl FnOnce() -> BigInt) {
        let generations = as_float(done);
        let time = time.as_secs_f64();
        self.turn_time += time;
        self.generations += generations;
        self.has_fallen_back &= generations == 0.0;
        if role == Role::Flat {
            self.flat_time += time;
            self.time_if_all_flat += time;
            self.flat_costs = [time / generations.max(1.0), self.flat_costs[0], self.flat_costs[1]];
            self.measured_cost = self.flat_cost();
            return;
        }
        if self.follows_population && generations > 0.0 && self.turn_time > 1.5 * self.counted_at {
            let population = as_float(&population());
            self.flat_costs = [self.flat_cost() * (population / self.population.max(1.0)); 3];
            self.population = population;
            self.counted_at = self.turn_time;
        }
        let saved = generations * self.flat_cost();
        self.time_if_all_flat += saved;
        // Old savings must not cover losses for long.
        let most = self.allowance_left.max(self.allowance + self.turn_time / 4.0);
        self.allowance_left = (self.allowance_left - time + saved).min(most);
    }

    /// A jump that turns out slow is lost whole. So until HashLife has a safe lead, it gets only a power of two of
    /// generations at a time, which the flat engine would do in part of the allowance.
    pub fn longest_jump(&self, role: Role) -> Option<BigInt> {
        let is_close = (self.generations - self.turn_began_at) * self.flat_cost() < SAFE_LEAD * self.turn_time;
        let generations = self.allowance.max(self.turn_time / 4.0) / 4.0 / self.flat_cost();
        let bits = generations.log2().clamp(6.0, 1024.0) as u32;
        (role == Role::Adaptive && self.follows_population && is_close && !self.flat_lacks_room)
            .then(|| BigInt::from(1) << bits)
    }

    /// How long the flat engine should be timed for, on a copy of the cells, if that is due.
    pub fn calls_for_probe(&self, role: Role) -> Option<Duration> {
        let (time, generations) = (self.turn_time - self.measured_at.0, self.generations - self.measured_at.1);
        let is_due = time >= self.measured_at.0.max(4.0 * self.shortest_trial)
            && self.population <= MOST_CELLS_PROBED
            && time * FOR_PROBES >= self.population * self.probe_time_per_cell
            && generations * self.measured_cost < SAFE_LEAD * time;
        (role == Role::Adaptive && self.follows_population && is_due)
            .then(|| Duration::from_secs_f64(time * FOR_PROBES / 8.0))
    }

    /// There is no outcome if the flat engine had no room.
    pub fn record_probe(&mut self, outcome: Option<(BigInt, Duration)>) {
        self.measured_at = (self.turn_time, self.generations);
        if let Some((done, time)) = outcome {
            self.measured_cost = time.as_secs_f64() / as_float(&done).max(1.0);
            self.flat_costs = [self.measured_cost; 3];
        }
    }

    /// `under_way` is the length of the jump that HashLife is in the middle of. It may finish one that could yet pay.
    pub fn calls_for_switch(&mut self, role: Role, remaining: &BigInt, under_way: Option<&BigInt>) -> bool {
        self.note_remaining(as_float(remaining));
        let future = self.flat_future();
        let most = future * OF_SHORT_FUTURE;
        let for_future = (future * self.share_of_future)
            .max(most.min(self.longest_short_trial))
            .min(self.flat_time * MOST_FOR_FUTURE);
        let available = (self.flat_time * OF_PAST + for_future - self.all_allowances).min(most);
        if role == Role::Adaptive {
            // A pattern that has grown since the trial began may deserve a longer one.
            let shortfall = -self.allowance_left - under_way.map_or(0.0, as_float) * self.flat_cost();
            if shortfall > 0.0 && available >= shortfall {
                self.allow(available);
            }
            return shortfall > available.max(0.0);
        }
        // Each trial is at least twice as long as the last, or else a slow start would never be got over.
        let least = self.shortest_trial.max(2.0 * self.allowance).max(2.0 * self.switch_time);
        let is_worth_trying = available >= least && self.turn_time >= self.switch_time.max(self.shortest_trial / 2.0);
        if is_worth_trying {
            self.allowance = 0.0;
            self.allowance_left = 0.0;
            self.allow(available);
        }
        is_worth_trying
    }

    fn allow(&mut self, time: f64) {
        self.all_allowances += time;
        self.allowance += time;
        self.allowance_left += time;
    }

    /// An advance that is much longer than the last deserves trials of its own, whatever became of earlier ones.
    fn note_remaining(&mut self, remaining: f64) {
        if remaining > std::mem::replace(&mut self.remaining, remaining)
            && remaining > 2.0 * std::mem::replace(&mut self.advance_length, remaining)
        {
            self.all_allowances = self.flat_time * OF_PAST;
            self.allowance = 0.0;
        }
    }

    /// The engine with this role holds the cells now.
    pub fn record_switch(&mut self, role: Role, succeeded: bool, time: Duration, population: &BigInt) {
        self.switch_time = time.as_secs_f64();
        self.flat_lacks_room = role == Role::Adaptive && (!succeeded || self.has_fallen_back);
        if role == Role::Flat {
            // A failed trial has cost its overrun and two switches, on top of its allowance.
            self.all_allowances += (-self.allowance_left).max(0.0) + 2.0 * self.switch_time;
        } else if self.flat_lacks_room {
            // There is no point in asking it again soon.
            self.allowance_left = 16.0 * (self.turn_time + self.switch_time);
        }
        if succeeded {
            self.turn_time = 0.0;
            self.turn_began_at = self.generations;
            self.population = as_float(population);
            self.counted_at = 0.0;
            self.measured_at = (0.0, self.generations);
        }
    }

    /// Whether the other engine may take over from one that is out of memory. It may not if it has just failed too.
    pub fn allows_fallback(&mut self) -> bool {
        !std::mem::replace(&mut self.has_fallen_back, true)
    }
}

/// Large enough to win any comparison, and small enough that products stay finite.
fn as_float(number: &BigInt) -> f64 {
    number.to_f64().map_or(1e100, |number| number.min(1e100))
}
