//! Changing the phase of a piece.

use serde_json::json;

use super::bench::Bench;
use crate::Pattern;

fn cells(bench: &Bench) -> Pattern {
    bench.lab.board().pattern.clone()
}

fn advance(bench: &mut Bench, back: bool, times: usize) {
    (0..times).for_each(|_| bench.tell(json!({"type": "advance_piece", "back": back})));
}

#[test]
fn a_selection_is_advanced_and_rewound_without_time_passing() {
    let mut bench = Bench::new("glider");
    let glider = cells(&bench);
    bench.order("select_all");
    advance(&mut bench, true, 8);
    assert_eq!((cells(&bench), bench.generation()), (glider.shift(-2, -2).unwrap(), 0));
    advance(&mut bench, false, 9);
    assert_eq!(cells(&bench), glider.advance(1).unwrap());
    bench.order("undo");
    assert_eq!(cells(&bench), glider);
}

#[test]
fn cells_that_do_not_repeat_are_rewound_as_far_as_they_were_advanced() {
    let mut bench = Bench::new("r-pentomino");
    let start = cells(&bench);
    bench.order("select_all");
    advance(&mut bench, false, 5);
    bench.nudge(3, 0);
    advance(&mut bench, true, 5);
    let refusal = bench.ask(json!({"type": "advance_piece", "back": true})).0["error"].take();
    assert!(refusal.as_str().unwrap().contains("can be rewound"), "{refusal}");
    bench.order("place");
    assert_eq!(cells(&bench), start.shift(3, 0).unwrap());
}
