//! Proves what each entry claims.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::behavior::Behavior::*;
use super::*;
use crate::{Pattern, PatternFile, ReadOptions, Rect, Universe};

fn start(entry: &Entry) -> Universe {
    let file = PatternFile::parse(entry.id(), &ReadOptions::default()).unwrap();
    assert_eq!((file.metadata().name.as_deref(), file.notes()), (Some(entry.name()), &[][..]));
    file.into_universe().unwrap()
}

fn after(universe: &mut Universe, generations: u32) -> Pattern {
    universe.advance(generations).unwrap();
    universe.pattern()
}

fn population_after(universe: &mut Universe, generations: u32) -> i64 {
    universe.advance(generations).unwrap();
    universe.population().to_i64().unwrap()
}

/// The first generation, up to `limit`, at which the cells in `frame` are the same again but for a shift.
fn first_return(universe: &mut Universe, frame: Option<&Rect>, limit: u32) -> Option<(u32, [BigInt; 2])> {
    let framed = |pattern: Pattern| frame.map_or(pattern.clone(), |frame| pattern.crop(frame));
    let first = framed(universe.pattern());
    let from = first.bounds().unwrap();
    (1..=limit).find_map(|generation| {
        let now = framed(after(universe, 1));
        let to = now.bounds()?;
        let dx = to.x() - from.x();
        let dy = to.y() - from.y();
        (first.shift(dx.clone(), dy.clone()).unwrap() == now).then_some((generation, [dx, dy]))
    })
}

fn does_as_claimed(entry: &Entry) -> bool {
    let universe = &mut start(entry);
    let first = universe.pattern();
    let bounds = universe.bounds().unwrap();
    let repeats = |universe: &mut Universe, frame, period, by: [i32; 2]| {
        first_return(universe, frame, period) == Some((period, by.map(BigInt::from)))
    };
    let growth = |universe: &mut Universe, time| {
        let early = population_after(universe, time);
        population_after(universe, time) as f64 / early as f64
    };
    match entry.behavior {
        Still => repeats(universe, None, 1, [0, 0]),
        Oscillates(period) => period > 1 && repeats(universe, None, period, [0, 0]),
        Travels(period, by) => by != [0, 0] && repeats(universe, None, period, by),
        Shoots(period) => {
            let [a, b, c] = [2, 1, 1].map(|periods| population_after(universe, periods * period));
            b > a && c - b == b - a && repeats(universe, Some(&bounds), period, [0, 0])
        }
        Puffs(period, [dx, dy]) => {
            let warm_up = 600u32.div_ceil(period).max(2) as i32;
            let [early, late] = [warm_up, warm_up + 1].map(|periods| {
                let generations = periods as u32 * period - universe.generation().to_u32().unwrap();
                after(universe, generations).shift(-periods * dx, -periods * dy).unwrap()
            });
            let front = early.crop(&bounds);
            !front.is_empty() && front == late.crop(&bounds) && late.population() > early.population()
        }
        Settles(lifespan) => {
            // What these leave has period 1, 2 or, for a glider, a steady population.
            let before = population_after(universe, lifespan - 1);
            let later: Vec<i64> = (0..100).map(|_| population_after(universe, 1)).collect();
            before != later[1] && later.windows(3).all(|three| three[0] == three[2])
        }
        Vanishes(lifespan) => population_after(universe, lifespan - 1) > 0 && population_after(universe, 1) == 0,
        GrowsLinearly => (1.7..2.3).contains(&growth(universe, 20_000)),
        GrowsQuadratically => (3.4..4.2).contains(&growth(universe, 8192)),
        Replicates(time) => {
            let copies = after(universe, time);
            let now = copies.bounds().unwrap();
            let dx = now.x() - bounds.x();
            let dy = now.y() - bounds.y();
            let both = first.shift(-&dx, -&dy).unwrap().union(&first.shift(dx, dy).unwrap());
            copies == both && copies.population() == first.population() * 2
        }
    }
}

#[test]
fn every_entry_does_as_it_claims() {
    assert!(all().len() >= 60);
    let wrong: Vec<_> = all().iter().filter(|entry| !does_as_claimed(entry)).map(Entry::id).collect();
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn every_entry_is_described_and_found_by_both_its_names() {
    for entry in all() {
        assert!(entry.description().ends_with('.'), "{}", entry.id());
        assert_eq!(entry.rule().parse::<crate::Rule>().unwrap().to_string(), entry.rule());
        for name in [entry.id(), entry.name(), &entry.name().to_uppercase()] {
            assert_eq!(find(name).map(Entry::id), Some(entry.id()));
        }
    }
}

#[test]
fn speeds_are_those_that_identify_gives() {
    assert_eq!(find("weekender").unwrap().behavior(), "2c/7 orthogonal, period 7");
    for entry in all().iter().filter(|entry| entry.category() == Category::Spaceship) {
        let found = crate::identify(&start(entry)).unwrap();
        assert_eq!(entry.behavior(), format!("{}, period {}", found.speed().unwrap(), found.period().unwrap()));
    }
}

#[test]
fn search_looks_in_every_field_and_puts_names_first() {
    let ids = |query| search(query).into_iter().map(Entry::id).collect::<Vec<_>>();
    assert_eq!(ids("glider")[0], "glider");
    assert_eq!(ids("HighLife"), ["replicator", "bomber"]);
    assert_eq!(ids("gosper period 46"), ["twin-bees", "new-gun"]);
    assert_eq!(ids("").len(), all().len());
    assert_eq!(
        ["gospr gun", "gosper", "qqq"].map(|name| nearest(name).map(Entry::id)),
        [Some("gosper-gun"), Some("gosper-gun"), None]
    );
}
