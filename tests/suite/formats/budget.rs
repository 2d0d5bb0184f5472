//! Single lines count against the memory budget, and what is written within a budget is read again within it.

use gliderlab::{Edges, ErrorKind, Format, Pattern, PatternFile, Rule, Topology, WriteOptions};

use super::{cornered, has_note, options, read, write};

#[test]
fn a_line_that_is_held_whole_counts_against_the_budget() {
    let long = |piece: &str| piece.repeat((3 << 20) / piece.len());
    for text in [
        format!("O{}", long(".")),
        format!("1{}", long(",0")),
        format!("[[1,\"{}\"]]", long("0")),
        format!("x = 1, y = 1\no\n#C {}\n!", long("a")),
        format!("#Life 1.05\n*{}", long(".")),
        format!("#Life 1.06\n0 {}", long("0")),
        format!("#MCell\n#L A{}", long(".")),
        format!("[M2]\n*${}", long(" ")),
    ] {
        let within = |memory| PatternFile::read(text.as_bytes(), &options(|options| options.memory = memory));
        let error = within(1 << 20).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("budget of 1M"), "{error}");
        assert!(!within(64 << 20).is_err_and(|error| error.kind() == ErrorKind::Limit), "{}", &text[..20]);
    }
    for streamed in [format!("[[1{}]]", long(",0")), format!("x = 0, y = 0\no{}!{}", long("b"), long("words "))] {
        let file = PatternFile::read(streamed.as_bytes(), &options(|options| options.memory = 1 << 20)).unwrap();
        assert_eq!(file.pattern().population(), 1.into());
    }
}

#[test]
fn the_least_budget_that_writes_a_file_also_reads_it() {
    let on_plane = |pattern| PatternFile::new(pattern, Rule::life(), Topology::plane());
    // Each block of these falls on four leaves when it is read from the corner of its bounds.
    let corners = |n: i64| [(0, 0), (63, 0), (0, 63), (63, 63)].map(|(x, y)| (n * 128 + x, 64 + y));
    let walls = options(|options| options.edges = Some(Edges::Dead));
    let every_format = [Format::Rle, Format::Life106, Format::Cells, Format::Csv, Format::Json, Format::Npy];
    for (file, formats) in [
        (on_plane(Pattern::from_cells((0..50).flat_map(corners).chain([(-9, 9)]))), &every_format[..2]),
        (on_plane(Pattern::from_cells((0..50).map(|n| (n << 40, n << 30)))), &every_format[..2]),
        (PatternFile::soup(1, 5000, 0.5, 0, &walls).unwrap(), &every_format),
        (PatternFile::soup(40_000, 2, 0.9, 0, &walls).unwrap(), &every_format),
        (read("x = 0, y = 0, rule = 1/2/256\n9000yO$9000A!"), &every_format[..1]),
        (read("o2200000bo!"), &every_format[2..3]),
    ] {
        for &format in formats {
            let written = (0..).map(|step| (4000.0 * 1.05f64.powi(step)) as u64).find_map(|memory| {
                let mut writing = WriteOptions::default();
                let mut bytes = Vec::new();
                writing.format = Some(format);
                writing.memory = memory;
                file.write(&mut bytes, &writing).ok().map(|_| (memory, bytes))
            });
            let (memory, bytes) = written.unwrap();
            let back = PatternFile::read(&bytes[..], &options(|options| options.memory = memory));
            let back = back.unwrap_or_else(|error| panic!("{format} within {memory}: {error}"));
            assert_eq!(cornered(back.pattern()), cornered(file.pattern()), "{format}");
        }
    }
}

#[test]
fn comments_never_push_the_cells_out_of_sight() {
    let file = read(format!("3o!\n{}", format!("#C {}\n", "a".repeat(96)).repeat(30_000)));
    assert!(has_note(file.notes(), "dropped the comments"));
    assert_eq!(read(write(&file, Format::Rle).0).pattern(), file.pattern());
}
