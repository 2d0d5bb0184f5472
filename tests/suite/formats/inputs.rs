//! The files in tests/inputs, against the table beside them.

use std::path::Path;

use gliderlab::{PatternFile, ReadOptions};

use super::{cornered, full_rule, listed};

fn rows(expect: &str) -> Vec<(Vec<&'static str>, gliderlab::Result<PatternFile>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs");
    let rows = include_str!("../../inputs/expected.tsv").lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let read = |name| PatternFile::read_path(folder.join(name), &ReadOptions::default());
    rows.filter(|row| row[1] == expect).map(|row| (row.clone(), read(row[0]))).collect()
}

#[test]
fn ordinary_files_give_their_cells_and_rule() {
    let rows = rows("ok");
    assert_eq!(rows.len(), 33);
    for (row, file) in rows {
        let file = file.unwrap();
        assert_eq!(full_rule(&file), row[2], "{}", row[0]);
        assert_eq!(file.pattern().population().to_string(), row[3], "{}", row[0]);
        assert_eq!(cornered(file.pattern()), listed(row[4]), "{}", row[0]);
    }
}

#[test]
fn bad_files_get_their_name_line_and_cause() {
    let rows = rows("error");
    assert_eq!(rows.len(), 19);
    for (row, file) in rows {
        let message = file.expect_err(row[0]).to_string();
        let (_, cause) = message.split_once(row[0]).expect("the message names the file");
        assert!(cause.starts_with(&format!(": {}", row[5])), "{message}");
    }
}
