//! What holds for any sequence of a user's actions.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::host::{Host, R_PENTOMINO, cell, drag};
use crate::BigInt;

/// The requests of one thing that a user may do.
fn any_action() -> impl Strategy<Value = Vec<Value>> {
    let place = || (-6..6i64, -6..6i64).prop_map(|(x, y)| cell(x, y));
    let one_of = |words: &[&'static str]| prop::sample::select(words.to_vec());
    let plain = [
        "step",
        "step",
        "back",
        "to_start",
        "undo",
        "redo",
        "select_all",
        "deselect",
        "place",
        "copy",
        "clear",
        "blank",
    ];
    let single = prop_oneof![
        8 => one_of(&plain).prop_map(|name| json!({"type": name, "big": false, "cut": true, "outside": false})),
        1 => (0..40u8).prop_map(|to| json!({"type": "go_to", "generation": to.to_string()})),
        1 => (0..9u8).prop_map(|position| json!({"type": "scrub", "position": position})),
        1 => (0..99u8).prop_map(|seed| json!({"type": "fill", "density": 0.5, "seed": seed})),
        1 => (0..99u8).prop_map(|seed| json!({"type": "soup", "width": 6, "height": 6, "density": 0.5, "seed": seed})),
        1 => place().prop_map(|at| json!({"type": "paste", "source": {"library": "glider"}, "centre": at})),
        2 => place().prop_map(|by| json!({"type": "nudge", "dx": by["x"], "dy": by["y"], "lift": true})),
        2 => one_of(&["left", "flip_y"]).prop_map(|turn| json!({"type": "turn", "turn": turn})),
        2 => one_of(&["Life", "B2/S34H", "345/2/4", "B013/S23", "B3/S23:T9,8", "B3/S23:K9*,8", "B3/S23:P0,0"]).prop_map(|text| json!({"type": "rule", "text": text})),
    ];
    prop_oneof![
        4 => single.prop_map(|request| vec![request]),
        1 => (one_of(&["draw", "select", "select"]), place(), place()).prop_map(|(tool, from, to)| drag(tool, from, to)),
    ]
}

fn any_session() -> impl Strategy<Value = Vec<Value>> {
    prop::collection::vec(any_action(), 1..40)
        .prop_map(|actions| [actions.concat(), vec![json!({"type": "place"})]].concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_session_is_true_to_its_origin_and_can_be_undone(requests in any_session()) {
        let mut host = Host::new(R_PENTOMINO);
        let start = host.state();
        for request in requests {
            host.tell(request);
            let board = host.lab.board();
            let mut universe = board.origin_file().into_universe().unwrap();
            universe.advance(&board.generation - &board.origin.generation).unwrap();
            prop_assert_eq!(&universe.pattern(), &board.pattern);
            let graphed = host.status["graph"]["population"].as_array().unwrap().last().unwrap().as_f64().unwrap();
            prop_assert_eq!(BigInt::from(graphed as u64), board.pattern.population());
        }
        let end = host.state();
        let undos = std::iter::from_fn(|| host.status["undo"].is_string().then(|| host.order("undo"))).count();
        prop_assert_eq!(host.state(), start);
        (0..undos).for_each(|_| host.order("redo"));
        prop_assert_eq!(host.state(), end);
    }

    #[test]
    fn requests_that_outrun_their_jobs_give_the_same_board_and_history(requests in any_session()) {
        let [patient, hasty] = [None, Some(Vec::new())].map(|held| {
            let mut host = Host::new(R_PENTOMINO);
            host.held = held;
            requests.iter().for_each(|request| host.tell(request.clone()));
            host.release();
            let mut seen = vec![(host.state(), host.status["selection"].clone())];
            while let undo @ Value::String(_) = host.status["undo"].clone() {
                host.order("undo");
                seen.push((host.state(), undo));
            }
            seen
        });
        prop_assert_eq!(hasty, patient);
    }
}
