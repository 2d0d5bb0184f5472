//! What the writers put out, what they say was lost, and how files are replaced.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};

use gliderlab::{ErrorKind, Format, Metadata, Pattern, PatternFile, ReadOptions, WriteOptions};

use super::{has_note, read, write};

#[test]
fn a_count_before_the_end_of_a_row_reads_and_writes_back() {
    let file = read("2o$2o3$2o!");
    assert_eq!(*file.pattern(), Pattern::from_cells([0, 1, 4].into_iter().flat_map(|y| [(0, y), (1, y)])));
    assert_eq!(write(&file, Format::Rle).0, "#CXRLE Pos=0,0 Gen=0\nx = 2, y = 5, rule = B3/S23\n2o$2o3$2o!\n");
}

#[test]
fn hexagonal_letters_are_written_as_the_table_that_golly_reads() {
    for format in [Format::Rle, Format::Macrocell] {
        let text = write(&read("x = 1, y = 1, rule = B2o/S2m34H\no!"), format).0;
        assert!(text.contains("MAPFAMgVwhXAP4AP4B+gH4A6A\n"), "{text}");
        assert_eq!(read(text).rule().to_string(), "B2o/S2m34H");
    }
}

#[test]
fn a_load_or_a_save_can_be_stopped_and_the_old_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    let stop_after = |most: u64| move |bytes| if bytes >= most { Break(()) } else { Continue(()) };
    let soup = PatternFile::soup(1000, 1000, 0.5, 0, &ReadOptions::default()).unwrap();
    for name in ["a.rle", "a.mc.gz"] {
        let path = folder.path().join(name);
        soup.save(&path, &WriteOptions::default()).unwrap();
        let saved = read("o!").save_with(&path, &WriteOptions::default(), stop_after(0));
        let loaded = PatternFile::load_with(&path, &ReadOptions::default(), stop_after(100_000));
        assert_eq!([saved.unwrap_err().kind(), loaded.unwrap_err().kind()], [ErrorKind::Cancelled; 2]);
        assert_eq!(PatternFile::load(&path, &ReadOptions::default()).unwrap().pattern(), soup.pattern());
    }
    let code = soup.save_with(folder.path().join("a.apgcode"), &WriteOptions::default(), stop_after(0));
    assert_eq!(code.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn positions_are_kept_wherever_a_format_has_them() {
    let file = read("#Life 1.06\n10 20\n11 20\n12 20\n");
    for format in [Format::Rle, Format::Macrocell, Format::Life106] {
        assert_eq!(*read(write(&file, format).0).pattern(), Pattern::from_cells([(10, 20), (11, 20), (12, 20)]));
    }
}

#[test]
fn cells_in_the_corners_of_the_world_fit_in_a_macrocell_file() {
    let half = gliderlab::BigInt::from(1) << 1023u32;
    let corners = Pattern::default().with_cell(-&half, -&half, 1).unwrap().with_cell(&half - 1, &half - 1, 1).unwrap();
    let file = PatternFile::new(corners, Default::default(), Default::default());
    assert_eq!(read(write(&file, Format::Macrocell).0).pattern(), file.pattern());
}

#[test]
fn what_a_format_cannot_hold_gets_a_note() {
    let file = read("#CXRLE Pos=2,3 Gen=7\n#N Bolt\nx = 2, y = 1, rule = /2/3:T20,20\nAB!");
    for (format, lost) in [
        (Format::Cells, &["rule", "grid", "position", "generation", "states"][..]),
        (Format::Life106, &["rule", "grid", "generation", "states", "name"]),
        (Format::Csv, &["rule", "grid", "generation", "name"]),
        (Format::Rle, &[]),
    ] {
        let notes = write(&file, format).1;
        let noted =
            ["rule", "grid", "position", "generation", "states", "name"].map(|what| (what, has_note(&notes, what)));
        assert_eq!(noted, noted.map(|(what, _)| (what, lost.contains(&what))), "{format}");
    }
}

#[test]
fn cells_that_golly_would_misplace_get_a_note() {
    for (text, is_far) in [
        ("2o4294967294b2o$2o4294967294b2o!", true),
        ("#CXRLE Pos=4294967296,4294967296\n3o!", true),
        ("#CXRLE Pos=0,-2147483649\n3o!", true),
        ("#CXRLE Pos=-1000000000,1000000000\n3o!", false),
    ] {
        for format in [Format::Rle, Format::Life106] {
            assert_eq!(has_note(&write(&read(text), format).1, "Golly misreads"), is_far, "{text}");
        }
    }
}

#[test]
fn a_picture_on_a_grid_is_written_at_the_size_of_the_grid() {
    let walls = super::options(|options| options.edges = Some(gliderlab::Edges::Dead));
    let file = PatternFile::parse(".....\n..*..\n..*..\n.....\n", &walls).unwrap();
    assert_eq!(write(&file, Format::Cells), (".....\n..O..\n..O..\n.....\n".into(), vec![]));
    let (text, notes) = write(&read("x = 3, y = 1, rule = B3/S23:T100000,100000\n3o!"), Format::Cells);
    assert!(text == "OOO\n" && has_note(&notes, "the grid"));
}

#[test]
fn a_comment_keeps_naming_the_rule_only_while_that_is_true() {
    let file = read("!Rule: B36/S23\nOOO");
    assert_eq!(write(&file, Format::Cells).0, "! Rule: B36/S23\nOOO\n");
    assert_eq!(write(&file.apply(&super::under("Life")).unwrap(), Format::Cells).0, "OOO\n");
}

#[test]
fn line_breaks_in_names_and_comments_stay_comments() {
    let mut metadata = Metadata::default();
    metadata.name = Some("a\nx = 1, y = 1, rule = B/S\ro!".into());
    metadata.comments = vec!["b\nOOO\r#R B/S".into()];
    let file = read("2o!").with_metadata(metadata);
    for format in [Format::Rle, Format::Macrocell, Format::Cells] {
        let back = read(write(&file, format).0);
        assert_eq!((back.pattern(), back.rule()), (file.pattern(), file.rule()));
        assert!(back.notes().iter().all(|note| note.starts_with("line 1 mentions the rule B/S,")), "{format}");
    }
}

#[test]
fn a_refused_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let vast = read("999999999999o!");
    for name in ["a.rle", "a.cells", "a.lif", "a.csv", "a.json", "a.npy"] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let error = vast.save(&path, &WriteOptions::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(".mc"), "{error}");
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 6);

    let path = folder.path().join("a.MC.gz");
    vast.save(&path, &WriteOptions::default()).unwrap();
    assert!(fs::read(&path).unwrap().starts_with(b"\x1f\x8b"));
    assert_eq!(PatternFile::load(path, &ReadOptions::default()).unwrap().pattern(), vast.pattern());
}

#[cfg(unix)]
#[test]
fn saving_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link.csv");
    let target = folder.path().join("target.csv");
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("target.csv", &link).unwrap();
    read("2o!").save(&link, &WriteOptions::default()).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "1,1\n");
    assert_eq!(fs::metadata(target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn periodic_patterns_are_written_as_their_apgcodes() {
    for code in ["xs4_33", "xp2_7", "xq4_153", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"] {
        let (text, notes) = write(&read(code), Format::Apgcode);
        assert_eq!((text.trim_end(), notes.len()), (code, 1));
    }
    let mut options = WriteOptions::default();
    options.format = Some(Format::Apgcode);
    assert_eq!(read("4o!").write(Vec::new(), &options).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn matrices_in_memory_are_boards_too() {
    let states = [0, 1, 2, 0, 0, 0];
    let options = super::under("/2/3");
    let file = PatternFile::from_matrix(&states, 3, &options).unwrap();
    assert_eq!(write(&file, Format::Csv).0, "0,1,2\n0,0,0\n");
    assert_eq!(file.to_matrix(None, 1 << 20), Ok((states.to_vec(), 3)));
    assert_eq!(file.to_matrix(Some(&gliderlab::Rect::new(1, -2, 2, 2)), 1 << 20), Ok((vec![0, 0, 2, 0], 2)));
    assert!(PatternFile::from_matrix(&states, 3, &ReadOptions::default()).is_err());
    assert!([0, 4].iter().all(|&width| PatternFile::from_matrix(&states, width, &options).is_err()));
}
