//! Decides, from measured times, when tiles and HashLife should change places.
//!
//! The tiles' cost for a generation is steady, and quick to measure. HashLife's is not: it may lose for a while and then
//! win by any factor. So HashLife runs on credit. It is charged for its time, and paid what the tiles would have taken
//! for the generations that it delivers. It gets a turn when a share of the time so far, or of the time that the
//! tiles still need, adds up to a worthwhile loan; and it loses the turn when the loan is spent.

use std::time::Duration;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Engine;
use crate::Pattern;
use crate::pattern::LEAF_BYTES;

/// The share of the tiles' past time that may be lost on trials of HashLife, and the share of their future time.
/// HashLife wins on most patterns that people build, given a few of their periods, and seldom on a random one.
const OF_PAST: f64 = 1.0 / 16.0;
const OF_FUTURE: f64 = 1.0 / 5.0;
const OF_RANDOM_FUTURE: f64 = 1.0 / 64.0;

/// However hopeless the tiles are, the losses are at most this many times their time, so they still get turns.
const MOST_FOR_FUTURE: f64 = 32.0;

/// The least loan.
const LEAST_TIME: f64 = 0.0004;

/// The most that is lent before the tiles have run.
const MOST_AT_START: f64 = 0.02;

/// Guesses, until the tiles have run: their time for a generation of one block, and for laying it out.
const BLOCK_STEP_TIME: f64 = 5e-9;
const BLOCK_LAYOUT_TIME: f64 = 3e-6;

/// All times are in seconds.
#[derive(Debug, Default)]
pub(crate) struct Referee {
    starts_on_tiles: bool,
    share_of_future: f64,
    /// All generations so far, and what the tiles took or would have taken for them.
    generations: f64,
    worth: f64,
    tile_time: f64,
    /// The tiles' last few times for a generation. The least counts, because the others may include an interruption.
    tile_costs: [f64; 3],
    /// During HashLife's turn, those costs follow the population. This is the last one counted, and when that was.
    population: f64,
    counted_at: f64,
    /// The generations that were left at the last look, and at the start of that advance.
    remaining: f64,
    task: f64,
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
    /// `remaining` is the length of the first advance.
    pub fn new(pattern: &Pattern, remaining: &BigInt) -> Self {
        let blocks = pattern.block_count();
        let tile_cost = blocks as f64 * BLOCK_STEP_TIME;
        // A large pattern that mostly repeats itself is not worth laying out, and nor is any before a very long jump.
        let repeats = blocks > 1024 && pattern.memory() / LEAF_BYTES <= blocks / 2;
        let population = as_float(&pattern.population());
        let area = pattern.bounds().map_or(0.0, |bounds| as_float(&(bounds.width() * bounds.height())));
        let looks_random = !repeats && population >= 1000.0 && population >= area.min(4096.0 * blocks as f64) / 5.0;
        let share_of_future = if looks_random { OF_RANDOM_FUTURE } else { OF_FUTURE };
        let loan = as_float(remaining) * tile_cost * share_of_future;
        let least = LEAST_TIME.max(8.0 * blocks as f64 * BLOCK_LAYOUT_TIME);
        let starts_on_tiles = !repeats && loan < least;
        let credit = least.max(loan.min(MOST_AT_START));
        Self {
            starts_on_tiles,
            tile_costs: [tile_cost; 3],
            population,
            share_of_future,
            credit,
            lent: if starts_on_tiles { 0.0 } else { credit },
            ..Self::default()
        }
    }

    pub fn starts_on_tiles(&self) -> bool {
        self.starts_on_tiles
    }

    /// A switch reads the cells out of one engine and lays them out in another, so it takes at least twice as long.
    pub fn record_start(&mut self, time: Duration) {
        self.switch_time = 2.0 * time.as_secs_f64();
    }

    fn tile_cost(&self) -> f64 {
        self.tile_costs.into_iter().fold(f64::MAX, f64::min)
    }

    /// What the tiles would take for more generations. If their cost has been growing, it is taken to grow on, as a power
    /// of the generation, though no faster than in proportion.
    fn tile_future(&self, generations: f64) -> f64 {
        let past = self.generations.max(1.0);
        let growth = (self.tile_cost() * past / self.worth.max(LEAST_TIME / 4.0) - 1.0).clamp(0.0, 1.0);
        generations * self.tile_cost() * (1.0 + generations / past / 2.0).powf(growth)
    }

    /// How long an engine should run before the next decision.
    pub fn next_look(&self) -> Duration {
        Duration::from_secs_f64((self.turn_time / 8.0).clamp(LEAST_TIME / 8.0, 1.0))
    }

    pub fn record(
        &mut self,
        engine: Engine,
        generations: &BigInt,
        time: Duration,
        population: impl FnOnce() -> BigInt,
    ) {
        let generations = as_float(generations);
        let time = time.as_secs_f64();
        self.turn_time += time;
        self.generations += generations;
        self.rescued &= generations == 0.0;
        if engine == Engine::Tiles {
            self.tile_time = self.tile_time + time;
            self.worth = self.worth + time;
            self.tile_costs = [time / generations.max(1.0), self.tile_costs[0], self.tile_costs[1]];
            return;
        }
        if generations > 0.0 && self.turn_time > 1.5 * self.counted_at {
            let population = as_float(&population());
            self.tile_costs = [self.tile_cost() * (population / self.population.max(1.0)); 3];
            self.population = population;
            self.counted_at = self.turn_time;
        }
        self.worth += generations * self.tile_cost();
        // Old winnings must not cover losses for ever, but a jump may take as long as all before it, and more.
        let most = self.credit.max(self.loan + 8.0 * self.turn_time);
        self.credit = (self.credit - time + generations * self.tile_cost()).min(most);
    }

    /// `under_way` is the length of the jump that HashLife is in the middle of. It may finish one that could yet pay.
    pub fn calls_for_switch(&mut self, engine: Engine, remaining: &BigInt, under_way: Option<&BigInt>) -> bool {
        self.note_task(as_float(remaining));
        let future = self.tile_future(self.remaining);
        let for_future = (future * self.share_of_future).min(self.tile_time * MOST_FOR_FUTURE);
        let loan = (self.tile_time * OF_PAST + for_future - self.lent).min(future / 4.0);
        if engine == Engine::HashLife {
            // A pattern that has grown since the turn began may deserve more.
            let shortfall = -self.credit - under_way.map_or(0.0, as_float) * self.tile_cost();
            if shortfall > 0.0 && loan >= shortfall {
                self.lent = self.lent + loan;
                self.loan = self.loan + loan;
                self.credit = self.credit + loan;
            }
            return shortfall > loan.max(0.0);
        }
        // Trials get longer, or else a slow start would never be got over.
        let least = LEAST_TIME.max(2.0 * self.loan).max(2.0 * self.switch_time);
        let worthwhile = loan >= least && self.turn_time >= self.switch_time.max(LEAST_TIME / 2.0);
        if worthwhile {
            self.lent = self.lent + loan;
            self.loan = loan;
            self.credit = loan;
        }
        worthwhile
    }

    /// An advance that is much longer than the last deserves trials of its own, whatever became of earlier ones.
    fn note_task(&mut self, remaining: f64) {
        if remaining > std::mem::replace(&mut self.remaining, remaining)
            && remaining > 2.0 * std::mem::replace(&mut self.task, remaining)
        {
            self.lent = self.tile_time * OF_PAST;
            self.loan = 0.0;
        }
    }

    /// `engine` holds the cells now.
    pub fn record_switch(&mut self, engine: Engine, succeeded: bool, time: Duration, population: &BigInt) {
        self.switch_time = time.as_secs_f64();
        if engine == Engine::HashLife && (!succeeded || self.rescued) {
            // The tiles have no room, so there is no point in asking them again soon.
            self.credit = 16.0 * (self.turn_time + self.switch_time);
        }
        if engine == Engine::Tiles {
            // A failed trial has cost more than its loan.
            self.lent += (-self.credit).max(0.0) + 2.0 * self.switch_time;
        }
        if succeeded {
            self.turn_time = 0.0;
            self.population = as_float(population);
            self.counted_at = 0.0;
        }
    }

    /// Whether the other engine may take over from one that is out of memory. It may not if it has just failed too.
    pub fn allows_rescue(&mut self) -> bool {
        !std::mem::replace(&mut self.rescued, true)
    }
}

/// Large enough to win any comparison, and small enough that products stay finite.
fn as_float(number: &BigInt) -> f64 {
    number.to_f64().map_or(1e100, |number| number.min(1e100))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell() -> Pattern {
        Pattern::from_cells([(0, 0)])
    }

    /// Plays out a run in which the tiles take `tile_cost` for a generation, and HashLife delivers nothing until it
    /// has had `warm_up` in one turn, and then everything. Returns the time taken, and the engine that finished.
    fn play(pattern: &Pattern, generations: u64, tile_cost: f64, warm_up: f64) -> (f64, Engine) {
        let mut referee = Referee::new(pattern, &1.into());
        let mut engine = Engine::Tiles;
        let mut left = generations;
        let mut clock = 0.0;
        while left > 0 {
            if referee.calls_for_switch(engine, &left.into(), None) {
                engine = if engine == Engine::Tiles { Engine::HashLife } else { Engine::Tiles };
                referee.record_switch(engine, true, Duration::ZERO, &1.into());
            }
            let time = referee.next_look().min(Duration::from_millis(20));
            let done = match engine {
                Engine::Tiles => left.min((time.as_secs_f64() / tile_cost) as u64),
                _ => left * u64::from(referee.turn_time >= warm_up),
            };
            referee.record(engine, &done.into(), time, || 1.into());
            left = left - done;
            clock = clock + time.as_secs_f64();
        }
        (clock, engine)
    }

    #[test]
    fn little_is_lost_on_hashlife_when_it_never_pays() {
        for (pattern, most) in [(Pattern::soup(100, 100, 0.5, 1, u64::MAX).unwrap(), 11.0), (cell(), 13.0)] {
            let (time, engine) = play(&pattern, 10_000_000, 1e-6, f64::MAX);
            assert!(engine == Engine::Tiles && time < most, "{time}");
        }
    }

    #[test]
    fn a_built_pattern_is_given_time_to_repeat() {
        let (time, engine) = play(&cell(), 100_000, 1e-6, 0.01);
        assert!(engine == Engine::HashLife && time < 0.03, "{time}");
    }

    #[test]
    fn many_single_steps_do_not_stand_in_the_way_of_a_jump() {
        let mut referee = Referee::new(&cell(), &1.into());
        referee.record_start(Duration::from_millis(5));
        for _ in 0..10_000 {
            assert!(!referee.calls_for_switch(Engine::Tiles, &1.into(), None));
            referee.record(Engine::Tiles, &1.into(), Duration::from_millis(5), || 1.into());
        }
        assert!(referee.calls_for_switch(Engine::Tiles, &1000.into(), None));
    }

    #[test]
    fn only_a_very_long_jump_starts_in_hashlife() {
        let starts_on_tiles = |generations: u64| Referee::new(&cell(), &generations.into()).starts_on_tiles();
        assert!(starts_on_tiles(100_000) && !starts_on_tiles(1 << 30));
    }

    #[test]
    fn a_slow_start_is_got_over_when_the_tiles_are_hopeless() {
        let (time, engine) = play(&cell(), 1 << 50, 1e-6, 5.0);
        assert!(engine == Engine::HashLife && time < 20.0, "{time}");
    }
}
