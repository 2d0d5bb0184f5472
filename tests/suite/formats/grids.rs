//! Where cells land, with and without the user's rule, edges and size.

use gliderlab::{Edges, PatternFile, ReadOptions, Rect};

use super::{full_rule, has_note, options, read, under};

fn board(edges: Option<Edges>, size: Option<(u64, u64)>) -> ReadOptions {
    options(|options| (options.edges, options.size) = (edges, size))
}

#[test]
fn cells_land_where_the_file_and_the_options_say() {
    let plain = ReadOptions::default();
    let wrap = board(Some(Edges::Wrap), None);
    for (text, options, rule, [x, y]) in [
        ("x = 3, y = 1\n3o!", &plain, "B3/S23", [0, 0]),
        ("#C late\n#CXRLE Pos=-7,9\nx = 3, y = 1\n3o!", &plain, "B3/S23", [-7, 9]),
        ("x = 5, y = 3, rule = B3/S23:T30,20\n3o!", &plain, "B3/S23:T30,20", [-2, -1]),
        ("x = 0, y = 0, rule = B3/S23:T30,20\n3o!", &plain, "B3/S23:T30,20", [-15, -10]),
        ("x = 3, y = 9, rule = B3/S23:T0,5\n3o!", &plain, "B3/S23:T0,5", [0, -2]),
        ("!\n\n.OOO", &plain, "B3/S23", [1, 1]),
        ("[M2]\n***$\n4 0 0 0 1", &plain, "B3/S23", [0, 1]),
        ("[M2]\n***$", &plain, "B3/S23", [-4, -3]),
        ("#MCell\n#BOARD 20x10\n#WRAP 1\n#L 3A", &plain, "B3/S23:T20,10", [-1, 0]),
        ("[[0,0,0,0],[0,1,1,1]]", &under("HighLife"), "B36/S23:P4,2", [-1, 0]),
        ("[[0,0,0,0],[0,1,1,1]]", &wrap, "B3/S23:T4,2", [-1, 0]),
        ("[[0,0,0,0],[0,1,1,1]]", &board(Some(Edges::None), None), "B3/S23", [1, 1]),
        ("[[0,0,0,0],[0,1,1,1]]", &board(None, Some((9, 9))), "B3/S23:P9,9", [-1, 0]),
        ("x = 5, y = 3\n3o!", &wrap, "B3/S23:T5,3", [-2, -1]),
        ("x = 1, y = 1\n3o!", &wrap, "B3/S23:T3,1", [-1, 0]),
        ("3o!", &under("B3/S23:K40*,20"), "B3/S23:K40*,20", [-1, 0]),
        ("#CXRLE Pos=5,5\n3o!", &under("B3/S23:T40,20"), "B3/S23:T40,20", [5, 5]),
        ("#CXRLE Pos=500,5\n3o!", &under("B3/S23:T40,20"), "B3/S23:T40,20", [-1, 0]),
        ("x = 3, y = 1, rule = Unheard:T8,8\n3o!", &under("Life"), "B3/S23:T8,8", [-1, 0]),
    ] {
        let file = PatternFile::parse(text, options).unwrap();
        assert_eq!((full_rule(&file).as_str(), file.pattern().bounds()), (rule, Some(Rect::new(x, y, 3, 1))), "{text}");
    }
}

#[test]
fn what_does_not_fit_is_dropped_with_a_note() {
    let clipped = read("x = 9, y = 1, rule = B3/S23:P4,4\n9o!");
    assert_eq!(clipped.pattern().population(), 4.into());
    assert!(has_note(clipped.notes(), "dropped 5 cells outside the grid"));

    let plain = read("x = 3, y = 1, rule = 345/2/4\nABC!").apply(&under("/2/3")).unwrap();
    assert_eq!((plain.pattern().population(), plain.pattern().max_state()), (2.into(), 2));
    assert!(has_note(plain.notes(), "dropped 1 cell in states"));
}

#[test]
fn a_soup_fills_its_board() {
    let soup = PatternFile::soup(7, 4, 1.0, 0, &board(Some(Edges::Wrap), None)).unwrap();
    assert_eq!((full_rule(&soup).as_str(), soup.pattern().bounds()), ("B3/S23:T7,4", Some(Rect::new(-3, -2, 7, 4))));
}

#[test]
fn options_that_contradict_each_other_are_refused() {
    let mut both = under("B3/S23:T8,8");
    both.edges = Some(Edges::Dead);
    for options in [both, board(Some(Edges::None), Some((4, 4))), board(Some(Edges::Twisted), None)] {
        assert!(PatternFile::parse("3o!", &options).is_err(), "{options:?}");
    }
}
