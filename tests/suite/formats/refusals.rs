//! Bad, ambiguous and vast input.

use gliderlab::{BigInt, ErrorKind, PatternFile};

use super::{gzip, options, read, try_read};

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, expected) in [
        ("#C one\r\n\r\nx = 1, y = 1\r\no$\r\nbé!", "line 5: unexpected character 'é'"),
        ("bo$2b?$3o!", "line 1: unexpected character '?'"),
        ("x = 1, y = 1\n2o$0o!", "line 2: a run count cannot start with 0"),
        ("x = 1, y = 1\n2B$A!", "line 2: state 2 in a two-state rule"),
        ("x = 1, y = 1, rule = /2/3\nAC!", "line 2: state 3 in a rule whose last state is 2"),
        ("x = 1, y = 1, rule = 1/2/256\nyP!", "line 2: state 256"),
        ("x = 1, y = 1, rule = LifeHistory\nA$\nG!", "line 3: state 7"),
        ("x = 3, y = 3, rule = B3/S23bo$2bo$3o!", "line 1: the rule runs straight into the cells"),
        ("#r Nope\n#C\nx = 1, y = 1\no!", "line 1: unknown rule"),
        ("#C\n#CXRLE Pos=1\no!", "line 2: Pos needs two whole numbers"),
        ("#CXRLE Gen=-4\no!", "line 1: \"-4\" is not a generation"),
        ("4611686018427387904b2o!", "line 1: the runs reach further"),
        ("#Life 1.06\n0 4611686018427387905", "line 2: a coordinate is too large"),
        ("#Life 1.06\n0 0\noops\n1 1", "line 3: \"oops\" is in the middle of the pattern"),
        (".O.\n..O\nOO0", "line 3: unexpected character '0'"),
        (".O.\n.. O\nOOO", "line 2: a space in this row could be"),
        ("XOX\nXXO\nOOO", "either 'X' or 'O' could be the live cell"),
        ("0,1,0\n0,2,1", "line 2: row 2, column 2 is \"2\", but a cell must be 0 or 1"),
        ("0,x,0\n0,1,1\n1,1,1", "line 1: row 1, column 2 is \"x\""),
        ("#N/A,1\n0,1\n1,1", "line 1: row 1, column 1 is \"#N/A\""),
        ("NaN 1 0\n0 1 0\n1 1 0", "line 1: row 1, column 1 is \"NaN\""),
        ("0;0,5\n1;1", "line 1: row 1, column 2 is \"0,5\""),
        ("0,1,0\n0,,1", "line 2: row 2, column 2 is empty"),
        ("[[0,1],\n[1]]", "line 2: row 2 has 1 value, expected 2"),
        ("[[0,1],[]]", "line 1: row 2 has 0 values"),
        ("[[],[0,1]]", "line 1: the first row"),
        ("[[null,1],[0,1]]", "line 1: row 1, column 1 is \"null\""),
        ("[[0,1],\n[1,0]", "line 2: the file ends before"),
        ("[[0,1],[[0,1],[1,0]]]", "line 1: a matrix is one list of rows"),
        ("[[0 1 ... 0]\n [1 1 ... 0]]", "line 1: row 1, column 3 is \"...\": the matrix was shortened"),
        ("[[]]", "line 1: the first row of the matrix has no cells"),
        ("[M2]\n.........*$", "line 2: a leaf is at most 8 rows"),
        ("[M2]\n1 0 2 0 0", "line 2: state 2 in a two-state rule"),
        ("[M2]\n99999 0 0 0 0", "line 2: a node has level 99999"),
        ("xs5_33", "line 1: the apgcode says 5 cells, but holds 4"),
        ("yl144_1_16_afb5f3db", "line 1: an apgcode that starts with yl"),
        ("#MCell 4\n#GAME Weighted Life\n#L A", "line 2: the MCell rule family \"Weighted Life\""),
        ("PK\x03\x04", "the zip file is damaged"),
        ("Chapter\n1\nIt was a dark night.\n***\n", "no pattern found"),
    ] {
        let message = try_read(text).expect_err(text).to_string();
        assert!(message.starts_with(expected), "{text:?} gave {message}");
    }
}

#[test]
fn gzip_that_is_cut_or_damaged_after_the_pattern_is_refused() {
    let whole = gzip(b"3o!\n");
    assert!(try_read(&whole[..whole.len() - 2]).unwrap_err().to_string().contains("ends early"));
    let mut damaged = whole.clone();
    damaged[whole.len() - 6] ^= 1;
    assert!(try_read(damaged).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn a_block_of_zeros_in_the_runs_is_refused() {
    let text = format!("x = 3, y = 3\n{}{}3o!", "bo$".repeat(200), "\0".repeat(512));
    assert!(try_read(text).unwrap_err().to_string().starts_with("line 2: unexpected character"));
}

#[test]
fn tiny_files_may_hold_vast_patterns() {
    assert_eq!(read("999999999999o!").pattern().population(), BigInt::from(999_999_999_999u64));
    assert_eq!(read("o4000000000000000000$4000000000000000000bo!").pattern().get(4e18 as u64, 4e18 as u64), 1);
    let doublings: String = (4..=200).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    assert_eq!(read(format!("[M2]\n*$\n{doublings}")).pattern().population(), BigInt::from(1) << (2 * 197));
}

#[test]
fn every_reader_keeps_to_the_memory_budget() {
    let pairs: String = (0..5000).map(|n| format!("{} 0\n", n * 64)).collect();
    for text in [
        format!("{}!", "999999999999o$".repeat(100)),
        format!("{}!", "o63b".repeat(5000)),
        format!("#Life 1.06\n{pairs}"),
        format!("[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n{}", "6 3 0 0 0\n".repeat(5000)),
        "o1099511627776b".repeat(1000),
        "O".repeat(300_000),
        "1".repeat(300_000),
    ] {
        let error = PatternFile::parse(&text, &options(|options| options.memory = 1 << 20)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((2 << 30) + 1).unwrap();
    let error = PatternFile::read_path(file.path(), &options(|_| ())).unwrap_err();
    assert!(error.to_string().ends_with("larger than the limit of 2 GiB"), "{error}");
}
