//! Zip files.

use std::io::Write;

use gliderlab::{ErrorKind, PatternFile, ReadOptions, Result};

use super::PULSE;

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, text) in members {
        let (mut entry, config) = archive.new_file(*name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(text.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

fn read(bytes: &[u8], member: Option<&str>) -> Result<PatternFile> {
    let mut options = ReadOptions::default();
    options.member = member.map(Into::into);
    options.memory = 1 << 20;
    PatternFile::read(bytes, &options)
}

#[test]
fn a_lone_pattern_opens_with_its_rule() {
    let debris = [("__MACOSX/._a.rle", "junk"), ("README.txt", "Hello"), ("init.lua", "os.exit()")];
    let bytes =
        zip(&[&debris[..], &[("demo/a", "x = 1, y = 1, rule = Pulse\nB!"), ("rules/Pulse.rule", PULSE)]].concat());
    let file = read(&bytes, None).unwrap();
    assert_eq!((file.rule().definition(), file.pattern().get(0, 0)), (Some(PULSE), 2));
    assert_eq!(file.notes(), ["skipped 1 script in the zip; scripts are never run"]);
}

#[test]
fn several_patterns_are_listed_and_one_is_chosen() {
    let bytes = zip(&[("a/one.rle", "o!"), ("a/two.rle", "2o!"), ("b/two.rle", "3o!")]);
    for member in [None, Some("two"), Some("three")] {
        assert!(read(&bytes, member).unwrap_err().to_string().ends_with(":\n  a/one.rle\n  a/two.rle\n  b/two.rle"));
    }
    assert_eq!(
        ["one", "b/two.rle"].map(|member| read(&bytes, Some(member)).unwrap().pattern().population()),
        [1, 3].map(Into::into)
    );
}

#[test]
fn a_bad_zip_is_refused_with_its_cause() {
    let good = zip(&[("a.rle", "x = 3, y = 1\n3o!")]);
    let mut altered = good.clone();
    altered[good.windows(3).position(|bytes| bytes == b"3o!").unwrap()] = b'2';
    for (bytes, cause) in [
        (zip(&[("go.lua", "")]), "scripts are never run"),
        (zip(&[("[Content_Types].xml", "")]), "spreadsheet"),
        (
            zip(&[("a.rle", "x = 1, y = 1, rule = Pulse\no!"), ("Pulse.rule", "@RULE Pulse\n@TREE\n1 0")]),
            "rule Pulse: line 3",
        ),
        (good[..good.len() - 30].to_vec(), "damaged"),
        (altered, "checksum"),
    ] {
        let error = read(&bytes, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(read(&zip(&[("a.rle", &" ".repeat(1 << 20))]), None).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_rule_beside_the_chosen_pattern_comes_first() {
    let other = PULSE.replace("n_states:3", "n_states:4");
    let pattern = "x = 1, y = 1, rule = Pulse\nB!";
    let bytes =
        zip(&[("a/Pulse.rule", &other), ("b/Pulse.table", "junk"), ("b/Pulse.rule", PULSE), ("b/p.rle", pattern)]);
    assert_eq!(read(&bytes, None).unwrap().rule().definition(), Some(PULSE));
}
