use std::ops::ControlFlow;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::*;
use crate::work::Progress;
use crate::{Pattern, PatternFile, ReadOptions, Universe};

#[test]
fn pausing_at_every_chance_changes_no_answer() {
    for name in ["pulsar", "gosper-gun", "r-pentomino"] {
        let universe = PatternFile::parse(name, &ReadOptions::default()).unwrap().into_universe().unwrap();
        let options = IdentifyOptions::default();
        let mut progress = Progress::every(Duration::ZERO, |_| ControlFlow::Continue(()));
        let mut work = pin!(identify_in_slices(&universe, &options, &mut progress));
        let mut pauses = 0;
        let found = loop {
            match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(found) => break found.unwrap(),
                Poll::Pending => pauses += 1,
            }
        };
        assert_eq!(found, identify(&universe).unwrap());
        // One pause comes before each generation. The others are in the work on objects.
        assert!(pauses > found.generations_run(), "{name}");
    }
}

#[test]
fn a_rule_of_another_family_gets_no_objects_and_no_wrong_answer() {
    let identified = |rule: &str, grid: &str, cells: &[(i64, i64, u8)]| {
        let pattern = Pattern::from_states(cells.iter().copied());
        let universe = Universe::new(pattern, rule.parse().unwrap(), grid.parse().unwrap()).unwrap();
        let options = IdentifyOptions { max_generations: Some(20), ..IdentifyOptions::default() };
        let found = identify_with(&universe, &options, |_| ControlFlow::Continue(())).unwrap();
        assert!(found.objects().is_empty() && found.objects_at_start().is_empty());
        (found.kind(), found.period())
    };
    assert_eq!(identified("R2,C3,S,B1,N+", "", &[]), (Kind::Empty, None));
    assert_eq!(identified("R2,C3,S,B1,N+", "", &[(0, 0, 1)]), (Kind::Unknown, None));
    assert_eq!(identified("R2,C3,S,B1,N+", ":P1,1", &[(0, 0, 1)]), (Kind::Dies, None));
    // No cell survives, and one is born from nothing.
    assert_eq!(identified("R2,C2,S,B0,N+", ":T1,1", &[(0, 0, 1)]), (Kind::Oscillator, Some(2)));
}
