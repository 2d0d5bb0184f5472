//! The selection and the floating piece.

use serde_json::json;

use super::host::{Host, cell, drag};

#[test]
fn a_piece_that_is_moved_over_an_edge_comes_in_where_a_ship_would() {
    for grid in ["T16,16", "T16,0", "T16,16+3", "T16+3,16", "K16*,16", "K16,16*", "K16*+1,16", "C16,16", "S16"] {
        // Each flies two cells in four generations, and these take it right over the edge, or halfway.
        for (ship, dx, dy) in [("o2bo$4bo$o3bo$b4o!", 2, 0), ("obo$3bo$3bo$o2bo$b3o!", 0, 2)] {
            for periods in [3, 5] {
                let start = format!("#CXRLE Pos=-1,-1\nx = 0, y = 0, rule = B3/S23:{grid}\n{ship}");
                let mut flown = Host::new(&start);
                flown.go_to(4 * periods as u64);
                let mut moved = Host::new(&start);
                moved.order("select_all");
                moved.nudge(dx * periods, dy * periods);
                moved.order("place");
                assert_eq!(moved.cells(), flown.cells(), "{ship} on {grid}, after {periods} periods");
            }
        }
    }
}

#[test]
fn six_turns_of_hexagons_leave_them_where_they_were() {
    for turn in ["left", "right"] {
        let mut host = Host::new("x = 0, y = 0, rule = B2/S34H\n3o$o2bo$2o!");
        let start = host.cells();
        for turns in 1..=6 {
            host.tell(json!({"type": "turn", "turn": turn}));
            assert_eq!(host.cells() == start, turns == 6, "{turns} turns {turn}");
        }
    }
}

#[test]
fn cells_that_a_wall_stops_are_noted_and_come_back_with_the_selection() {
    let mut host = Host::new("#CXRLE Pos=1,0\nx = 3, y = 1, rule = B3/S23:P8,8\n3o!");
    let start = host.cells();
    host.order("select_all");
    host.nudge(2, 0);
    host.order("place");
    assert_eq!(host.replies.pop().unwrap().0["notes"], json!(["Cells that fell outside the board were left out: 2."]));
    host.nudge(-2, 0);
    host.order("place");
    assert_eq!(host.cells(), start);
}

#[test]
fn what_changes_nothing_leaves_undo_and_redo_alone() {
    let nudge = |dx: &str| json!({"type": "nudge", "dx": dx, "dy": "0", "lift": true});
    let all = json!({"type": "select_all"});
    let actions = [
        drag("draw", cell(20, 20), cell(30, 20)),
        drag("erase", cell(5, 5), cell(6, 5)),
        vec![all.clone(), json!({"type": "turn", "turn": "left"})],
        vec![all.clone(), json!({"type": "clear", "outside": true})],
        vec![all.clone(), json!({"type": "fill", "density": 1, "seed": 0})],
        vec![all.clone(), nudge("3"), nudge("-3"), json!({"type": "place"})],
        vec![all.clone(), nudge("3"), json!({"type": "deselect"})],
        vec![all.clone(), nudge("3"), json!({"type": "undo"})],
        vec![json!({"type": "paste", "source": {"library": "block"}, "centre": cell(1, 1)}), json!({"type": "place"})],
        vec![json!({"type": "rule", "text": "Life"}), json!({"type": "back"}), json!({"type": "to_start"})],
    ];
    for action in actions {
        let mut host = Host::new("#CXRLE Pos=0,0\nx = 2, y = 2, rule = B3/S23:T16,16\n2o$2o!");
        let start = host.cells();
        host.dot(4, 4);
        host.order("undo");
        action.iter().for_each(|request| host.tell(request.clone()));
        assert_eq!((&host.status["undo"], &host.status["redo"]), (&json!(null), &json!("drawing")), "{action:?}");
        assert_eq!(host.cells(), start);
    }
}

#[test]
fn a_selection_that_new_edges_leave_outside_does_not_wrap_onto_the_board() {
    let mut host = Host::new("block");
    drag("select", cell(16, 0), cell(18, 2)).into_iter().for_each(|request| host.tell(request));
    host.tell(json!({"type": "edges", "edges": "wrap", "width": 16, "height": 16}));
    host.tell(json!({"type": "clear", "outside": false}));
    assert_eq!((&host.status["population"], &host.status["selection"]), (&json!("4"), &json!(null)));
}

#[test]
fn a_line_that_starts_off_the_board_is_a_change_of_its_own() {
    let mut host = Host::new("x = 0, y = 0, rule = B3/S23:T16,16\n!");
    host.dot(0, 0);
    drag("draw", cell(9, 0), cell(7, 0)).into_iter().for_each(|request| host.tell(request));
    assert_eq!(host.status["population"], "2");
    host.order("undo");
    assert_eq!(host.status["population"], "1");
}

#[test]
fn lifted_cells_are_saved_and_can_be_put_back_after_the_board_has_run_without_them() {
    let mut host = Host::new("glider");
    let start = host.cells();
    host.order("select_all");
    host.nudge(6, 0);
    host.go_to(10);
    assert_eq!(host.status["population"], "0");
    assert_eq!(Host::new(&host.state()[0]).cells(), start.shift(6, 0).unwrap());
    host.order("deselect");
    assert_eq!(host.cells(), start);
}

#[test]
fn the_paste_mode_outlasts_an_undo_and_a_new_board() {
    let mut host = Host::new("block");
    host.tell(json!({"type": "paste_mode", "mode": "xor"}));
    host.dot(5, 5);
    for request in ["undo", "blank"] {
        host.order(request);
        host.tell(json!({"type": "paste", "source": {"library": "block"}, "centre": cell(9, 9)}));
        assert_eq!(host.status["selection"]["paste_mode"], "xor", "after {request}");
    }
}
