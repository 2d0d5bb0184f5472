use serde_json::{Value, json};

use super::bench::Bench;
use crate::lab::wire::encode;
use crate::{PatternFile, RandomUpdate, ReadOptions};

const START: &str = "x = 3, y = 3, rule = B3/S23:T20,20\nb2o$2o$bo!";

fn set(bench: &mut Bench, synchrony: f64, noise: f64) -> Value {
    bench.ask(json!({"type": "random_update", "synchrony": synchrony, "noise": noise, "update_seed": "7"})).0
}

fn cells(bench: &mut Bench) -> crate::Pattern {
    bench.state()[0].parse().unwrap()
}

/// Opens an autosave of one lab in another.
fn reopened(bench: &mut Bench) -> Bench {
    let (reply, bytes) = bench.ask(json!({"type": "snapshot", "automatic": true}));
    let mut other = Bench::new("o!");
    other.lab.receive(&encode(&json!({"type": "restore", "lengths": reply["value"]["lengths"]}), &[&bytes]));
    other.settle();
    other
}

#[test]
fn a_random_run_is_the_librarys_after_a_step_back_and_an_autosave() {
    let mut universe = PatternFile::parse(START, &ReadOptions::default()).unwrap().into_universe().unwrap();
    universe.advance(5).unwrap();
    universe.set_random_update(RandomUpdate::new(0.5, 0.02, 7).unwrap()).unwrap();
    let expected: Vec<_> = universe.frames(45, 1).unwrap().map(Result::unwrap).collect();

    let mut bench = Bench::new(START);
    bench.go_to(5);
    set(&mut bench, 0.5, 0.02);
    bench.go_to(30);
    let mut other = reopened(&mut bench);
    assert_eq!(
        (&other.status["random_update"], &other.status["comments"]),
        (&bench.status["random_update"], &json!(""))
    );
    for bench in [&mut bench, &mut other] {
        bench.order("back");
        assert_eq!(cells(bench), expected[24]);
        bench.go_to(50);
        assert_eq!(cells(bench), expected[45]);
        bench.go_to(4);
        assert_eq!(bench.status["random_update"]["noise"], 0.02);
    }
}

#[test]
fn one_undo_takes_back_a_drag_of_a_slider() {
    let mut bench = Bench::new(START);
    for synchrony in [0.9, 0.8, 0.7] {
        set(&mut bench, synchrony, 0.0);
    }
    bench.order("undo");
    assert_eq!((&bench.status["random_update"]["synchrony"], &bench.status["undo"]), (&json!(1.0), &Value::Null));
}

#[test]
fn a_rule_or_a_grid_that_cannot_take_it_turns_it_off_with_a_note() {
    let mut bench = Bench::new(START);
    set(&mut bench, 0.5, 0.1);
    let changes = [
        (json!({"type": "rule", "text": "/2/3"}), "Noise is now off", 0.5),
        (json!({"type": "edges", "edges": "none", "width": 1, "height": 1}), "Random updating is now off", 1.0),
    ];
    for (request, note, synchrony) in changes {
        assert!(bench.ask(request).0["notes"].to_string().contains(note));
        assert_eq!(bench.status["random_update"]["synchrony"], synchrony);
        assert!(set(&mut bench, 0.5, 0.1)["error"].is_string());
    }
}

#[test]
fn a_comment_that_looks_like_the_setting_stays_a_comment() {
    const COMMENT: &str = "gliderlab random updating: synchrony 0.5, noise 0, update seed 0";
    let other = reopened(&mut Bench::new(&format!("#C {COMMENT}\n{START}")));
    assert_eq!(
        (&other.status["random_update"]["synchrony"], &other.status["comments"]),
        (&json!(1.0), &json!(COMMENT))
    );
}
