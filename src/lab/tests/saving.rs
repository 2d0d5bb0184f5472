//! Snapshots, and the words that the page is sent.

use serde_json::json;

use super::host::{Host, R_PENTOMINO};
use crate::lab::words::with_digits_grouped;

#[test]
fn an_autosave_has_the_start_and_each_change_since() {
    let mut host = Host::new(R_PENTOMINO);
    host.go_to(30);
    [20, 21, 22].into_iter().for_each(|x| host.dot(x, 20));
    host.go_to(60);
    host.tell(json!({"type": "rule", "text": "HighLife"}));
    host.go_to(100);
    let (snapshot, bytes) = host.autosave();
    let mut copy = Host::restored(&snapshot, &bytes);
    for generation in [100, 80, 45, 29, 0] {
        host.go_to(generation);
        copy.go_to(generation);
        assert_eq!(copy.state()[0], host.state()[0], "generation {generation}");
    }
}

#[test]
fn a_damaged_past_does_not_cost_the_present() {
    let mut host = Host::new(R_PENTOMINO);
    host.go_to(30);
    let (snapshot, mut bytes) = host.autosave();
    bytes.truncate(snapshot["lengths"][0].as_u64().unwrap() as usize + 5);
    let mut copy = Host::restored(&snapshot, &bytes);
    assert!(copy.replies.pop().unwrap().0["notes"][0].as_str().unwrap().contains("start"));
    assert_eq!(copy.state()[0], host.state()[0]);
}

#[test]
fn an_autosave_made_during_the_tour_is_of_the_users_own_board() {
    let mut host = Host::new("glider");
    host.dot(9, 9);
    let own = host.autosave();
    host.tell(json!({"type": "tour", "on": true}));
    host.tell(json!({"type": "open", "library": "pulsar"}));
    assert_eq!((&host.status["population"], &host.status["own_revision"]), (&json!("48"), &own.0["revision"]));
    assert_eq!(host.autosave(), own);
}

#[test]
fn a_restored_board_that_has_died_out_is_not_taken_for_an_unused_one() {
    let mut host = Host::new("diehard");
    host.go_to(200);
    let (snapshot, bytes) = host.autosave();
    let mut copy = Host::restored(&snapshot, &bytes);
    copy.tell(json!({"type": "open", "library": "pulsar"}));
    copy.order("undo");
    copy.order("to_start");
    assert_eq!(copy.status["population"], "7");
}

#[test]
fn an_autosave_does_not_hold_a_move_that_is_then_given_up() {
    let mut host = Host::new("glider");
    host.order("select_all");
    host.nudge(6, 0);
    let while_lifted = host.autosave();
    host.order("deselect");
    assert_eq!(host.autosave(), while_lifted);
}

#[test]
fn a_gif_says_so_if_it_cannot_have_the_chosen_speed() {
    let mut host = Host::new("glider");
    for (fps, notes) in [(20, json!([])), (60, json!(["a GIF cannot show 60 frames a second, so this one shows 50"]))] {
        host.tell(json!({"type": "pace", "fps": fps, "stride": 1, "doubling": false, "guard": true}));
        assert_eq!(host.ask(json!({"type": "export", "format": "gif", "frames": 2})).0["notes"], notes);
    }
}

#[test]
fn numbers_that_stand_alone_are_grouped() {
    let cases = [
        ("dropped 10483 cells of 300, on line 1000000.", "dropped 10,483 cells of 300, on line 1,000,000."),
        ("a 3000x3000 torus, 2^1024, 0.12345 and B1234", "a 3000x3000 torus, 2^1024, 0.12345 and B1234"),
        (
            "skipped \"found in 1970 by\" and 'a 2000 b', then 2000",
            "skipped \"found in 1970 by\" and 'a 2000 b', then 2,000",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(with_digits_grouped(text), expected);
    }
}
