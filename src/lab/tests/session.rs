//! Running, the past, and whole sessions.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::bench::{Bench, R_PENTOMINO, cell, drag};
use crate::BigInt;
use crate::lab::RunningJob;
use crate::lab::wire::encode;

#[test]
fn the_chosen_frame_rate_is_held() {
    for (fps, stride) in [(1, 1), (7, 1), (60, 4)] {
        let mut bench = Bench::new("blinker");
        bench.tell(json!({"type": "pace", "fps": fps, "stride": stride, "doubling": false, "guard": true}));
        bench.order("run");
        bench.wait(3);
        assert!(bench.generation().abs_diff(3 * fps * stride) <= stride, "{fps} a second: {}", bench.generation());
    }
}

#[test]
fn a_page_that_falls_behind_is_not_flooded() {
    let mut bench = Bench::new("blinker");
    let frames = (0..10).map(|_| {
        bench.lab.receive(&encode(&json!({"type": "step", "big": false}), &[]));
        bench.lab.jobs().into_iter().for_each(|job| bench.lab.finish(job.run()));
        bench.lab.messages().len()
    });
    assert_eq!(frames.sum::<usize>(), 2);
    bench.order("seen");
    assert_eq!(bench.generation(), 10);
}

#[test]
fn pause_and_edits_do_not_wait_for_a_step_and_are_not_undone_by_it() {
    let mut bench = Bench::new("block");
    bench.held = Some(Vec::new());
    bench.order("run");
    bench.dot(10, 10);
    assert_eq!((&bench.status["population"], &bench.status["running"]), (&json!("5"), &json!(true)));
    bench.order("pause");
    assert_eq!(bench.status["running"], false);
    bench.release();
    assert_eq!((bench.generation(), &bench.status["population"]), (0, &json!("5")));
}

#[test]
fn one_thread_can_interleave_long_jobs_with_requests_and_cancel_them() {
    // This soup never settles, so neither job can end by itself.
    let mut bench = Bench::new("x = 0, y = 0, rule = B35/S236:T1024,1024\n!");
    bench.ask(json!({"type": "soup", "width": 1024, "height": 1024, "density": 0.5, "seed": 1}));
    bench.held = Some(Vec::new());
    bench.tell(json!({"type": "go_to", "generation": "10^15", "id": 2}));
    bench.tell(json!({"type": "identify", "id": 3}));
    let mut running = bench.run_slices(Vec::new());
    for _ in 0..3 {
        running = bench.run_slices(running);
        assert_eq!(running.len(), 2);
        assert!(bench.ask(json!({"type": "explain", "x": "0", "y": "0"})).0["value"]["fate"].is_string());
    }
    let [jump, identify] = [0, 1].map(|task| bench.status["tasks"][task]["label"].as_str().unwrap());
    assert!(identify.starts_with("Identifying: "), "{identify}");
    assert!(jump.ends_with(" of 1,000,000,000,000,000"), "{jump}");

    for (kind, id, left) in [("identify", 3, 1), ("advance", 2, 0)] {
        bench.tell(json!({"type": "cancel", "kind": kind}));
        running = bench.run_slices(running);
        let reply = bench.replies.pop().unwrap().0;
        assert_eq!((running.len(), &reply["id"], &reply["cancelled"]), (left, &json!(id), &json!(true)));
    }
    assert!(bench.generation() > 0, "the jump keeps what it had done");
    assert_eq!(bench.status["tasks"], json!([]));
}

/// A jump that can never end, with its progress on the screen. It was made after one edit.
fn endless_jump() -> (Bench, Vec<RunningJob>) {
    let mut bench = Bench::new("x = 0, y = 0, rule = B35/S236:T256,256\n!");
    bench.ask(json!({"type": "soup", "width": 256, "height": 256, "density": 0.5, "seed": 1}));
    bench.dot(0, 0);
    bench.held = Some(Vec::new());
    bench.tell(json!({"type": "go_to", "generation": "10^15"}));
    let running = bench.run_slices(Vec::new());
    (bench, running)
}

#[test]
fn an_edit_waits_for_a_jump_and_says_so_but_reading_does_not() {
    let (mut bench, running) = endless_jump();
    bench.order("select_all");
    bench.tell(json!({"type": "clear", "outside": false}));
    assert!(bench.ask(json!({"type": "explain", "x": "0", "y": "0"})).0["value"]["fate"].is_string());
    let running = bench.run_slices(running);
    assert!(bench.status["tasks"][0]["label"].as_str().unwrap().ends_with("will follow."));
    assert_ne!(bench.status["population"], "0");
    bench.order("toggle_running");
    assert!(bench.run_slices(running).is_empty());
    assert!(bench.generation() > 0);
    assert_eq!((&bench.status["population"], &bench.status["running"]), (&json!("0"), &json!(false)));
}

#[test]
fn a_request_that_leaves_a_jump_behind_stops_it() {
    for (request, undo) in [("blank", "clearing the board"), ("to_start", "going back")] {
        let (mut bench, running) = endless_jump();
        bench.order(request);
        assert!(bench.run_slices(running).is_empty());
        assert_eq!((bench.generation(), &bench.status["undo"]), (0, &json!(undo)));
        bench.order("undo");
        assert!(bench.generation() > 0, "what the jump had done is in the history");
    }
    let (mut bench, running) = endless_jump();
    bench.order("deselect");
    bench.order("undo");
    bench.run_slices(running);
    assert_eq!((bench.generation(), &bench.status["redo"]), (0, &json!("the jump")));
}

#[test]
fn a_run_that_a_panel_starts_leaves_the_history_as_it_was() {
    let mut bench = Bench::new("glider");
    bench.dot(9, 9);
    for (generations, undo, redo) in [(20, json!("drawing"), Value::Null), (0, Value::Null, json!("drawing"))] {
        bench.tell(json!({"type": "override_run", "running": true}));
        bench.wait(1);
        assert_eq!(bench.generation(), generations);
        bench.order("end_override");
        assert_eq!((bench.generation(), &bench.status["undo"], &bench.status["redo"]), (0, &undo, &redo));
        bench.order("undo");
    }
}

#[test]
fn graphs_keep_the_extremes_of_every_stretch() {
    let mut bench = Bench::new("pulsar");
    bench.lab.screen.shows_graph = false;
    // Enough for the stored points to be thinned, as well as the plotted ones.
    for _ in 0..17_000 {
        bench.lab.receive(&encode(&json!({"type": "step", "big": false}), &[]));
        bench.lab.jobs().into_iter().for_each(|job| bench.lab.finish(job.run()));
    }
    bench.look(Value::Null);
    let column = |name: &str| {
        Vec::from_iter(
            bench.status["graph"][name].as_array().unwrap().iter().map(|value| value.as_f64().unwrap() as usize),
        )
    };
    let points = Vec::from_iter(column("generation").into_iter().zip(column("population")));
    assert!(
        points.len() < 2000
            && points.iter().all(|(generation, population)| [48, 56, 72][generation % 3] == *population)
    );
    for start in (0..16_800).step_by(256) {
        let seen =
            Vec::from_iter(points.iter().filter(|(at, _)| (start..start + 256).contains(at)).map(|point| point.1));
        assert!(seen.contains(&48) && seen.contains(&72), "from generation {start}: {seen:?}");
    }
}

#[test]
fn a_job_that_panics_stops_the_run_and_leaves_the_board() {
    let mut bench = Bench::new("glider");
    bench.held = Some(Vec::new());
    bench.order("run");
    let job = bench.held.take().unwrap().remove(0);
    bench.lab.finish(job.result_of_panic());
    bench.settle();
    assert!(bench.replies.pop().unwrap().0["error"].as_str().unwrap().contains("fault"));
    assert_eq!((bench.generation(), &bench.status["running"]), (0, &json!(false)));
}

#[test]
fn steps_that_come_faster_than_they_are_made_all_count() {
    let mut bench = Bench::new(R_PENTOMINO);
    bench.held = Some(Vec::new());
    ["step", "step", "step", "back", "step"].into_iter().for_each(|name| bench.order(name));
    bench.release();
    assert_eq!((bench.generation(), &bench.status["population"]), (3, &json!("9")));
}

#[test]
fn a_rule_or_edges_chosen_while_a_board_is_being_made_are_kept() {
    let loads = [
        json!({"type": "soup", "width": 20, "height": 20, "density": 0.5, "seed": 1}),
        json!({"type": "open", "library": "pulsar"}),
    ];
    let changes = [
        json!({"type": "rule", "text": "HighLife"}),
        json!({"type": "edges", "edges": "wrap", "width": 20, "height": 20}),
    ];
    for (load, change) in loads.iter().flat_map(|load| changes.iter().map(move |change| (load, change))) {
        let [patient, hasty] = [None, Some(Vec::new())].map(|held| {
            let mut bench = Bench::new("block");
            bench.held = held;
            bench.tell(load.clone());
            bench.tell(change.clone());
            bench.release();
            bench.state()
        });
        assert_eq!(hasty, patient, "{load} {change}");
    }
}

#[test]
fn a_cancelled_load_takes_the_edits_that_waited_for_it_but_not_the_next_board() {
    for (next, population) in [(None, "4"), (Some("pulsar"), "49")] {
        let mut bench = Bench::new("block");
        bench.held = Some(Vec::new());
        bench.tell(json!({"type": "soup", "width": 20, "height": 20, "density": 0.5, "seed": 1}));
        bench.order("select_all");
        bench.tell(json!({"type": "clear", "outside": false, "id": 2}));
        if let Some(name) = next {
            bench.tell(json!({"type": "open", "library": name}));
            bench.dot(30, 30);
        }
        bench.tell(json!({"type": "cancel", "kind": "load"}));
        bench.release();
        assert_eq!(bench.status["population"], population);
        assert!(bench.replies.iter().any(|(reply, _)| reply["id"] == 2 && reply["cancelled"] == true));
    }
}

#[test]
fn the_past_holds_the_edits_that_were_made_in_it() {
    let mut bench = Bench::new("block");
    bench.go_to(100);
    [10, 11, 12].into_iter().for_each(|x| bench.dot(x, 0));
    bench.go_to(200);
    for (generation, population) in [(150, "7"), (99, "4"), (100, "7")] {
        bench.go_to(generation);
        assert_eq!((bench.generation(), &bench.status["population"]), (generation, &json!(population)));
    }
}

#[test]
fn the_space_time_view_gets_the_generations_that_a_jump_skipped() {
    let mut bench = Bench::new("glider");
    bench.go_to(1000);
    bench.look(json!({"turn": 0, "tilt": 0, "zoom": 1, "depth": 9, "width": 50, "height": 50}));
    let stack = bench.lab.history.timeline().evenly_spaced(99, &1.into());
    assert_eq!((stack.len(), bench.generation()), (9, 1000));
    assert_eq!(stack[0].shift(2, 2).unwrap(), stack[8]);
}

#[test]
fn going_back_keeps_the_present_rule() {
    let mut bench = Bench::new("2o!");
    bench.go_to(5);
    bench.tell(json!({"type": "rule", "text": "Seeds"}));
    bench.order("to_start");
    bench.order("step");
    assert_eq!((&bench.status["rule"]["text"], &bench.status["population"]), (&json!("B2/S"), &json!("4")));
}

#[test]
fn a_rule_of_longer_range_can_be_run_and_explained() {
    let mut bench = Bench::new("glider");
    bench.tell(json!({"type": "rule", "text": "R2,C2,S2-3,B3,N+"}));
    bench.order("step");
    let why = bench.ask(json!({"type": "explain", "x": "0", "y": "0"})).0["value"].take();
    assert!(why["neighbours"].as_array().unwrap().iter().any(|neighbour| neighbour["x"] == "2"));
    assert_eq!((bench.generation(), &bench.status["rule"]["birth"]), (1, &Value::Null));
    assert!(bench.ask(json!({"type": "toggle", "birth": true, "count": 3})).0["error"].is_string());
}

#[test]
fn a_small_budget_thins_the_past_but_loses_none_of_it() {
    let memory = 32 << 20;
    let mut bench = Bench::with_memory(R_PENTOMINO, memory);
    bench.lab.budget.share_among(8);
    bench.order("step");
    let first = bench.state();
    (0..799).for_each(|_| bench.order("step"));
    assert_eq!(bench.generation(), 800, "{:?}", bench.replies);
    assert!(bench.lab.history.bytes() <= memory / 8 / 4);
    assert!(bench.status["past"]["last"].as_u64() < Some(700));
    bench.go_to(1);
    assert_eq!(bench.state(), first);
}

#[test]
fn a_pattern_that_flashes_is_slowed() {
    // On a torus, these stripes grow to three quarters of the board and shrink to a quarter, in turn.
    let stripes = format!("x = 40, y = 40, rule = B3/S28:T40,40\n{}!", "40o4$".repeat(10));
    let run = |guard: bool| {
        let mut bench = Bench::new(&stripes);
        bench.tell(json!({"type": "pace", "fps": 30, "stride": 1, "doubling": false, "guard": guard}));
        bench.order("run");
        bench.wait(2);
        (bench.generation(), bench.status["guard"].is_string())
    };
    assert!(matches!(run(true), (..=12, true)), "{:?}", run(true));
    assert!(matches!(run(false), (58.., false)));
}

#[test]
fn no_request_can_name_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let pattern = folder.path().join("a.rle");
    std::fs::write(&pattern, "3o!").unwrap();
    let mut bench = Bench::new("block");
    for name in [pattern.to_str().unwrap(), "-"] {
        bench.lab.receive(&encode(&json!({"type": "open"}), &[name.as_bytes()]));
        bench.tell(json!({"type": "open", "library": name}));
        bench.tell(json!({"type": "rule", "text": name}));
        bench.tell(json!({"type": "sweep", "rules": [name], "density": 0.5}));
    }
    assert_eq!(bench.status["population"], "4");
    assert!(bench.replies.iter().all(|(reply, _)| reply["error"].is_string()), "{:?}", bench.replies);
}

#[test]
fn bad_requests_are_refused_and_change_nothing() {
    let mut bench = Bench::new("glider");
    let before = bench.state();
    drag("select", cell(5, 5), cell(1 << 30, 1 << 30)).into_iter().for_each(|request| bench.tell(request));
    let far = (BigInt::from(1) << 1030u32).to_string();
    let requests = [
        (json!({"type": "launch"}), "malformed"),
        (json!({"type": "pace", "fps": 0, "stride": 1, "doubling": false, "guard": true}), "out of range"),
        (json!({"type": "go_to", "generation": "2^2000"}), "2^1024"),
        (json!({"type": "toggle", "birth": true, "count": 200}), "8 neighbours"),
        (json!({"type": "soup", "width": 1e6 as u64, "height": 1e6 as u64, "density": 0.5, "seed": 0}), "memory"),
        (json!({"type": "soup", "width": 9, "height": 9, "density": 7, "seed": 0}), "density"),
        (json!({"type": "fill", "density": 0.5, "seed": 0}), "memory"),
        (json!({"type": "press", "at": {"x": far, "y": "0"}, "tool": "draw", "touch": false}), "world"),
        (json!({"type": "go_to", "generation": "soon"}), "write 1000, "),
        (json!({"type": "restore", "lengths": [9]}), "cut short"),
        (json!({"type": "sweep", "rules": ["all"], "density": 0.5}), "all"),
    ];
    for (request, cause) in requests {
        let error = bench.ask(request).0["error"].take();
        assert!(error.as_str().is_some_and(|error| error.contains(cause)), "{error} does not name {cause}");
    }
    for message in [&b""[..], b"\xff\xff\xff\xff{}", b"\x02\0\0\0[]"] {
        bench.lab.receive(message);
        bench.settle();
        assert!(bench.replies.pop().unwrap().0["error"].is_string());
    }
    assert_eq!(bench.state(), before);
}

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
        let mut bench = Bench::new(R_PENTOMINO);
        let start = bench.state();
        for request in requests {
            bench.tell(request);
            let board = bench.lab.board();
            let mut universe = board.origin_file().into_universe().unwrap();
            universe.advance(&board.generation - &board.origin.generation).unwrap();
            prop_assert_eq!(&universe.pattern(), &board.pattern);
            let graphed = bench.status["graph"]["population"].as_array().unwrap().last().unwrap().as_f64().unwrap();
            prop_assert_eq!(BigInt::from(graphed as u64), board.pattern.population());
        }
        let end = bench.state();
        let undos = std::iter::from_fn(|| bench.status["undo"].is_string().then(|| bench.order("undo"))).count();
        prop_assert_eq!(bench.state(), start);
        (0..undos).for_each(|_| bench.order("redo"));
        prop_assert_eq!(bench.state(), end);
    }

    #[test]
    fn requests_that_outrun_their_jobs_give_the_same_board_and_history(requests in any_session()) {
        let [patient, hasty] = [None, Some(Vec::new())].map(|held| {
            let mut bench = Bench::new(R_PENTOMINO);
            bench.held = held;
            requests.iter().for_each(|request| bench.tell(request.clone()));
            bench.release();
            let mut seen = vec![(bench.state(), bench.status["selection"].clone())];
            while let undo @ Value::String(_) = bench.status["undo"].clone() {
                bench.order("undo");
                seen.push((bench.state(), undo));
            }
            seen
        });
        prop_assert_eq!(hasty, patient);
    }
}
