//! Runs and jumps, the past, the order of requests, and refusals.

use serde_json::{Value, json};

use super::host::{Host, R_PENTOMINO, cell, drag};
use crate::BigInt;
use crate::lab::RunningJob;
use crate::lab::wire::encode;

#[test]
fn the_chosen_frame_rate_is_held() {
    for (fps, stride) in [(1, 1), (7, 1), (60, 4)] {
        let mut host = Host::new("blinker");
        host.tell(json!({"type": "pace", "fps": fps, "stride": stride, "doubling": false, "guard": true}));
        host.order("run");
        host.wait(3);
        assert!(host.generation().abs_diff(3 * fps * stride) <= stride, "{fps} a second: {}", host.generation());
    }
}

#[test]
fn a_page_that_falls_behind_is_not_flooded() {
    let mut host = Host::new("blinker");
    let frames = (0..10).map(|_| {
        host.lab.receive(&encode(&json!({"type": "step", "big": false}), &[]));
        host.lab.jobs().into_iter().for_each(|job| host.lab.finish(job.run()));
        host.lab.messages().len()
    });
    assert_eq!(frames.sum::<usize>(), 2);
    host.order("seen");
    assert_eq!(host.generation(), 10);
}

#[test]
fn pause_and_edits_do_not_wait_for_a_step_and_are_not_undone_by_it() {
    let mut host = Host::new("block");
    host.held = Some(Vec::new());
    host.order("run");
    host.dot(10, 10);
    assert_eq!((&host.status["population"], &host.status["running"]), (&json!("5"), &json!(true)));
    host.order("pause");
    assert_eq!(host.status["running"], false);
    host.release();
    assert_eq!((host.generation(), &host.status["population"]), (0, &json!("5")));
}

#[test]
fn one_thread_can_interleave_long_jobs_with_requests_and_cancel_them() {
    // This soup never settles, so neither job can end by itself.
    let mut host = Host::new("x = 0, y = 0, rule = B35/S236:T1024,1024\n!");
    host.ask(json!({"type": "soup", "width": 1024, "height": 1024, "density": 0.5, "seed": 1}));
    host.held = Some(Vec::new());
    host.tell(json!({"type": "go_to", "generation": "10^15", "id": 2}));
    host.tell(json!({"type": "identify", "id": 3}));
    let mut running = host.run_slices(Vec::new());
    for _ in 0..3 {
        running = host.run_slices(running);
        assert_eq!(running.len(), 2);
        assert!(host.ask(json!({"type": "explain", "x": "0", "y": "0"})).0["value"]["fate"].is_string());
    }
    let [jump, identify] = [0, 1].map(|task| host.status["tasks"][task]["label"].as_str().unwrap());
    assert!(identify.starts_with("Identifying: "), "{identify}");
    assert!(jump.ends_with(" of 1,000,000,000,000,000"), "{jump}");

    for (kind, id, left) in [("identify", 3, 1), ("advance", 2, 0)] {
        host.tell(json!({"type": "cancel", "kind": kind}));
        running = host.run_slices(running);
        let reply = host.replies.pop().unwrap().0;
        assert_eq!((running.len(), &reply["id"], &reply["cancelled"]), (left, &json!(id), &json!(true)));
    }
    assert!(host.generation() > 0, "the jump keeps what it had done");
    assert_eq!(host.status["tasks"], json!([]));
}

/// A jump that can never end, with its progress on the screen. It was made after one edit.
fn endless_jump() -> (Host, Vec<RunningJob>) {
    let mut host = Host::new("x = 0, y = 0, rule = B35/S236:T256,256\n!");
    host.ask(json!({"type": "soup", "width": 256, "height": 256, "density": 0.5, "seed": 1}));
    host.dot(0, 0);
    host.held = Some(Vec::new());
    host.tell(json!({"type": "go_to", "generation": "10^15"}));
    let running = host.run_slices(Vec::new());
    (host, running)
}

#[test]
fn an_edit_waits_for_a_jump_and_says_so_but_reading_does_not() {
    let (mut host, running) = endless_jump();
    host.order("select_all");
    host.tell(json!({"type": "clear", "outside": false}));
    assert!(host.ask(json!({"type": "explain", "x": "0", "y": "0"})).0["value"]["fate"].is_string());
    let running = host.run_slices(running);
    assert!(host.status["tasks"][0]["label"].as_str().unwrap().ends_with("will follow."));
    assert_ne!(host.status["population"], "0");
    host.order("toggle_running");
    assert!(host.run_slices(running).is_empty());
    assert!(host.generation() > 0);
    assert_eq!((&host.status["population"], &host.status["running"]), (&json!("0"), &json!(false)));
}

#[test]
fn enter_places_a_piece_that_waits_for_a_jump_before_it_stops_the_jump() {
    let (mut host, running) = endless_jump();
    host.order("select_all");
    host.tell(json!({"type": "nudge", "dx": "1", "dy": "0", "lift": true}));
    host.order("place_or_run");
    let running = host.run_slices(running);
    assert!(!running.is_empty());
    host.order("place_or_run");
    assert!(host.run_slices(running).is_empty());

    let (mut host, running) = endless_jump();
    host.tell(json!({"type": "nudge", "dx": "1", "dy": "0", "lift": true}));
    host.order("place_or_run");
    assert!(host.run_slices(running).is_empty(), "with no selection, nothing is lifted");
}

#[test]
fn a_request_that_leaves_a_jump_behind_stops_it() {
    for (request, undo) in [("blank", "clearing the board"), ("to_start", "going back")] {
        let (mut host, running) = endless_jump();
        host.order(request);
        assert!(host.run_slices(running).is_empty());
        assert_eq!((host.generation(), &host.status["undo"]), (0, &json!(undo)));
        host.order("undo");
        assert!(host.generation() > 0, "what the jump had done is in the history");
    }
    let (mut host, running) = endless_jump();
    host.order("deselect");
    host.order("undo");
    host.run_slices(running);
    assert_eq!((host.generation(), &host.status["redo"]), (0, &json!("the jump")));
}

#[test]
fn a_run_that_a_panel_starts_leaves_the_history_as_it_was() {
    let mut host = Host::new("glider");
    host.dot(9, 9);
    for (generations, undo, redo) in [(20, json!("drawing"), Value::Null), (0, Value::Null, json!("drawing"))] {
        host.tell(json!({"type": "override_run", "running": true}));
        host.wait(1);
        assert_eq!(host.generation(), generations);
        host.order("end_override");
        assert_eq!((host.generation(), &host.status["undo"], &host.status["redo"]), (0, &undo, &redo));
        host.order("undo");
    }
}

#[test]
fn graphs_keep_the_extremes_of_every_stretch() {
    let mut host = Host::new("pulsar");
    host.lab.screen.shows_graph = false;
    // Enough for the stored points to be thinned, as well as the plotted ones.
    for _ in 0..17_000 {
        host.lab.receive(&encode(&json!({"type": "step", "big": false}), &[]));
        host.lab.jobs().into_iter().for_each(|job| host.lab.finish(job.run()));
    }
    host.look(Value::Null);
    let column = |name: &str| {
        Vec::from_iter(
            host.status["graph"][name].as_array().unwrap().iter().map(|value| value.as_f64().unwrap() as usize),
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
    let mut host = Host::new("glider");
    host.held = Some(Vec::new());
    host.order("run");
    let job = host.held.take().unwrap().remove(0);
    host.lab.finish(job.result_of_panic());
    host.settle();
    assert!(host.replies.pop().unwrap().0["error"].as_str().unwrap().contains("fault"));
    assert_eq!((host.generation(), &host.status["running"]), (0, &json!(false)));
}

#[test]
fn steps_that_come_faster_than_they_are_made_all_count() {
    let mut host = Host::new(R_PENTOMINO);
    host.held = Some(Vec::new());
    ["step", "step", "step", "back", "step"].into_iter().for_each(|name| host.order(name));
    host.release();
    assert_eq!((host.generation(), &host.status["population"]), (3, &json!("9")));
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
            let mut host = Host::new("block");
            host.held = held;
            host.tell(load.clone());
            host.tell(change.clone());
            host.release();
            host.state()
        });
        assert_eq!(hasty, patient, "{load} {change}");
    }
}

#[test]
fn a_cancelled_load_takes_the_edits_that_waited_for_it_but_not_the_next_board() {
    for (next, population) in [(None, "4"), (Some("pulsar"), "49")] {
        let mut host = Host::new("block");
        host.held = Some(Vec::new());
        host.tell(json!({"type": "soup", "width": 20, "height": 20, "density": 0.5, "seed": 1}));
        host.order("select_all");
        host.tell(json!({"type": "clear", "outside": false, "id": 2}));
        if let Some(name) = next {
            host.tell(json!({"type": "open", "library": name}));
            host.dot(30, 30);
        }
        host.tell(json!({"type": "cancel", "kind": "load"}));
        host.release();
        assert_eq!(host.status["population"], population);
        assert!(host.replies.iter().any(|(reply, _)| reply["id"] == 2 && reply["cancelled"] == true));
    }
}

#[test]
fn the_past_holds_the_edits_that_were_made_in_it() {
    let mut host = Host::new("block");
    host.go_to(100);
    [10, 11, 12].into_iter().for_each(|x| host.dot(x, 0));
    host.go_to(200);
    for (generation, population) in [(150, "7"), (99, "4"), (100, "7")] {
        host.go_to(generation);
        assert_eq!((host.generation(), &host.status["population"]), (generation, &json!(population)));
    }
}

#[test]
fn the_space_time_view_gets_the_generations_that_a_jump_skipped() {
    let mut host = Host::new("glider");
    host.go_to(1000);
    host.look(json!({"turn": 0, "tilt": 0, "zoom": 1, "depth": 9, "width": 50, "height": 50}));
    let stack = host.lab.history.timeline().evenly_spaced(99, &1.into());
    assert_eq!((stack.len(), host.generation()), (9, 1000));
    assert_eq!(stack[0].shift(2, 2).unwrap(), stack[8]);
}

#[test]
fn going_back_keeps_the_present_rule() {
    let mut host = Host::new("2o!");
    host.go_to(5);
    host.tell(json!({"type": "rule", "text": "Seeds"}));
    host.order("to_start");
    host.order("step");
    assert_eq!((&host.status["rule"]["text"], &host.status["population"]), (&json!("B2/S"), &json!("4")));
}

#[test]
fn a_rule_of_longer_range_can_be_run_and_explained() {
    let mut host = Host::new("glider");
    host.tell(json!({"type": "rule", "text": "R2,C2,S2-3,B3,N+"}));
    host.order("step");
    let why = host.ask(json!({"type": "explain", "x": "0", "y": "0"})).0["value"].take();
    assert!(why["neighbours"].as_array().unwrap().iter().any(|neighbour| neighbour["x"] == "2"));
    assert_eq!((host.generation(), &host.status["rule"]["birth"]), (1, &Value::Null));
    assert!(host.ask(json!({"type": "toggle", "birth": true, "count": 3})).0["error"].is_string());
}

#[test]
fn a_small_budget_thins_the_past_but_loses_none_of_it() {
    let memory = 32 << 20;
    let mut host = Host::with_memory(R_PENTOMINO, memory);
    host.lab.budget.share_among(8);
    host.order("step");
    let first = host.state();
    (0..799).for_each(|_| host.order("step"));
    assert_eq!(host.generation(), 800, "{:?}", host.replies);
    assert!(host.lab.history.bytes() <= memory / 8 / 4);
    assert!(host.status["past"]["last"].as_u64() < Some(700));
    host.go_to(1);
    assert_eq!(host.state(), first);
}

#[test]
fn a_pattern_that_flashes_is_slowed() {
    // On a torus, these stripes grow to three quarters of the board and shrink to a quarter, in turn.
    let stripes = format!("x = 40, y = 40, rule = B3/S28:T40,40\n{}!", "40o4$".repeat(10));
    let run = |guard: bool| {
        let mut host = Host::new(&stripes);
        host.tell(json!({"type": "pace", "fps": 30, "stride": 1, "doubling": false, "guard": guard}));
        host.order("run");
        host.wait(2);
        (host.generation(), host.status["guard"].is_string())
    };
    assert!(matches!(run(true), (..=12, true)), "{:?}", run(true));
    assert!(matches!(run(false), (58.., false)));
}

#[test]
fn no_request_can_name_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let pattern = folder.path().join("a.rle");
    std::fs::write(&pattern, "3o!").unwrap();
    let mut host = Host::new("block");
    for name in [pattern.to_str().unwrap(), "-"] {
        host.lab.receive(&encode(&json!({"type": "open"}), &[name.as_bytes()]));
        host.tell(json!({"type": "open", "library": name}));
        host.tell(json!({"type": "rule", "text": name}));
        host.tell(json!({"type": "sweep", "rules": [name], "density": 0.5}));
    }
    assert_eq!(host.status["population"], "4");
    assert!(host.replies.iter().all(|(reply, _)| reply["error"].is_string()), "{:?}", host.replies);
}

#[test]
fn bad_requests_are_refused_and_change_nothing() {
    let mut host = Host::new("glider");
    let before = host.state();
    drag("select", cell(5, 5), cell(1 << 30, 1 << 30)).into_iter().for_each(|request| host.tell(request));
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
        let error = host.ask(request).0["error"].take();
        assert!(error.as_str().is_some_and(|error| error.contains(cause)), "{error} does not name {cause}");
    }
    for message in [&b""[..], b"\xff\xff\xff\xff{}", b"\x02\0\0\0[]"] {
        host.lab.receive(message);
        host.settle();
        assert!(host.replies.pop().unwrap().0["error"].is_string());
    }
    assert_eq!(host.state(), before);
}
