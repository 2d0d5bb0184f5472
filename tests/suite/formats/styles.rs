//! A board that came in as text goes out in the same shape and symbols.

use gliderlab::{Edges, PatternFile, WriteOptions};

use super::homemade::cases;
use super::{cornered, has_note, options, read, try_read};

/// The text and the notes, some generations later.
fn written_back(file: PatternFile, generations: u32) -> (String, Vec<String>) {
    let metadata = file.metadata().clone();
    let mut universe = file.into_universe().unwrap();
    universe.advance(generations).unwrap();
    let mut text = Vec::new();
    let notes =
        PatternFile::from_universe(&universe).with_metadata(metadata).write(&mut text, &WriteOptions::default());
    (String::from_utf8(text).unwrap(), notes.unwrap())
}

#[test]
fn a_blinker_turns_in_the_style_that_it_came_in() {
    // The dead and the live cell, and what stands before, between cells, between rows, and after.
    let styles = [
        [".", "*", "", "", "\n", "\n"],
        ["-", "#", "", " ", "\n", "\n"],
        ["0", "X", "", "", "\n", "\n"],
        ["⬜", "⬛", "", "", "\n", "\n"],
        ["░░", "██", "", "", "\n", "\n"],
        [" ", "*", "+-----+\n|", "", "|\n|", "|\n+-----+\n"],
        [".", "o", "| ", " ", " |\n| ", " |\n"],
        ["0", "1", "", "", "\n", "\n"],
        ["0", "1", "", " ", "\n", "\n"],
        ["0", "1", "", ";", "\n", "\n"],
        ["0", "255", "", "\t", "\n", "\n"],
        ["dead", "alive", "", ", ", "\n", "\n"],
        ["0.0", "1.0", "", ",", "\n", "\n"],
        ["0", "1", "[[", ", ", "], [", "]]\n"],
        ["0.", "1.", "[[", " ", "]\n [", "]]\n"],
        ["false", "true", "[\n  [", ", ", "],\n  [", "]\n]\n"],
        [".", "#", "[\"", "", "\", \"", "\"]\n"],
        ["0", "1", "[", " ", "; ", "]\n"],
        ["0", "1", "{{", ",", "},\n {", "}}\n"],
        ["0", "1", "[", ", ", "]\n[", "]\n"],
    ];
    for [dead, alive, before, between_cells, between_rows, after] in styles {
        let board = |is_alive: fn(u8, u8) -> bool| {
            let row = |y| Vec::from_iter((0..5).map(|x| if is_alive(x, y) { alive } else { dead })).join(between_cells);
            format!("{before}{}{after}", Vec::from_iter((0..4).map(row)).join(between_rows))
        };
        let start = board(|x, y| y == 1 && (1..4).contains(&x));
        assert_eq!(written_back(read(&start), 1), (board(|x, y| x == 2 && y < 3), vec![]), "{start}");
    }
}

#[test]
fn whatever_is_read_goes_out_as_text_with_the_same_cells() {
    for file in cases().iter().filter_map(|(_, text)| try_read(text).ok()) {
        let cells = cornered(file.pattern());
        let text = written_back(file, 0).0;
        assert_eq!(cornered(read(&text).pattern()), cells, "{text}");
    }
}

#[test]
fn a_picture_on_the_plane_grows_with_a_note_and_is_left_behind_in_the_end() {
    let (text, notes) = written_back(read(".*.\n..*\n***"), 1);
    assert!(text == "...\n*.*\n.**\n.*.\n" && has_note(&notes, "have left the 3x3 board"), "{text}");
    assert_eq!(written_back(read(".*.\n..*\n***"), 4_000_000).0, ".*.\n..*\n***\n");
}

#[test]
fn a_symbol_that_the_start_lacks_is_its_partner() {
    let flashing = options(|options| options.rule = Some("B0/S".into()));
    for (start, next) in
        [("[[False, False], [False, False]]", "[[True, True], [True, True]]\n"), ("1 1\n1 1\n1 1", "0 0\n0 0\n0 0\n")]
    {
        assert_eq!(written_back(PatternFile::parse(start, &flashing).unwrap(), 1).0, next);
    }
}

#[test]
fn further_states_are_numbers_if_the_style_has_numbers() {
    let fading = options(|options| {
        options.rule = Some("/2/3".into());
        options.edges = Some(Edges::Dead);
    });
    let next = |start| written_back(PatternFile::parse(start, &fading).unwrap(), 1).0;
    assert_eq!(next("1 0 0 0\n0 0 0 0"), "2 0 0 0\n0 0 0 0\n");
    assert_eq!(next("on,off,off\noff,off,off"), "2,0,0\n0,0,0\n");
}

#[test]
fn a_board_that_is_longer_than_the_sample_keeps_its_style() {
    for [before, row, between, after] in [["", "0 1 1 0 0", "\n", "\n"], ["[[", "true, false", "], [", "]]\n"]] {
        let text = format!("{before}{}{after}", vec![row; 20_000].join(between));
        assert!(written_back(read(&text), 0).0 == text, "{row}");
    }
}
