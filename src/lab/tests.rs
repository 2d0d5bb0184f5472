use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::wire::{encode, split};
use super::{Budget, Job, Lab, RunningJob};
use crate::{BigInt, Options, PatternFile, ReadOptions};

/// A host with a clock of its own, which runs jobs at once unless it is told to hold them.
struct Bench {
    lab: Lab,
    now: Duration,
    held: Option<Vec<Job>>,
    status: Value,
    replies: Vec<(Value, Vec<u8>)>,
}

impl Bench {
    fn new(pattern: &str) -> Self {
        Self::with_memory(pattern, 1 << 30)
    }

    fn with_memory(pattern: &str, memory: u64) -> Self {
        let options = Options { threads: 1, memory, ..Options::default() };
        let lab = Lab::new(&PatternFile::parse(pattern, &ReadOptions::default()).unwrap(), Budget::new(options));
        let mut bench = Self { lab, now: Duration::ZERO, held: None, status: Value::Null, replies: vec![] };
        bench.look(Value::Null);
        bench
    }

    fn look(&mut self, spacetime: Value) {
        let theme = json!({"live": "000", "dead": "fff", "grid": "eee", "accent": "00f", "age": true, "trails": true});
        self.ask(json!({
            "type": "look", "window": {"x": "-20", "y": "-20", "level": 0, "columns": 40, "rows": 40}, "theme": theme,
            "grid_lines": true, "follow": false, "tint": false, "graph": true, "spacetime": spacetime,
        }));
    }

    fn settle(&mut self) {
        self.lab.set_time(self.now);
        while let Some(jobs) = Some(self.lab.jobs()).filter(|jobs| !jobs.is_empty()) {
            for job in jobs {
                match &mut self.held {
                    Some(held) => held.push(job),
                    None => self.lab.finish(job.run()),
                }
            }
        }
        for message in self.lab.messages() {
            let (header, bytes) = split(&message).unwrap();
            let mut header: Value = serde_json::from_slice(header).unwrap();
            if header["type"] == "frame" {
                self.status = header["status"].take();
                self.lab.receive(&encode(&json!({"type": "seen"}), &[]));
            } else {
                self.replies.push((header, bytes.to_vec()));
            }
        }
    }

    fn tell(&mut self, request: Value) {
        self.lab.receive(&encode(&request, &[]));
        self.settle();
    }

    fn ask(&mut self, mut request: Value) -> (Value, Vec<u8>) {
        request["id"] = 1.into();
        self.replies.clear();
        self.tell(request);
        assert_eq!(self.replies.len(), 1);
        self.replies.remove(0)
    }

    fn order(&mut self, name: &str) {
        self.tell(json!({"type": name, "big": false}));
    }

    fn dot(&mut self, x: i64, y: i64) {
        let x = x.to_string();
        let y = y.to_string();
        self.tell(json!({"type": "paint", "x": x, "y": y, "offsets": [[0, 0]], "erase": false, "first": true}));
    }

    fn go_to(&mut self, generation: u64) {
        self.tell(json!({"type": "go_to", "generation": generation.to_string()}));
    }

    /// Lets time pass, and wakes the lab a little late each time, as a real clock would.
    fn wait(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while let Some(time) = self.lab.wake_at().filter(|&time| time < end) {
            self.now = self.now.max(time) + Duration::from_millis(3);
            self.settle();
        }
        self.now = end;
    }

    fn release(&mut self) {
        self.held.take().into_iter().flatten().for_each(|job| self.lab.finish(job.run()));
        self.settle();
    }

    /// Gives each job one slice, as a host with one thread would, and lets a second pass. Those not done are returned.
    fn run_slices(&mut self, mut running: Vec<RunningJob>) -> Vec<RunningJob> {
        running.extend(self.held.as_mut().unwrap().drain(..).map(Job::start));
        let mut unfinished = Vec::new();
        for job in running {
            match job.run_slice() {
                ControlFlow::Continue(rest) => unfinished.push(rest),
                ControlFlow::Break(result) => self.lab.finish(result),
            }
        }
        self.now += Duration::from_secs(1);
        self.settle();
        unfinished
    }

    fn generation(&self) -> u64 {
        self.status["generation"].as_str().unwrap().parse().unwrap()
    }

    /// The cells, the rule, the generation and the graph.
    fn state(&mut self) -> [String; 2] {
        [json!({"type": "export", "format": "mc"}), json!({"type": "graph_csv"})]
            .map(|request| String::from_utf8(self.ask(request).1).unwrap())
    }
}

const R_PENTOMINO: &str = "b2o$2o$bo!";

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
    let mut running = Vec::new();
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
    bench.tell(json!({"type": "rule", "text": "Cross2"}));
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
    let far = (BigInt::from(1) << 1030u32).to_string();
    let vast = json!({"x": "0", "y": "0", "width": "1000000000", "height": "1000000000"});
    let requests = [
        (json!({"type": "launch"}), "malformed"),
        (json!({"type": "pace", "fps": 0, "stride": 1, "doubling": false, "guard": true}), "out of range"),
        (json!({"type": "go_to", "generation": "2^2000"}), "1024"),
        (json!({"type": "toggle", "birth": true, "count": 200}), "8 neighbours"),
        (json!({"type": "soup", "width": 1e6 as u64, "height": 1e6 as u64, "density": 0.5, "seed": 0}), "memory"),
        (json!({"type": "soup", "width": 9, "height": 9, "density": 7, "seed": 0}), "density"),
        (json!({"type": "fill", "area": vast, "density": 0.5, "seed": 0}), "memory"),
        (json!({"type": "paint", "x": far, "y": "0", "offsets": [[0, 0]], "erase": false, "first": true}), "world"),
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

fn any_request() -> impl Strategy<Value = Value> {
    let place = || (-6..6i64).prop_map(|at| at.to_string());
    let area = move || (place(), place()).prop_map(|(x, y)| json!({"x": x, "y": y, "width": "5", "height": "4"}));
    let one_of = |words: &[&'static str]| prop::sample::select(words.to_vec());
    prop_oneof![
        3 => one_of(&["step", "step", "back", "to_start", "undo", "redo"]).prop_map(|name| json!({"type": name, "big": false})),
        1 => (0..40u8).prop_map(|to| json!({"type": "go_to", "generation": to.to_string()})),
        1 => (0..9u8).prop_map(|position| json!({"type": "scrub", "position": position})),
        1 => (area(), 0..99u8).prop_map(|(area, seed)| json!({"type": "fill", "area": area, "density": 0.5, "seed": seed})),
        1 => (area(), one_of(&["left", "flip_y"])).prop_map(|(area, turn)| json!({"type": "turn", "area": area, "turn": turn})),
        1 => one_of(&["Life", "B2/S34H", "345/2/4", "B013/S23", "B3/S23:T9,8", "B3/S23:P0,0"]).prop_map(|text| json!({"type": "rule", "text": text})),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_session_is_true_to_its_origin_and_can_be_undone(requests in prop::collection::vec(any_request(), 1..25)) {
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
}
