//! Boards as exercises, contests and home-made programs write them.

use std::path::Path;

use gliderlab::{Format, Pattern, PatternFile, ReadOptions};

use super::{cornered, full_rule, glider, has_note, listed, read, try_read, under};

/// What must come of each text in gliders.txt, and the text.
pub fn cases() -> Vec<(String, String)> {
    let is_title = |line: &&str| line.strip_prefix("##### ").is_some_and(|title| title.starts_with(char::is_uppercase));
    let lines: Vec<&str> = include_str!("../../inputs/gliders.txt").lines().filter(|line| !is_title(line)).collect();
    let all = lines.join("\n");
    let cases = all.split("\n===== ").skip(1).map(|case| case.split_once('\n').unwrap());
    cases.map(|(expected, text)| (expected.into(), format!("{text}\n"))).collect()
}

#[test]
fn each_kind_of_board_gives_what_the_table_says() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/homemade");
    let rows: Vec<&str> = include_str!("../../inputs/homemade/expected.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 22);
    for row in rows {
        let [name, expect, rule, cells, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let file = PatternFile::read_path(folder.join(name), &ReadOptions::default());
        if expect == "refuse" {
            assert!(file.unwrap_err().to_string().contains("found no live cell"), "{name}");
            continue;
        }
        let file = file.unwrap();
        assert_eq!((file.rule().to_string().as_str(), cornered(file.pattern())), (rule, listed(cells)), "{name}");
        assert!(expect == "ok" || !file.notes().is_empty(), "{name}");
    }
}

#[test]
fn every_case_in_gliders_txt_gives_what_it_says() {
    let cases = cases();
    assert!(cases.len() > 250);
    for (expected, text) in cases {
        for text in [text.clone(), text.replace('\n', "\r\n"), format!("\u{feff}{}", text.trim_end_matches('\n'))] {
            if let Some(start) = expected.strip_prefix("error: ") {
                let message = try_read(&text).expect_err(&text).to_string();
                assert!(message.starts_with(start), "{text}gave {message}");
                continue;
            }
            let file = read(&text);
            let (rule, has_right_notes) = match expected.strip_prefix("note: ") {
                Some(words) => ("B3/S23", has_note(file.notes(), words)),
                None if expected == "quiet" => ("B3/S23", file.notes().is_empty()),
                None => (expected.as_str(), true),
            };
            assert_eq!((cornered(file.pattern()), file.rule().to_string().as_str()), (glider(), rule), "{text}");
            assert!(has_right_notes, "{text}gave {:?}, not {expected}", file.notes());
        }
    }
}

#[test]
fn listed_cells_stay_where_they_are() {
    for text in ["x,y\n-5,7\n-5,8\n-5,9", "row col\n7 -5\n8 -5\n9 -5", "[(-5, 7), (-5, 8), (-5, 9)]"] {
        let file = read(text);
        assert_eq!((file.pattern(), full_rule(&file).as_str()), (&listed("-5,7 -5,8 -5,9"), "B3/S23"), "{text}");
    }
    let states = PatternFile::parse("x,y,state\n4,0,1\n5,0,2", &under("/2/3")).unwrap();
    assert_eq!(*states.pattern(), Pattern::from_states([(4, 0, 1), (5, 0, 2)]));
}

#[test]
fn listed_cells_go_back_out_in_a_format_that_holds_their_rule() {
    for (text, options, format) in [
        ("x,y\n5,7", ReadOptions::default(), Format::Life106),
        ("x,y\n5,7\n6,7\nRule: B36/S23", ReadOptions::default(), Format::Rle),
        ("Rule: B3/S23\nx,y\n5,7", under("HighLife"), Format::Rle),
    ] {
        assert_eq!(PatternFile::parse(text, &options).unwrap().metadata().format, Some(format), "{text}");
    }
}

#[test]
fn a_note_on_another_reading_says_how_to_get_it() {
    for (text, advice, heading, cells) in [
        ("0,0\n1,0\n0,1", "head them with x,y", "x,y", "0,0 1,0 0,1"),
        ("0,0\n0,1\n0,2", "head them with row,column", "row,column", "0,0 1,0 2,0"),
        ("0,1,0,0,1,0,0,1,0", "put the line 3x3 above it", "3x3", "0,0 0,1 0,2"),
    ] {
        assert!(has_note(read(text).notes(), advice), "{text}");
        assert_ne!(cornered(read(text).pattern()), listed(cells));
        assert_eq!(cornered(read(format!("{heading}\n{text}")).pattern()), listed(cells));
    }
}

#[test]
fn ordinary_pictures_are_not_taken_for_anything_else() {
    for (text, cells) in [
        ("!Two blocks\nOO\nOO\n\nOO\nOO", "0,0 1,0 0,1 1,1 0,3 1,3 0,4 1,4"),
        (".O\nO\n\n.O\nO", "1,0 0,1 1,3 0,4"),
        ("##..##\n##..##\n......", "0,0 1,0 4,0 5,0 0,1 1,1 4,1 5,1"),
        ("..OO..\nOOOO..\n......", "2,0 3,0 0,1 1,1 2,1 3,1"),
        ("..##..\n####..\n......", "2,0 3,0 0,1 1,1 2,1 3,1"),
        ("* * *", "0,0 2,0 4,0"),
        ("  O\n    O\nO O O", "2,0 4,1 0,2 2,2 4,2"),
        ("####\n.#\n#", "0,0 1,0 2,0 3,0 1,1 0,2"),
        ("██\n██", "0,0 1,0 0,1 1,1"),
        ("###\n#.#\n###", "0,0 1,0 2,0 0,1 2,1 0,2 1,2 2,2"),
    ] {
        assert_eq!(*read(text).pattern(), listed(cells), "{text}");
    }
}

#[test]
fn what_may_be_a_frame_or_shuffled_columns_gets_a_note() {
    assert!(has_note(read("#####\n#.#.#\n#...#\n#...#\n#####").notes(), "if it is a frame"));
    assert!(has_note(read("c0,c1,c2,c4,c3\n0,1,0,0,0\n1,1,0,0,0").notes(), "out of order"));
}

#[test]
fn what_may_be_a_divider_or_half_a_cell_gets_a_note() {
    for text in [
        ".#.\n..#\n########\n.#.\n..#",
        "-*-\n--*\n--------\n-*-\n--*",
        "########\n #\n  #",
        "-*---\n--*--\n---\n-*---\n--*--",
        ".*...\n..*..\n***\n.*...",
        ".*...\n..*..\n* * *\n.*...",
        ".O.\n..O\n***\n.O.",
    ] {
        assert!(has_note(read(text).notes(), "if they are dividers"), "{text}");
    }
    assert!(read("*.*\n*****").notes().is_empty());
    assert!(has_note(read("..##..\n####..\n......").notes(), "if two make one"));
    assert!(has_note(read("* * *\n*   *").notes(), "if two make one"));
}

#[test]
fn two_lines_of_numbers_are_no_other_pattern() {
    for numbers in ["10 10\n100\n", "100\n200\n", "12 34\n56 78\n"] {
        let file = read(format!(".O.\n..O\nOOO\n{numbers}"));
        assert_eq!(*file.pattern(), glider(), "{numbers}");
        assert!(has_note(file.notes(), "skipped 2 lines") && !has_note(file.notes(), "another"), "{numbers}");
    }
}

#[test]
fn narrow_matrices_are_no_groups_of_cells() {
    assert_eq!(cornered(read("2 2\n0 1\n1 0\n\n2 2\n1 1\n0 1").pattern()), listed("1,0 0,1"));
}

#[test]
fn the_first_live_cell_may_come_late() {
    for empty_rows in [10, 200, 15_000] {
        for (mark, alive) in [("", "x"), (" ", "x"), (",", "x"), (",", "255")] {
            let row = |cells: &str| cells.chars().map(String::from).collect::<Vec<_>>().join(mark).replace('1', alive);
            let rows: Vec<String> =
                vec!["0000"; empty_rows].into_iter().chain(["0100", "0010", "1110"]).map(row).collect();
            let mut texts = vec![rows.join("\n")];
            texts.extend((mark == ",").then(|| format!("[[{}]]", rows.join("],["))));
            for text in texts {
                assert_eq!(cornered(read(text).pattern()), glider(), "{empty_rows} {mark:?} {alive}");
            }
        }
    }
}

#[test]
fn a_board_in_keys_is_read_whole_or_refused() {
    let kinds: [fn(usize) -> String; 4] = [
        |count| format!("{{{}}}", (0..count).map(|y| format!("\"0,{y}\": 1")).collect::<Vec<_>>().join(", ")),
        |count| format!("{{{}}}", (0..count).map(|y| format!("\"r{y}\": [1, 0]")).collect::<Vec<_>>().join(", ")),
        |count| format!("{{\"x\": {:?}, \"y\": {:?}}}", vec![0; count], (0..count).collect::<Vec<_>>()),
        |count| format!("{{\"board\": \"{}\"}}", "O.......\\n".repeat(count)),
    ];
    for text_of in kinds {
        assert_eq!(cornered(read(text_of(30_000)).pattern()), Pattern::from_cells((0..30_000).map(|y| (0, y))));
        let message = try_read(text_of(300_000)).unwrap_err().to_string();
        assert!(message.contains("at most 2 MiB"), "{message}");
    }
}

#[test]
fn a_pair_that_may_only_end_the_list_gets_a_note() {
    assert!(has_note(read("1 2\n2 2\n3 2\n-1 -1").notes(), "ends the list"));
    assert!(!has_note(read("-1 1\n-1 0\n-1 -1").notes(), "ends the list"));
}

#[test]
fn a_flat_list_may_be_wrapped() {
    assert_eq!(cornered(read("3x3\n[0,1,0,\n 0,0,1,\n 1,1,1]").pattern()), glider());
}

#[test]
fn the_style_of_a_picture_is_judged_where_it_has_live_cells() {
    let file = read("░░░░░░\n".repeat(5000) + "░░██░░\n░░░░██\n██████\n");
    assert_eq!(cornered(file.pattern()), glider());
}

#[test]
fn an_empty_board_is_believed_if_nothing_may_have_been_missed() {
    for text in ["...\n...", "!Nothing\n...\n...", "Start\n2 3\n...\n...", "{\"grid\": [[0,0]]}", "array([[0, 0]])"] {
        assert!(read(text).pattern().is_empty(), "{text}");
    }
}

#[test]
fn a_rule_after_the_cells_gives_them_their_states() {
    let file = read(r#"{"grid": [[1, 2], [1, 2]], "rule": "/2/3"}"#);
    assert_eq!((full_rule(&file).as_str(), file.pattern().max_state()), ("/2/3:P2,2", 2));
}

#[test]
fn boards_that_are_longer_than_the_look_ahead_are_still_told_apart() {
    for row in ["0,1,0,0,".repeat(100) + "0\n", ".#..".repeat(100) + "\n"] {
        let file = read([row.repeat(500), row.repeat(500)].join("\n"));
        assert_eq!(file.pattern().population(), 50_000.into());
        assert!(has_note(file.notes(), "another pattern"));
    }
}
