use super::*;

fn grid(text: &str) -> Topology {
    text.parse().unwrap()
}

#[test]
fn suffixes_print_in_gollys_canonical_form() {
    let cases = [
        (":t10", ":T10,10"),
        ("P3, 4", ":P3,4"),
        (":T10,", ":T10,10"),
        (":T,10", ":T0,10"),
        (":T10+13,8", ":T10+3,8"),
        (":T10,8-9", ":T10,8-1"),
        (":T10+10,8", ":T10,8"),
        (":K10,8", ":K10,8*"),
        (":K10*+3,8", ":K10*+1,8"),
        (":K9*+1,8", ":K9*,8"),
        (":C10", ":C10,10"),
        (":s7", ":S7"),
        (":P0,0", ""),
        (":T", ""),
        (":", ""),
    ];
    for (text, canonical) in cases {
        assert_eq!(grid(text).to_string(), canonical);
        assert_eq!(grid(canonical), grid(text));
    }
}

#[test]
fn grids_are_put_into_words() {
    let words = [":T8", ":P180,2", ":S11000", ":T0,8"].map(|text| grid(text).describe());
    let expected = ["an 8x8 torus", "a 180x2 board with dead edges", "an 11000x11000 sphere", "an endless tube 8 high"];
    assert_eq!(words, expected);
}

#[test]
fn malformed_suffixes_are_explained() {
    let cases = [
        (":X10", "starts with P"),
        (":S10,10", "one size"),
        (":T10x10", "whole numbers"),
        (":T-5,5", "whole numbers"),
        (":T5,5,5", "whole numbers"),
        (":T10*,8", "Klein"),
        (":P10+1,8", "takes a shift"),
        (":T10+1,8+1", "only one"),
        (":T10+1,0", "infinite"),
        (":K0,8", "infinite"),
        (":K10*,8*", "one *"),
        (":K10*,8+1", "after the *"),
        (":T2000000001,1", "at most"),
        (":T99999999999999999999999", "at most"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<Topology>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(text), "{message}");
    }
}

#[test]
fn neighbours_beyond_an_edge_are_read_from_the_joined_one() {
    // Positions count from the top left cell.
    let cases = [
        (":P6,4", (6, 1), None),
        (":P0,4", (-1000, 3), Some((-1000, 3))),
        (":T6,4", (-1, 4), Some((5, 0))),
        (":T0,4", (-1000, -1), Some((-1000, 3))),
        (":T6+2,4", (5, 4), Some((1, 0))),
        (":T6+2,4", (0, -1), Some((4, 3))),
        (":T6,4+1", (6, 3), Some((0, 0))),
        (":K6*,4", (1, -1), Some((4, 3))),
        (":K6*+1,4", (5, 4), Some((5, 0))),
        (":K6,4*", (-1, 0), Some((5, 3))),
        (":C6,4", (6, 1), Some((0, 2))),
        (":C6,4", (6, 4), Some((5, 3))),
        (":S5", (3, -1), Some((0, 3))),
        (":S5", (5, 1), Some((1, 4))),
    ];
    for (text, (x, y), expected) in cases {
        let (left, top) = grid(text).top_left();
        let found = grid(text).locate(left + x, top + y).map(|(x, y)| (x - left, y - top));
        assert_eq!(found, expected, "{text} at {x},{y}");
    }
}
