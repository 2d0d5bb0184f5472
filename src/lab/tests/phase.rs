//! Changing the phase of a piece.

use serde_json::json;

use super::host::Host;

fn advance(host: &mut Host, back: bool, times: usize) {
    (0..times).for_each(|_| host.tell(json!({"type": "advance_piece", "back": back})));
}

#[test]
fn a_selection_is_advanced_and_rewound_without_time_passing() {
    let mut host = Host::new("glider");
    let glider = host.cells();
    host.order("select_all");
    advance(&mut host, true, 8);
    assert_eq!((host.cells(), host.generation()), (glider.shift(-2, -2).unwrap(), 0));
    advance(&mut host, false, 9);
    assert_eq!(host.cells(), glider.advance(1).unwrap());
    host.order("undo");
    assert_eq!(host.cells(), glider);
}

#[test]
fn cells_that_do_not_repeat_are_rewound_as_far_as_they_were_advanced() {
    let mut host = Host::new("r-pentomino");
    let start = host.cells();
    host.order("select_all");
    advance(&mut host, false, 5);
    host.nudge(3, 0);
    advance(&mut host, true, 5);
    let refusal = host.ask(json!({"type": "advance_piece", "back": true})).0["error"].take();
    assert!(refusal.as_str().unwrap().contains("can be rewound"), "{refusal}");
    host.order("place");
    assert_eq!(host.cells(), start.shift(3, 0).unwrap());
}
