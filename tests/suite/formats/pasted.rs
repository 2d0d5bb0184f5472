//! One glider, as people really save and paste it.

use gliderlab::{Pattern, PatternFile};

use super::{cornered, full_rule, glider, gzip, has_note, read, under};

pub const SPELLINGS: &[&str] = &[
    "#N Glider\n#CXRLE Pos=-1,4 Gen=8\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$3o!\n",
    "x = 3, y = 3, rule = LifeHistory\nBA$D.C$AEA!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    ".#.\n..#\n###\n",
    "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
    "[M2]\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n",
    "xq4_456\n",
    "0,1,0\n0,0,1\n1,1,1\n",
    "010\n001\n111\n",
    "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n",
];

fn read_glider(input: impl AsRef<[u8]>) -> PatternFile {
    let file = read(&input);
    assert_eq!(cornered(file.pattern()), glider(), "{:?}", String::from_utf8_lossy(input.as_ref()));
    file
}

#[test]
fn every_format_survives_every_encoding_and_line_end() {
    for text in SPELLINGS {
        let marked = format!("\u{feff}{text}");
        for text in [text, marked.as_str()] {
            read_glider(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
            read_glider(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
            read_glider(gzip(text.as_bytes()));
        }
        read_glider(marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect::<Vec<_>>());
        read_glider(marked.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect::<Vec<_>>());
        read_glider(gzip(&gzip(text.as_bytes())));
        for line_end in ["\n", "\r\n", "\r", "\r\r\n", " \t\n"] {
            let plain = read_glider(text.replace('\n', line_end));
            assert_eq!(plain.notes(), read(text).notes());
        }
        read_glider(text.trim_end());
        read_glider(format!("{text}\x1a"));
    }
}

#[test]
fn every_format_survives_case_spaces_and_indentation() {
    for text in SPELLINGS {
        read_glider(text.to_uppercase());
        read_glider(text.replace(' ', "\u{a0}").replace('o', "o\u{200b}").replace('-', "\u{2212}"));
        for margin in ["    ", "\t", "> ", ">> ", "> > ", "\u{a0}\u{a0}"] {
            read_glider(text.lines().map(|line| format!("{margin}{line}\n")).collect::<String>());
        }
    }
}

#[test]
fn every_format_survives_the_text_around_it_and_says_so() {
    for text in SPELLINGS {
        for (before, after) in [
            ("[code]", "[/code]"),
            ("```text\n", "\n```"),
            ("`", "`"),
            ("<pre>", "</pre>"),
            ("Code: Select all\n", ""),
            ("On 3 May 2024, Ann wrote (see [1]):\nIt costs $5, at x = 4, y = 2 or so!\n\n", "\n\nThanks,\n-- \nBob"),
        ] {
            let file = read_glider(format!("{before}{}{after}", text.trim_end()));
            assert!(has_note(file.notes(), "skipped"), "{before} {text}");
        }
    }
}

#[test]
fn long_comments_are_not_taken_for_a_picture() {
    let comments = "#C\n#C\n#C The next one.\n#C\n".repeat(3000);
    read_glider(format!("{comments}x = 3, y = 3\nbo$2bo$3o!"));
}

#[test]
fn rle_in_odd_shapes() {
    for text in [
        "x=3,y=3,rule=B3/S23\nbo$2bo$3o!",
        "x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule =\nB3/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = \nbo$2bo$3o!",
        "x = 3, y = 3, h = 1, rule = Conway's Life, v = 2\nbo$2bo$3o!",
        "x = 3, y = 3 bo$ 2bo$ 3o!",
        "#N Glider #C A paste without line ends. x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "Look: x = 3, y = 3, rule = B3/S23 bo$2bo$3o! Nice?",
        "try bo$2bo$3o! some time",
        "#Life is fun\n#R -3 -4\nx = 3, y = 3\nbo$2bo$\n#C halfway\n3o!",
        "#Life 1.05\n#D mislabelled\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o!\nx = 2, y = 2\n2o$2o!",
        ".A$2.A$3A!",
    ] {
        assert_eq!(full_rule(&read_glider(text)), "B3/S23");
    }
    for text in ["#r 23/36\nx = 3, y = 3\nbo$2bo$3o!", "rule = HighLife\n.O\n..O\nOOO", "object/xq4_456/b36s23"] {
        assert_eq!(full_rule(&read_glider(text)), "B36/S23");
    }
    assert!(has_note(read_glider("x = 3, y = 9\nbo$2bo$3o").notes(), "cut off"));
}

#[test]
fn pictures_in_many_alphabets() {
    for text in [
        ". O .\n. . O\nO O O",
        " *\n  *\n***",
        "-X-\n--X\nXXX",
        "⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛",
        "….O\n…..O\n…OOO",
        "# A comment\n#\n.o\n..o\nooo\n! and another",
        "Glider\n------\n.O.\n..O\nOOO",
        "#P 4 4\n.*\n..*\n***",
    ] {
        read_glider(text);
    }
}

#[test]
fn matrices_as_programs_print_them() {
    for text in [
        "0\t1\t0\n0\t0\t1\n1\t1\t1",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "sep=;\n0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "\"0,0\",\"1,0\",\"0,0\"\n\"0,0\",\"0,0\",\"1,0\"\n\"1,0\",\"1,0\",\"1,0\"",
        "Board 7,,,,\n,,,,\n,0,1,0,\n,0,0,1,\n,1,1,1,\n,,,,",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        ",1,\n,,1\n1,1,1",
        "a,b,c\n0,1,0\n0,0,1\n1,1,1",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
        "     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    0    0    1\n[3,]    1    1    1",
        "| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "# from savetxt\n0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "3×3 Matrix{Int64}:\n 0  1  0\n 0  0  1\n 1  1  1",
        "0 1 0;\n0 0 1;\n1 1 1;",
        "[[0. 1.\n  0.]\n [0. 0.\n  1.]\n [1. 1.\n  1.]]",
        ">>> board\narray([[False,  True, False],\n       [False, False,  True],\n       [ True,  True,  True]], dtype=bool)",
        "A = [0 1 0; 0 0 1; 1 1 1];",
        "[0 1 0\n 0 0 1\n 1 1 1]",
        "int board[3][3] = {\n  {0, 1, 0}, // top\n  {0, 0, 1},\n  {1, 1, 1},\n};",
        "let b: Vec<Vec<u8>> = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1]];",
        "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "[\n  [\n    0,\n    1,\n    0\n  ],\n  [\n    0,\n    0,\n    1\n  ],\n  [\n    1,\n    1,\n    1\n  ]\n]",
        "{\"board\": [[0,1,0],[0,0,1],[1,1,1]]}",
        "[“010”, “001”, “111”]",
    ] {
        assert_eq!(full_rule(&read_glider(text)), "B3/S23:P3,3", "{text}");
    }
}

#[test]
fn two_columns_with_an_index_are_not_three() {
    assert_eq!(full_rule(&read(",0,1\n0,1,1\n1,0,1\n")), "B3/S23:P2,2");
    assert_eq!(full_rule(&read(",0,1\n,1,1\n,0,1\n")), "B3/S23:P2,3");
}

#[test]
fn states_come_through_matrices_and_codes() {
    let photon = Pattern::from_states([(0, 0, 1), (0, 1, 1), (1, 0, 2), (1, 1, 2)]);
    for text in ["1,2\n1,2", "12\n12", "[[1,2],[1,2]]", "xq1_3_03", "AB$AB!"] {
        assert_eq!(cornered(PatternFile::parse(text, &under("/2/3")).unwrap().pattern()), photon, "{text}");
    }
}

#[test]
fn names_keep_their_letters_or_get_a_note() {
    let unicode = read("#O Renée “R”\no!");
    assert_eq!((unicode.metadata().author.as_deref(), unicode.notes()), (Some("Renée “R”"), &[][..]));
    let legacy = read(b"#O Ren\xe9e \x93R\x94\no!");
    assert_eq!(legacy.metadata().author.as_deref(), Some("Ren\u{fffd}e \u{fffd}R\u{fffd}"));
    assert!(has_note(legacy.notes(), "could not be decoded"));
}

#[test]
fn typographic_marks_among_the_cells_may_be_windows_1252() {
    for bytes in [
        &b"x\xa0=\xa03, y = 3\nbo$2bo$\xa03o!"[..],
        b"#Life 1.06\n0 \x961\n1 0\n\x961 1\n0 1\n1 1",
        b"\x85\xb7O\n\x85..O\n\x85OOO",
        b"[\x93010\x94, \x91001\x92, \x93111\x94]",
    ] {
        assert_eq!(read_glider(bytes).notes(), [""; 0]);
    }
}

#[test]
fn unmarked_utf16_may_have_comments_in_any_script() {
    read_glider("#N Планер\n#C 上 č\nbo$2bo$3o!".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
}

#[test]
fn little_endian_utf32_may_have_any_symbols() {
    read_glider("\u{feff}□■□\n□□■\n■■■".chars().flat_map(|c| u32::from(c).to_le_bytes()).collect::<Vec<_>>());
}

#[test]
fn a_character_may_straddle_the_pieces_of_a_long_line() {
    for padding in 0..3 {
        read_glider(format!("x = 3, y = 3\n{}bo${}2bo$3o!", " ".repeat(padding), "\u{200b}".repeat(70_000)));
    }
}

#[test]
fn characters_and_line_ends_may_straddle_the_chunks_that_are_read() {
    for padding in 0..8 {
        let text = format!("{}{}.O\r\n..O\r\nOOO\r\n", "\n".repeat(padding), "!𝄞é\r\n".repeat(20_000));
        for bytes in
            [text.as_bytes().to_vec(), format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()]
        {
            assert_eq!(read_glider(bytes).metadata().comments, vec!["𝄞é"; 20_000]);
        }
    }
}
