//! The synchrony and the noise of a board.

use serde_json::{Value, json};

use super::host::Host;
use crate::{PatternFile, RandomUpdate, ReadOptions};

const START: &str = "x = 3, y = 3, rule = B3/S23:T20,20\nb2o$2o$bo!";

fn set(host: &mut Host, synchrony: f64, noise: f64) -> Value {
    host.ask(json!({"type": "random_update", "synchrony": synchrony, "noise": noise, "update_seed": "7"})).0
}

/// Opens an autosave of one lab in another.
fn reopened(host: &mut Host) -> Host {
    let (snapshot, bytes) = host.autosave();
    Host::restored(&snapshot, &bytes)
}

#[test]
fn a_random_run_is_the_librarys_after_a_step_back_and_an_autosave() {
    let mut universe = PatternFile::parse(START, &ReadOptions::default()).unwrap().into_universe().unwrap();
    universe.advance(5).unwrap();
    universe.set_random_update(RandomUpdate::new(0.5, 0.02, 7).unwrap()).unwrap();
    let expected: Vec<_> = universe.frames(45, 1).unwrap().map(Result::unwrap).collect();

    let mut host = Host::new(START);
    host.go_to(5);
    set(&mut host, 0.5, 0.02);
    host.go_to(30);
    let mut other = reopened(&mut host);
    assert_eq!(
        (&other.status["random_update"], &other.status["comments"]),
        (&host.status["random_update"], &json!(""))
    );
    for host in [&mut host, &mut other] {
        host.order("back");
        assert_eq!(host.cells(), expected[24]);
        host.go_to(50);
        assert_eq!(host.cells(), expected[45]);
        host.go_to(4);
        assert_eq!(host.status["random_update"]["noise"], 0.02);
    }
}

#[test]
fn one_undo_takes_back_a_drag_of_a_slider() {
    let mut host = Host::new(START);
    for synchrony in [0.9, 0.8, 0.7] {
        set(&mut host, synchrony, 0.0);
    }
    host.order("undo");
    assert_eq!((&host.status["random_update"]["synchrony"], &host.status["undo"]), (&json!(1.0), &Value::Null));
}

#[test]
fn a_rule_or_a_grid_that_cannot_take_it_turns_it_off_with_a_note() {
    let mut host = Host::new(START);
    set(&mut host, 0.5, 0.1);
    let changes = [
        (json!({"type": "rule", "text": "/2/3"}), "Noise is now off", 0.5),
        (json!({"type": "edges", "edges": "none", "width": 1, "height": 1}), "Random updating is now off", 1.0),
    ];
    for (request, note, synchrony) in changes {
        assert!(host.ask(request).0["notes"].to_string().contains(note));
        assert_eq!(host.status["random_update"]["synchrony"], synchrony);
        assert!(set(&mut host, 0.5, 0.1)["error"].is_string());
    }
}

#[test]
fn a_comment_that_looks_like_the_setting_stays_a_comment() {
    const COMMENT: &str = "gliderlab random updating: synchrony 0.5, noise 0, update seed 0";
    let other = reopened(&mut Host::new(&format!("#C {COMMENT}\n{START}")));
    assert_eq!(
        (&other.status["random_update"]["synchrony"], &other.status["comments"]),
        (&json!(1.0), &json!(COMMENT))
    );
}
